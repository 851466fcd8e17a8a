//! Sends randomly mutated protocol sessions. The engine must still respond after each.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine_process::EngineProcess;

const ITERATION_COUNT: usize = 60;

const EDGE_CASE_WORDS: [&str; 14] = [
    "",
    "0",
    "-1",
    "99999999999999999999",
    "1e999",
    "NaN",
    "0:",
    "a10a0",
    "/",
    "=",
    "é\u{2028}",
    "\0",
    "moves",
    "value",
];

fn mutate_session(session: &str, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut words: Vec<Vec<u8>> = session.split_inclusive([' ', '\n']).map(Vec::from).collect();
    for _ in 0..rng.random_range(1..12) {
        let (index, other_index) =
            (rng.random_range(0..words.len()), rng.random_range(0..words.len()));
        let length = words[index].len();
        match rng.random_range(0..4) {
            0 => words.swap(index, other_index),
            1 => words[index][rng.random_range(0..length)] = rng.random(),
            2 => _ = words.remove(index),
            _ => {
                _ = words[index].splice(..length - 1, EDGE_CASE_WORDS.choose(rng).unwrap().bytes())
            }
        }
    }
    words.concat()
}

/// `probe` stops any search, and requests a move for which only one response is correct.
fn assert_engine_survives(session: &str, probe: &str, expected_response: &str) {
    let mut rng = ChaCha8Rng::seed_from_u64(1922);
    let mut engine = EngineProcess::start();
    engine.send(session);
    for _ in 0..ITERATION_COUNT {
        let input = mutate_session(session, &mut rng);
        println!("{:?}", String::from_utf8_lossy(&input));
        engine.send(input);
        let output = engine.query(probe, expected_response);
        assert!(
            !output.contains(|character: char| character.is_control() && character != '\n'),
            "{output:?}"
        );
    }
    engine.close_input();
    engine.wait_for_exit();
}

#[test]
fn uci_survives_mutated_sessions() {
    let probe =
        "stop\nsetoption name Rules value jetan\nposition startpos\ngo depth 1 searchmoves j2i4";
    assert_engine_survives(include_str!("data/uci-session.txt"), probe, "bestmove j2i4");
}

#[test]
fn xboard_survives_mutated_sessions() {
    let probe = "exit\noption Rules=\nnew\nsd 3\nforce\nd0g3\na8b6\ng3d6\nb6a8\ngo";
    assert_engine_survives(include_str!("data/xboard-session.txt"), probe, "move d6e9");
}
