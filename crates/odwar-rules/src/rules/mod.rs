//! Rulesets and rule strings.

mod error;
pub(crate) mod option_table;
mod overrides;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

pub use self::error::RulesError;
pub(crate) use self::option_table::OptionSet;
pub use self::option_table::{NumberRange, OptionValue, Provenance, RuleOption, Topic};
use crate::definition::VariantOptions;
use crate::options::{ChiefLoss, Countdown, Escape, JetanOptions, QuietResult, Stalemate};
use crate::text_format::normalize;
use crate::variants::AnyOptions;
use crate::{
    BoardPattern, Dice, EndingRule, Movement, PieceKind, PieceRules, Preset, Seat, Variant,
};

/// Maps the first of a ruleset's endings that matches a pattern.
macro_rules! find_ending {
    ($rules:expr, $pattern:pat => $value:expr) => {
        $rules.endings().into_iter().find_map(|ending| match ending {
            $pattern => Some($value),
            _ => None,
        })
    };
}

/// One ruleset of one game: a preset, and the options that differ from it.
///
/// It is parsed from and formatted as a rule string. Letter case and spaces around `,` and `=` are
/// ignored, and the last override of an option applies. Two values are equal when all their options
/// are, whichever presets they started from.
///
/// ```
/// use odwar_rules::Rules;
///
/// let rules: Rules = "Jetan-Free, thoat = wild, steps=free".parse()?;
/// assert_eq!(rules.to_string(), "jetan-free,thoat=wild");
/// assert_eq!(rules.get("escape").as_deref(), Some("line"));
///
/// assert_eq!(Rules::default().with("chief-loss", "retire")?, "jetan-modern".parse()?);
/// # Ok::<(), odwar_rules::RulesError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rules {
    preset: &'static Preset,
    options: AnyOptions,
}

impl Preset {
    pub fn rules(&'static self) -> Rules {
        let defaults = Rules { preset: self, options: AnyOptions::new(self.variant) };
        defaults.with_overrides(self.overrides).expect("a preset's overrides are valid")
    }

    fn find(name: &str) -> Option<&'static Preset> {
        Preset::all().find(|preset| preset.name == name)
    }
}

impl Rules {
    #[inline]
    pub fn variant(&self) -> Variant {
        self.preset.variant
    }

    /// The preset that these rules started from.
    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    pub fn seats(&self) -> &'static [Seat] {
        self.variant().seats()
    }

    /// Returns these rules if their game has two players, for a feature that supports no other.
    pub fn require_two_players(self) -> Result<Rules, RulesError> {
        let error = || RulesError::NotTwoPlayer { preset: self.preset.name };
        self.variant().is_two_player().then_some(self).ok_or_else(error)
    }

    /// The value of an option as text, or `None` if the game has no option of that name.
    pub fn get(&self, option: &str) -> Option<String> {
        self.options().get(option)
    }

    /// Every option of the game, with its value in these rules.
    pub fn settings(&self) -> impl Iterator<Item = (&'static RuleOption, String)> + use<> {
        let rules = *self;
        let options = self.variant().options().iter();
        options.filter_map(move |option| Some((option, rules.get(option.name)?)))
    }

    /// The settings that differ from the preset's.
    pub fn overrides(&self) -> impl Iterator<Item = (&'static RuleOption, String)> + use<> {
        let preset = self.preset.rules();
        self.settings()
            .filter(move |(option, value)| preset.get(option.name).as_ref() != Some(value))
    }

    pub(crate) fn options(&self) -> &dyn VariantOptions {
        self.options.as_dyn()
    }

    /// The typed options of a game on the 10×10 board, for its evaluation and its tablebases.
    pub fn jetan(&self) -> Option<JetanOptions> {
        if let AnyOptions::Jetan(options) = self.options { Some(options) } else { None }
    }

    /// How a piece moves and what else it may do, or `None` if `kind` is from another game.
    ///
    /// ```
    /// use odwar_rules::variants::jetan::DWAR;
    /// use odwar_rules::{Movement, Rules};
    ///
    /// let rules: Rules = "jetan,dwar-steps=free".parse()?;
    /// let dwar = rules.piece(DWAR).unwrap();
    /// assert!(matches!(dwar.movement, Movement::Walk { steps: 3, may_stop_short: true, .. }));
    /// # Ok::<(), odwar_rules::RulesError>(())
    /// ```
    pub fn piece(&self, kind: PieceKind) -> Option<PieceRules> {
        (kind.variant() == self.variant()).then(|| self.options().piece_rules(kind))
    }

    /// Each piece kind with its rules, from the pawn to the royal piece.
    pub fn pieces(&self) -> impl Iterator<Item = (PieceKind, PieceRules)> {
        self.variant().piece_kinds().iter().map(|&kind| (kind, self.options().piece_rules(kind)))
    }

    /// The preset's name for `kind`, such as `Shah` for shatranj's Raja.
    pub fn piece_name(&self, kind: PieceKind) -> &'static str {
        let own_name = self.preset.piece_names.get(kind.index());
        own_name.filter(|_| kind.variant() == self.variant()).map_or(kind.name(), |name| name)
    }

    /// Replaces each [`PieceKind::name`] in `text` by its [`Rules::piece_name`]. `text` must be a
    /// message of this crate, and not a user's text.
    pub fn rename_pieces(&self, text: &str) -> String {
        let names = self.variant().piece_kinds().iter().zip(self.preset.piece_names);
        names.fold(text.to_owned(), |text, (kind, own_name)| text.replace(kind.name(), own_name))
    }

    pub fn board_pattern(&self) -> BoardPattern {
        self.preset.board_pattern.unwrap_or(self.variant().definition().board_pattern)
    }

    pub fn dice(&self) -> Option<Dice> {
        self.options().dice()
    }

    /// Whether the royal piece starts with an escape.
    pub fn has_escape(&self) -> bool {
        self.options().piece_rules(self.variant().royal_kind()).escape != Escape::None
    }

    /// The ways in which a game can end, in the order in which they are tested.
    pub fn endings(&self) -> Vec<EndingRule> {
        self.options().endings()
    }

    /// Whether the third occurrence of a position draws the game.
    pub fn repetition_draws(&self) -> bool {
        self.endings().contains(&EndingRule::Repetition)
    }

    /// The moves by each of two sides without progress that end the game.
    pub fn quiet_limit(&self) -> Option<u16> {
        find_ending!(self, EndingRule::QuietLimit { moves, .. } => moves)
    }

    /// The result at the quiet limit, if there is a limit.
    pub fn quiet_result(&self) -> Option<QuietResult> {
        find_ending!(self, EndingRule::QuietLimit { result, .. } => result)
    }

    /// Whether a pawn's move resets the quiet plies, as a capture does.
    pub fn pawn_moves_reset_quiet_plies(&self) -> bool {
        self.options().piece_rules(self.variant().pawn_kind()).movement == Movement::Pawn
    }

    /// What follows when a lesser piece captures a Chief, in a game that has one.
    pub fn chief_loss(&self) -> Option<ChiefLoss> {
        find_ending!(self, EndingRule::ChiefCaptured { result } => result)
    }

    /// What makes the sides equal for the countdown, if it applies.
    pub fn countdown(&self) -> Option<Countdown> {
        find_ending!(self, EndingRule::Countdown { equal } => equal)
    }

    /// The result for a stalemated side, in a game with check.
    pub fn stalemate(&self) -> Option<Stalemate> {
        find_ending!(self, EndingRule::Stalemate { result } => result)
    }

    /// Whether a bared side has one move in which to reply, or `None` if baring does not win.
    pub fn baring_reply(&self) -> Option<bool> {
        find_ending!(self, EndingRule::Bared { reply } | EndingRule::BareKing { reply } => reply)
    }

    /// The variant name under which other programs have the same moves, and the rules that they
    /// apply under that name if they know it.
    pub fn exported_variant(&self) -> (&'static str, Option<Rules>) {
        let (name, preset_name) = self.options().exported_variant(self.preset);
        (name, preset_name.and_then(Preset::find).map(Preset::rules))
    }

    /// The rules that other programs mean by this preset's name, if they are other rules.
    pub fn imported_variant(&self) -> Option<Rules> {
        self.preset.imported_as.and_then(Preset::find).map(Preset::rules)
    }
}

/// The `jetan` preset.
impl Default for Rules {
    fn default() -> Rules {
        Variant::ALL[0].default_rules()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.options == other.options
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.options.hash(state);
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        let text = normalize(text);
        let (name, overrides) = text.split_once(',').unwrap_or((&text, ""));
        let name = name.trim().to_lowercase();
        let preset = Preset::find(&name).ok_or_else(|| RulesError::from_unknown_preset(name))?;
        preset.rules().with_overrides(overrides)
    }
}

/// The shortest rule string that starts from the same preset.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overrides = self.overrides().map(|(option, value)| format!(",{}={value}", option.name));
        f.pad(&(self.preset.name.to_owned() + &overrides.collect::<String>()))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
