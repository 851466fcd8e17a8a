//! Checks each merit and fault against the engine's lines, in seeded games.

use std::collections::BTreeSet;

use odwar_rules::board::splitmix64;
use odwar_rules::variants::{chaturanga, jetan};
use odwar_rules::{Game, Move, Position, Square};
use odwar_search::{Engine, Level, Line, Request, Score, Stopwatch};
use serde_json::json;

use super::{Merit, MoveFault, find_fault, list_merits, list_review_merits};
use crate::material::{PAWN_VALUE, compute_exchange_balance, get_exchange_value};
use crate::review::{MoveReview, review_move};
use crate::tactics::*;

const SEARCH_NODES: u64 = 8000;
const CHECKED_PLIES: usize = 6;

/// The positions of a game between weak levels, each with a random legal move, which is often a
/// mistake.
fn play_seeded_game(rules: &str, seed: u64, max_plies: usize) -> Vec<(Game, Move)> {
    let (mut game, mut engine) = (Game::new(rules.parse().unwrap()), Engine::new());
    let mut samples = Vec::new();
    while game.outcome().is_none() && samples.len() < max_plies {
        let random = splitmix64(seed << 16 | samples.len() as u64);
        let level = Level::new(if random.is_multiple_of(4) { 1 } else { 3 }).unwrap();
        let request = Request::opponent(level).with_seed(random);
        let mv = engine.search(&game, &request, &Stopwatch::start()).best_move().unwrap();
        let legal_moves = game.legal_moves();
        samples.push((game.clone(), legal_moves[(random >> 32) as usize % legal_moves.len()]));
        game.play(mv).unwrap();
    }
    samples
}

fn search_line(engine: &mut Engine, game: &Game, request: &Request) -> Line {
    engine.search(game, request, &Stopwatch::start()).lines.swap_remove(0)
}

/// `start`, and the position after each of `moves`.
fn replay_moves(start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![start.clone()];
    for (ply, &mv) in moves.iter().enumerate() {
        positions.push(apply_move(&positions[ply], mv));
    }
    positions
}

/// The first side's gain in centipawns, at the first non-capture after `CHECKED_PLIES`. `None` if
/// `moves` end sooner.
fn measure_gain(start: &Position, moves: &[Move]) -> Option<i32> {
    let positions = replay_moves(start, moves);
    let is_quiet = |&ply: &usize| get_victim(&positions[ply], moves[ply]).is_none();
    let end = (CHECKED_PLIES..moves.len()).find(is_quiet)?;
    let side = start.side_to_move();
    Some(compute_exchange_balance(&positions[end], side) - compute_exchange_balance(start, side))
}

/// Whether the piece on `square` is captured within `CHECKED_PLIES`.
fn is_piece_lost(square: Square, moves: &[Move]) -> bool {
    let track_piece = |square, mv: &Move| match square {
        _ if mv.destination() == square => None,
        _ if mv.origin() == square => mv.to(),
        _ => Some(square),
    };
    moves.iter().take(CHECKED_PLIES).try_fold(square, track_piece).is_none()
}

/// Whether playing `moves` from `start` is consistent with `merit`, a claim about the first of them.
fn is_merit_true(start: &Position, moves: &[Move], merit: &Merit) -> bool {
    let (positions, mv, side) = (replay_moves(start, moves), moves[0], start.side_to_move());
    let winner = positions[moves.len()].outcome().and_then(|outcome| outcome.winner);
    let is_moved_piece_captured = moves.get(1).is_some_and(|reply| reply.to() == mv.to());
    let is_victim = |piece| get_victim(start, mv) == Some(piece);
    let is_gained = |piece| {
        let value = get_exchange_value(start.rules(), piece);
        measure_gain(start, moves).is_none_or(|gain| gain > 0 && Some(gain + PAWN_VALUE) >= value)
    };
    let is_threatened = |piece| {
        let threats = list_threats(&apply_null_move(&positions[1]).unwrap());
        threats.iter().any(|threat| piece == threat.victim && threat.mv.from() != moves[1].to())
    };
    let passed_after_reply = positions.get(2).and_then(apply_null_move);
    match *merit {
        Merit::WinsGame => moves.len() == 1 && winner == Some(side),
        Merit::ForcesWin { .. } => winner == Some(side),
        Merit::HoldsOut => winner == Some(!side),
        Merit::Saves { piece } if piece == chaturanga::RAJA => start.is_check(),
        Merit::Saves { piece } => {
            let threat = list_threats(&apply_null_move(start).unwrap())[0];
            let later_threats = passed_after_reply.as_ref().map(list_threats).unwrap_or_default();
            let persists = later_threats.iter().any(|later| later.mv == threat.mv);
            piece == threat.victim && !persists && !is_piece_lost(threat.target, moves)
        }
        Merit::StopsWin => !passed_after_reply.as_ref().is_some_and(has_winning_move),
        Merit::Wins { piece } => is_victim(piece) && is_gained(piece),
        Merit::Captures { piece } | Merit::Recaptures { piece } => is_victim(piece),
        Merit::Trades { piece, .. } => is_victim(piece) && is_piece_lost(mv.origin(), moves),
        Merit::Prepares { piece } => is_gained(piece),
        Merit::Promotes { piece } => mv.promotion() == Some(piece),
        Merit::Checks => positions[1].attacked_royal(!side).is_some(),
        Merit::ThreatensWin => has_winning_move(&apply_null_move(&positions[1]).unwrap()),
        Merit::Threatens { piece } => is_threatened(piece),
        Merit::Forks { piece, other } => is_threatened(piece) && is_threatened(other),
        Merit::Offers { .. } => is_moved_piece_captured,
        Merit::Confines { piece, count } => {
            let is_by_piece = |mv: &Move| get_kind_at(&positions[1], mv.origin()) == Some(piece);
            positions[1].legal_moves().into_iter().filter(is_by_piece).count() == count
        }
        Merit::Shelters { .. }
        | Merit::Develops { .. }
        | Merit::Frees { .. }
        | Merit::Activates { .. }
        | Merit::Approaches { .. }
        | Merit::Quiet => !is_moved_piece_captured && get_victim(start, mv).is_none(),
        Merit::Scores { .. } => false,
    }
}

/// Whether the lines of the played and the best move are consistent with `fault`.
fn is_fault_true(
    start: &Position,
    played: &[Move],
    best: &[Move],
    fault: &MoveFault<Move>,
) -> bool {
    let side = start.side_to_move();
    let get_winner = |moves: &[Move]| replay_moves(start, moves)[moves.len()].outcome()?.winner;
    let gains = measure_gain(start, played).zip(measure_gain(start, best));
    match fault {
        MoveFault::Loses { .. } | MoveFault::AllowsForcedWin { .. } => {
            get_winner(played) == Some(!side)
        }
        MoveFault::MissesWin { .. } => get_winner(best) == Some(side),
        MoveFault::Draws { .. } => played.len() == 1 && get_winner(played).is_none(),
        &MoveFault::AllowsDraw { reply } => {
            let outcome = apply_move(&apply_move(start, played[0]), reply).outcome();
            outcome.is_some_and(|outcome| outcome.winner.is_none())
        }
        MoveFault::LosesPiece { .. } => gains.is_none_or(|(played, best)| played < best.min(0)),
        MoveFault::MissesCapture => gains.is_none_or(|(played, best)| best > played.max(0)),
        MoveFault::SpendsEscape => start.is_escape(played[0]) && !start.is_escape(best[0]),
        MoveFault::StrandsPawn => played[0].promotion().is_none(),
    }
}

fn run_review(engine: &mut Engine, game: &Game, mv: Move, nodes: u64) -> MoveReview {
    let limits = Request::analysis().with_nodes(nodes);
    review_move(engine, game, mv, &limits, &Stopwatch::start()).unwrap()
}

#[test]
fn every_merit_and_fault_agrees_with_the_engine_line() {
    let (mut engine, mut kinds) = (Engine::new(), BTreeSet::new());
    for (rules, seed) in [("jetan-decisive", 1), ("jetan", 2), ("chaturanga", 3), ("shatranj", 4)] {
        for (game, mv) in play_seeded_game(rules, seed, 70) {
            let (position, fen) = (game.position(), game.position().fen());
            let review = run_review(&mut engine, &game, mv, SEARCH_NODES);
            let MoveReview { played, best, .. } = &review;
            for merit in list_merits(&game, best) {
                assert!(
                    is_merit_true(position, &best.moves, &merit),
                    "{fen}: {merit:?} in {best:?}"
                );
                kinds.insert(json!(merit)["kind"].to_string());
            }
            if let Some(fault) = find_fault(&game, &review, |_, reply| reply) {
                let is_true = is_fault_true(position, &played.moves, &best.moves, &fault);
                assert!(is_true, "{fen}: {fault:?} in {review:?}");
                kinds.insert(json!(fault)["kind"].to_string());
            }
        }
    }
    for kind in ["saves", "wins", "threatens", "loses-piece", "misses-capture"] {
        assert!(kinds.contains(&json!(kind).to_string()), "no sample of {kind} in {kinds:?}");
    }
}

#[test]
fn a_forcing_move_that_delays_a_capture_does_not_save_the_piece() {
    let jetan_fen =
        "w1df1c1d1w/t2p1fA2t/p1pap1ppa1/3q6/10/10/10/1PPAP2PPT/T3PPP1W1/W1DFCQFD2 w Ee - 1 13";
    let chaturanga_fen = "4q2r/6R1/P4p2/3k1npp/5p2/3Q1P2/3PPK1P/8 w - - 0 36";
    for (rules, fen, kind, text) in [
        ("jetan-decisive", jetan_fen, jetan::PADWAR, "d3f5"),
        ("chaturanga", chaturanga_fen, chaturanga::RATHA, "d3e4"),
    ] {
        let game = Game::from_position(Position::from_fen(rules.parse().unwrap(), fen).unwrap());
        let mut request = Request::advice().with_nodes(SEARCH_NODES);
        request.only_moves.push(text.parse().unwrap());
        let merits = list_merits(&game, &search_line(&mut Engine::new(), &game, &request));
        let is_defence = |merit: &Merit| matches!(*merit, Merit::Saves { piece } if piece == kind);
        assert!(!merits.iter().any(is_defence), "{fen}: {merits:?}");
    }
}

#[test]
fn holds_out_requires_the_longest_defence() {
    let fen = "6k1/R7/1R6/7p/8/8/8/K7 b - - 0 1";
    let game = Game::from_position(Position::from_fen("shatranj".parse().unwrap(), fen).unwrap());
    let mut review = run_review(&mut Engine::new(), &game, "h5h4".parse().unwrap(), SEARCH_NODES);
    assert_eq!(review.played.score, Score::Loss { plies: 2 });
    review.best.score = review.played.score;
    assert!(matches!(list_review_merits(&game, &review)[..], [Merit::HoldsOut]));
    review.best.score = Score::Loss { plies: 6 };
    assert!(list_review_merits(&game, &review).is_empty());
}

/// The merits of the last of `moves`, each as its kind and its pieces.
fn format_merits(rules: &str, fen: &str, moves: &str) -> String {
    let rules = rules.parse().unwrap();
    let mut game = match fen {
        "" => Game::new(rules),
        _ => Game::from_position(Position::from_fen(rules, fen).unwrap()),
    };
    for text in moves.split(' ') {
        game.play_text(text).unwrap();
    }
    let mut request = Request::advice().with_depth(8);
    request.only_moves.extend(game.undo());
    let merits = json!(list_merits(&game, &search_line(&mut Engine::new(), &game, &request)));
    let fields = merits.as_array().unwrap().iter().flat_map(|merit| {
        ["kind", "piece", "other", "given"].into_iter().filter_map(|key| merit[key].as_str())
    });
    fields.collect::<Vec<_>>().join(" ")
}

#[test]
fn merits_describe_the_move() {
    let chiefs = "q9/p9/10/4c5/10/10/10/10/P2D6/Q8C w - - 0 1";
    let cases = [
        ("jetan", "", "d1g4", "develops flier"),
        ("jetan", "", "d1c4 b9b8 c4f7", "offers flier"),
        ("jetan", "", "d1c4 g9g8 c4f7 g8f7", "wins flier saves princess"),
        ("jetan-decisive", chiefs, "d2e4 e7h7", "saves chief"),
        ("shatranj", "", "a2a3", "frees ratha"),
        ("shatranj", "", "e2e3 d7d6 e3e4 d6d5 a2a3 e7e6 e4d5", "trades padati padati"),
        ("shatranj", "", "e2e3 d7d6 e3e4 d6d5 a2a3 e7e6 e4d5 e6d5", "recaptures padati"),
        ("shatranj", "r6k/6pp/8/1q1N4/8/8/6PP/4K3 w - - 0 1", "d5c7", "forks ratha mantri"),
        ("shatranj", "6k1/pp6/8/8/8/2n5/5P2/3R2K1 w - - 0 1", "d1d8", "saves ratha checks"),
        ("shatranj", "6k1/5ppp/8/8/8/8/R7/6K1 b - - 0 1", "h7h6", "stops-win"),
        ("chaturanga", "4q2r/6R1/P4p2/3k1npp/5p2/3Q1P2/3PPK1P/8 w - - 0 36", "d3e4", "checks"),
        ("shatranj", "7k/1P5p/8/8/8/8/8/K7 w - - 0 1", "b7b8", "promotes mantri"),
    ];
    for (rules, fen, moves, expected) in cases {
        assert_eq!(format_merits(rules, fen, moves), expected, "{rules}: {moves}");
    }
}
