//! Makruk, the chess of Thailand.

mod counting;

pub use self::counting::Counting;
use crate::board::{AnyBoard, ChaturangaBoard};
use crate::definition::{PieceDefinition, VariantDefinition, VariantOptions};
use crate::fen::FenField;
use crate::options::{BareKing, ChaturangaOptions, Elephant, Promotion, Repetition, Stalemate};
use crate::rules::option_table::{self, options};
use crate::{
    BoardKind, BoardPattern, Capabilities, EndingRule, Movement, Notation, PieceKind, PieceRules,
    Preset, Promotes, Role, Seat, Setup, Threats, Variant,
};

pub const BIA: PieceKind = PieceKind::new(Variant::Makruk, 0);
pub const MET: PieceKind = PieceKind::new(Variant::Makruk, 1);
pub const KHON: PieceKind = PieceKind::new(Variant::Makruk, 2);
pub const MA: PieceKind = PieceKind::new(Variant::Makruk, 3);
pub const RUEA: PieceKind = PieceKind::new(Variant::Makruk, 4);
pub const KHUN: PieceKind = PieceKind::new(Variant::Makruk, 5);

/// Counts from 1 at the pawn's own edge.
const PROMOTION_RANK: u8 = 6;

options! {
    /// A value for each of makruk's options.
    MakrukOptions for Makruk;

    "repetition" => repetition: Repetition, Ending [], HouseRule,
    "Whether the game is drawn when a position occurs for the third time.",
    source "Fairy-Stockfish draws such a game.";
}

pub(super) static DEFINITION: VariantDefinition = VariantDefinition {
    id: "makruk",
    name: "makruk",
    summary: "The chess of Thailand, a living descendant of chaturanga.",
    general_rule: None,
    board_kind: BoardKind::EightByEight,
    board_pattern: BoardPattern::Plain,
    seats: &[Seat::South, Seat::North],
    seat_names: &["White", "Black"],
    pieces: &[
        PieceDefinition::new("bia", "Bia", "P", Role::Pawn),
        PieceDefinition::new("met", "Met", "M", Role::Officer),
        PieceDefinition::new("khon", "Khon", "S", Role::Officer),
        PieceDefinition::new("ma", "Ma", "N", Role::Officer),
        PieceDefinition::new("ruea", "Ruea", "R", Role::Officer),
        PieceDefinition::new("khun", "Khun", "K", Role::Royal),
    ],
    options: MakrukOptions::TABLE,
    presets: &[Preset {
        name: "makruk",
        summary: "Thai chess: the Bias start on the third rank and promote on the sixth, and a count limits the ending.",
        source: "The game as played online, with the automatic count of Fairy-Stockfish",
        ..Preset::empty(Variant::Makruk)
    }],
    fen_fields: &[
        FenField::Turn,
        FenField::Castling,
        FenField::CountLimit,
        FenField::QuietPlies,
        FenField::MoveNumber,
    ],
    notation: Notation::San,
    capabilities: Capabilities { check: true, ..Capabilities::NONE },
    has_reconstructed_endings: false,
    house_rule_note: " (a house rule)",
};

impl VariantOptions for MakrukOptions {
    fn piece_rules(&self, kind: PieceKind) -> PieceRules {
        let promotes = Some(Promotes::OnRank { piece: MET, rank: PROMOTION_RANK });
        match kind {
            BIA => PieceRules { promotes, ..PieceRules::new(Movement::Pawn) },
            MET => PieceRules::new(Movement::Ferz),
            KHON => PieceRules::new(Movement::Silver),
            MA => PieceRules::new(Movement::Knight),
            RUEA => PieceRules::new(Movement::Rook),
            _ => PieceRules { threats: Threats::Check, ..PieceRules::new(Movement::King) },
        }
    }

    fn endings(&self) -> Vec<EndingRule> {
        let stalemate = EndingRule::Stalemate { result: Stalemate::Draw };
        let repetition = (self.repetition == Repetition::On).then_some(EndingRule::Repetition);
        let endings =
            [EndingRule::Checkmate, stalemate, EndingRule::Counting, EndingRule::LoneKings];
        endings.into_iter().chain(repetition).collect()
    }

    fn start_placement(&self) -> &'static str {
        "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR"
    }

    fn build_board(&self, setup: &Setup) -> AnyBoard {
        let options = ChaturangaOptions {
            elephant: Elephant::Silver,
            promotion: Promotion::Mantri,
            stalemate: Stalemate::Draw,
            bare_king: BareKing::Off,
            repetition: self.repetition,
            quiet_limit: None,
            ..ChaturangaOptions::default()
        };
        AnyBoard::Makruk(ChaturangaBoard::new(options, setup))
    }
}
