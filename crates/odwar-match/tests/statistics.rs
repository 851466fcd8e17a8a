//! Tests the statistics against a published run and against simulated matches.

use odwar_match::stats::{Hypothesis, Pentanomial, Sprt, SprtError};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn sample_pair(rng: &mut ChaCha8Rng, probabilities: &[f64; 5], pairs: &mut Pentanomial) {
    let mut remaining: f64 = rng.random();
    let kind = probabilities.iter().position(|probability| {
        remaining -= probability;
        remaining < 0.0
    });
    pairs.0[kind.unwrap_or(4)] += 1;
}

fn get_expected_score(probabilities: &[f64; 5]) -> f64 {
    probabilities
        .iter()
        .zip(0..)
        .map(|(probability, kind)| probability * f64::from(kind) / 4.0)
        .sum()
}

#[test]
fn llr_matches_a_published_run() {
    let test = Sprt::new(-2.75, 0.25, 0.05, 0.05).unwrap();
    assert!((test.llr(&Pentanomial([73, 2286, 6071, 2418, 75])) - 3.06).abs() < 0.005);
    assert_eq!(test.llr_bounds().map(|bound| format!("{bound:.2}")), ["-2.94", "2.94"]);
}

#[test]
fn swapping_players_negates_elo_and_llr() {
    let (pairs, swapped) = (Pentanomial([4, 20, 50, 31, 9]), Pentanomial([9, 31, 50, 20, 4]));
    let (elo, other) = (pairs.elo().unwrap(), swapped.elo().unwrap());
    assert!((elo.value + other.value).abs() < 1e-9 && (elo.low + other.high).abs() < 1e-9);
    let llr = |low, high, pairs| Sprt::new(low, high, 0.05, 0.05).unwrap().llr(pairs);
    assert!((llr(0.0, 10.0, &pairs) + llr(-10.0, 0.0, &swapped)).abs() < 1e-6);
}

#[test]
fn elo_matches_reference_values() {
    assert_eq!(Pentanomial([0, 0, 10, 0, 10]).elo().unwrap().value.round(), 191.0);
    let many = Pentanomial([5, 20, 40, 20, 15].map(|count| count * 1000));
    // A lead of 0.05 over a deviation of √0.0725, times 800 / (√2 ln 10).
    assert_eq!(format!("{:.1}", many.normalised_elo().unwrap().value), "45.6");
    assert_eq!(Pentanomial::default().elo(), None);
}

#[test]
fn identical_pairs_give_a_nonempty_interval() {
    let elo = Pentanomial([0, 0, 0, 0, 20]).elo().unwrap();
    assert_eq!((elo.value, elo.high), (f64::INFINITY, f64::INFINITY));
    assert!((200.0..500.0).contains(&elo.low), "{elo:?}");
    let drawn = Pentanomial([0, 0, 20, 0, 0]).elo().unwrap();
    assert!(drawn.low < -20.0 && drawn.high > 20.0, "{drawn:?}");
}

#[test]
fn score_interval_has_95_percent_coverage() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let kinds =
        [[0.1, 0.2, 0.3, 0.25, 0.15], [0.0, 0.02, 0.08, 0.2, 0.7], [0.01, 0.1, 0.75, 0.13, 0.01]];
    for (probabilities, length) in
        kinds.iter().flat_map(|probabilities| [5, 25, 300].map(|n| (probabilities, n)))
    {
        let is_hit = |_: &u32| {
            let mut pairs = Pentanomial::default();
            (0..length).for_each(|_| sample_pair(&mut rng, probabilities, &mut pairs));
            let score = pairs.score().unwrap();
            (score.low..=score.high).contains(&get_expected_score(probabilities))
        };
        let hits = (0..1000).filter(is_hit).count();
        assert!(hits >= 930 && (length < 300 || hits <= 975), "{probabilities:?} {length}: {hits}");
    }
}

#[test]
fn sprt_error_rates_match_alpha_and_beta() {
    let truths = [
        ([0.1, 0.2, 0.4, 0.2, 0.1], Hypothesis::H0),
        ([0.05, 0.2, 0.4, 0.2, 0.15], Hypothesis::H1),
    ];
    let test = Sprt::new(0.0, 45.6, 0.1, 0.1).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (probabilities, truth) in truths {
        let mut run = || {
            let mut pairs = Pentanomial::default();
            loop {
                (0..10).for_each(|_| sample_pair(&mut rng, &probabilities, &mut pairs));
                if let Some(hypothesis) = test.decide(&pairs) {
                    return hypothesis;
                }
            }
        };
        let errors = (0..150).filter(|_| run() != truth).count();
        assert!((3..=22).contains(&errors), "{truth:?}: {errors} of 150");
    }
}

#[test]
fn one_sided_counts_give_a_finite_llr_with_the_correct_sign() {
    for (low, high) in [(0.0, 5.0), (0.0, 100.0), (-100.0, 100.0), (-10.0, 0.0)] {
        let test = Sprt::new(low, high, 0.05, 0.05).unwrap();
        for (kind, count) in (0..5).flat_map(|kind| [1, 50, 100_000].map(|count| (kind, count))) {
            let mut pairs = Pentanomial::default();
            pairs.0[kind] = count;
            let llr = test.llr(&pairs);
            assert!(llr.is_finite(), "{pairs:?}");
            assert!(kind == 2 || (llr > 0.0) == (kind > 2), "{low} {high} {pairs:?}: {llr}");
            assert!(count > 1 || test.decide(&pairs).is_none(), "{low} {high} {pairs:?}: {llr}");
        }
    }
}

#[test]
fn invalid_sprt_parameters_are_rejected() {
    assert_eq!(Sprt::new(5.0, 0.0, 0.05, 0.05), Err(SprtError::Bounds(5.0, 0.0)));
    assert_eq!(Sprt::new(0.0, 5.0, 0.05, 0.0), Err(SprtError::ErrorRate(0.0)));
    assert!(Sprt::new(f64::NAN, 5.0, 0.05, 0.05).is_err());
}

#[test]
fn normalised_elo_follows_the_fishtest_formula() {
    let get_estimate = |counts| Pentanomial(counts).normalised_elo().unwrap();
    assert_eq!(format!("{:+.1}", get_estimate([0, 2, 6, 11, 1]).value), "+182.5");
    assert_eq!(format!("{:+.1}", get_estimate([0, 2, 6, 11, 1]).high), "+290.2");
    assert_eq!(format!("{:+.1}", get_estimate([0, 0, 20, 0, 0]).value), "+0.0");
    assert_eq!(get_estimate([20, 0, 0, 0, 0]).value, f64::NEG_INFINITY);
    for counts in [[0, 2, 6, 11, 1], [0, 0, 0, 1, 19], [0, 0, 0, 0, 20], [0, 0, 1, 0, 0]] {
        let estimate = get_estimate(counts);
        assert!(estimate.low.is_finite(), "{counts:?}");
        assert!((estimate.low..=estimate.high).contains(&estimate.value), "{counts:?}");
    }
}

#[test]
fn sprt_is_neutral_between_hypotheses_centred_on_the_reported_normalised_elo() {
    let pairs = Pentanomial([1, 4, 8, 6, 2]);
    let reported = pairs.normalised_elo().unwrap().value;
    let get_llr =
        |centre: f64| Sprt::new(centre - 1.0, centre + 1.0, 0.05, 0.05).unwrap().llr(&pairs);
    assert!(get_llr(reported - 0.5) > 0.0 && get_llr(reported + 0.5) < 0.0);
}
