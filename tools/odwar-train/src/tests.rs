//! Checks the trainer's arithmetic against its definition and against the engine.

use odwar_rules::board::Board;
use odwar_rules::{BoardKind, Position, Variant, match_board};
use odwar_search::Engine;
use odwar_search::network::{BLOCK, Network, Section, Shape};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::backprop::Pass;
use crate::fit::Settings;
use crate::model::{Model, Weights, create_random_weights, create_zero_weights};
use crate::optimiser::{Optimiser, Regularisation};
use crate::options::list_trainable_variants;
use crate::record::{GameResult, Record};
use crate::samples::{Labelling, Sample, Sampler};
use crate::self_play::SelfPlayConfig;

const REGULARISATION: Regularisation =
    Regularisation { decay: 1.0, pair_decay: 1.0, smoothing: 1.0 };

fn random(shape: &Shape, seed: u64) -> Weights {
    create_random_weights(shape, &mut ChaCha8Rng::seed_from_u64(seed))
}

fn play_short_game(variant: Variant) -> Record {
    let rules = if variant.board_kind() == BoardKind::TenByTen {
        "jetan-free,chief-loss=lose"
    } else {
        "chaturanga-adli"
    };
    SelfPlayConfig {
        variant,
        rules: rules.parse().ok(),
        nodes: 50,
        contempt: 0,
        seed: 5,
        stops_early: false,
    }
    .play(&mut Engine::new(), 0)
}

/// Positions of one game with their samples, their rule rows, and a model of so many blocks.
fn create_fixture(variant: Variant, blocks: usize) -> (Vec<(Position, Sample)>, Vec<usize>, Model) {
    let (record, shape) = (play_short_game(variant), Shape::new(variant, blocks));
    let labelling = Labelling { scale: 300.0, td_lambda: 0.5 };
    let sampler = Sampler::new(&shape, std::slice::from_ref(&record));
    let (mut position, mut found) = (record.start.clone(), Vec::new());
    for &(mv, _) in &record.moves {
        let alone = Record {
            number: 0,
            start: position.clone(),
            result: GameResult::Draw,
            moves: [(mv, 0)].into(),
        };
        found.extend(
            sampler
                .create_samples(&[&alone], labelling)
                .into_iter()
                .map(|sample| (position.clone(), sample)),
        );
        let mv = match_board!(position.board(), board => board.unpack(mv), _ => unreachable!());
        position.play(mv).unwrap();
    }
    assert!(found.len() > 10);
    let rule_rows = shape.find_rule_rows(record.start.rules());
    (found, rule_rows, Model::new(shape, &sampler.create_samples(&[&record], labelling)))
}

/// Weights in every section, large enough to matter.
fn create_large_weights(shape: &Shape) -> Weights {
    let (mut weights, mut rng) = (random(shape, 1), ChaCha8Rng::seed_from_u64(2));
    let outputs = shape.span(Section::RuleOutputs).start..shape.span(Section::BucketOutputs).end;
    for (block, units) in weights.iter_mut().enumerate() {
        let spread = match () {
            _ if outputs.contains(&block) => 0.4,
            _ if block >= shape.span(Section::RuleDampings).start => 0.05,
            _ => 0.02,
        };
        units.iter_mut().for_each(|weight| *weight += spread * rng.random_range(-1.0..1.0f32));
    }
    weights
}

#[test]
fn engine_and_trainer_agree_on_a_quantised_network() {
    for variant in list_trainable_variants() {
        let (samples, rules, model) = create_fixture(variant, 3);
        let network = model.quantise(&create_large_weights(&model.shape));
        let (mut engine, mut weights) = (Engine::new(), create_zero_weights(&model.shape));
        engine.set_network(Some(&network.to_bytes())).unwrap();
        model.import_weights(&network, &mut weights);
        let mut largest_correction = 0f32;
        for (position, Sample { inputs, .. }) in &samples {
            let score = Pass::new(&model).forward(&weights, inputs, &rules);
            assert!(
                (engine.evaluate(position).unwrap().total as f32 - score).abs() < 3.0,
                "{position:?}"
            );
            largest_correction =
                largest_correction.max((score - f32::from(inputs.hand_written)).abs());
        }
        assert!(largest_correction > 40.0);
    }
}

#[test]
fn widening_a_network_preserves_its_scores() {
    for variant in list_trainable_variants() {
        let network = Network::get_built_in(variant).unwrap();
        let (samples, _, mut model) = create_fixture(variant, network.shape.blocks + 1);
        model.shape.mirrors = network.shape.mirrors;
        let (mut weights, mut wider) = (random(&model.shape, 1), Engine::new());
        model.import_weights(network, &mut weights);
        wider.set_network(Some(&model.quantise(&weights).to_bytes())).unwrap();
        for (position, _) in &samples {
            assert_eq!(wider.evaluate(position), Engine::new().evaluate(position));
        }
    }
}

#[test]
fn gradient_matches_finite_differences() {
    let (samples, rules, model) = create_fixture(Variant::Chaturanga, 2);
    let (inputs, weights) = (&samples[3].1.inputs, create_large_weights(&model.shape));
    let (mut pass, mut gradient) = (Pass::new(&model), create_zero_weights(&model.shape));
    pass.forward(&weights, inputs, &rules);
    pass.backward(inputs, &rules, 1.0, &mut gradient);
    let slopes = gradient.as_flattened();
    for section in Section::ALL {
        let span = model.shape.span(section);
        let indices = span.start * BLOCK..span.end * BLOCK;
        let steepest =
            indices.max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs())).unwrap();
        let mut score_after = |change: f32| {
            let mut changed = weights.clone();
            changed.as_flattened_mut()[steepest] += change;
            pass.forward(&changed, inputs, &rules)
        };
        let measured = (score_after(0.002) - score_after(-0.002)) / 0.004;
        assert!((measured / slopes[steepest] - 1.0).abs() < 0.02, "{section:?}: {measured}");
    }
}

#[test]
fn smoothing_spreads_a_weight_to_adjacent_squares() {
    let shape = Shape::new(Variant::Chaturanga, 2);
    let unit = |piece: usize, square: usize| shape.row(Section::Pieces, 64 * piece + square).start;
    let mut optimiser = Optimiser::new(&shape, create_zero_weights(&shape));
    optimiser.weights[unit(1, 63)][0] = 1.0;
    let only_smoothing = Regularisation { decay: 0.0, pair_decay: 0.0, smoothing: 10.0 };
    optimiser.step(&[create_zero_weights(&shape)], 0.01, only_smoothing);
    let changed = (0..optimiser.weights.len()).filter(|&at| optimiser.weights[at][0].abs() > 0.05);
    assert_eq!(changed.collect::<Vec<_>>(), [55, 62, 63].map(|square| unit(1, square)));
}

#[test]
fn checkpoint_restores_the_optimiser_and_rejects_another_header() {
    let shape = Shape::new(Variant::Chaturanga, 1);
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("checkpoint");
    let [mut saved, mut loaded] = [1, 2].map(|seed| Optimiser::new(&shape, random(&shape, seed)));
    saved.step(&[random(&shape, 3)], 0.01, REGULARISATION);
    saved.epochs_done = 3;
    saved.save(&path, "recipe").unwrap();

    assert!(loaded.load(&path, "another").is_err());
    loaded.load(&path, "recipe").unwrap();
    for optimiser in [&mut saved, &mut loaded] {
        optimiser.step(&[random(&shape, 4)], 0.01, REGULARISATION);
    }
    assert_eq!(loaded.epochs_done, 3);
    assert!(loaded.weights == saved.weights);
}

#[test]
fn packed_game_round_trips_and_corruption_never_panics() {
    for variant in list_trainable_variants() {
        let record = play_short_game(variant);

        let packed = record.to_packed();
        assert_eq!(Record::from_packed(&packed).unwrap(), record);
        let damaged = (0..packed.len().min(400)).map(|at| {
            let mut bytes = packed.clone();
            bytes[at] ^= 1 << (at % 8);
            Record::from_packed(&bytes)
        });
        assert!(damaged.filter(Result::is_err).count() > 50);
    }
}

#[test]
fn checkpoint_header_is_stable() {
    use clap::{Args, Command, FromArgMatches};

    let matches =
        Settings::augment_args(Command::new("fit")).get_matches_from(["fit", "--units=32"]);
    let settings = Settings::from_arg_matches(&matches).unwrap();
    assert_eq!(
        settings.format_checkpoint_header(Variant::Jetan, 109, 0.5),
        "odwar-checkpoint 4 Jetan 109 0.500000 Settings { units: Some(32), epochs: 8, rate: 0.002, \
         regularisation: Regularisation { decay: 0.2, pair_decay: 2.0, smoothing: 1.0 }, \
         td_lambda: 0.9, keep: 0.0, scale: 350.0, seed: 1 }"
    );
}
