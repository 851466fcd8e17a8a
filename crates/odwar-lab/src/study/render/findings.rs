//! The sentences of a report that are generated from its statistics.

use odwar_rules::{Rules, Variant};
use odwar_selfplay::{Estimate, Measure};

use super::document::{NumberFormat, escape_untrusted, format_code, format_thousands};
use super::grids::VariantResults;
use crate::study::report::Report;
use crate::study::report::effects::Sweep;
use crate::study::report::game_reader::AdjudicationCheck;
use crate::study::report::ranking::get_best_of_quantile;
use crate::study::report::robustness::{Consistency, DrawComparison, Robustness, RobustnessCell};
use crate::study::report::ruleset::RulesetStats;

/// Such as `400` or `380 to 400`.
fn format_count_range(counts: impl Iterator<Item = u64> + Clone) -> String {
    match (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0)) {
        (min, max) if min == max => format_thousands(max),
        (min, max) => format!("{} to {}", format_thousands(min), format_thousands(max)),
    }
}

pub(super) fn format_rules_list(rules: impl IntoIterator<Item = Rules>) -> String {
    rules.into_iter().map(format_code).collect::<Vec<_>>().join(", ")
}

pub(super) fn describe_size(report: &Report) -> Vec<String> {
    let study = &report.about;
    let mut sentences = vec![format!(
        "The engine played {} games against itself, at contempt {} unless stated. Seed {}, engine {}.",
        format_thousands(study.games),
        study.contempt,
        study.seed,
        escape_untrusted(&study.engine)
    )];
    sentences.extend(
        study.start.iter().map(|fen| format!("The games start from {}.", escape_untrusted(fen))),
    );
    if !report.rulesets.is_empty() {
        let format_counts =
            |count: fn(&RulesetStats) -> u64| format_count_range(report.rulesets.iter().map(count));
        sentences.push(format!(
            "At {} nodes a move, each reading had {} games between equal players, {} against a \
             weaker player and {} with pieces missing.",
            format_thousands(study.nodes),
            format_counts(|ruleset| ruleset.summary.games),
            format_counts(|ruleset| ruleset.summary.skill_games),
            format_counts(|ruleset| ruleset.odds_games),
        ));
    }
    let sweep = |Sweep { series, games, .. }: &Sweep| {
        let (games, nodes) = (format_thousands(*games as u64), format_thousands(series.nodes));
        format!("The sweep of {} had {games} games at {nodes} nodes.", series.rules.variant())
    };
    let mut extras: Vec<String> = report.sweeps.iter().map(sweep).collect();
    let is_added = |cell: &&RobustnessCell| cell.players != (study.nodes, study.contempt);
    let added = report.robustness.cells.iter().filter(is_added).map(|cell| cell.summary.games);
    if !report.robustness.cells.is_empty() {
        extras.push(format!("Each other kind of player had {} games.", format_count_range(added)));
    }
    sentences.extend((!extras.is_empty()).then(|| extras.join(" ")));
    sentences
}

/// The number of adjudicated games, and the results of the control games.
pub(super) fn describe_adjudication(check: &AdjudicationCheck) -> String {
    let AdjudicationCheck { ended, checked, further_plies, overturned } = check;
    let mut rulesets = overturned.clone();
    rulesets.dedup();
    let validation = match (checked, overturned.len()) {
        (0, _) => "No game checks that yet, so their lengths are counted as played.".to_owned(),
        (_, changed) => format!(
            "Played out as a check: {}, which went on for {} plies on average; lengths allow for \
             that. Results that changed: {changed}{}{}.",
            format_thousands(*checked),
            further_plies / checked,
            if changed == 0 { "" } else { ", under " },
            format_rules_list(rulesets)
        ),
    };
    format!("Games ended by resignation or the tables: {}. {validation}", format_thousands(*ended))
}

/// The rulesets with the extreme values of the main measures, and how many are not significantly
/// different.
pub(super) fn describe_extremes(results: &VariantResults) -> Vec<String> {
    let iter_estimates = |measure| {
        let all = results.rulesets.iter();
        all.filter_map(move |ruleset| Some((ruleset.rules, ruleset.summary.estimate(measure)?)))
    };
    let extreme = |(title, measure, sign): (&str, Measure, f64)| {
        let by_value = |a: &(_, Estimate), b: &(_, Estimate)| {
            (sign * a.1.value).total_cmp(&(sign * b.1.value))
        };
        let (rules, first) = iter_estimates(measure).min_by(by_value)?;
        let others = iter_estimates(measure).count() - 1;
        let z = get_best_of_quantile(others + 1);
        let close = iter_estimates(measure).filter(|(_, other)| first.compare(*other, z).is_eq());
        let uncertainty = match close.count() - 1 {
            0 => "no other reading is close".to_owned(),
            count if count == others => "it cannot be told from any other reading".to_owned(),
            count => format!("{count} of the other {others} cannot be told from it"),
        };
        Some(format!(
            "{title}: {}, {}; {uncertainty}.",
            format_code(rules),
            NumberFormat::for_measure(measure).format_interval(first)
        ))
    };
    let extremes = [
        ("Fewest draws", Measure::DrawRate, 1.0),
        ("Most draws", Measure::DrawRate, -1.0),
        ("Skill counts most", Measure::SkillScore, -1.0),
    ];
    let mut lines: Vec<String> = extremes.into_iter().filter_map(extreme).collect();
    let scores = || iter_estimates(Measure::FirstMoverScore);
    let uneven = scores().filter(|(_, score)| !(score.low..=score.high).contains(&0.5));
    lines.push(match format_rules_list(uneven.map(|(rules, _)| rules)) {
        none if none.is_empty() => {
            "The first mover's score cannot be told from 50% in any reading.".to_owned()
        }
        some => format!(
            "The first mover's interval does not include 50% under {some}. That also happens by \
             chance, to one fair reading in twenty."
        ),
    });
    lines
}

pub(super) fn describe_duplicates(results: &VariantResults) -> String {
    let total = |count: fn(&RulesetStats) -> u64| {
        format_thousands(results.rulesets.iter().map(|ruleset| count(ruleset)).sum::<u64>())
    };
    format!(
        "Games between equal players: {}. Different openings: {}. Games that repeat another: {}. \
         Openings that left one side clearly ahead: {}.",
        total(|ruleset| ruleset.summary.games),
        total(|ruleset| ruleset.distinct_openings),
        total(|ruleset| ruleset.summary.duplicate_games),
        total(|ruleset| ruleset.unbalanced_openings),
    )
}

/// Which comparisons of draw rates hold for all player settings.
pub(super) fn describe_robustness(robustness: &Robustness, variant: Variant) -> Vec<String> {
    let mut all = robustness.list_comparisons();
    all.retain(|comparison| comparison.fewer.variant() == variant);
    let key = |comparison: &DrawComparison| {
        let DrawComparison { fewer, holds_in, reversed_in, cells, .. } = *comparison;
        (comparison.consistency(), fewer.to_string(), holds_in, reversed_in, cells)
    };
    all.sort_by_key(key);
    let sentence = |group: &[DrawComparison]| {
        let DrawComparison { fewer, cells, holds_in, reversed_in, .. } = group[0];
        let (fewer, more) =
            (format_code(fewer), format_rules_list(group.iter().map(|comparison| comparison.more)));
        match group[0].consistency() {
            Consistency::HoldsInAll => {
                format!("With all {cells} kinds of player, {fewer} draws less than {more}.")
            }
            Consistency::HoldsInSome => {
                format!(
                    "With only {holds_in} of {cells} kinds of player does {fewer} clearly draw less \
                     than {more}."
                )
            }
            Consistency::Reverses => format!(
                "{fewer} draws less than {more} with {holds_in} of {cells} kinds of player, but \
                 more with {reversed_in}."
            ),
            Consistency::NotSignificant => format!(
                "With no kind of player do the draws of {fewer} clearly differ from those of {more}."
            ),
        }
    };
    let mut lines: Vec<String> = all.chunk_by(|a, b| key(a) == key(b)).map(sentence).collect();
    let rulesets = robustness.rulesets.iter().copied().filter(|rules| rules.variant() == variant);
    lines.push(
        match format_rules_list(rulesets.filter(|&rules| robustness.depends_on_players(rules))) {
            none if none.is_empty() => {
                "No reading's draw rate is shown to depend on the players.".to_owned()
            }
            some => format!("The draw rate itself depends on the players under {some}."),
        },
    );
    lines
}
