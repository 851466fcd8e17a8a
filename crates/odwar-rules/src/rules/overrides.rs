//! Applies the `option=value` items of a rule string.

use super::{RuleOption, Rules, RulesError};
use crate::Variant;
use crate::text_format::{find_closest, normalize};

/// Names with the same meaning and a different spelling. "Brave" is Smith's name for `guarded`.
const SYNONYMS: [[&str; 2]; 4] =
    [["brave", "guarded"], ["chained", "both"], ["off", "none"], ["bare-king", "baring"]];

impl Rules {
    /// Returns these rules with `option` set to `value`.
    ///
    /// # Errors
    ///
    /// If the game has no such option, or the option has no such value.
    pub fn with(mut self, option: &str, value: &str) -> Result<Rules, RulesError> {
        let [name, value] = [option, value].map(|text| normalize(text).trim().to_lowercase());
        let variant = self.variant();
        let Some(option) = variant.find_option(&name) else {
            let suggestion = suggest(&name, variant.options().iter().map(|option| option.name));
            let is_known = Variant::ALL.iter().any(|other| other.find_option(&name).is_some());
            return Err(if is_known {
                RulesError::OtherGamesOption { variant, option: name, suggestion }
            } else {
                RulesError::UnknownOption { variant, option: name, suggestion }
            });
        };
        let is_in_range = (option.numbers.zip(value.parse().ok()))
            .is_none_or(|(range, number)| (range.min..=range.max).contains(&number));
        if is_in_range && self.options.as_dyn_mut().set(&name, &value).is_some() {
            return Ok(self);
        }
        if value.is_empty() {
            return Err(RulesError::MissingValue { option });
        }
        let suggestion = suggest(&value, option.values.iter().map(|known| known.name))
            .or_else(|| suggest_related_override(option, &value));
        Err(RulesError::UnknownValue { option, value, suggestion })
    }

    pub(super) fn with_overrides(self, overrides: &str) -> Result<Rules, RulesError> {
        overrides.split(',').filter(|item| !item.trim().is_empty()).try_fold(self, |rules, item| {
            let (option, value) = item.split_once('=').unwrap_or((item, ""));
            rules.with(option, value)
        })
    }
}

fn suggest(word: &str, names: impl Iterator<Item = &'static str> + Clone) -> Option<String> {
    let is_synonym =
        |name: &&str| SYNONYMS.iter().any(|pair| pair.contains(&word) && pair.contains(name));
    names.clone().find(is_synonym).or_else(|| find_closest(word, names)).map(String::from)
}

/// Finds a related option that accepts `value`, such as `warrior-steps=free` for `warrior=free`.
fn suggest_related_override(option: &RuleOption, value: &str) -> Option<String> {
    let prefix = option.name.split('-').next();
    let mut related =
        option.variant.options().iter().filter(|other| other.name.split('-').next() == prefix);
    Some(format!("{}={value}", related.find(|other| other.meaning(value).is_some())?.name))
}
