//! Searches for both kinds of tour from every square of every board, checks each result, and reports
//! the slowest: `cargo run --release --example every_tour [LARGEST_SIDE]`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::time::Duration;

use odwar_tour::{NoTour, Tour};

mod timing;

fn main() {
    let mut slowest = (Duration::ZERO, String::new());
    let (mut total, mut tours) = (Duration::ZERO, 0);
    let mut error_counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut searched = Vec::new();
    for board in support::list_boards(timing::parse_argument(26)) {
        for (from, kind) in board.squares().flat_map(|from| support::KINDS.map(|kind| (from, kind)))
        {
            let (result, time) = timing::measure_time(|| Tour::find(board, Some(from), kind));
            let case = format!("{kind:?}, {board} from {from}");
            assert_eq!(result.is_ok(), support::should_exist(board, from, kind), "{case}");
            match result {
                Ok(tour) => {
                    support::assert_tour(&tour, board, &[from], kind);
                    assert_eq!(tour.is_closed(), support::must_close(board, from, kind), "{case}");
                    tours += 1;
                }
                Err(reason) => {
                    let name = format!("{reason:?}").split(' ').take(1).collect();
                    *error_counts.entry(name).or_default() += 1;
                    if matches!(reason, NoTour::NoneFromSquare { .. }) {
                        searched.push(format!("{board} {from}"));
                    }
                }
            }
            total += time;
            slowest = slowest.max((time, case));
        }
    }
    let query_count = tours + error_counts.values().sum::<usize>();
    println!("{query_count} questions: {tours} tours checked, and no tour for {error_counts:?}");
    println!("Starts that only the search rules out: {}", searched.join(", "));
    println!("Mean: {:.2?} of {}", total / query_count as u32, timing::CLOCK);
    println!("Slowest: {:.2?} ({})", slowest.0, slowest.1);
}
