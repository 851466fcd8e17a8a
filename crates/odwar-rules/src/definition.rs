//! The data and the behaviour that define one game.

use std::fmt;

use crate::board::AnyBoard;
use crate::fen::FenField;
use crate::rules::OptionSet;
use crate::{
    Dice, EndingRule, PieceKind, PieceRules, RuleOption, Rules, Seat, Setup, Square, Variant,
};

/// The part of a game that no option changes.
pub(crate) struct VariantDefinition {
    /// The name in stored data and messages.
    pub id: &'static str,
    /// The name as it is written inside a sentence.
    pub name: &'static str,
    pub summary: &'static str,
    /// A general rule that neither the pieces nor the endings state.
    pub general_rule: Option<&'static str>,
    pub board_kind: BoardKind,
    pub board_pattern: BoardPattern,
    /// In the order of play.
    pub seats: &'static [Seat],
    pub seat_names: &'static [&'static str],
    /// In the order of the board's piece indices, which starts with the pawn.
    pub pieces: &'static [PieceDefinition],
    pub options: &'static [RuleOption],
    /// The default preset is first.
    pub presets: &'static [Preset],
    /// The FEN's fields after the piece placement.
    pub fen_fields: &'static [FenField],
    pub notation: Notation,
    pub capabilities: Capabilities,
    /// Whether the endings are inferred from related games instead of being attested.
    pub has_reconstructed_endings: bool,
    /// What an outcome's sentence says about an ending that the sources lack.
    pub house_rule_note: &'static str,
}

/// The part of a game that depends on its options. The game's typed options implement it.
pub(crate) trait VariantOptions: OptionSet {
    /// `kind` is a piece of this game.
    fn piece_rules(&self, kind: PieceKind) -> PieceRules;
    /// In the order in which they are tested.
    fn endings(&self) -> Vec<EndingRule>;
    /// The first field of the start position's FEN.
    fn start_placement(&self) -> &'static str;
    /// `setup` is valid.
    fn build_board(&self, setup: &Setup) -> AnyBoard;

    fn first_mover(&self) -> Seat {
        Seat::South
    }

    fn dice(&self) -> Option<Dice> {
        None
    }

    /// See [`Rules::exported_variant`]. The second value is a preset's name.
    fn exported_variant(&self, preset: &'static Preset) -> (&'static str, Option<&'static str>) {
        (preset.name, None)
    }
}

/// The fast board that a game is played on, which selects its search and its tablebase solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum BoardKind {
    /// [`JetanBoard`](crate::board::JetanBoard).
    TenByTen,
    /// [`ChaturangaBoard`](crate::board::ChaturangaBoard).
    EightByEight,
    /// [`ChaturajiBoard`](crate::board::ChaturajiBoard).
    FourSeat,
}

impl BoardKind {
    /// The number of files, which is also the number of ranks.
    pub const fn size(self) -> u8 {
        match self {
            BoardKind::TenByTen => 10,
            BoardKind::EightByEight | BoardKind::FourSeat => 8,
        }
    }

    #[inline]
    pub const fn has_square(self, square: Square) -> bool {
        square.file() < self.size() && square.rank() < self.size()
    }
}

/// How a board's squares are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum BoardPattern {
    Checkered,
    /// One colour, with a cross on each square for which [`Square::is_marked`] is true.
    Ashtapada,
    Plain,
}

/// How a game's moves are written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// Standard algebraic notation: `Nbd2`, `exd5`, `b8=N+`.
    San,
    /// Both squares: `d2-d3`, `Fd1xg4`, `e9-e10=D`.
    LongAlgebraic,
}

/// What a game has under at least one of its rulesets. Code outside a game's module reads these
/// and does not compare the game's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Capabilities {
    /// A turn may start with a [`Move::Roll`](crate::Move::Roll).
    pub dice: bool,
    /// Captures score points, and the result is the seats' [`Scores`](crate::Scores).
    pub scores: bool,
    /// The royal piece may have a once-a-game escape.
    pub escape: bool,
    /// The royal piece may not be left in check.
    pub check: bool,
    /// The pieces can be drawn as chess figurines.
    pub figurines: bool,
    /// The tablebase solver supports the game.
    pub tablebases: bool,
    /// The engine has a trained network for the game.
    pub network: bool,
}

impl Capabilities {
    pub(crate) const NONE: Capabilities = Capabilities {
        dice: false,
        scores: false,
        escape: false,
        check: false,
        figurines: false,
        tablebases: false,
        network: false,
    };
}

/// The function of a piece kind in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Role {
    /// The unit of material, which move text writes without a letter.
    Pawn,
    Officer,
    /// A second unique piece whose capture may end the game, as Jetan's Chief.
    Commander,
    /// The king or the Princess.
    Royal,
}

pub(crate) struct PieceDefinition {
    /// The name in stored data and messages. It is unique among all games.
    pub id: &'static str,
    pub name: &'static str,
    /// The upper-case letter in FEN and move text, and then any other letters that are read as it.
    pub letters: &'static str,
    pub role: Role,
    /// The id of its drawing in the piece sprite.
    pub symbol: &'static str,
}

impl PieceDefinition {
    pub const fn new(
        id: &'static str,
        name: &'static str,
        letters: &'static str,
        role: Role,
    ) -> Self {
        PieceDefinition { id, name, letters, role, symbol: id }
    }

    pub const fn with_symbol(self, symbol: &'static str) -> Self {
        PieceDefinition { symbol, ..self }
    }
}

/// A named ruleset.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preset {
    /// The name with which a rule string starts.
    pub name: &'static str,
    #[cfg_attr(feature = "serde", serde(rename = "family"))]
    #[cfg_attr(feature = "typescript", ts(type = "Variant"))]
    pub variant: Variant,
    pub summary: &'static str,
    /// Who published it.
    pub source: &'static str,
    /// Its differences from the game's default preset, as in a rule string.
    pub overrides: &'static str,
    /// Replaces the game's piece names, by index, unless it is empty.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) piece_names: &'static [&'static str],
    /// Replaces the game's board pattern.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) board_pattern: Option<BoardPattern>,
    /// The preset that other programs mean by this name, if it is another one.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) imported_as: Option<&'static str>,
}

impl Preset {
    pub(crate) const fn empty(variant: Variant) -> Preset {
        let (piece_names, board_pattern, imported_as) = (&[], None, None);
        let (name, summary, source, overrides) = ("", "", "", "");
        Preset {
            name,
            variant,
            summary,
            source,
            overrides,
            piece_names,
            board_pattern,
            imported_as,
        }
    }

    /// The presets of every game.
    pub fn all() -> impl Iterator<Item = &'static Preset> + Clone {
        Variant::ALL.into_iter().flat_map(Variant::presets)
    }
}

impl Variant {
    /// The name in stored data and messages, such as `jetan`.
    pub const fn id(self) -> &'static str {
        self.definition().id
    }

    pub fn from_id(id: &str) -> Option<Variant> {
        Variant::ALL.into_iter().find(|variant| variant.id() == id)
    }

    /// The name as it is written inside a sentence. `Display` writes the same.
    pub const fn name(self) -> &'static str {
        self.definition().name
    }

    /// What the game is, in one English line.
    pub const fn summary(self) -> &'static str {
        self.definition().summary
    }

    /// A general rule that neither the pieces nor the endings state, in English.
    pub const fn general_rule(self) -> Option<&'static str> {
        self.definition().general_rule
    }

    pub const fn capabilities(self) -> Capabilities {
        self.definition().capabilities
    }

    pub const fn notation(self) -> Notation {
        self.definition().notation
    }

    pub const fn board_kind(self) -> BoardKind {
        self.definition().board_kind
    }

    /// The number of files, which is also the number of ranks.
    #[inline(always)]
    pub const fn board_size(self) -> u8 {
        self.board_kind().size()
    }

    #[inline]
    pub const fn has_square(self, square: Square) -> bool {
        self.board_kind().has_square(square)
    }

    /// Every square of the board, from a1 along the ranks.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let size = self.board_size();
        (0..size).flat_map(move |rank| (0..size).filter_map(move |file| Square::new(file, rank)))
    }

    /// The seats, in the order of play.
    pub const fn seats(self) -> &'static [Seat] {
        self.definition().seats
    }

    pub const fn is_two_player(self) -> bool {
        self.seats().len() == 2
    }

    /// What this game calls the player in `seat`, such as `Orange` or `West`.
    pub fn seat_name(self, seat: impl Into<Seat>) -> &'static str {
        let seat = seat.into();
        let index = self.seats().iter().position(|&other| other == seat);
        index.map_or(seat.name(), |index| self.definition().seat_names[index])
    }

    /// The presets. The first is the default.
    pub const fn presets(self) -> &'static [Preset] {
        self.definition().presets
    }

    pub const fn options(self) -> &'static [RuleOption] {
        self.definition().options
    }

    pub fn find_option(self, name: &str) -> Option<&'static RuleOption> {
        self.options().iter().find(|option| option.name == name)
    }

    pub fn default_rules(self) -> Rules {
        self.presets()[0].rules()
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
