//! Tests the search on synthetic games for which the best ruleset is known.

use odwar_rules::Rules;
use odwar_selfplay::{GameStats, Measure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::space::count_departures;
use super::{CandidatePool, CriterionWeights, SearchSpace};

/// The change that each value makes to a draw rate of 90%. Other values have no effect.
const EFFECTS: [(&str, &str, f64); 5] = [
    ("chief-loss", "lose", -0.4),
    ("chief-loss", "retire", -0.15),
    ("baring", "immediate", -0.25),
    ("escape", "none", -0.02),
    ("steps", "free", 0.08),
];
const BEST: &str = "jetan,chief-loss=lose,baring=immediate";

fn parse_rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn build_space(varied: &str, changes: usize) -> SearchSpace {
    let varied = varied.split(' ').map(|text| text.parse().unwrap()).collect();
    SearchSpace { bases: vec![parse_rules("jetan")], varied, changes }
}

fn simulate_game(rules: Rules, rng: &mut ChaCha8Rng) -> GameStats {
    let active_effects =
        EFFECTS.iter().filter(|(option, value, _)| rules.get(option).unwrap() == *value);
    let is_draw = rng.random_bool(0.9 + active_effects.map(|effect| effect.2).sum::<f64>());
    GameStats { values: vec![(Measure::DrawRate, is_draw.into())], ..GameStats::default() }
}

/// The pool after rounds of these sizes, and the total number of games.
fn simulate_search(cost: f64, rounds: &[u32], seed: u64) -> (CandidatePool, u32) {
    let candidates = build_space("chief-loss baring escape steps", 3).sample(100, 1).unwrap();
    let only_draws = "fair skill drama suspense variety brevity".split(' ');
    let weights: Vec<_> = only_draws.map(|mark| format!("{mark}=0").parse().unwrap()).collect();
    let mut pool = CandidatePool::new(&candidates, CriterionWeights::new(&weights, cost));
    let (rng, mut game_count) = (&mut ChaCha8Rng::seed_from_u64(seed), 0);
    for &games in rounds {
        for rules in pool.select_entrants() {
            (0..games).for_each(|_| pool.add(rules, &simulate_game(rules, rng)));
            game_count += games;
        }
        pool.end_round();
    }
    (pool, game_count)
}

const HALVING: [u32; 5] = [8, 16, 32, 64, 128];

#[test]
fn halving_finds_the_best_ruleset_more_often_than_uniform_allocation() {
    let (mut by_halving, mut by_uniform_allocation) = (0, 0);
    for seed in 0..40 {
        let (pool, games) = simulate_search(8.0, &HALVING, seed);
        let (even, _) = simulate_search(8.0, &[games / pool.candidates.len() as u32], seed);
        by_halving += u32::from(pool.candidates[0].rules == parse_rules(BEST));
        by_uniform_allocation += u32::from(even.candidates[0].rules == parse_rules(BEST));
    }
    assert!(
        by_halving >= 32 && by_halving > by_uniform_allocation,
        "{by_halving} {by_uniform_allocation}"
    );
}

#[test]
fn higher_cost_selects_fewer_departures() {
    let winner = |cost| simulate_search(cost, &HALVING, 1).0.candidates[0].rules;
    assert_eq!([8.0, 33.0, 60.0].map(winner), [BEST, "jetan-decisive", "jetan"].map(parse_rules));
}

#[test]
fn pareto_front_has_the_best_ruleset_for_each_departure_count() {
    let (pool, _) = simulate_search(8.0, &HALVING, 1);
    let front: Vec<_> = pool
        .find_pareto_front()
        .iter()
        .map(|candidate| (candidate.rules, candidate.summary.games))
        .collect();
    let games = HALVING.iter().sum::<u32>().into();
    assert_eq!(
        front[..3],
        ["jetan", "jetan-decisive", BEST].map(|text| (parse_rules(text), games))
    );
}

#[test]
fn small_space_is_exhausted_and_large_space_is_sampled() {
    let small = build_space("chief-loss=lose escape quiet-limit=20/30", 2).sample(100, 1).unwrap();
    let with = |count| small.iter().filter(|&&rules| count_departures(rules) == count).count();
    assert_eq!([0, 1, 2, 3].map(with), [1, 1 + 2 + 2, 2 + 2 + 4, 0]);

    let large =
        |seed| build_space("chief warrior thoat princess panthan-promotion", 4).sample(30, seed);
    assert_eq!(large(1).unwrap().len(), 30);
    assert!(large(1) == large(1) && large(1) != large(2));

    for (varied, cause) in [("escap", "escap"), ("escape=far", "far"), ("elephant", "elephant")] {
        let message = build_space(varied, 1).sample(5, 1).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
