//! Messages about rules. Options, movement and endings are serialized as the types of `odwar-rules`.

use std::collections::BTreeMap;

use odwar_rules::{
    BoardKind, BoardPattern, Dice, EndingRule, PieceKind, PieceRules, Provenance, Reason, Role,
    Seat, Square, Variant,
};
use serde_json::Value;

use super::setups::Setup;

messages! {
    struct EmptyParams {}

    struct RulesRequest {
        rules: String,
    }

    struct FewerDrawsRequest {
        rules: String,
        /// The reason for the draw.
        reason: Reason,
        /// The preset of this game that the published study recommends.
        recommended: Option<String>,
    }

    struct RuleChange {
        rules: String,
        change: ChangeKind,
    }
}

message_enums! {
    pub(crate) enum ChangeKind {
        /// The capture of a Chief wins.
        Chief,
        /// Material decides the game at the quiet limit.
        Value,
        Recommended,
    }

    pub(crate) enum Notation {
        San,
        LongAlgebraic,
    }
}

replies! {
    /// Every game, preset and option. Its texts are in English.
    struct Catalog {
        families: Vec<Variant>,
        games: Vec<GameInfo>,
        presets: Vec<Preset>,
        /// If a preset of the game renames its pieces, the texts have placeholders such as `{raja}`.
        #[cfg_attr(test, ts(as = "Vec<odwar_rules::RuleOption>"))]
        options: Vec<Value>,
        museum: Vec<MenuEntry>,
        zillions: Vec<MenuEntry>,
    }

    struct GameInfo {
        family: Variant,
        name: &'static str,
        capabilities: Capabilities,
        default_preset: &'static str,
        /// In the order of play.
        seats: Vec<Seat>,
        /// The engine's highest level.
        levels: u8,
    }

    struct Capabilities {
        two_player: bool,
        #[serde(flatten)]
        features: odwar_rules::Capabilities,
    }

    /// A named ruleset.
    struct Preset {
        /// The name with which a rule string starts.
        name: &'static str,
        family: Variant,
        summary: String,
        /// Who published it.
        source: &'static str,
        /// Its differences from the game's default preset, as in a rule string.
        overrides: &'static str,
    }

    /// A ruleset under its name in another publisher's list.
    struct MenuEntry {
        group: &'static str,
        title: &'static str,
        rules: String,
        empty_board: bool,
    }

    /// The board, pieces and endings of a rule string.
    struct RulesInfo {
        /// The rule string in its shortest form.
        text: String,
        preset: &'static str,
        family: Variant,
        capabilities: Capabilities,
        notation: Notation,
        /// The value of every option.
        settings: BTreeMap<&'static str, String>,
        /// The options that differ from the preset's.
        overrides: Vec<&'static str>,
        board: BoardShape,
        /// Clockwise from the south.
        seats: Vec<Seat>,
        /// From the pawn to the royal piece.
        pieces: Vec<PieceInfo>,
        dice: Option<Dice>,
        has_escape: bool,
        start: Setup,
        start_fen: String,
        /// In the order in which they are tested.
        endings: Vec<EndingInfo>,
        /// The engine's highest level.
        levels: u8,
    }

    struct BoardShape {
        kind: BoardKind,
        files: u8,
        ranks: u8,
        pattern: BoardPattern,
        /// The squares that have a cross.
        marked: Vec<Square>,
    }

    struct PieceInfo {
        kind: PieceKind,
        role: Role,
        /// The id of its drawing in the piece sprite.
        symbol: &'static str,
        /// The English name under the preset.
        name: &'static str,
        /// The translation key of that name.
        name_key: String,
        letter: char,
        /// The faces of the dice that move it.
        faces: Vec<u8>,
        /// Its approximate value in pawns. Null if its capture ends the game, and in a game with scores.
        worth: Option<f32>,
        #[serde(flatten)]
        rules: PieceRules,
    }

    struct EndingInfo {
        #[serde(flatten)]
        rule: EndingRule,
        /// The reason of a game that this rule ends.
        reason: Option<Reason>,
        provenance: Provenance,
    }
}
