//! The network's inputs, shared by the search and the trainer.

use arrayvec::ArrayVec;
use odwar_rules::board::{Bitboard, PackedMove};
use odwar_rules::options::ChiefLoss;
use odwar_rules::{BoardKind, Position, Rules, Side, match_board};

use crate::games::{AttackMap, CountSink, ENDGAME_COUNTS, Playable, SIDE_COUNTS, Weights};

/// Both sides' counts, the hand-written score, the number of pieces, and the ending's counts.
pub const COUNTS: usize = 2 * SIDE_COUNTS + 2 + ENDGAME_COUNTS;
pub(super) const MAX_PIECES: usize = 40;

/// The rows for pieces: ours and theirs, eight kinds, every square.
pub const fn count_piece_inputs(board_kind: BoardKind) -> usize {
    16 * (board_kind.size() as usize).pow(2)
}

/// One side's orientation: its own edge is rank 1, and the files are mirrored if needed so that its
/// royal piece is in the western half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Perspective {
    pub side: Side,
    pub mirrored: bool,
}

impl Perspective {
    #[inline(always)]
    pub fn with_royal_on<B: Playable>(side: Side, square: usize) -> Perspective {
        Perspective { side, mirrored: square % B::WIDTH >= B::WIDTH / 2 }
    }

    #[inline(always)]
    pub fn from_board<B: Playable>(board: &B, side: Side) -> Perspective {
        Perspective::with_royal_on::<B>(side, board.pieces(side, B::ROYAL).first())
    }

    /// The row of a piece, whose kind is the network's.
    #[inline(always)]
    pub fn row<B: Playable>(self, owner: Side, kind: usize, square: usize) -> usize {
        let (width, last) = (B::WIDTH, B::WIDTH - 1);
        let (rank, file) = (square / width, square % width);
        let rank = if self.side == Side::South { rank } else { last - rank };
        let file = if self.mirrored { last - file } else { file };
        ((8 * usize::from(owner != self.side) + kind) * width + rank) * width + file
    }

    /// The rows of all pieces.
    #[inline(always)]
    pub fn rows<B: Playable>(self, board: &B) -> ArrayVec<u16, MAX_PIECES> {
        let mut rows = ArrayVec::new();
        for owner in Side::ALL {
            for square in board.army(owner).squares() {
                let kind = board.get_network_kind(board.kind_at(square).unwrap_or(0));
                rows.push(self.row::<B>(owner, kind, square) as u16);
            }
        }
        rows
    }
}

/// The index of the output weights for `board`.
#[inline(always)]
pub(super) fn get_output_bucket<B: Playable>(board: &B, bucket_count: usize) -> usize {
    (board.occupied().count() as usize - 1) * bucket_count / (4 * B::WIDTH)
}

/// The rules under which the network is trained and evaluated. With `chief-loss=draw` the weaker
/// side forces a draw, so a network would learn to undervalue material. It therefore uses `retire`,
/// and the search finds the draws.
pub fn get_evaluation_rules(rules: Rules) -> Rules {
    match rules.chief_loss() {
        Some(ChiefLoss::Draw) => rules.with("chief-loss", "retire").unwrap_or(rules),
        _ => rules,
    }
}

/// Adds all counts to `sink`, the mover's first.
#[inline(always)]
pub(super) fn collect_counts<B: Playable>(
    board: &B,
    attack_map: &AttackMap<B::Set>,
    hand_written: i32,
    sink: &mut impl CountSink,
) {
    board.add_side_counts(attack_map, board.side_to_move(), sink);
    board.add_side_counts(attack_map, !board.side_to_move(), sink);
    sink.add_dynamic((hand_written / 32).clamp(-48, 48));
    sink.add_structural(board.occupied().count() as i32);
    board.add_endgame_counts(sink);
}

impl CountSink for ArrayVec<i8, COUNTS> {
    fn add_structural(&mut self, count: i32) {
        self.add_dynamic(count);
    }

    fn add_dynamic(&mut self, count: i32) {
        self.push(count as i8);
    }
}

/// The inputs of one training position.
#[derive(Clone)]
pub struct Inputs {
    /// The rows of the pieces from the mover's perspective, and from the other.
    pub pieces: [ArrayVec<u16, MAX_PIECES>; 2],
    /// The counts, the mover's first.
    pub counts: [i8; COUNTS],
    pub bucket: u8,
    /// The score that the network's output is added to.
    pub hand_written: i16,
}

impl Inputs {
    /// Returns `None` for a position that the search does not evaluate: one with a forced result,
    /// or with the mover in check.
    fn from_board<B: Playable>(
        board: &B,
        weights: &Weights,
        bucket_count: usize,
    ) -> Option<Inputs> {
        let attack_map = board.immediate_outcome().is_none().then(|| board.compute_attack_map())?;
        if attack_map.in_check || board.find_forced_result(&attack_map).is_some() {
            return None;
        }
        let hand_written = board.evaluate(&attack_map, weights, board.compute_balance(weights));
        let sides = [board.side_to_move(), !board.side_to_move()];
        let mut counts = ArrayVec::<i8, COUNTS>::new();
        collect_counts(board, &attack_map, hand_written, &mut counts);
        Some(Inputs {
            pieces: sides.map(|side| Perspective::from_board(board, side).rows(board)),
            counts: std::array::from_fn(|index| counts.get(index).copied().unwrap_or(0)),
            bucket: get_output_bucket(board, bucket_count) as u8,
            hand_written: hand_written.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
        })
    }

    /// Replays the legal `moves`, and visits the ply and the inputs of each quiet position: one in
    /// which the move played is not a capture.
    pub fn visit_game(
        start: &Position,
        moves: impl IntoIterator<Item = PackedMove>,
        bucket_count: usize,
        mut visit: impl FnMut(usize, Inputs),
    ) {
        fn replay<B: Playable>(
            mut board: B,
            moves: &mut dyn Iterator<Item = PackedMove>,
            bucket_count: usize,
            visit: &mut dyn FnMut(usize, Inputs),
        ) {
            let weights = board.compute_weights();
            for (ply, mv) in moves.enumerate() {
                if board.kind_at(mv.to()).is_none()
                    && let Some(inputs) = Inputs::from_board(&board, &weights, bucket_count)
                {
                    visit(ply, inputs);
                }
                board.play(mv);
            }
        }
        let moves = &mut moves.into_iter();
        match_board!(*start.board(), board => replay(board, moves, bucket_count, &mut visit), _ => {})
    }
}
