//! The tunable search parameters, with a value for each board kind. Margins are in centipawns, and
//! reductions in 1024ths of a ply.
//!
//! They are constants, unless the feature `tune` enables [`set_parameter`] for SPSA.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use odwar_rules::BoardKind;
use odwar_rules::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The name of its UCI option. Tuning files store it, so it must not change.
    pub name: &'static str,
    pub ten_by_ten: i32,
    pub eight_by_eight: i32,
    pub min: i32,
    pub max: i32,
}

impl Parameter {
    pub const fn get_default(&self, board_kind: BoardKind) -> i32 {
        match board_kind {
            BoardKind::TenByTen => self.ten_by_ten,
            BoardKind::EightByEight | BoardKind::FourSeat => self.eight_by_eight,
        }
    }
}

const UNSET: i32 = i32::MIN;
static OVERRIDES: [AtomicI32; PARAMETERS.len()] =
    [const { AtomicI32::new(UNSET) }; PARAMETERS.len()];

/// Empty without the feature `tune`.
pub fn get_tunable_parameters() -> &'static [Parameter] {
    if cfg!(feature = "tune") { PARAMETERS } else { &[] }
}

/// Overrides a parameter for every game and every engine in this process. Returns false if `name`
/// is not tunable or `value` is out of range.
pub fn set_parameter(name: &str, value: i32) -> bool {
    let fits = |parameter: &Parameter| {
        parameter.name == name && (parameter.min..=parameter.max).contains(&value)
    };
    get_tunable_parameters()
        .iter()
        .position(fits)
        .map(|index| OVERRIDES[index].store(value, Relaxed))
        .is_some()
}

#[inline(always)]
fn get_value(index: usize, board_kind: BoardKind) -> i32 {
    match if cfg!(feature = "tune") { OVERRIDES[index].load(Relaxed) } else { UNSET } {
        UNSET => PARAMETERS[index].get_default(board_kind),
        value => value,
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $ten_by_ten:literal, $eight_by_eight:literal, $min:literal..=$max:literal;)+) => {
        /// All parameters, with or without the feature `tune`.
        pub const PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name), ten_by_ten: $ten_by_ten, eight_by_eight: $eight_by_eight, min: $min, max: $max,
        }),+];

        #[allow(non_camel_case_types)]
        enum Index { $($name),+ }

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name<B: Board>() -> i32 {
                get_value(Index::$name as usize, B::KIND)
            }
        )+
    };
}

// Name: the value on the 10×10 board, the value on the 8×8 board, and the range.
parameters! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window: 15, 20, 4..=60;

    /// Reverse futility pruning: the margin over beta, for each ply.
    rfp_margin: 70, 88, 20..=180;
    rfp_base: 10, 10, 0..=100;
    rfp_depth: 8, 8, 3..=14;
    /// A node this far above beta counts as improving, whatever came before.
    improving_margin: 30, 30, 0..=200;
    /// Razoring: a node this far below alpha for each ply is left to the quiescence search.
    razor_margin: 260, 430, 120..=600;
    razor_depth: 3, 3, 1..=6;

    /// Null-move pruning, from this depth.
    nmp_depth: 3, 3, 2..=6;
    /// The lead over beta that it needs, for each ply by which the depth is less than ten.
    nmp_margin: 0, 10, 0..=30;
    nmp_reduction: 4096, 4096, 2048..=6144;
    nmp_reduction_per_ply: 342, 342, 100..=600;
    /// The margin over beta that adds one ply of reduction, up to three.
    nmp_lead_per_ply: 200, 200, 60..=400;
    /// Internal iterative reduction: from this depth a node with no TT move loses a ply.
    iir_depth: 4, 4, 2..=8;

    /// Futility pruning: quiet moves are skipped this far below alpha, plus the step for each ply.
    futility_base: 60, 40, 0..=250;
    futility_step: 75, 75, 20..=180;
    futility_depth: 7, 7, 3..=12;
    /// Late-move pruning: quiet moves are skipped after this many, plus the factor, in 16ths, times
    /// the square of the depth. Half as many are tried unless the evaluation is improving.
    lmp_base: 7, 4, 2..=12;
    lmp_factor: 24, 16, 8..=48;
    /// A quiet move whose history is below minus this for each ply is skipped.
    history_pruning: 2200, 2400, 500..=6000;
    history_pruning_depth: 4, 4, 1..=8;
    /// What a quiet move may lose by SEE, times the square of the depth, and still be searched.
    see_quiet_margin: 16, 20, 4..=60;
    /// The same for a capture, times the depth.
    see_capture_margin: 90, 90, 30..=200;
    see_capture_depth: 8, 8, 3..=12;
    /// A capture that loses no more than this by SEE is tried before the quiet moves.
    good_capture_margin: 20, 5, 0..=120;

    /// Delta pruning: in quiescence, a capture must bring the evaluation within this of alpha.
    delta_margin: 140, 380, 60..=480;
    /// In quiescence, only recaptures are tried after this many captures.
    quiescence_captures: 2, 2, 1..=6;
    /// From this quiescence ply only recaptures are searched, which prevents a search explosion.
    recapture_ply: 8, 8, 4..=12;

    /// Singular extensions: from this depth the TT move is extended if no other comes near it.
    singular_depth: 6, 5, 4..=10;
    /// The singular margin, in 16ths for each ply.
    singular_margin: 20, 16, 8..=64;
    /// It is extended twice if the others miss by this much more.
    double_extension_margin: 22, 14, 5..=80;
    /// Below that depth, a TT move that failed high is extended if the evaluation is this far below alpha.
    shallow_singular_margin: 25, 25, 0..=300;

    /// Late-move reductions (LMR): this, plus the factor in 32nds of ln(depth) ln(move number).
    lmr_base: 1350, 1100, 0..=2048;
    lmr_factor: 17, 17, 8..=28;
    /// The history score that changes the reduction by one ply.
    lmr_history_per_ply: 7000, 7000, 3000..=16000;
    lmr_cut_node: 1024, 1024, 0..=2048;
    lmr_not_improving: 512, 640, 0..=1536;
    lmr_idle_escape: 1024, 1024, 0..=2048;
    lmr_capture: 1024, 1024, 0..=2048;
    lmr_pv: 512, 200, 0..=1536;
    lmr_was_pv: 512, 512, 0..=1536;
    lmr_check: 1024, 1024, 0..=2048;
    /// For a quiet move: if the TT move is a capture, if it attacks a greater piece, and for each
    /// hundredth, up to 100 either way, by which the evaluation is below alpha.
    lmr_tt_capture: 300, 1000, 0..=2048;
    lmr_menace: 0, 700, 0..=2048;
    lmr_deficit: 4, 9, 0..=20;
    /// Once this many of a node's moves have been refuted, the rest are reduced by a further ply.
    lmr_cutoffs: 3, 4, 1..=8;
    /// A reduced move that beats alpha by this much is searched again a ply deeper than usual.
    deeper_margin: 60, 60, 10..=160;
    /// One that beats it by less than this is searched again a ply less deep.
    shallower_margin: 8, 8, 0..=40;

    /// The history bonus for a cutoff is this for each ply, less the offset, up to the cap.
    history_bonus_per_ply: 280, 330, 150..=500;
    history_bonus_offset: 140, 140, 0..=150;
    history_bonus_cap: 1500, 1800, 600..=3000;
    /// The penalty for the quiet moves tried before it, in 16ths of that bonus.
    history_penalty: 16, 21, 8..=32;
    /// A quiet move's history also changes by this for each centipawn that it adds to the
    /// evaluation, up to the cap.
    history_per_gain: 8, 8, 0..=20;
    history_gain_cap: 120, 150, 40..=240;
    /// The correction history's sum is divided by this before it is added to the evaluation.
    correction_divisor: 150, 160, 40..=300;

    /// Move ordering: these are added to half a quiet move's history.
    killer_bonus: 8000, 8000, 0..=8000;
    promotion_bonus: 8000, 8000, 0..=9000;
    /// For an officer that leaves a square where it is unguarded or a lesser piece attacks it.
    rescue_bonus: 3000, 3200, 0..=3400;
    /// For an officer going to such a square.
    unsafe_penalty: 4000, 2500, 0..=8000;
    /// For a safe move that gives check or attacks the Princess.
    check_bonus: 5500, 5500, 0..=6000;
    /// For a safe move by which a lesser piece attacks a greater one.
    menace_bonus: 3000, 3000, 0..=3000;
    /// An attacker counts as a lesser piece if its victim's value exceeds its own by more than
    /// this.
    lesser_margin: 50, 50, 0..=150;

    /// Time management: the moves that a game is taken to last when the clock does not say.
    time_moves_to_go: 26, 26, 12..=60;
    /// The percentage of the increment that is added to a move's base time.
    time_increment: 85, 110, 50..=170;
    /// The percentage of the base time after which no new iteration starts.
    time_soft_limit: 43, 50, 25..=110;
    /// The percentage of the base time at which the search is aborted.
    time_hard_limit: 400, 400, 200..=600;
    /// The soft limit is scaled by this, in percent, less the best move's share of the nodes.
    time_node_base: 165, 165, 120..=220;
    /// It is also scaled by this, less the step for each iteration, up to six, with one best move.
    time_stability_base: 135, 135, 100..=180;
    time_stability_step: 9, 10, 0..=15;
    /// It is less by this percentage on a full board, and by as much more on an empty one.
    time_for_endings: 55, 45, 0..=70;
    /// It increases by this percentage when the score is between a draw and a clear win.
    time_for_lead: 40, 40, 0..=120;
}

/// Reductions are counted in this many parts of a ply.
pub(crate) const PLY: i32 = 1024;

/// 32 times the natural logarithm, in integers so that every machine agrees.
const LOGARITHM: [i32; 64] = {
    let mut table = [0; 64];
    // ln n = ln (n - 1) + about 2 / (2n - 1).
    let (mut n, mut sum) = (2, 0);
    while n < 64 {
        sum += (64 << 10) / (2 * n as i32 - 1);
        table[n] = (sum >> 10) + 1;
        n += 1;
    }
    table
};

/// How much a late move is reduced before anything else is known of it.
#[inline(always)]
pub(crate) fn get_base_reduction<B: Board>(depth: i32, moves_tried: i32) -> i32 {
    let log = |n: i32| LOGARITHM[n.clamp(0, 63) as usize];
    lmr_base::<B>() + log(depth) * log(moves_tried) * lmr_factor::<B>() / 32
}

/// How many moves are tried before the remaining quiet ones are skipped.
#[inline(always)]
pub(crate) fn get_late_move_count<B: Board>(depth: i32, improving: bool) -> i32 {
    (lmp_base::<B>() + depth * depth * lmp_factor::<B>() / 16) / (2 - i32::from(improving))
}

/// The history bonus for a cutoff move, and the penalty for the moves searched before it.
#[inline(always)]
pub(crate) fn get_history_bonus<B: Board>(depth: i32) -> i32 {
    (history_bonus_per_ply::<B>() * depth - history_bonus_offset::<B>())
        .min(history_bonus_cap::<B>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uci_names_are_stable() {
        let names = "\
            aspiration_window rfp_margin rfp_base rfp_depth improving_margin razor_margin
            razor_depth nmp_depth nmp_margin nmp_reduction nmp_reduction_per_ply nmp_lead_per_ply
            iir_depth futility_base futility_step futility_depth lmp_base lmp_factor history_pruning
            history_pruning_depth see_quiet_margin see_capture_margin see_capture_depth
            good_capture_margin delta_margin quiescence_captures recapture_ply singular_depth
            singular_margin double_extension_margin shallow_singular_margin lmr_base lmr_factor
            lmr_history_per_ply lmr_cut_node lmr_not_improving lmr_idle_escape lmr_capture lmr_pv
            lmr_was_pv lmr_check lmr_tt_capture lmr_menace lmr_deficit lmr_cutoffs deeper_margin
            shallower_margin history_bonus_per_ply history_bonus_offset history_bonus_cap
            history_penalty history_per_gain history_gain_cap correction_divisor killer_bonus
            promotion_bonus rescue_bonus unsafe_penalty check_bonus menace_bonus lesser_margin
            time_moves_to_go time_increment time_soft_limit time_hard_limit time_node_base
            time_stability_base time_stability_step time_for_endings time_for_lead";
        for name in names.split_whitespace() {
            assert!(PARAMETERS.iter().any(|parameter| parameter.name == name), "{name}");
        }
    }

    #[test]
    fn defaults_are_within_their_ranges() {
        for Parameter { name, ten_by_ten, eight_by_eight, min, max } in PARAMETERS {
            assert!(
                (min..=max).contains(&ten_by_ten) && (min..=max).contains(&eight_by_eight),
                "{name}"
            );
        }
    }
}
