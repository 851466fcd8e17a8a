//! Counts move sequences.

use super::{Bitboard, Board, Cpu, MoveList};

/// The number of move sequences of exactly `depth` plies. The last ply is counted, not played.
pub(crate) fn perft<B: Board, C: Cpu>(cpu: C, board: &B, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ if board.immediate_outcome().is_some() => 0,
        1 => board.count_moves().into(),
        _ => cpu.run(
            #[inline(always)]
            || {
                let mut moves = MoveList::new();
                board.generate(B::Set::ALL, &mut moves);
                let mut total = 0;
                for &mv in &moves {
                    let mut child = *board;
                    child.play(mv);
                    if depth > 2 {
                        total += perft(cpu, &child, depth - 1);
                    } else if child.immediate_outcome().is_none() {
                        total += u64::from(child.count_moves());
                    }
                }
                total
            },
        ),
    }
}
