//! `odwar-train fit`: trains a network on files of games.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use odwar_rules::board::{CodePath, Cpu};
use odwar_rules::{Variant, with_cpu};
use odwar_search::network::{BLOCK, Shape};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::atomic_file::write_atomically;
use crate::backprop::Pass;
use crate::game_file::read_all;
use crate::model::{Model, Weights, create_random_weights, create_zero_weights};
use crate::optimiser::{Optimiser, Regularisation};
use crate::options::{Threads, create_game_parser, create_range_parser, read_network};
use crate::record::Record;
use crate::samples::{Labelling, Sample, Sampler};

const BATCH: usize = 2048;
/// The learning rate warms up over this many positions, while Adam's averages are unreliable.
const WARM_UP_POSITIONS: f32 = 100.0 * BATCH as f32;
/// One game in this many is held out for validation.
const HELD_OUT: u64 = 32;
/// Fixed, so that the validation losses of different runs are comparable.
const HELD_OUT_TD_LAMBDA: f32 = 0.98;
/// Games stay packed, and this many plies are unpacked and shuffled at a time.
const CHUNK_PLIES: usize = 1 << 21;
const DEFAULT_UNITS: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    /// The game that the files hold
    #[arg(long, value_parser = create_game_parser())]
    pub game: Variant,
    /// Files written by `odwar-train games`
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The network to write. Until it is done, a checkpoint stands beside it
    #[arg(long)]
    pub out: PathBuf,
    /// Start from this network rather than from random weights
    #[arg(long, value_name = "NETWORK")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Settings {
    /// The width of the piece layer, a multiple of 32. It may be greater than that of the network to start from [default: that network's, or 128]
    #[arg(long, value_parser = clap::value_parser!(u16).range(32..=4096))]
    units: Option<u16>,
    /// How many times to go through the positions
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which falls steadily to nothing
    #[arg(long, default_value_t = 0.002, value_parser = create_range_parser(1e-6, 0.1))]
    rate: f32,
    #[command(flatten)]
    regularisation: Regularisation,
    /// How much a target rests on what happened later: 0 for the search alone, 1 for the result
    #[arg(long, alias = "foresight", default_value_t = 0.9, value_parser = create_range_parser(0.0, 1.0))]
    td_lambda: f32,
    /// The share of the first weights to mix into the last, which keeps what earlier games taught. For use with a network to start from
    #[arg(long, default_value_t = 0.0, value_parser = create_range_parser(0.0, 1.0))]
    keep: f32,
    /// The lead, in hundredths of a foot soldier, that multiplies the odds of winning by e
    #[arg(long, default_value_t = 350.0, value_parser = create_range_parser(10.0, 10_000.0))]
    scale: f32,
    /// Seeds the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Settings {
    /// The first line of a checkpoint. A run resumes only if this text is unchanged.
    pub fn format_checkpoint_header(
        self,
        variant: Variant,
        position_count: usize,
        initial_loss: f64,
    ) -> String {
        let Settings { units, epochs, rate, regularisation, td_lambda, keep, scale, seed } = self;
        let Regularisation { decay, pair_decay, smoothing } = regularisation;
        let units = units.map_or("None".to_owned(), |units| format!("Some({units})"));
        format!(
            "odwar-checkpoint 4 {variant} {position_count} {initial_loss:.6} Settings {{ \
             units: {units}, epochs: {epochs}, rate: {rate:?}, regularisation: Regularisation {{ \
             decay: {decay:?}, pair_decay: {pair_decay:?}, smoothing: {smoothing:?} }}, \
             td_lambda: {td_lambda:?}, keep: {keep:?}, scale: {scale:?}, seed: {seed} }}"
        )
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.threads.run_in_pool(|| fit(args))
}

fn fit(args: &Args) -> anyhow::Result<()> {
    let (variant, settings) = (args.game, args.settings);
    let initial = args.from.as_ref().map(|path| read_network(path, variant)).transpose()?;
    let initial_units = initial.as_ref().map(|network| network.shape.blocks * BLOCK);
    let units = settings.units.map(usize::from).or(initial_units).unwrap_or(DEFAULT_UNITS);
    ensure!(units.is_multiple_of(BLOCK), "the units must be a multiple of {BLOCK}");
    ensure!(initial_units <= Some(units), "a network cannot be made narrower");
    ensure!(settings.keep == 0.0 || initial.is_some(), "--keep needs a network to start from");
    let shape = Shape::new(variant, units / BLOCK);

    let records = read_all(&args.files, variant)?;
    let (held_out, training): (Vec<&Record>, Vec<_>) =
        records.iter().partition(|record| record.number % HELD_OUT == HELD_OUT - 1);
    let labelling = Labelling { scale: settings.scale, td_lambda: settings.td_lambda };
    let sampler = Sampler::new(&shape, &records);
    let held_out_labelling = Labelling { td_lambda: HELD_OUT_TD_LAMBDA, ..labelling };
    let sample_evenly = |games: &[&Record], max_plies: usize| {
        let some = games.iter().copied().step_by(count_plies(games) / max_plies + 1);
        sampler.create_samples(&some.collect::<Vec<_>>(), held_out_labelling)
    };
    let (typical, held_out) =
        (sample_evenly(&training, 100_000), sample_evenly(&held_out, 500_000));
    ensure!(
        !typical.is_empty() && !held_out.is_empty(),
        "there are too few games to train on and to hold some out"
    );
    let trainer = Trainer {
        settings,
        labelling,
        sampler: &sampler,
        model: Model::new(shape.clone(), &typical),
    };

    let mut first_weights =
        create_random_weights(&shape, &mut ChaCha8Rng::seed_from_u64(settings.seed));
    initial.inspect(|network| trainer.model.import_weights(network, &mut first_weights));
    let baseline_loss = trainer.compute_held_out_loss(&create_zero_weights(&shape), &held_out);
    let initial_loss = trainer.compute_held_out_loss(&first_weights, &held_out);
    let positions = count_plies(&training);
    eprintln!(
        "{positions} positions, and {} held out with a loss of {baseline_loss:.6} unaided and {initial_loss:.6} at first",
        held_out.len()
    );

    let header = settings.format_checkpoint_header(variant, positions, initial_loss);
    let checkpoint = args.out.with_extension("checkpoint");
    let mut optimiser = Optimiser::new(&shape, first_weights.clone());
    if checkpoint.exists() {
        optimiser
            .load(&checkpoint, &header)
            .with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
    }
    while optimiser.epochs_done < settings.epochs {
        let loss = trainer.run_epoch(&mut optimiser, training.clone());
        optimiser.save(&checkpoint, &header)?;
        let held_out = trainer.compute_held_out_loss(&optimiser.weights, &held_out);
        let (done, epochs) = (optimiser.epochs_done, settings.epochs);
        eprintln!("epoch {done} of {epochs}: loss {loss:.6}, held out {held_out:.6}");
    }
    for (last, first) in optimiser.weights.iter_mut().zip(&first_weights) {
        *last = std::array::from_fn(|unit| last[unit] + settings.keep * (first[unit] - last[unit]));
    }
    write_atomically(&args.out, &trainer.model.quantise(&optimiser.weights).to_bytes())?;
    Ok(std::fs::remove_file(checkpoint)?)
}

fn count_plies(games: &[&Record]) -> usize {
    games.iter().map(|record| record.moves.len()).sum()
}

struct Trainer<'a> {
    settings: Settings,
    labelling: Labelling,
    sampler: &'a Sampler,
    model: Model,
}

impl Trainer<'_> {
    /// Trains for one epoch, and returns the mean squared error.
    fn run_epoch(&self, optimiser: &mut Optimiser, mut games: Vec<&Record>) -> f64 {
        let Settings { epochs, rate, regularisation, seed, .. } = self.settings;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(u64::from(optimiser.epochs_done) + 1);
        games.shuffle(&mut rng);
        let all_plies = count_plies(&games);
        let chunks = games.chunks(games.len().div_ceil(all_plies.div_ceil(CHUNK_PLIES)));
        let chunk_count = chunks.len() as f32;

        let mut gradients =
            vec![create_zero_weights(&self.model.shape); rayon::current_num_threads()];
        let (mut loss, mut seen) = (0.0, 0);
        for (chunk, games) in chunks.enumerate() {
            let samples = self.sampler.create_samples(games, self.labelling);
            let mut order: Vec<&Sample> = samples.iter().collect();
            order.shuffle(&mut rng);
            for (step, batch) in order.chunks(BATCH).enumerate() {
                let share = batch.len().div_ceil(gradients.len());
                let used = &mut gradients[..batch.len().div_ceil(share)];
                let shares = used.par_iter_mut().zip(batch.par_chunks(share));
                loss += shares.map(|(gradient, share)| {
                    with_cpu!(CodePath::best(), cpu => cpu.run(#[inline(always)] || self.compute_gradient(&optimiser.weights, share, gradient)))
                }).sum::<f64>();
                let in_chunk = (step * BATCH + batch.len() / 2) as f32 / order.len() as f32;
                let done = optimiser.epochs_done as f32 + (chunk as f32 + in_chunk) / chunk_count;
                let warm_up = (done * all_plies as f32 / WARM_UP_POSITIONS).min(1.0);
                optimiser.step(used, rate * (1.0 - done / epochs as f32) * warm_up, regularisation);
            }
            seen += samples.len();
        }
        optimiser.epochs_done += 1;
        loss / seen as f64
    }

    /// Sets the gradient of some samples' squared errors, and returns their sum.
    #[inline(always)]
    fn compute_gradient(
        &self,
        weights: &Weights,
        samples: &[&Sample],
        gradient: &mut Weights,
    ) -> f64 {
        let labelling = self.labelling;
        gradient.fill([0.0; BLOCK]);
        let (mut pass, mut loss) = (Pass::new(&self.model), 0.0);
        // Gathering first lets the memory fetch many samples at once.
        let gathered: Vec<Sample> = samples.iter().map(|&sample| sample.clone()).collect();
        for sample in &gathered {
            let rule_rows = self.sampler.rule_rows(sample);
            let expected =
                labelling.get_expectation(pass.forward(weights, &sample.inputs, rule_rows));
            let error = expected - sample.target;
            loss += f64::from(error * error);
            let slope = error * expected * (1.0 - expected) / labelling.scale;
            pass.backward(&sample.inputs, rule_rows, slope, gradient);
        }
        loss
    }

    fn compute_held_out_loss(&self, weights: &Weights, samples: &[Sample]) -> f64 {
        let squared_error = |pass: &mut Pass, sample: &Sample| {
            let score = pass.forward(weights, &sample.inputs, self.sampler.rule_rows(sample));
            f64::from(self.labelling.get_expectation(score) - sample.target).powi(2)
        };
        let errors = samples.par_iter().map_init(|| Pass::new(&self.model), squared_error);
        errors.sum::<f64>() / samples.len() as f64
    }
}
