//! Loads tablebases from the directory that the GUI has set.

use std::collections::HashSet;
use std::sync::Arc;

use odwar_rules::Rules;
use odwar_search::Engine;
use odwar_tables::Tables;

use crate::parsing::{format_excerpt, parse_optional_string};

#[derive(Default)]
pub struct TablebaseLoader {
    directory: Option<String>,
    /// The rules of the last attempt to load, whether or not it succeeded.
    loaded_rules: Option<Rules>,
    tables: Option<Arc<Tables>>,
    /// The read errors of `tables` that the GUI has received.
    reported_errors: HashSet<String>,
}

impl TablebaseLoader {
    /// An empty `value` disables the tablebases. An error changes nothing.
    pub fn set_directory(&mut self, engine: &mut Engine, value: &str) -> Result<(), String> {
        let directory = parse_optional_string(value);
        if let Some(path) = directory {
            std::fs::read_dir(path).map_err(|cause| {
                format!("TablesPath \"{}\" cannot be used: {cause}", format_excerpt(path))
            })?;
        }
        *self = TablebaseLoader { directory: directory.map(str::to_owned), ..Self::default() };
        engine.set_tables(None);
        engine.new_game();
        Ok(())
    }

    /// Gives `engine` the tablebases for `rules`. Returns a note if they were not already loaded.
    pub fn load(&mut self, engine: &mut Engine, rules: Rules) -> Result<Option<String>, String> {
        let Some(path) = &self.directory else { return Ok(None) };
        if self.loaded_rules.replace(rules) == Some(rules) {
            return Ok(None);
        }
        let mut note = format!("\"{}\" holds no tables for {rules}", format_excerpt(path));
        // A GUI sets one directory for all variants, so this is not an error.
        if !rules.variant().capabilities().tablebases {
            return Ok(Some(note));
        }
        let tables =
            Tables::open(rules, path).map_err(|cause| format!("no tables are used: {cause}"))?;
        if let piece_count @ 1.. = tables.max_piece_count() {
            note = format!("using tables of up to {piece_count} men for {rules}");
        }
        self.tables = Some(Arc::new(tables));
        self.reported_errors.clear();
        engine.set_tables(self.tables.clone());
        Ok(Some(note))
    }

    /// One message for each table that has failed since the last call.
    pub fn take_read_errors(&mut self) -> Vec<String> {
        (self.tables.iter().flat_map(|tables| tables.get_read_errors()))
            .map(|error| format!("a table is no longer used: {error}"))
            .filter(|message| self.reported_errors.insert(message.clone()))
            .collect()
    }
}
