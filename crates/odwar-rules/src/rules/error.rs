//! Errors in rule strings.

use super::RuleOption;
use crate::text_format::{find_closest, format_list, format_suggestion, quote};
use crate::{Preset, Variant};

/// An invalid rule string. The message lists what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum RulesError {
    #[error(
        "{} is not a preset; a rule string begins with {}{}",
        quote(.preset), format_list(self.allowed(), "or"), format_suggestion(.suggestion)
    )]
    UnknownPreset { preset: String, suggestion: Option<String> },
    /// From [`Rules::require_two_players`](crate::Rules::require_two_players).
    #[error("{} is the game for four, and only the games for two can be used here", quote(.preset))]
    #[cfg_attr(feature = "serde", serde(rename = "four-handed"))]
    NotTwoPlayer { preset: &'static str },
    /// No game has the option.
    #[error(
        "{} is not an option; {variant} has {}{}",
        quote(.option), format_list(self.allowed(), "and"), format_suggestion(.suggestion)
    )]
    UnknownOption {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        option: String,
        suggestion: Option<String>,
    },
    #[error(
        "{} is an option of another game; {variant} has {}{}",
        quote(.option), format_list(self.allowed(), "and"), format_suggestion(.suggestion)
    )]
    OtherGamesOption {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        option: String,
        suggestion: Option<String>,
    },
    #[error("{} needs \"=\" and a value: {}", quote(.option.name), describe_values(.option))]
    MissingValue {
        #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_name"))]
        option: &'static RuleOption,
    },
    /// `suggestion` is a value of this option, or an override of a related option.
    #[error(
        "{} is not a value of {}, which takes {}{}",
        quote(.value), .option.name, describe_values(.option), format_suggestion(.suggestion)
    )]
    UnknownValue {
        #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_name"))]
        option: &'static RuleOption,
        value: String,
        suggestion: Option<String>,
    },
}

impl RulesError {
    pub(super) fn from_unknown_preset(preset: String) -> RulesError {
        let suggestion =
            find_closest(&preset, Preset::all().map(|known| known.name)).map(String::from);
        RulesError::UnknownPreset { preset, suggestion }
    }

    /// The presets, options or values that would be accepted. A number range is written `1–200`.
    pub fn allowed(&self) -> Vec<String> {
        match self {
            Self::UnknownPreset { .. } => Preset::all().map(|preset| preset.name.into()).collect(),
            Self::NotTwoPlayer { .. } => {
                let presets = Preset::all().filter(|preset| preset.variant.is_two_player());
                presets.map(|preset| preset.name.into()).collect()
            }
            Self::UnknownOption { variant, .. } | Self::OtherGamesOption { variant, .. } => {
                variant.options().iter().map(|option| option.name.into()).collect()
            }
            Self::MissingValue { option } | Self::UnknownValue { option, .. } => {
                let numbers = option.numbers.map(|range| format!("{}–{}", range.min, range.max));
                numbers
                    .into_iter()
                    .chain(option.values.iter().map(|value| value.name.into()))
                    .collect()
            }
        }
    }
}

fn describe_values(option: &RuleOption) -> String {
    let numbers =
        option.numbers.map(|range| format!("a number from {} to {}", range.min, range.max));
    let names = option.values.iter().map(|value| value.name.to_owned());
    format_list(numbers.into_iter().chain(names), "or")
}

#[cfg(feature = "serde")]
fn serialize_name<S: serde::Serializer>(
    option: &RuleOption,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(option.name)
}
