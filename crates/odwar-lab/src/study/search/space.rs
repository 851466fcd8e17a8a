//! The space of rulesets that a search samples.

use std::str::FromStr;

use odwar_rules::{Rules, RulesError};
use odwar_selfplay::SweptOption;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The limit on attempts for each requested ruleset, which almost surely exhausts a smaller space.
const ATTEMPTS_PER_RULESET: usize = 200;

/// An option that may vary, written `NAME` for all its values or `NAME=VALUE/VALUE` for some.
#[derive(Clone, Debug)]
pub struct VariedOption {
    option: String,
    values: Option<Vec<String>>,
}

impl FromStr for VariedOption {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<VariedOption, Self::Err> {
        let (option, values) =
            text.split_once('=').map_or((text, None), |(name, values)| (name, Some(values)));
        let values = values.map(|values| values.split('/').map(str::to_owned).collect());
        Ok(VariedOption { option: option.to_owned(), values })
    }
}

impl VariedOption {
    /// The values, validated against `rules`.
    fn values(&self, rules: Rules) -> Result<Vec<String>, RulesError> {
        let option = rules.variant().find_option(&self.option);
        let swept = option.map(|option| SweptOption::from_option(option).values);
        // An unknown option gets a placeholder value, so that `Rules::with` reports its name.
        let values = self.values.clone().or(swept).unwrap_or_else(|| vec!["on".to_owned()]);
        values.iter().try_for_each(|value| rules.with(&self.option, value).map(drop))?;
        Ok(values)
    }
}

/// Base rulesets, and the options that may be changed in them.
pub struct SearchSpace {
    pub bases: Vec<Rules>,
    pub varied: Vec<VariedOption>,
    /// The maximum number of options that are changed together.
    pub changes: usize,
}

impl SearchSpace {
    /// Returns the bases and random variations of them, up to `max_count` in total. The number of
    /// changes is uniform, so that the few rulesets near a base are well covered.
    ///
    /// # Errors
    ///
    /// If an option or a value is invalid for a base.
    pub fn sample(&self, max_count: usize, seed: u64) -> Result<Vec<Rules>, RulesError> {
        let (mut found, mut choices) = (Vec::new(), Vec::new());
        let mut insert = |rules: Rules| {
            if !found.contains(&rules) {
                found.push(rules);
            }
            found.len()
        };
        let mut count = 0;
        for &base in &self.bases {
            let options =
                self.varied.iter().map(|varied| Ok((&varied.option, varied.values(base)?)));
            choices.push((base, options.collect::<Result<Vec<_>, RulesError>>()?));
            count = insert(base);
        }
        let (mut rng, changes) =
            (ChaCha8Rng::seed_from_u64(seed), self.changes.min(self.varied.len()));
        for _ in 0..ATTEMPTS_PER_RULESET * max_count {
            let Some((base, options)) = choices.choose(&mut rng).filter(|_| count < max_count)
            else {
                break;
            };
            let (mut rules, mut options) = (*base, Vec::from_iter(options));
            options.shuffle(&mut rng);
            for (option, values) in &options[..rng.random_range(changes.min(1)..=changes)] {
                let base_value = base.get(option);
                let others = Vec::from_iter(
                    values.iter().filter(|&value| Some(value) != base_value.as_ref()),
                );
                if let Some(value) = others.choose(&mut rng) {
                    rules = rules.with(option, value)?;
                }
            }
            count = insert(rules);
        }
        Ok(found)
    }
}

/// The number of options in which `rules` differs from its game's default preset.
pub(super) fn count_departures(rules: Rules) -> usize {
    let standard = rules.variant().default_rules().settings();
    rules
        .settings()
        .zip(standard)
        .filter(|((_, value), (_, default_value))| value != default_value)
        .count()
}
