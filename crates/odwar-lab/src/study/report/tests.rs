//! Tests the statistics on synthetic games with known parameters.

use odwar_rules::{Rules, Variant};
use odwar_selfplay::{GameStats, Measure, MeasureSums, Series, SeriesKind, SweptOption};
use odwar_stats::{Estimate, get_t_quantile_95, get_wilson_interval};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::effects::SweepAccumulator;
use super::piece_values::MaterialSamples;
use super::ranking::Ranking;
use super::robustness::{Consistency, Robustness, RobustnessCell};
use super::ruleset::{RulesetAccumulator, RulesetStats};

/// The number of intervals that contain the true value, and the number of all intervals.
#[derive(Default)]
struct Coverage(u32, u32);

impl Coverage {
    fn add(&mut self, estimate: Estimate, truth: f64) {
        assert!(estimate.low <= estimate.value && estimate.value <= estimate.high);
        self.0 += u32::from((estimate.low..=estimate.high).contains(&truth));
        self.1 += 1;
    }

    #[track_caller]
    fn assert_within(&self, range: std::ops::RangeInclusive<f64>, label: impl std::fmt::Debug) {
        let share = f64::from(self.0) / f64::from(self.1);
        assert!(range.contains(&share), "{label:?}: {share} of {} hold the truth", self.1);
    }
}

#[derive(Clone, Copy, Debug)]
struct TrueParameters {
    draws: f64,
    first_mover_wins: f64,
    plies: f64,
    lead_changes: f64,
    skill: f64,
}

const DECISIVE: TrueParameters = TrueParameters {
    draws: 0.3,
    first_mover_wins: 0.7,
    plies: 150.0,
    lead_changes: 1.0,
    skill: 0.8,
};
const DRAWISH: TrueParameters = TrueParameters {
    draws: 0.9,
    first_mover_wins: 0.5,
    plies: 60.0,
    lead_changes: 0.1,
    skill: 0.6,
};

impl TrueParameters {
    fn score(self) -> f64 {
        self.draws / 2.0 + (1.0 - self.draws) * self.first_mover_wins
    }

    /// Lengths and lead changes have long-tailed distributions, and drawn games are longer.
    fn simulate_game(self, rng: &mut ChaCha8Rng) -> GameStats {
        let is_draw = rng.random_bool(self.draws);
        let points = if is_draw { 0.5 } else { rng.random_bool(self.first_mover_wins).into() };
        let tail = -(1.0 - rng.random::<f64>()).ln();
        let plies = self.plies * (0.5 + tail / 2.0) + 40.0 * (f64::from(is_draw) - self.draws);
        let another = self.lead_changes / (1.0 + self.lead_changes);
        let changes = (0..).take_while(|_| rng.random_bool(another)).count();
        let values = vec![
            (Measure::DrawRate, is_draw.into()),
            (Measure::FirstMoverScore, points),
            (Measure::MeanPlies, plies),
            (Measure::LeadChanges, changes as f64),
            (Measure::SkillScore, rng.random_bool(self.skill).into()),
        ];
        GameStats { values, south_points: points, ..GameStats::default() }
    }

    fn simulate_ruleset(self, rules: &str, games: u32, rng: &mut ChaCha8Rng) -> RulesetStats {
        let mut ruleset = RulesetAccumulator::new(rules.parse().unwrap());
        (1..=games).for_each(|number| ruleset.add(number, &self.simulate_game(rng)));
        ruleset.finish()
    }
}

#[test]
fn quantiles_and_wilson_interval_match_reference_values() {
    for (degrees, quantile) in
        [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (24, 2.064), (120, 1.980)]
    {
        assert!((get_t_quantile_95(degrees) - quantile).abs() < 0.002, "{degrees}");
    }
    let Estimate { value, low, high } = get_wilson_interval(0.9, 40);
    assert_eq!(format!("{value:.4} {low:.4} {high:.4}"), "0.9000 0.7695 0.9604");
    assert_eq!(MeasureSums::default().summarize().estimate(Measure::DrawRate), None);
    assert!(
        get_t_quantile_95(0).is_infinite() && (get_t_quantile_95(u64::MAX) - 1.96).abs() < 1e-4
    );
}

#[test]
fn intervals_have_95_percent_coverage() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (truth, games) in [(DECISIVE, 20), (DECISIVE, 100), (DRAWISH, 40), (DRAWISH, 200)] {
        let truths = [truth.draws, truth.score(), truth.skill, truth.plies, truth.lead_changes];
        let mut coverage: [Coverage; 5] = Default::default();
        for _ in 0..500 {
            let summary = truth.simulate_ruleset("jetan", games, rng).summary;
            for (index, measure) in Measure::HEADLINE.into_iter().enumerate() {
                coverage[index].add(summary.estimate(measure).unwrap(), truths[index]);
            }
        }
        for (coverage, measure) in coverage.iter().zip(Measure::HEADLINE) {
            // With about four decisive games, the score's interval is conservative.
            let max_coverage = if (truth.draws, games) == (0.9, 40) { 1.0 } else { 0.99 };
            coverage.assert_within(0.92..=max_coverage, (measure, truth, games));
        }
    }
}

#[test]
fn difference_test_has_expected_false_positive_rate_and_power() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut simulate_summary =
        |truth: TrueParameters| truth.simulate_ruleset("jetan", 100, rng).summary;
    let false_positive_count = (0..400)
        .filter(|_| {
            !simulate_summary(DECISIVE).find_differences(&simulate_summary(DECISIVE)).is_empty()
        })
        .count();
    assert!((4..=30).contains(&false_positive_count), "{false_positive_count} of 400");
    assert_eq!(
        simulate_summary(DECISIVE)
            .find_differences(&simulate_summary(TrueParameters { skill: 0.3, ..DECISIVE })),
        [Measure::SkillScore]
    );
}

#[test]
fn merit_interval_has_coverage_and_ranks_rulesets() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    // Suspense and variety are not simulated, so their marks are 0.
    let true_merit = (3.0 * 0.7 + 3.0 * (1.0 - 0.28) + 3.0 * 0.6 + 0.5 + 0.625) / 13.0;
    let mut coverage = Coverage::default();
    for _ in 0..300 {
        let rulesets = [
            DRAWISH.simulate_ruleset("jetan", 100, rng),
            DECISIVE.simulate_ruleset("jetan-modern", 100, rng),
        ];
        let ranking = Ranking::new(Variant::Jetan, &rulesets).unwrap();
        coverage.add(
            ranking.entries.iter().find(|entry| entry.ruleset_index == 1).unwrap().merit,
            true_merit,
        );
    }
    coverage.assert_within(0.92..=0.98, "merit");

    let mut ruled_out = 0;
    for _ in 0..100 {
        let mut rulesets = vec![DRAWISH.simulate_ruleset("jetan", 200, rng)];
        rulesets.extend((0..10).map(|_| DECISIVE.simulate_ruleset("jetan-modern", 100, rng)));
        let ranking = Ranking::new(Variant::Jetan, &rulesets).unwrap();
        let may_lead = |index| {
            ranking
                .entries
                .iter()
                .any(|entry| entry.ruleset_index == index && ranking.may_lead(entry))
        };
        assert!(!may_lead(0) && Ranking::new(Variant::Chaturanga, &rulesets).is_none());
        ruled_out += u32::from(!may_lead(1));
    }
    assert!(ruled_out <= 7, "one of ten equals was ruled out {ruled_out} times in 100");
}

#[test]
fn sweep_detects_only_real_effects() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let default = Variant::Chaturanga.default_rules();
    let options = SweptOption::list_all(Variant::Chaturanga);
    let (mut coverage, mut false_positive_count) = (Coverage::default(), 0);
    for _ in 0..20 {
        let series = Series { kind: SeriesKind::Sweep, rules: default, nodes: 1, contempt: 0 };
        let mut sweep = SweepAccumulator::new(series, options.iter());
        for _ in 0..600 {
            let rules =
                options.iter().fold(default, |rules, SweptOption { option, values, .. }| {
                    rules.with(option, &values[rng.random_range(0..values.len())]).unwrap()
                });
            let has = |option, value| f64::from(rules.get(option).unwrap() == value);
            let draws = 0.2 + 0.4 * has("bare-king", "off");
            let plies = 200.0 - 80.0 * has("elephant", "silver");
            sweep.add(
                rules,
                &TrueParameters { draws, plies, first_mover_wins: 0.5, ..DECISIVE }
                    .simulate_game(rng),
            );
        }
        for effect in sweep.fit_effects().effects {
            let truths = match (effect.option.as_str(), effect.value.as_str()) {
                ("bare-king", "off") => [0.4, 0.0, 0.0, 0.0],
                ("elephant", "silver") => [0.0, 0.0, -80.0, 0.0],
                _ => [0.0; 4],
            };
            for (change, truth) in effect.changes.iter().map(|change| change.unwrap()).zip(truths) {
                coverage.add(change.estimate, truth);
                assert!(change.is_significant || truth == 0.0);
                false_positive_count += u32::from(change.is_significant && truth == 0.0);
            }
            assert!(!effect.changes[4].unwrap().is_significant, "branching never varies here");
        }
    }
    coverage.assert_within(0.93..=0.97, "effects");
    assert!(false_positive_count <= 9, "{false_positive_count} in 80 families of tests");
}

/// Simulates games in which the Mantri is always balanced, and each balance is sampled several
/// times.
fn simulate_material(logits: [f64; 5], games: u32, rng: &mut ChaCha8Rng) -> MaterialSamples {
    let mut material = MaterialSamples::new(Variant::Chaturanga);
    for _ in 0..games {
        let mut balance = [0; 8];
        for (kind, max_difference) in [(0, 3), (2, 1), (3, 1), (4, 1)] {
            balance[kind] = rng.random_range(-max_difference..=max_difference);
        }
        let sum: f64 =
            logits.iter().zip(balance).map(|(logit, count)| logit * f64::from(count)).sum();
        let chance = 1.0 / (1.0 + (-0.2 - sum).exp());
        let south_points = (0..2).map(|_| f64::from(rng.random_bool(chance)) / 2.0).sum();
        let balances = vec![balance; rng.random_range(1..=4)];
        material.add(&GameStats { balances, south_points, ..GameStats::default() });
    }
    material
}

#[test]
fn piece_values_are_recovered_from_clustered_samples() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let logits = [0.4, 0.6, 0.5, 1.2, 2.0];
    let (mut values, mut elos) = (Coverage::default(), Coverage::default());
    for _ in 0..80 {
        let piece_values = simulate_material(logits, 300, rng).estimate_values();
        assert!(piece_values[1].elo.is_none() && piece_values[1].value.is_none());
        for kind in 2..5 {
            values.add(piece_values[kind].value.unwrap(), logits[kind] / logits[0]);
            elos.add(piece_values[kind].elo.unwrap(), logits[kind] * 173.718);
        }
    }
    values.assert_within(0.91..=0.985, "values");
    elos.assert_within(0.91..=0.985, "Elo");

    let without_a_unit = simulate_material([0.0, 0.0, 0.5, 1.2, 2.0], 300, rng).estimate_values();
    assert!(without_a_unit[4].value.is_none() && without_a_unit[4].elo.unwrap().low > 0.0);
    assert!(simulate_material(logits, 40, rng).estimate_values().is_empty());
}

#[test]
fn duplicate_games_and_openings_are_counted() {
    let mut ruleset = RulesetAccumulator::new(Rules::default());
    for (number, (opening_key, game_key)) in
        (1..).zip([(1, 10), (2, 20), (1, 10), (1, 11), (1, 10)])
    {
        ruleset.add_even(
            number,
            "repetition",
            &GameStats {
                opening_key,
                game_key: Some(game_key),
                values: vec![(Measure::DrawRate, 0.0)],
                ..GameStats::default()
            },
        );
    }
    let ruleset = ruleset.finish();
    assert_eq!((ruleset.distinct_openings, ruleset.summary.duplicate_games), (2, 2));
}

#[test]
fn duplicate_games_do_not_narrow_intervals() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    let games: Vec<_> = (0..6)
        .map(|key| GameStats { game_key: Some(key), ..DECISIVE.simulate_game(rng) })
        .collect();
    let [once, repeated] = [6, 120].map(|count| {
        let mut ruleset = RulesetAccumulator::new(Rules::default());
        for (number, stats) in (1..=count).zip(games.iter().cycle()) {
            ruleset.add_even(number, "repetition", stats);
        }
        ruleset.finish()
    });
    let intervals = |ruleset: &RulesetStats| {
        let all = Measure::HEADLINE.map(|measure| ruleset.summary.estimate(measure));
        format!("{all:.6?} {:.6?}", ruleset.rate(&ruleset.wins, "repetition"))
    };
    assert_eq!(intervals(&repeated), intervals(&once));
    assert!(repeated.summary.games == 120 && repeated.covariance.is_none());
}

#[test]
fn draw_comparison_holds_in_all_only_if_every_cell_is_significant() {
    let build_summary = |draws: u32| {
        let mut sums = MeasureSums::default();
        let list_values = |number| vec![(Measure::DrawRate, f64::from(number < draws))];
        (0..100).for_each(|number| {
            sums.add(&GameStats { values: list_values(number), ..GameStats::default() })
        });
        sums.summarize()
    };
    let draws = [
        ("jetan", [60, 90, 60, 90]),
        ("jetan-modern", [10, 10, 12, 12]),
        ("jetan-free", [11, 12, 10, 14]),
        ("jetan-chained", [90, 60, 61, 88]),
        ("jetan-appendix", [10, 10, 12, 50]),
    ];
    let (mut rulesets, mut cells) = (Vec::new(), Vec::new());
    for (rules, draws) in draws {
        let rules = rules.parse().unwrap();
        rulesets.push(RulesetStats {
            rules,
            summary: build_summary(draws[0]),
            ..RulesetStats::default()
        });
        for (players, &draws) in [(100, 0), (400, 200), (400, 0)].into_iter().zip(&draws[1..]) {
            cells.push(RobustnessCell { rules, players, summary: build_summary(draws) });
        }
    }
    let robustness = Robustness::new((100, 200), &rulesets, cells);
    let consistency = |fewer: &str, more: &str| {
        let mut all = robustness.list_comparisons().into_iter();
        all.find(|comparison| {
            comparison.fewer.to_string() == fewer && comparison.more.to_string() == more
        })
        .map(|comparison| comparison.consistency())
    };
    assert_eq!(consistency("jetan-modern", "jetan"), Some(Consistency::HoldsInAll));
    assert_eq!(consistency("jetan-modern", "jetan-appendix"), Some(Consistency::HoldsInSome));
    assert_eq!(consistency("jetan-modern", "jetan-free"), Some(Consistency::NotSignificant));
    assert_eq!(consistency("jetan", "jetan-chained"), Some(Consistency::Reverses));
    let depends: Vec<_> =
        rulesets.iter().map(|ruleset| robustness.depends_on_players(ruleset.rules)).collect();
    assert_eq!(depends, [true, false, false, true, true]);
}
