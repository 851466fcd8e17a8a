//! A baseline for the engine's strength: a UCI engine with alpha-beta, material and quiescence, and
//! no transposition table. It uses the same move generator, so a match measures search and
//! evaluation. It supports only the commands that `odwar match` sends with a fixed move time.

use std::cmp::Reverse;
use std::error::Error;
use std::time::{Duration, Instant};

use odwar_rules::board::{Bitboard, Board, MoveList, PackedMove, splitmix64};
use odwar_rules::{BoardKind, Game, Move, Outcome, Position, Preset, Rules, match_board};

const WIN: i32 = 30_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::default());
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => {
                let variants: String = Preset::all()
                    .filter(|preset| preset.variant.is_two_player())
                    .map(|preset| format!(" var {}", preset.name))
                    .collect();
                println!("id name Plain alpha-beta");
                println!("option name UCI_Variant type combo default jetan{variants}\nuciok");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", "UCI_Variant", "value", rules] => {
                game = Game::new(rules.parse()?)
            }
            ["position", ref words @ ..] => game = read_position(game.rules(), words)?,
            ["go", "movetime", millis] => {
                let deadline = Instant::now() + Duration::from_millis(millis.parse()?);
                let best = match_board!(game.position().board(), board => find_best_move(board, deadline), _ => None);
                println!("bestmove {}", best.map_or("0000".to_owned(), |mv| mv.to_string()));
            }
            ["ucinewgame" | "stop"] | [] => {}
            ["quit"] => break,
            ref words => println!("info string not understood: {}", words.join(" ")),
        }
    }
    Ok(())
}

fn read_position(rules: Rules, words: &[&str]) -> Result<Game, Box<dyn Error>> {
    let mut parts = words.split(|&word| word == "moves");
    let mut game = match parts.next() {
        Some(["fen", fen @ ..]) => Game::from_position(Position::from_fen(rules, &fen.join(" "))?),
        _ => Game::new(rules),
    };
    for text in parts.flatten() {
        game.play_text(text)?;
    }
    Ok(game)
}

fn find_best_move<B: Board>(board: &B, deadline: Instant) -> Option<Move> {
    let mut moves = board.moves();
    // Most moves tie on material. A pseudo-random order prevents repetition.
    moves.sort_by_key(|mv| {
        (board.kind_at(mv.to()).is_none(), splitmix64(board.key() ^ u64::from(mv.bits())))
    });
    let mut search = Search { deadline, nodes: 0 };
    'deepening: for depth in 0..64 {
        let mut alpha = -WIN;
        for index in 0..moves.len() {
            let Some(score) = search.search_move(board, moves[index], alpha, WIN, depth, 1) else {
                break 'deepening;
            };
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
    }
    moves.first().map(|&mv| board.unpack(mv))
}

struct Search {
    deadline: Instant,
    nodes: u64,
}

impl Search {
    /// The score of a move for the side that makes it; `None` once time is up.
    fn search_move<B: Board>(
        &mut self,
        board: &B,
        mv: PackedMove,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && Instant::now() >= self.deadline {
            return None;
        }
        let mut child = *board;
        child.play(mv);
        Some(-self.alpha_beta(&child, -beta, -alpha, depth, ply)?)
    }

    fn alpha_beta<B: Board>(
        &mut self,
        board: &B,
        mut alpha: i32,
        beta: i32,
        depth: i32,
        ply: i32,
    ) -> Option<i32> {
        let us = board.side_to_move();
        let score_outcome = |outcome: Outcome| {
            outcome.winner.map_or(0, |side| if side == us { WIN - ply } else { ply - WIN })
        };
        if let Some(outcome) = board.immediate_outcome() {
            return Some(score_outcome(outcome));
        }
        let mut moves = MoveList::new();
        if depth > 0 {
            board.generate(B::Set::ALL, &mut moves);
            if moves.is_empty() {
                return Some(score_outcome(board.outcome_without_moves()));
            }
        } else {
            alpha = alpha.max(count_material(board));
            if alpha >= beta {
                return Some(alpha);
            }
            board.generate(board.army(!us), &mut moves);
        }
        moves
            .sort_unstable_by_key(|mv| (Reverse(board.kind_at(mv.to())), board.kind_at(mv.from())));
        for mv in moves {
            alpha = alpha.max(self.search_move(board, mv, alpha, beta, depth - 1, ply + 1)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

fn count_material<B: Board>(board: &B) -> i32 {
    let values: &[i32] = match B::KIND {
        BoardKind::TenByTen => &[100, 200, 200, 300, 400, 400, 1000],
        _ => &[100, 185, 135, 430, 700],
    };
    let count = |side, kind| board.pieces(side, kind).count() as i32;
    let us = board.side_to_move();
    values
        .iter()
        .enumerate()
        .map(|(kind, value)| value * (count(us, kind) - count(!us, kind)))
        .sum()
}
