//! Jetan, the Martian chess of Edgar Rice Burroughs.

pub mod menus;
pub(crate) mod options;
mod presets;

use self::options::*;
use crate::board::{AnyBoard, JetanBoard};
use crate::definition::{PieceDefinition, VariantDefinition, VariantOptions};
use crate::fen::FenField;
use crate::{
    BoardKind, BoardPattern, Capabilities, Directions, EndingRule, Movement, Notation, PieceKind,
    PieceRules, Promotes, Role, Seat, Setup, Threats, Variant,
};

pub const PANTHAN: PieceKind = PieceKind::new(Variant::Jetan, 0);
pub const WARRIOR: PieceKind = PieceKind::new(Variant::Jetan, 1);
pub const PADWAR: PieceKind = PieceKind::new(Variant::Jetan, 2);
pub const THOAT: PieceKind = PieceKind::new(Variant::Jetan, 3);
pub const DWAR: PieceKind = PieceKind::new(Variant::Jetan, 4);
pub const FLIER: PieceKind = PieceKind::new(Variant::Jetan, 5);
pub const CHIEF: PieceKind = PieceKind::new(Variant::Jetan, 6);
pub const PRINCESS: PieceKind = PieceKind::new(Variant::Jetan, 7);

/// Handscomb's piece values, by piece index.
pub(crate) const PIECE_VALUES: [u16; 8] = [1, 2, 2, 3, 4, 4, 10, 0];

pub(super) static DEFINITION: VariantDefinition = VariantDefinition {
    id: "jetan",
    name: "Jetan",
    summary: "Martian chess, from Burroughs' The Chessmen of Mars (1922).",
    general_rule: Some("A move is a walk that enters no square twice. There is no check."),
    board_kind: BoardKind::TenByTen,
    board_pattern: BoardPattern::Checkered,
    seats: &[Seat::South, Seat::North],
    seat_names: &["Black", "Orange"],
    pieces: &[
        PieceDefinition::new("panthan", "Panthan", "P", Role::Pawn),
        PieceDefinition::new("warrior", "Warrior", "W", Role::Officer),
        PieceDefinition::new("padwar", "Padwar", "A", Role::Officer),
        PieceDefinition::new("thoat", "Thoat", "T", Role::Officer),
        PieceDefinition::new("dwar", "Dwar", "D", Role::Officer),
        PieceDefinition::new("flier", "Flier", "F", Role::Officer),
        PieceDefinition::new("chief", "Chief", "C", Role::Commander),
        PieceDefinition::new("princess", "Princess", "Q", Role::Royal),
    ],
    options: JetanOptions::TABLE,
    presets: presets::PRESETS,
    fen_fields: &[
        FenField::Turn,
        FenField::Escapes,
        FenField::EnPassant,
        FenField::QuietPlies,
        FenField::MoveNumber,
    ],
    notation: Notation::LongAlgebraic,
    capabilities: Capabilities {
        escape: true,
        tablebases: true,
        network: true,
        ..Capabilities::NONE
    },
    has_reconstructed_endings: false,
    house_rule_note: " (a house rule: Burroughs is silent)",
};

impl VariantOptions for JetanOptions {
    fn piece_rules(&self, kind: PieceKind) -> PieceRules {
        let mut piece = PieceRules::new(get_movement(self, kind));
        piece.value = Some(PIECE_VALUES[kind.index()]);
        if kind == PANTHAN {
            piece.promotes = self.panthan_promotion.piece().map(|piece| Promotes::To { piece });
        } else if kind == PRINCESS {
            piece.escape = self.escape;
            (piece.captures, piece.threats) = match self.princess {
                PrincessRule::Guarded => (false, Threats::Guarded),
                PrincessRule::Frightened => (false, Threats::Frightened),
                PrincessRule::Unwary => (false, Threats::Ignored),
                PrincessRule::Fighting => (true, Threats::Ignored),
            };
        }
        piece
    }

    fn endings(&self) -> Vec<EndingRule> {
        let quiet_limit = |moves| EndingRule::QuietLimit {
            moves,
            pawn_moves_reset: false,
            result: self.quiet_result,
        };
        let endings = [
            Some(EndingRule::PrincessCaptured),
            Some(EndingRule::ChiefTakesChief),
            Some(EndingRule::ChiefCaptured { result: self.chief_loss }),
            (self.baring != Baring::Off)
                .then_some(EndingRule::Bared { reply: self.baring == Baring::Reply }),
            Some(EndingRule::NoMoves),
            (self.countdown != Countdown::Off)
                .then_some(EndingRule::Countdown { equal: self.countdown }),
            (self.repetition == Repetition::On).then_some(EndingRule::Repetition),
            self.quiet_limit.map(quiet_limit),
        ];
        endings.into_iter().flatten().collect()
    }

    fn start_placement(&self) -> &'static str {
        match self.setup {
            JetanArray::Crosswise => {
                "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW"
            }
            JetanArray::Facing => "wadfcqfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW",
        }
    }

    fn build_board(&self, setup: &Setup) -> AnyBoard {
        AnyBoard::Jetan(JetanBoard::new(*self, setup))
    }

    fn first_mover(&self) -> Seat {
        if self.first == FirstMover::Orange { Seat::North } else { Seat::South }
    }
}

impl PanthanPromotion {
    #[inline(always)]
    pub(crate) fn piece(self) -> Option<PieceKind> {
        match self {
            Self::None => None,
            Self::Warrior => Some(WARRIOR),
            Self::Padwar => Some(PADWAR),
            Self::Thoat => Some(THOAT),
            Self::Dwar => Some(DWAR),
            Self::Flier => Some(FLIER),
        }
    }
}

fn get_movement(options: &JetanOptions, kind: PieceKind) -> Movement {
    // Each constant holds the allowed directions, and whether the piece may turn.
    const ORTHOGONAL: (Directions, bool) = (Directions::Orthogonal, true);
    const DIAGONAL: (Directions, bool) = (Directions::Diagonal, true);
    const STRAIGHT: (Directions, bool) = (Directions::Any, false);
    const CIVIL: (Directions, bool) = (Directions::Unmixed, true);
    const WILD: (Directions, bool) = (Directions::Any, true);

    let walk = |(directions, turns), steps, own: PieceSteps, jumps| {
        let turns = turns && options.turning == Turning::On;
        let directions =
            if directions == Directions::Unmixed && !turns { Directions::Any } else { directions };
        let may_stop_short =
            own == PieceSteps::Free || (own == PieceSteps::Same && options.steps == Steps::Free);
        Movement::Walk { directions, steps, may_stop_short, turns, jumps }
    };
    let warrior = match options.warrior {
        WarriorWalk::Orthogonal => ORTHOGONAL,
        WarriorWalk::Straight => STRAIGHT,
        WarriorWalk::Civil => CIVIL,
        WarriorWalk::Wild => WILD,
    };
    let chief = match options.chief {
        ChiefWalk::Straight => STRAIGHT,
        ChiefWalk::Civil => CIVIL,
        ChiefWalk::Wild => WILD,
    };
    let princess = match options.princess_walk {
        PrincessWalk::Same => chief,
        PrincessWalk::Straight => STRAIGHT,
        PrincessWalk::Civil => CIVIL,
        PrincessWalk::Wild => WILD,
    };
    match kind {
        PANTHAN => Movement::Panthan { backward_diagonals: options.panthan == PanthanWalk::Seven },
        WARRIOR => walk(warrior, 2, options.warrior_steps, false),
        PADWAR => walk(DIAGONAL, 2, options.padwar_steps, false),
        THOAT if options.thoat == ThoatWalk::Knight => Movement::Knight,
        THOAT => Movement::Thoat {
            either_order: options.thoat != ThoatWalk::Chained,
            may_stop_short: options.thoat_steps == ThoatSteps::Free,
            jumps: options.thoat == ThoatWalk::Wild,
        },
        DWAR => walk(ORTHOGONAL, 3, options.dwar_steps, false),
        FLIER => walk(DIAGONAL, 3, options.flier_steps, options.flier == FlierWalk::Flier),
        CHIEF => walk(chief, 3, options.chief_steps, false),
        _ => walk(princess, 3, options.princess_steps, true),
    }
}
