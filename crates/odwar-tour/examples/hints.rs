//! Computes hints for the paths of simulated players, checks each, and reports how many are exact
//! and which is slowest: `cargo run --release --example hints [PATHS_PER_BOARD]`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Duration;

use odwar_tour::{Board, Tour};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

mod timing;

fn main() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    println!("Times are {}.", timing::CLOCK);
    println!("board  hints  dead ends  inexact  undecided       mean    slowest");
    for name in ["6x6", "8x8", "10x10", "16x16", "26x26", "25x25", "26x3", "26x4", "26x5", "26x6"] {
        let board: Board = name.parse().unwrap();
        let (mut hints, mut dead_ends, mut inexact, mut undecided) = (0, 0, 0, 0);
        let (mut total, mut slowest) = (Duration::ZERO, Duration::ZERO);
        for kind in support::KINDS.into_iter().filter(|&kind| Tour::find(board, None, kind).is_ok())
        {
            for _ in 0..timing::parse_argument(1000) {
                let path = support::simulate_player(board, kind, &mut rng);
                let (hint, time) = timing::measure_time(|| path.hint(kind).unwrap());
                support::assert_tour(&hint.tour, board, &path.squares()[..hint.keep], kind);
                let must_undo = hint.keep < path.squares().len();
                hints += 1;
                dead_ends += u32::from(hint.dead_end.is_some());
                inexact += u32::from(hint.dead_end.is_some_and(|length| length > hint.keep + 1));
                undecided += u32::from(must_undo && hint.dead_end.is_none());
                (total, slowest) = (total + time, slowest.max(time));
            }
        }
        let [mean, slowest] = [total / hints.max(1), slowest].map(|time| time.as_secs_f64() * 1e3);
        println!(
            "{name:5} {hints:6} {dead_ends:10} {inexact:8} {undecided:10} {mean:7.1} ms {slowest:7.1} ms"
        );
    }
}
