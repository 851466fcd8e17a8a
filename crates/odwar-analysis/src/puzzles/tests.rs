use std::collections::HashSet;

use odwar_rules::{Game, Position, Variant};

use super::Theme::{self, *};
use super::solution::Solution;
use super::themes::detect_themes;
use super::uniqueness::Goal;
use super::{Puzzle, PuzzleFinder};
use crate::hash_text;
use crate::tactics::{has_winning_move, is_win_in_two};

fn build_game(rules: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_position(Position::from_fen(rules.parse().unwrap(), fen).unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap_or_else(|error| panic!("{fen}: {error}"));
    }
    game
}

fn load_built_in(name: &str) -> Vec<Puzzle> {
    let path = format!("{}/../odwar-web/web/puzzles/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_valid(puzzle: &Puzzle) {
    let Puzzle { id, rules, fen, moves, .. } = puzzle;
    assert_eq!(*id, format!("{:010x}", hash_text(&format!("{rules} {fen}")) >> 24));
    let mut game = Game::from_position(Position::from_fen(*rules, fen).unwrap());
    for (ply, &mv) in moves.iter().enumerate() {
        let (position, plies_left) = (game.position(), moves.len() - ply);
        // The pages compare moves as text, so a promotion needs its letter.
        assert!(position.legal_moves().contains(&mv), "{id}: {mv}");
        assert!(plies_left == 1 || !has_winning_move(position), "{id} ends sooner");
        if plies_left == 3 && puzzle.themes.contains(&Win) {
            let mut wins = position.legal_moves();
            wins.retain(|&other| is_win_in_two(position, other));
            assert_eq!(wins, [mv], "{id}");
        }
        game.play(mv).unwrap();
    }
    let winner = game.outcome().map(|outcome| outcome.winner);
    let goal = match puzzle.themes[0] {
        Win => Goal::Win,
        Advantage => Goal::Advantage,
        _ => Goal::Defence,
    };
    assert_eq!(moves.len() % 2, 1, "{id}");
    assert_eq!(winner, (goal == Goal::Win).then_some(Some(game.start().side_to_move())), "{id}");
    assert_eq!(detect_themes(&Solution::new(goal, &game, moves.len())), puzzle.themes, "{id}");
    assert!((1..=8).contains(&puzzle.difficulty), "{id}");
    if let Some(lead) = &puzzle.lead {
        let before = Position::from_fen(*rules, &lead.fen).unwrap();
        assert_eq!(&before.after(lead.mv).unwrap().fen(), fen, "{id}");
    }
}

#[test]
fn built_in_puzzles_are_valid() {
    let mut seen = HashSet::new();
    for (variant, min_count) in [(Variant::Jetan, 150), (Variant::Chaturanga, 100)] {
        let puzzles = load_built_in(variant.id());
        for puzzle in &puzzles {
            assert_valid(puzzle);
            assert_eq!(puzzle.rules.variant(), variant);
            assert!(
                seen.insert(puzzle.id.clone()) && seen.insert(puzzle.fen.clone()),
                "{}",
                puzzle.id
            );
        }
        let count_with = |themes: &[Theme]| {
            puzzles
                .iter()
                .filter(|puzzle| themes.iter().all(|theme| puzzle.themes.contains(theme)))
                .count()
        };
        assert!(puzzles.len() >= min_count, "{variant} has {}", puzzles.len());
        assert!(
            8 * count_with(&[Win, OneMove]) < puzzles.len()
                && 12 * count_with(&[Long]) > puzzles.len()
        );
    }
}

#[test]
fn each_motif_is_detected() {
    let cases: [(&str, &str, &str, &[Theme]); 12] = [
        ("shatranj", "r3k3/7p/8/1N6/8/8/8/4K3 w", "b5c7 e8d7 c7a8", &[Fork]),
        ("shatranj", "8/7p/8/r3k3/8/8/8/4K2R w", "h1h5 e5e6 h5a5", &[Skewer]),
        ("shatranj", "4k3/7p/8/4n3/8/5P2/8/K3R3 w", "f3f4 h7h6 f4e5", &[Pin]),
        ("shatranj", "4k3/7p/2r5/8/4N3/8/8/K3R3 w", "e4c5 e8f8 c5d7", &[DiscoveredAttack]),
        ("shatranj", "n7/7p/7k/P7/8/2R5/8/KR6 w", "b1b8 h6g6 b8a8", &[TrappedPiece]),
        ("shatranj", "7k/8/5K2/8/8/8/p7/6R1 w", "f6f7 h8h7 g1h1", &[Checkmate, QuietMove]),
        ("shatranj", "7k/7p/2n5/4n3/8/8/8/K1R1R3 w", "c1c6 e5c6 e1e8", &[Sacrifice]),
        ("shatranj", "7k/1p5p/2n5/4r3/3N4/8/8/K3R3 w", "d4c6 b7c6 e1e5", &[RemoveDefender]),
        ("shatranj", "7k/7p/8/4n3/8/8/8/K3R3 w", "e1e5", &[HangingPiece]),
        ("shatranj", "7k/P6p/8/8/8/8/8/K7 w", "a7a8", &[Promotion]),
        ("jetan-modern", "3q1c4/p9/10/10/10/10/9F/10/10/Q9 w -", "j4g7 d10a10 g7f10", &[Fork]),
        (
            "jetan-modern",
            "3q1c4/p9/10/10/10/10/9F/10/10/Q9 w e",
            "j4g7 d10j1 g7f10",
            &[Escape, Fork],
        ),
    ];
    for (rules, fen, moves, expected) in cases {
        let game = build_game(rules, fen, moves);
        let mut found = detect_themes(&Solution::new(Goal::Advantage, &game, game.moves().len()));
        found.retain(|theme| (PrincessHunt..=Promotion).contains(theme));
        assert_eq!(found, expected, "{fen}");
    }
}

#[test]
fn a_position_is_a_puzzle_only_if_one_move_succeeds() {
    let mut finder = PuzzleFinder::new(1000);
    let mut first_moves = |fen| {
        let puzzles = finder.find_in_game(&build_game("shatranj", fen, ""));
        puzzles
            .iter()
            .inspect(|puzzle| assert_valid(puzzle))
            .map(|puzzle| puzzle.moves[0].to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(first_moves("4k3/5ppp/8/1r6/4N3/8/5PPP/4K3 w"), ["e4d6"]);
    // Either Ashva can fork.
    assert_eq!(first_moves("4k3/5ppp/8/1r6/2N1N3/8/5PPP/4K3 w"), [""; 0]);
}

#[test]
fn engine_game_puzzles_are_independent_of_earlier_games() {
    let (rules, mut finder) = ("jetan-decisive".parse().unwrap(), PuzzleFinder::new(1000));
    let found: Vec<_> = (0..2).map(|seed| finder.find_in_engine_game(rules, seed)).collect();
    found.iter().flatten().for_each(assert_valid);
    assert_ne!(found[0], found[1]);
    assert_eq!(PuzzleFinder::new(1000).find_in_engine_game(rules, 1), found[1]);
}

#[test]
fn a_position_with_a_second_slower_win_is_rejected() {
    // g3h3 wins in 3 moves and d2g2 in 4. A search of two lines finds only the first.
    let fen = "10/5d2w1/5p4/dp3f4/10/3P6/4PP2a1/WP2C1T2c/3D5q/Q9 w - - 14 60";
    let puzzles = PuzzleFinder::new(PuzzleFinder::DEFAULT_NODES).find_in_game(&build_game(
        "jetan-decisive",
        fen,
        "",
    ));
    assert_eq!(puzzles, []);
}
