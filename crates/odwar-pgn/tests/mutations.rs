//! A fast, seeded substitute for the fuzzers in `fuzz/`.

mod support;

use odwar_rules::{Position, Preset};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "{", "}", "(", ")", "[", "]", "\"", "\\", ";", "\n", "\n\n", "\r", "%", "\n% note\n", " ", ".",
    "N ", "$", "$1", "*", "1-0", "0", "10", "99999999999", "/", ",", "=", "-", " - ", "x", "!?",
    "é", "王", "♘", "\u{feff}", "±", "｛", "（",
    "[%clk 1:2]", "[%", "[Event \"", "Q", "k", "e3", "--", "(=)",
];

/// Calls `check` with `count` mutated copies of `sample`, and prints the one for which it fails.
fn mutate(sample: &[u8], count: u64, check: impl Fn(&[u8]) + std::panic::RefUnwindSafe) {
    for seed in 0..count {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut bytes = sample.to_vec();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..3usize).pow(3));
            let from = random.random_range(0..sample.len());
            let patch = match random.random_range(0..6) {
                0 => &[][..],
                1 => &[random.random()],
                2 => &sample[from..sample.len().min(from + 12)],
                _ => FRAGMENTS[random.random_range(0..FRAGMENTS.len())].as_bytes(),
            };
            bytes.splice(start..end, patch.iter().copied());
        }
        let passed = std::panic::catch_unwind(|| check(&bytes)).is_ok();
        assert!(passed, "for {:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn mutated_pgn_is_read_or_rejected() {
    mutate(include_bytes!("data/chaturaji-format-1.pgn"), 600, support::check_pgn);
    mutate(include_bytes!("data/format-1.pgn"), 1200, support::check_pgn);
    let extended = include_bytes!("data/format-1-extended.pgn");
    mutate(extended, 600, support::check_pgn);
    mutate(extended, 200, |bytes| support::check_pgn_as(bytes.len() as u8, bytes));
    mutate(
        b"Title\n\n1. D2-D3 g0-d7! {a} (1... e9e8 $2) 2. e3 * {b}\n1. e3 Nf6 1/2",
        600,
        support::check_pgn,
    );
}

#[test]
fn mutated_fens_moves_and_rule_strings_are_parsed_or_rejected() {
    for (index, rules) in (0..).zip(Preset::all().map(Preset::rules)) {
        let start = Position::start(rules);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        mutate(start.fen().as_bytes(), 150, |bytes| support::check_fen(index, &text(bytes)));
        let moves = b"e2-e3,e9e8,e6,Nf3,Fd1xg4+,Qf1-a5=E,b8=Q,S:31,Hb1-c3";
        mutate(moves, 30, |bytes| support::check_moves(index, &text(bytes)));
        let rules = format!("{rules},quiet-limit=20");
        mutate(rules.as_bytes(), 100, |bytes| support::check_rules(&text(bytes)));
    }
}
