//! Encodes games as arrays for learning agents. The action numbers and the planes are stable, and
//! `docs/python.md` lists them.

use odwar_rules::board::{Bitboard, Board};
use odwar_rules::{EndingRule, Move, Position, Side, Square, Variant, match_board};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::{illegal_move, value_error};
use crate::game::Game;

const DIE_FACES: u8 = 6;

/// The layout of one game's arrays, which follows from its capabilities.
#[derive(Clone, Copy)]
pub struct Encoder {
    variant: Variant,
    width: usize,
    has_counting: bool,
    pub action_count: usize,
    plane_count: usize,
}

impl Encoder {
    pub fn new(variant: Variant) -> Encoder {
        let (capabilities, seat_count) = (variant.capabilities(), variant.seats().len());
        let width = usize::from(variant.board_size());
        let has_counting = variant.default_rules().endings().contains(&EndingRule::Counting);
        // In the order of `write_planes`.
        let plane_groups = [
            (true, seat_count * (variant.piece_kinds().len() + 1)),
            (variant.is_two_player(), 2),
            (capabilities.escape, seat_count),
            (has_counting, 1),
            (capabilities.dice, DIE_FACES.into()),
            (capabilities.scores, seat_count),
            (!variant.is_two_player(), seat_count + 1),
        ];
        let plane_count = plane_groups.iter().filter(|group| group.0).map(|group| group.1).sum();
        // A game with dice has one more action, the pass.
        let action_count = width.pow(4) + usize::from(capabilities.dice);
        Encoder { variant, width, has_counting, action_count, plane_count }
    }

    fn square_count(self) -> usize {
        self.width * self.width
    }

    pub fn observation_bytes(self) -> usize {
        self.plane_count * self.square_count()
    }

    /// Returns `None` for a roll, which is not a player's choice.
    fn encode_action(self, mv: Move) -> Option<usize> {
        match mv {
            Move::Normal { from, to, .. } => {
                Some(from.index(self.width) * self.square_count() + to.index(self.width))
            }
            Move::Pass => Some(self.action_count - 1),
            Move::Roll(_) | Move::Drop { .. } => None,
        }
    }

    /// The move may be illegal, and names no promotion.
    pub fn decode_action(self, number: i64) -> Result<Move, String> {
        let to_square =
            |index: usize| Square::new((index % self.width) as u8, (index / self.width) as u8);
        let decode = |index: usize| match (index / self.square_count(), index % self.square_count())
        {
            (from, _) if from == self.square_count() => Some(Move::Pass),
            (from, to) => Some(Move::new(to_square(from)?, to_square(to)?)),
        };
        let index = usize::try_from(number).ok().filter(|&index| index < self.action_count);
        let max = self.action_count - 1;
        index.and_then(decode).ok_or_else(|| format!("actions are from 0 to {max}, not {number}"))
    }

    /// Sets the legal actions in `mask`, which must be zeroed.
    pub fn write_mask(self, position: &Position, mask: &mut [u8]) {
        if position.outcome().is_some() {
            return;
        }
        match_board!(
            position.board(),
            board => for mv in &board.moves() {
                mask[mv.from() * self.square_count() + mv.to()] = 1;
            },
            _ => for number in position.legal_moves().into_iter().filter_map(|mv| self.encode_action(mv)) {
                mask[number] = 1;
            },
        )
    }

    /// `output` must be zeroed.
    pub fn write_planes(self, game: &odwar_rules::Game, output: &mut [u8]) {
        let (position, variant) = (game.position(), self.variant);
        let (capabilities, seats) = (variant.capabilities(), variant.seats().iter().copied());
        let (kind_count, square_count) = (variant.piece_kinds().len(), self.square_count());
        let (pieces, state) = output.split_at_mut(seats.len() * kind_count * square_count);
        let mut set_piece = |seat_index: usize, kind: usize, square: usize| {
            pieces[(seat_index * kind_count + kind) * square_count + square] = 1;
        };
        match_board!(
            position.board(),
            board => for side in Side::ALL {
                for kind in 0..kind_count {
                    board.pieces(side, kind).squares().for_each(|square| set_piece(side.index(), kind, square));
                }
            },
            _ => for placed in position.pieces() {
                let (seat, kind) = (placed.piece.seat, placed.piece.kind);
                set_piece(seat.index(), kind.index(), placed.square.index(self.width));
            },
        );

        let mut planes = PlaneWriter(state.chunks_exact_mut(square_count));
        planes.fill(seats.clone().map(|seat| position.turn() == seat));
        if variant.is_two_player() {
            let key = position.key();
            let repetitions = game.repeatable_keys().iter().filter(|&&other| other == key).count();
            planes.fill([position.quiet_plies(), repetitions as u32]);
        }
        if capabilities.escape {
            planes.fill(seats.clone().map(|seat| position.has_escape(seat)));
        }
        if self.has_counting {
            planes.fill([position.countdown().unwrap_or(0)]);
        }
        if capabilities.dice {
            let roll = position.dice();
            let faces = roll.as_ref().map_or(&[][..], |roll| roll.faces());
            let count_dice = |face| faces.iter().filter(|&&other| other == face).count() as u32;
            planes.fill((1..=DIE_FACES).map(count_dice));
        }
        if let Some(scores) = position.scores() {
            planes.fill(seats.clone().map(|seat| scores[seat]));
        }
        if let Some(board) = position.board().four_seat() {
            planes.fill(seats.map(|seat| board.kings_taken(seat)));
            planes.fill([board.quiet_rounds_left()]);
        }
    }
}

/// The planes that are not yet written.
struct PlaneWriter<'a>(std::slice::ChunksExactMut<'a, u8>);

impl PlaneWriter<'_> {
    /// Fills one plane with each of `values`, saturating at 255.
    fn fill(&mut self, values: impl IntoIterator<Item: Into<u32>>) {
        for (value, plane) in values.into_iter().zip(&mut self.0) {
            plane.fill(value.into().try_into().unwrap_or(u8::MAX));
        }
    }
}

/// Each seat's reward. They sum to 0, and a sole winner gets 1.
pub fn compute_rewards(game: &odwar_rules::Game) -> impl Iterator<Item = f32> {
    let seats = game.rules().seats();
    let winners = game.outcome().map(|outcome| outcome.winners()).unwrap_or_default();
    let (seat_count, winner_count) = (seats.len() as f32, winners.len() as f32);
    seats.iter().map(move |seat| match () {
        _ if winners.is_empty() => 0.0,
        _ if winners.contains(seat) => (seat_count / winner_count - 1.0) / (seat_count - 1.0),
        _ => -1.0 / (seat_count - 1.0),
    })
}

fn build_encoder(game: &Game) -> Encoder {
    Encoder::new(game.0.rules().variant())
}

/// The number of actions, the number of planes, and the board's width.
#[pyfunction]
pub fn get_dimensions(game: &Game) -> (usize, usize, usize) {
    let Encoder { action_count, plane_count, width, .. } = build_encoder(game);
    (action_count, plane_count, width)
}

/// The number of a legal move, given in any notation.
///
/// >>> action_number(Game("shatranj"), "a3")
/// 528
#[pyfunction]
#[pyo3(signature = (game, r#move, /))]
pub fn action_number(game: &Game, r#move: &str) -> PyResult<usize> {
    let number = build_encoder(game).encode_action(game.parse_move(r#move)?);
    number.ok_or_else(|| value_error("a throw of the dice is not an action, and has no number"))
}

/// The coordinates of the legal move that has this number.
///
/// >>> action_move(Game("shatranj"), 528)
/// 'a2a3'
#[pyfunction]
#[pyo3(signature = (game, number, /))]
pub fn action_move(game: &Game, number: i64) -> PyResult<String> {
    let mv = build_encoder(game).decode_action(number).map_err(illegal_move)?;
    Ok(game.parse_move(&mv.to_string())?.to_string())
}

/// A byte for each action.
#[pyfunction]
pub fn encode_mask<'py>(py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyByteArray>> {
    let encoder = build_encoder(game);
    PyByteArray::new_with(py, encoder.action_count, |mask| {
        encoder.write_mask(game.0.position(), mask);
        Ok(())
    })
}

/// A byte for each square of each plane.
#[pyfunction]
pub fn encode_planes<'py>(py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyByteArray>> {
    let encoder = build_encoder(game);
    PyByteArray::new_with(py, encoder.observation_bytes(), |planes| {
        encoder.write_planes(&game.0, planes);
        Ok(())
    })
}

/// Each seat's reward, in the order of `game.seats`. All are 0 until the game is won.
///
/// >>> rewards(Game("chaturanga-fairy", "k6R/8/1K6/8/8/8/8/8 b"))
/// [1.0, -1.0]
#[pyfunction]
pub fn rewards(game: &Game) -> Vec<f32> {
    compute_rewards(&game.0).collect()
}
