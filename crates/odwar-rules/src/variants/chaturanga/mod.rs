//! Chaturanga, the Indian ancestor of chess, and its Persian form, shatranj.

pub(crate) mod options;
mod presets;

use self::options::*;
use crate::board::{AnyBoard, ChaturangaBoard};
use crate::definition::{PieceDefinition, VariantDefinition, VariantOptions};
use crate::fen::FenField;
use crate::options::{QuietResult, Repetition};
use crate::{
    BoardKind, BoardPattern, Capabilities, EndingRule, Movement, Notation, PieceKind, PieceRules,
    Preset, Promotes, Role, Seat, Setup, Threats, Variant,
};

pub const PADATI: PieceKind = PieceKind::new(Variant::Chaturanga, 0);
pub const MANTRI: PieceKind = PieceKind::new(Variant::Chaturanga, 1);
pub const GAJA: PieceKind = PieceKind::new(Variant::Chaturanga, 2);
pub const ASHVA: PieceKind = PieceKind::new(Variant::Chaturanga, 3);
pub const RATHA: PieceKind = PieceKind::new(Variant::Chaturanga, 4);
pub const RAJA: PieceKind = PieceKind::new(Variant::Chaturanga, 5);

pub(super) static DEFINITION: VariantDefinition = VariantDefinition {
    id: "chaturanga",
    name: "chaturanga",
    summary: "The Indian ancestor of chess, and its Persian child, shatranj.",
    general_rule: None,
    board_kind: BoardKind::EightByEight,
    board_pattern: BoardPattern::Ashtapada,
    seats: &[Seat::South, Seat::North],
    seat_names: &["White", "Black"],
    pieces: &[
        PieceDefinition::new("padati", "Padati", "P", Role::Pawn),
        // Other programs write F for the ferz and E for the elephant.
        PieceDefinition::new("mantri", "Mantri", "QF", Role::Officer),
        PieceDefinition::new("gaja", "Gaja", "BE", Role::Officer),
        PieceDefinition::new("ashva", "Ashva", "N", Role::Officer),
        PieceDefinition::new("ratha", "Ratha", "R", Role::Officer),
        PieceDefinition::new("raja", "Raja", "K", Role::Royal),
    ],
    options: ChaturangaOptions::TABLE,
    presets: presets::PRESETS,
    fen_fields: &[
        FenField::Turn,
        FenField::Castling,
        FenField::EnPassant,
        FenField::QuietPlies,
        FenField::MoveNumber,
    ],
    notation: Notation::San,
    capabilities: Capabilities {
        check: true,
        figurines: true,
        tablebases: true,
        network: true,
        ..Capabilities::NONE
    },
    has_reconstructed_endings: true,
    house_rule_note: " (a house rule)",
};

impl VariantOptions for ChaturangaOptions {
    fn piece_rules(&self, kind: PieceKind) -> PieceRules {
        match kind {
            PADATI => {
                let promotes = Some(match self.promotion {
                    Promotion::Mantri => Promotes::To { piece: MANTRI },
                    Promotion::Lost => Promotes::ByFile { only_if_lost: true },
                    Promotion::Square => Promotes::ByFile { only_if_lost: false },
                });
                PieceRules { promotes, ..PieceRules::new(Movement::Pawn) }
            }
            MANTRI => PieceRules::new(Movement::Ferz),
            GAJA => PieceRules::new(match self.elephant {
                Elephant::Alfil => Movement::Alfil,
                Elephant::Dabbaba => Movement::Dabbaba,
                Elephant::Silver => Movement::Silver,
            }),
            ASHVA => PieceRules::new(Movement::Knight),
            RATHA => PieceRules::new(Movement::Rook),
            _ => PieceRules { threats: Threats::Check, ..PieceRules::new(Movement::King) },
        }
    }

    fn endings(&self) -> Vec<EndingRule> {
        let quiet_limit = |moves| EndingRule::QuietLimit {
            moves,
            pawn_moves_reset: true,
            result: QuietResult::Draw,
        };
        let reply = self.bare_king == BareKing::Reply;
        let endings = [
            (self.bare_king != BareKing::Off).then_some(EndingRule::BareKing { reply }),
            Some(EndingRule::Checkmate),
            Some(EndingRule::Stalemate { result: self.stalemate }),
            Some(EndingRule::LoneKings),
            (self.repetition == Repetition::On).then_some(EndingRule::Repetition),
            self.quiet_limit.map(quiet_limit),
        ];
        endings.into_iter().flatten().collect()
    }

    #[inline(always)]
    fn start_placement(&self) -> &'static str {
        match self.setup {
            ChaturangaArray::Crosswise => "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
            ChaturangaArray::FacingD => "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR",
            ChaturangaArray::FacingE => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
            ChaturangaArray::Corner => "bnrkqrnb/pppppppp/8/8/8/8/PPPPPPPP/BNRQKRNB",
        }
    }

    fn build_board(&self, setup: &Setup) -> AnyBoard {
        AnyBoard::Chaturanga(ChaturangaBoard::new(*self, setup))
    }

    /// Fairy-Stockfish's `shatranj` is ours, and its `chaturanga` is our `chaturanga-fairy`. Rules
    /// with another elephant get a name that it does not know, so that it cannot misread the game.
    fn exported_variant(&self, preset: &'static Preset) -> (&'static str, Option<&'static str>) {
        let is_shatranj = preset.name == "shatranj" && self.bare_king != BareKing::Off;
        match self.elephant {
            Elephant::Alfil if is_shatranj => ("shatranj", Some("shatranj")),
            Elephant::Alfil => ("chaturanga", Some("chaturanga-fairy")),
            Elephant::Dabbaba => ("chaturanga-adli", None),
            Elephant::Silver => ("chaturanga-biruni", None),
        }
    }
}
