//! The UCI options.

use std::fs::File;
use std::io::Read;

use odwar_rules::{BoardKind, Rules};
use odwar_search::{Engine, Request, tuning};

use crate::gui_compatibility::{AMBIGUOUS_VARIANT_NOTE, find_imported_rules, list_preset_names};
use crate::parsing::{
    format_excerpt, parse_optional_string, parse_rules, split_first_word, suggest_name,
};
use crate::settings::{self, HASH, REQUEST_OPTIONS, Settings, SpinOption, THREADS};
use crate::tablebases::TablebaseLoader;

/// The name and the type declaration of each option that is neither a spin nor a combo.
const OTHER_OPTIONS: [(&str, &str); 8] = [
    ("Rules", "string default <empty>"),
    ("Contempt", "string default auto"),
    ("EvalFile", "string default <empty>"),
    ("TablesPath", "string default <empty>"),
    ("Ponder", "check default false"),
    ("UCI_AnalyseMode", "check default false"),
    ("UCI_ShowWDL", "check default false"),
    ("Clear Hash", "button"),
];

/// Far above any network's size. It bounds the memory that a wrong `EvalFile` path can take.
const MAX_NETWORK_BYTES: u64 = 64 << 20;

pub struct Options {
    pub settings: Settings,
    pub tablebases: TablebaseLoader,
    pub shows_wdl: bool,
    /// The `UCI_Variant` option.
    variant_rules: Rules,
    /// The `Rules` option.
    custom_rules: Option<Rules>,
    /// `UCI_Variant` was set after `Rules`, so `Rules` applies only if it is for the same game.
    is_variant_newer: bool,
    is_analyse_mode: bool,
    is_hash_allocated: bool,
}

impl Options {
    pub fn new() -> Options {
        Options {
            settings: Settings::new(),
            tablebases: TablebaseLoader::default(),
            shows_wdl: false,
            variant_rules: Rules::default(),
            custom_rules: None,
            is_variant_newer: false,
            is_analyse_mode: false,
            is_hash_allocated: false,
        }
    }

    /// Allocates the default hash table once, so that the first search does not spend time on it.
    pub fn allocate_hash(&mut self, engine: &mut Engine) -> Result<(), String> {
        if std::mem::replace(&mut self.is_hash_allocated, true) {
            return Ok(());
        }
        settings::set_hash_size(engine, &HASH.default.to_string())
    }

    pub fn get_rules(&self) -> Rules {
        self.get_rules_override().unwrap_or(self.variant_rules)
    }

    /// The `Rules` option, unless a later `UCI_Variant` has selected another game.
    fn get_rules_override(&self) -> Option<Rules> {
        let variant = self.variant_rules.variant();
        self.custom_rules.filter(|rules| !self.is_variant_newer || rules.variant() == variant)
    }

    /// What the GUI may mean by `UCI_Variant` instead. The `Rules` option is never ambiguous.
    pub fn get_imported_rules(&self) -> Option<Rules> {
        find_imported_rules(self.variant_rules).filter(|_| self.get_rules_override().is_none())
    }

    pub fn build_request(&self, rules: Rules, is_infinite: bool) -> Request {
        if is_infinite || self.is_analyse_mode {
            self.settings.build_analysis_request()
        } else {
            self.settings.build_play_request(rules)
        }
    }

    /// Applies the `arguments` of `setoption`, and may return a note. An error changes nothing.
    pub fn set(
        &mut self,
        engine: &mut Engine,
        arguments: &str,
    ) -> Result<Option<&'static str>, String> {
        let (name, value) = parse_name_and_value(arguments).ok_or_else(|| {
            let actual = format_excerpt(arguments);
            format!("write \"setoption name NAME value VALUE\", not \"setoption {actual}\"")
        })?;
        let has_name = |option: &SpinOption| option.name.eq_ignore_ascii_case(&name);
        match name.to_lowercase().as_str() {
            "uci_variant" => {
                (self.variant_rules, self.is_variant_newer) = (parse_rules(value)?, true);
                return Ok(self.get_imported_rules().map(|_| AMBIGUOUS_VARIANT_NOTE));
            }
            "rules" => {
                self.custom_rules = parse_optional_string(value).map(parse_rules).transpose()?;
                self.is_variant_newer = false;
            }
            "contempt" => self.settings.set_contempt(value)?,
            "hash" => {
                settings::set_hash_size(engine, value)?;
                self.is_hash_allocated = true;
            }
            "threads" => settings::set_thread_count(engine, value)?,
            "evalfile" => load_network(engine, value).map_err(|cause| {
                format!("EvalFile \"{}\" cannot be used: {cause}", format_excerpt(value))
            })?,
            "tablespath" => self.tablebases.set_directory(engine, value)?,
            "uci_showwdl" => self.shows_wdl = parse_boolean(&name, value)?,
            "clear hash" => engine.new_game(),
            "uci_analysemode" => self.is_analyse_mode = parse_boolean(&name, value)?,
            // This option only tells the GUI that `go ponder` is supported.
            "ponder" => _ = parse_boolean(&name, value)?,
            _ if let Some(option) = REQUEST_OPTIONS.into_iter().find(has_name) => {
                self.settings.set_option(option, value)?;
            }
            _ if let Some(option) = list_tuning_options().find(has_name) => {
                tuning::set_parameter(option.name, option.parse(value)? as i32);
            }
            _ => {
                let names = list_spin_options().map(|option| option.name);
                let names = names.chain(OTHER_OPTIONS.map(|(name, _)| name)).chain(["UCI_Variant"]);
                let suggestion = suggest_name(&name, names);
                return Err(format!(
                    "there is no option \"{}\"{suggestion}",
                    format_excerpt(&name)
                ));
            }
        }
        Ok(None)
    }
}

/// The `option` lines of the response to `uci`.
pub fn list_declarations() -> impl Iterator<Item = String> {
    let presets: String = list_preset_names().map(|name| format!(" var {name}")).collect();
    let variant = format!("UCI_Variant type combo default {}{presets}", Rules::default());
    let others = OTHER_OPTIONS.map(|(name, declaration)| format!("{name} type {declaration}"));
    let spins = list_spin_options().map(|SpinOption { name, default, min, max }| {
        format!("{name} type spin default {default} min {min} max {max}")
    });
    [variant].into_iter().chain(others).chain(spins).map(|option| format!("option name {option}"))
}

fn list_spin_options() -> impl Iterator<Item = SpinOption> {
    [HASH, THREADS].into_iter().chain(REQUEST_OPTIONS).chain(list_tuning_options())
}

/// The search parameters. There are none without the `tune` feature.
fn list_tuning_options() -> impl Iterator<Item = SpinOption> {
    tuning::get_tunable_parameters().iter().map(|parameter| {
        let (min, max) = (parameter.min.into(), parameter.max.into());
        SpinOption::new(
            parameter.name,
            parameter.get_default(BoardKind::EightByEight).into(),
            min,
            max,
        )
    })
}

/// The value keeps its spaces, since it may be a path.
fn parse_name_and_value(text: &str) -> Option<(String, &str)> {
    let (keyword, mut rest) = split_first_word(text);
    let mut name_words = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = split_first_word(rest);
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        name_words.push(word);
    }
    keyword.eq_ignore_ascii_case("name").then(|| (name_words.join(" "), rest))
}

/// An empty `value` restores the built-in networks.
fn load_network(engine: &mut Engine, value: &str) -> anyhow::Result<()> {
    let Some(path) = parse_optional_string(value) else { return Ok(engine.set_network(None)?) };
    anyhow::ensure!(std::fs::metadata(path)?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_NETWORK_BYTES).read_to_end(&mut bytes)?;
    Ok(engine.set_network(Some(&bytes))?)
}

fn parse_boolean(name: &str, value: &str) -> Result<bool, String> {
    let build_error = |_| format!("{name} takes true or false, not \"{}\"", format_excerpt(value));
    value.to_lowercase().parse().map_err(build_error)
}
