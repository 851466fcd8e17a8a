//! The macro that generates a game's typed options, their parser and their descriptions from one
//! table.

use crate::{PieceKind, Variant};

/// A disputed point of a game's rules.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RuleOption {
    #[cfg_attr(feature = "serde", serde(rename = "family"))]
    #[cfg_attr(feature = "typescript", ts(type = "Variant"))]
    pub variant: Variant,
    /// The name in a rule string.
    pub name: &'static str,
    pub topic: Topic,
    /// The pieces that the option affects.
    #[cfg_attr(feature = "typescript", ts(type = "PieceKind[]"))]
    pub pieces: &'static [PieceKind],
    pub summary: &'static str,
    pub provenance: Provenance,
    /// What the sources say.
    pub source: &'static str,
    /// The named values. The first is the default, unless the option accepts numbers.
    pub values: &'static [OptionValue],
    pub numbers: Option<NumberRange>,
}

impl RuleOption {
    /// The sentence that explains the named `value`.
    pub fn meaning(&self, value: &str) -> Option<&'static str> {
        self.values.iter().find(|known| known.name == value).map(|known| known.meaning)
    }
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OptionValue {
    /// The name in a rule string.
    pub name: &'static str,
    pub meaning: &'static str,
}

/// The integers that an option accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NumberRange {
    pub min: u16,
    pub max: u16,
    pub default: u16,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Origin"))]
pub enum Provenance {
    /// The sources state it, although they may disagree.
    Source,
    /// It is inferred from fragments and from related games.
    Reconstruction,
    /// Players added it, so that every game ends or fewer are drawn.
    HouseRule,
}

/// The part of the rules that an option belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Topic {
    /// How most of the pieces move.
    Movement,
    /// What one or two piece kinds may do.
    Piece,
    Ending,
    /// The start position and the first mover.
    Start,
    /// What a turn consists of.
    Turn,
}

/// A value for every option of one game.
pub(crate) trait OptionSet {
    fn get(&self, name: &str) -> Option<String>;
    /// Returns `None` for an unknown `name` or `value`. The caller checks a number's range.
    fn set(&mut self, name: &str, value: &str) -> Option<()>;
}

/// A type that an option's value can have.
pub(crate) trait Setting: Copy {
    const VALUES: &'static [OptionValue];

    fn parse(text: &str) -> Option<Self>;
    fn format(self) -> String;
}

/// A number of moves, or no limit.
pub(crate) type MoveLimit = Option<u16>;

impl Setting for MoveLimit {
    const VALUES: &'static [OptionValue] =
        &[OptionValue { name: "off", meaning: "There is no limit." }];

    fn parse(text: &str) -> Option<Self> {
        if text == "off" { Some(None) } else { text.parse().ok().map(Some) }
    }

    fn format(self) -> String {
        self.map_or_else(|| "off".to_owned(), |moves| moves.to_string())
    }
}

impl Setting for u8 {
    const VALUES: &'static [OptionValue] = &[];

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn format(self) -> String {
        self.to_string()
    }
}

/// An option with a list of values declares its enum here, and the first value is the default.
macro_rules! options {
    (
        $(#[$doc:meta])*
        $options:ident for $variant:ident;
        $(
            $name:literal => $field:ident: $type:ident, $topic:ident [$($piece:ident)*],
            $provenance:ident, $summary:literal, source $source:literal
            $(, from $min:literal to $max:literal, default $default:literal)?
            $({ $($value:literal => $case:ident: $meaning:literal,)+ })?;
        )+
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $options {
            $(#[doc = concat!("`", $name, "`: ", $summary)] pub $field: $type,)+
        }

        impl Default for $options {
            fn default() -> Self {
                Self { $($field: options!(@default $($default)?),)+ }
            }
        }

        impl $options {
            pub(crate) const TABLE: &'static [option_table::RuleOption] = &[$(option_table::RuleOption {
                variant: $crate::Variant::$variant,
                name: $name,
                topic: option_table::Topic::$topic,
                pieces: &[$(super::$piece),*],
                summary: $summary,
                provenance: option_table::Provenance::$provenance,
                source: $source,
                values: <$type as option_table::Setting>::VALUES,
                numbers: options!(@numbers $($min $max $default)?),
            },)+];
        }

        impl option_table::OptionSet for $options {
            fn get(&self, name: &str) -> Option<String> {
                match name {
                    $($name => Some(option_table::Setting::format(self.$field)),)+
                    _ => None,
                }
            }

            fn set(&mut self, name: &str, value: &str) -> Option<()> {
                match name {
                    $($name => self.$field = option_table::Setting::parse(value)?,)+
                    _ => return None,
                }
                Some(())
            }
        }

        $(options!(@values $type, $name $(, $($value => $case: $meaning),+)?);)+
    };
    (@default) => { Default::default() };
    (@default $default:literal) => { $default.into() };
    (@numbers) => { None };
    (@numbers $min:literal $max:literal $default:literal) => {
        Some(option_table::NumberRange { min: $min, max: $max, default: $default as u16 })
    };
    (@values $type:ident, $name:literal) => {};
    (@values $type:ident, $name:literal, $($value:literal => $case:ident: $meaning:literal),+) => {
        #[doc = concat!("The values of options such as `", $name, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $type {
            $(#[doc = $meaning] $case,)+
        }

        impl Default for $type {
            fn default() -> Self {
                [$(Self::$case),+][0]
            }
        }

        impl option_table::Setting for $type {
            const VALUES: &'static [option_table::OptionValue] =
                &[$(option_table::OptionValue { name: $value, meaning: $meaning },)+];

            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($value => Some(Self::$case),)+
                    _ => None,
                }
            }

            fn format(self) -> String {
                Self::VALUES[self as usize].name.to_owned()
            }
        }
    };
}

pub(crate) use options;
