//! Chaturaji, the four-player chaturanga that al-Biruni saw played with dice in about 1030.

pub(crate) mod options;
mod presets;

use self::options::*;
use crate::board::chaturaji::Kind;
use crate::board::{AnyBoard, ChaturajiBoard};
use crate::definition::{PieceDefinition, VariantDefinition, VariantOptions};
use crate::fen::FenField;
use crate::{
    BoardKind, BoardPattern, Capabilities, Dice, EndingRule, Movement, Notation, PieceKind,
    PieceRules, Promotes, Role, Seat, Setup, Variant,
};

pub const PAWN: PieceKind = PieceKind::new(Variant::Chaturaji, 0);
pub const BOAT: PieceKind = PieceKind::new(Variant::Chaturaji, 1);
pub const HORSE: PieceKind = PieceKind::new(Variant::Chaturaji, 2);
pub const ELEPHANT: PieceKind = PieceKind::new(Variant::Chaturaji, 3);
pub const KING: PieceKind = PieceKind::new(Variant::Chaturaji, 4);

pub(super) static DEFINITION: VariantDefinition = VariantDefinition {
    id: "chaturaji",
    name: "Chaturaji",
    summary: "Chaturanga for four, with dice.",
    general_rule: Some("South moves first, and play goes clockwise. The highest score wins."),
    board_kind: BoardKind::FourSeat,
    board_pattern: BoardPattern::Ashtapada,
    seats: &Seat::ALL,
    seat_names: &["South", "West", "North", "East"],
    pieces: &[
        PieceDefinition::new("pawn", "pawn", "P", Role::Pawn).with_symbol("padati"),
        PieceDefinition::new("boat", "boat", "B", Role::Officer),
        // Chess players write N for the horse, and R for the elephant, which moves as a rook.
        PieceDefinition::new("horse", "horse", "HN", Role::Officer).with_symbol("ashva"),
        PieceDefinition::new("elephant", "elephant", "ER", Role::Officer).with_symbol("gaja"),
        PieceDefinition::new("king", "king", "K", Role::Royal).with_symbol("raja"),
    ],
    options: ChaturajiOptions::TABLE,
    presets: presets::PRESETS,
    fen_fields: &[
        FenField::Turn,
        FenField::Dice,
        FenField::Scores,
        FenField::KingsTaken,
        FenField::QuietPlies,
        FenField::MoveNumber,
    ],
    notation: Notation::LongAlgebraic,
    capabilities: Capabilities { dice: true, scores: true, ..Capabilities::NONE },
    has_reconstructed_endings: false,
    house_rule_note: "",
};

impl VariantOptions for ChaturajiOptions {
    fn piece_rules(&self, kind: PieceKind) -> PieceRules {
        let only_if_lost = self.promotion == PawnPromotion::Lost;
        let promotes =
            (self.promotion != PawnPromotion::None).then_some(Promotes::ByFile { only_if_lost });
        let triumphs = self.triumph == Triumph::On;
        let piece = match kind {
            PAWN => PieceRules { promotes, ..PieceRules::new(Movement::Pawn) },
            BOAT => PieceRules { triumphs, ..PieceRules::new(Movement::Alfil) },
            HORSE => PieceRules::new(Movement::Knight),
            ELEPHANT => PieceRules::new(Movement::Rook),
            _ => PieceRules { kingless: Some(self.kingless), ..PieceRules::new(Movement::King) },
        };
        PieceRules { value: Some(Kind::ALL[kind.index()].points()), ..piece }
    }

    fn endings(&self) -> Vec<EndingRule> {
        let endings = [
            Some(EndingRule::ThreeKings),
            (self.end == End::LastKing).then_some(EndingRule::LastKing),
            Some(EndingRule::LastArmy),
            Some(EndingRule::QuietRounds { rounds: self.quiet_limit }),
            Some(EndingRule::NoArmyMoves),
        ];
        endings.into_iter().flatten().collect()
    }

    fn start_placement(&self) -> &'static str {
        "wBwP2nKnEnHnB/wHwP2nPnPnPnP/wEwP6/wKwP6/6ePeK/6ePeE/sPsPsPsP2ePeH/sBsHsEsK2ePeB"
    }

    fn build_board(&self, setup: &Setup) -> AnyBoard {
        AnyBoard::Chaturaji(ChaturajiBoard::new(*self, setup))
    }

    #[inline]
    fn dice(&self) -> Option<Dice> {
        let (count, faces): (_, &[u8]) = match self.dice {
            DiceKind::Two => (2, &[1, 2, 3, 4, 5, 6]),
            DiceKind::Long => (2, &[2, 3, 4, 5]),
            DiceKind::One => (1, &[2, 3, 4, 5]),
            DiceKind::None => return None,
        };
        Some(Dice { count, faces, may_pass: self.pass == Passing::On })
    }
}
