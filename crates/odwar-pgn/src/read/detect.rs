//! The candidate rules of a game, from its tags and the caller's assumption.

use odwar_rules::{Position, Preset, Rules};

use super::error::{ReadError, ReadErrorKind};
use super::unvalidated::UnvalidatedGame;
use super::warning::ParseWarning;

/// The presets that other programs play, which are tried before the others.
const COMMON_PRESETS: [&str; 5] =
    ["jetan", "jetan-modern", "chaturanga", "chaturanga-fairy", "shatranj"];

/// What the tags or the caller specify about the rules.
#[derive(Clone, Copy)]
pub(super) enum RulesHint {
    Exact(Rules),
    /// These rules, with any starting array.
    AnySetup(Rules),
    Unknown,
}

impl RulesHint {
    /// `assumed` is the caller's rules for games that have no `Rules` tag.
    pub fn new(game: &UnvalidatedGame, assumed: Option<Rules>) -> Result<RulesHint, ReadError> {
        let parse_rules_tag = |name: &'static str| {
            let tag = game.specified_tag(name)?;
            // Accepts "Jetan Modern" and "jetan_modern" too.
            let hyphenated = || tag.value.trim().replace([' ', '_'], "-").parse::<Rules>();
            let rules = tag.value.parse().or_else(|cause| hyphenated().map_err(|_| cause));
            Some(rules.map_err(|cause| ReadErrorKind::Rules { tag: name, cause }.at(tag.line)))
        };
        if let Some(rules) = parse_rules_tag("Rules") {
            return rules.map(RulesHint::Exact);
        }
        let from_variant_tag = |rules: Rules| {
            let is_exact = !rules.variant().is_two_player()
                || (assumed.is_none() && rules != rules.preset().rules());
            if is_exact { RulesHint::Exact(rules) } else { RulesHint::AnySetup(rules) }
        };
        match (parse_rules_tag("Variant"), assumed) {
            (Some(Ok(rules)), Some(assumed)) if rules.variant() != assumed.variant() => {
                Ok(from_variant_tag(rules))
            }
            (_, Some(assumed)) => Ok(RulesHint::Exact(assumed)),
            (Some(rules), None) => rules.map(from_variant_tag),
            (None, None) => Ok(RulesHint::Unknown),
        }
    }

    /// The likeliest rules for a game with this `FEN` tag.
    pub fn find_likeliest(self, fen: Option<&str>) -> Rules {
        let is_start_array = |rules| {
            let start = fen.and_then(|fen| Position::from_fen(rules, fen).ok());
            start.is_some_and(|start| start.pieces().eq(Position::start(rules).pieces()))
        };
        match self {
            RulesHint::Exact(rules) => rules,
            // XBoard saves Odwar's games under Odwar's preset name, with the array as a FEN.
            RulesHint::AnySetup(rules) => {
                rules.imported_variant().filter(|_| !is_start_array(rules)).unwrap_or(rules)
            }
            RulesHint::Unknown => Rules::default(),
        }
    }

    /// The rules to try after [`Self::find_likeliest`], the likelier first. Other starting arrays
    /// are omitted if the game has a FEN.
    pub fn list_alternatives(self, fen: Option<&str>) -> Vec<Rules> {
        let candidates = match self {
            RulesHint::Exact(_) => Vec::new(),
            RulesHint::AnySetup(named) => {
                let interpretations = [named.imported_variant().unwrap_or(named), named];
                let setups =
                    interpretations.into_iter().filter(|_| fen.is_none()).flat_map(list_setups);
                interpretations.into_iter().chain(setups).collect()
            }
            RulesHint::Unknown => list_presets(),
        };
        let mut tried = vec![self.find_likeliest(fen)];
        for rules in candidates {
            if !tried.contains(&rules) {
                tried.push(rules);
            }
        }
        tried.split_off(1)
    }

    /// The presets that an error may suggest, the likelier first. They are never applied, because a
    /// preset with looser movement would hide an illegal move.
    pub fn list_suggestions(self) -> Vec<Rules> {
        let RulesHint::AnySetup(named) = self else { return Vec::new() };
        let mut presets = list_presets();
        presets.retain(|preset| preset.variant() == named.variant() && *preset != named);
        presets
    }

    pub fn to_warning(self, detected: Rules) -> Option<ParseWarning> {
        match self {
            RulesHint::Exact(_) => None,
            RulesHint::AnySetup(named)
                if named
                    .imported_variant()
                    .is_some_and(|imported| [imported, named].contains(&detected)) =>
            {
                Some(ParseWarning::VariantAssumed { detected })
            }
            RulesHint::AnySetup(named) => {
                (named != detected).then_some(ParseWarning::OtherSetup { named, detected })
            }
            RulesHint::Unknown => Some(ParseWarning::RulesGuessed { detected }),
        }
    }
}

/// Every two-player preset, with those in [`COMMON_PRESETS`] first.
fn list_presets() -> Vec<Rules> {
    let two_player = Preset::all().filter(|preset| preset.variant.is_two_player());
    let mut presets: Vec<Rules> = two_player.map(Preset::rules).collect();
    presets.sort_by_key(|rules| !COMMON_PRESETS.contains(&rules.preset().name));
    presets
}

/// `rules` with each starting array.
fn list_setups(rules: Rules) -> impl Iterator<Item = Rules> {
    let values = rules.variant().find_option("setup").into_iter().flat_map(|option| option.values);
    values.filter_map(move |value| rules.with("setup", value.name).ok())
}
