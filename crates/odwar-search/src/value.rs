//! Internal scores: centipawns, with forced wins and losses at the ends of the range.

pub const MAX_PLY: usize = 128;
/// The score of a won position. A win in `n` plies is `WIN - n`.
pub const WIN: i32 = 30_000;
pub const INFINITY: i32 = WIN + 1;
/// Scores at least this large are forced wins.
pub const DECISIVE: i32 = WIN - 2 * MAX_PLY as i32;
pub const MAX_EVAL: i32 = 15_000;

#[inline(always)]
pub const fn win_in(ply: usize) -> i32 {
    WIN - ply as i32
}

#[inline(always)]
pub const fn is_decisive(score: i32) -> bool {
    score.abs() >= DECISIVE
}

/// Converts a forced result's distance between root-relative (search) and node-relative (TT).
#[inline(always)]
pub const fn shift_mate_score(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + plies * score.signum() } else { score }
}
