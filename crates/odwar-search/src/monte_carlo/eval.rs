//! The evaluation at the end of a playout.

use odwar_rules::Seat;
use odwar_rules::board::ChaturajiBoard;
use odwar_rules::board::chaturaji::Kind;
use odwar_rules::options::End;

use crate::PlayoutEstimate;

/// Each piece kind's relative share of future captures, in the order of [`Kind::ALL`].
const CAPTURE_POWER: [f32; 5] = [0.6, 0.7, 2.0, 4.0, 1.8];

/// The fraction of the points on the board that will be captured, by the number of kings.
const CAPTURE_FRACTIONS: [f32; 5] = [0.4, 0.4, 0.45, 0.6, 0.7];

/// The expected points from the three-kings ending, by the number of kings captured so far.
const THREE_KINGS_BONUS: [f32; 3] = [0.0, 1.0, 7.0];

/// `bias` is added to the points of `seat`.
pub(super) fn estimate_result(board: &ChaturajiBoard, seat: Seat, bias: f32) -> PlayoutEstimate {
    let future_points = estimate_future_points(board);
    let mut totals =
        Seat::ALL.map(|seat| f32::from(board.scores()[seat]) + future_points[seat.index()]);
    totals[seat.index()] += bias;
    // A softmax, whose temperature falls with the points that remain.
    let temperature = 0.05 + 0.6 * future_points.iter().sum::<f32>().sqrt();
    let best = totals.into_iter().fold(0.0, f32::max);
    let weights = totals.map(|total| exp_neg((best - total) / temperature));
    let win_probability = weights[seat.index()] / weights.iter().sum::<f32>();
    PlayoutEstimate { points: totals[seat.index()], win_probability }
}

/// Distributes each army's material among its enemies, in proportion to their capture power.
fn estimate_future_points(board: &ChaturajiBoard) -> [f32; 4] {
    if board.outcome().is_some() {
        return [0.0; 4];
    }
    let (mut power, mut material) = ([0.0; 4], [0.0; 4]);
    for seat in Seat::ALL {
        for kind in Kind::ALL {
            let count = board.pieces(seat, kind).count_ones() as f32;
            power[seat.index()] += count * CAPTURE_POWER[kind as usize];
            material[seat.index()] += count * f32::from(kind.points());
        }
        if board.is_frozen(seat) {
            power[seat.index()] = 0.0;
        }
    }
    let kings = board.of_kind(Kind::King).count_ones() as usize;
    let time_left = (f32::from(board.quiet_rounds_left()) / 8.0).min(1.0);
    let share =
        time_left * CAPTURE_FRACTIONS[if board.options().end == End::LastKing { kings } else { 4 }];
    let total_power: f32 = power.iter().sum();
    let losses: [f32; 4] =
        std::array::from_fn(|index| share * material[index] / (total_power - power[index] + 2.0));
    let total_losses: f32 = losses.iter().sum();
    Seat::ALL.map(|seat| {
        let taken = usize::from(board.kings_taken(seat));
        let can_take_three = board.has_king(seat) && taken + kings == 4;
        let bonus = if can_take_three { THREE_KINGS_BONUS[taken] * time_left } else { 0.0 };
        power[seat.index()] * (total_losses - losses[seat.index()]) + bonus
    })
}

/// Approximates `exp(-x)` with operations that round identically on every machine.
fn exp_neg(x: f32) -> f32 {
    (0..4).fold(1.0 / (1.0 + x / 16.0), |power, _| power * power)
}
