//! Parses an engine's response to `uci`, and builds `setoption` commands that it accepts.

use odwar_rules::{Preset, Rules};

use crate::player::EngineSetupError;

/// Bounds the memory that an engine's output can use.
const MAX_OPTIONS: usize = 4096;

#[derive(Default)]
pub(super) struct EngineCapabilities {
    pub name: Option<String>,
    options: Vec<(String, OptionType)>,
}

enum OptionType {
    Spin(i64, i64),
    Combo(Vec<String>),
    Button,
    Text,
}

impl EngineCapabilities {
    pub fn parse_line(&mut self, line: &str) {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(name) = line.strip_prefix("id name ") {
            self.name =
                Some(name.chars().filter(|character| !character.is_control()).take(80).collect());
        }
        let option = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
        if let Some((name, description)) = option.filter(|_| self.options.len() < MAX_OPTIONS) {
            self.options.push((name.to_owned(), OptionType::parse(description)));
        }
    }

    /// The command that sets option `name`. It is validated here because engines silently ignore an
    /// unknown name or an invalid value.
    pub fn format_set_option(&self, name: &str, value: &str) -> Result<String, EngineSetupError> {
        let (name, values) =
            self.find_option(name).ok_or_else(|| EngineSetupError::UnknownOption {
                name: name.to_owned(),
                offered: self.options.iter().map(|(name, _)| name.clone()).collect(),
            })?;
        let build_error = |allowed| EngineSetupError::InvalidValue {
            name: name.clone(),
            value: value.to_owned(),
            allowed,
        };
        let value = match values {
            _ if value.contains(['\n', '\r']) => return Err(build_error("one line".to_owned())),
            OptionType::Button => return Ok(format!("setoption name {name}\n")),
            OptionType::Spin(min, max)
                if !value.parse().is_ok_and(|number| (*min..=*max).contains(&number)) =>
            {
                return Err(build_error(format!("a whole number from {min} to {max}")));
            }
            OptionType::Combo(choices) => (choices.iter())
                .find(|choice| choice.eq_ignore_ascii_case(value))
                .ok_or_else(|| build_error(choices.join(", ")))?,
            OptionType::Spin(..) | OptionType::Text => value,
        };
        Ok(format!("setoption name {name} value {value}\n"))
    }

    /// The command that selects `rules`: by `variant` if it is given, otherwise by the `Rules`
    /// option if the engine has it, and otherwise by the preset's name.
    pub fn format_set_rules(
        &self,
        rules: Rules,
        variant: Option<&str>,
    ) -> Result<String, EngineSetupError> {
        if variant.is_none() && matches!(self.find_option("Rules"), Some((_, OptionType::Text))) {
            return self.format_set_option("Rules", &rules.to_string());
        }
        let offered = match self.find_option("UCI_Variant") {
            Some((_, OptionType::Combo(choices))) => choices.as_slice(),
            _ => &[],
        };
        let offers = |name: &str| offered.iter().any(|choice| choice.eq_ignore_ascii_case(name));
        let name = match (variant, Preset::all().find(|preset| preset.rules() == rules)) {
            (Some(name), _) => name,
            (None, Some(preset)) => find_variant_name(preset, offers)?,
            (None, None) => &rules.to_string(),
        };
        if !offers(name) {
            return Err(EngineSetupError::UnknownVariant {
                requested: name.to_owned(),
                offered: offered.to_vec(),
            });
        }
        self.format_set_option("UCI_Variant", name)
    }

    fn find_option(&self, name: &str) -> Option<&(String, OptionType)> {
        self.options.iter().find(|(offered, _)| offered.eq_ignore_ascii_case(name))
    }
}

/// The name under which an engine has `preset`. An engine that offers a preset's name but not that
/// of its [`Rules::imported_variant`] is assumed to mean the latter.
fn find_variant_name(
    preset: &'static Preset,
    offers: impl Fn(&str) -> bool,
) -> Result<&'static str, EngineSetupError> {
    for candidate in preset.variant.presets().iter().filter(|candidate| offers(candidate.name)) {
        let imported = candidate.rules().imported_variant().map(|rules| rules.preset().name);
        match imported.filter(|name| !offers(name)) {
            Some(other_preset) if candidate.name == preset.name => {
                return Err(EngineSetupError::AmbiguousVariant { name: preset.name, other_preset });
            }
            Some(name) if name == preset.name => return Ok(candidate.name),
            _ => {}
        }
    }
    Ok(preset.name)
}

impl OptionType {
    /// Parses the text after `type`.
    fn parse(description: &str) -> OptionType {
        let number_after = |key| description.split(' ').skip_while(|&word| word != key).nth(1);
        let bound = |key| number_after(key)?.parse().ok();
        match description.split(' ').next() {
            Some("spin") => {
                OptionType::Spin(bound("min").unwrap_or(i64::MIN), bound("max").unwrap_or(i64::MAX))
            }
            Some("combo") => {
                OptionType::Combo(description.split(" var ").skip(1).map(str::to_owned).collect())
            }
            Some("check") => OptionType::Combo(vec!["true".to_owned(), "false".to_owned()]),
            Some("button") => OptionType::Button,
            _ => OptionType::Text,
        }
    }
}
