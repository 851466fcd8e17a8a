//! `odwar-train tune`: tunes the search parameters by SPSA.
//!
//! Each iteration perturbs every parameter by a random sign, plays that engine against the opposite
//! perturbation, and steps toward the winner.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use odwar_match::Standings;
use odwar_rules::Variant;
use odwar_search::tuning::{PARAMETERS, Parameter};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::atomic_file::write_atomically;
use crate::match_args::MatchArgs;
use crate::options::{Threads, create_game_parser, create_range_parser};

#[derive(clap::Args)]
pub struct Args {
    /// The game to tune for. The engine must be built with `--features tune`
    #[arg(long, value_parser = create_game_parser())]
    game: Variant,
    /// The file of the values so far
    #[arg(long)]
    out: PathBuf,
    /// Tune only the numbers whose names begin so [default: all that the matches' limit uses]
    #[arg(long, value_name = "PREFIX", num_args = 1..)]
    only: Vec<String>,
    /// How many small matches to play
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    iterations: u32,
    /// The pairs of games in each
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// At the end, how far one more win moves a number, as a share of its last perturbation
    #[arg(long, default_value_t = 0.004, value_parser = create_range_parser(1e-5, 1.0))]
    rate: f32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    match_args: MatchArgs,
}

struct Spsa {
    values: Vec<(Parameter, f64)>,
    done: u32,
    iterations: u32,
    rate: f64,
}

impl Spsa {
    /// `lead` is given two sets of values, and returns the first one's wins less its losses.
    fn step(
        &mut self,
        lead: impl FnOnce([Vec<i32>; 2]) -> anyhow::Result<f64>,
    ) -> anyhow::Result<()> {
        // Spall's exponents, scaled so that the settings give the last iteration's sizes.
        let (last, now) = (f64::from(self.iterations), f64::from(self.done + 1));
        let (widening, gain) =
            ((last / now).powf(0.101), (1.1 * last / (0.1 * last + now)).powf(0.602));
        let mut rng = ChaCha8Rng::seed_from_u64(self.done.into());
        let mut draw = |(parameter, _): &(Parameter, f64)| {
            // Smaller steps would be lost in the noise of a few thousand games.
            let size = (f64::from(parameter.max - parameter.min) / 7.0).max(0.5);
            (if rng.random() { size } else { -size }, rng.random::<f64>())
        };
        let draws: Vec<_> = self.values.iter().map(&mut draw).collect();
        let shifted = |sign: f64| {
            // Stochastic rounding preserves fractions, even in a coarse parameter such as a depth.
            let rounded =
                |((parameter, value), (shift, dither)): (&(Parameter, f64), &(f64, f64))| {
                    ((value + sign * shift * widening + dither).floor() as i32)
                        .clamp(parameter.min, parameter.max)
                };
            self.values.iter().zip(&draws).map(rounded).collect()
        };
        let lead = lead([shifted(1.0), shifted(-1.0)])?;
        for ((parameter, value), (shift, _)) in self.values.iter_mut().zip(draws) {
            let moved = *value + self.rate * gain / widening * shift * lead;
            *value = moved.clamp(parameter.min.into(), parameter.max.into());
        }
        self.done += 1;
        Ok(())
    }

    fn format_state(&self, header: &str) -> String {
        let rows =
            self.values.iter().map(|(parameter, value)| format!("{} {value}\n", parameter.name));
        format!("{header}\niteration {}\n{}", self.done, rows.collect::<String>())
    }

    /// `None` unless the text has this header and these names.
    fn resume(&mut self, text: &str, header: &str) -> Option<()> {
        let mut lines = text.strip_prefix(header)?.strip_prefix('\n')?.lines();
        self.done = lines.next()?.strip_prefix("iteration ")?.parse().ok()?;
        for (parameter, value) in &mut self.values {
            *value = lines.next()?.strip_prefix(parameter.name)?.trim().parse().ok()?;
        }
        lines.next().is_none().then_some(())
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let variant = args.game;
    let is_selected = |parameter: &&Parameter| match args.only.as_slice() {
        [] => args.match_args.has_clock() || !parameter.name.starts_with("time_"),
        prefixes => prefixes.iter().any(|prefix| parameter.name.starts_with(prefix)),
    };
    let selected: Vec<&Parameter> = PARAMETERS.iter().filter(is_selected).collect();
    ensure!(!selected.is_empty(), "no parameter name matches --only; see odwar-search's params.rs");
    let values = selected
        .iter()
        .map(|&&parameter| (parameter, parameter.get_default(variant.board_kind()).into()));
    let Args { iterations, pairs, rate, .. } = *args;
    let mut spsa = Spsa { values: values.collect(), done: 0, iterations, rate: rate.into() };
    let header = format!("odwar-tuning 1 {variant} {iterations} {pairs} {rate}");
    if args.out.exists() {
        let resumed = spsa.resume(&std::fs::read_to_string(&args.out)?, &header);
        resumed.with_context(|| format!("{} is from other settings", args.out.display()))?;
    }

    while spsa.done < iterations {
        let seed = spsa.done.into();
        spsa.step(|values| {
            let named = |values: Vec<i32>| {
                selected
                    .iter()
                    .zip(values)
                    .map(|(parameter, value)| (parameter.name.to_owned(), value.to_string()))
                    .collect()
            };
            let mut engine_match =
                args.match_args.create_match(variant, values.map(named), seed, args.threads)?;
            engine_match.pairs = pairs;
            let mut standings = Standings::default();
            engine_match.play(&mut standings, &AtomicBool::new(false), |_, _| Ok(()))?;
            Ok(standings.players[0].wins as f64 - standings.players[1].wins as f64)
        })?;
        write_atomically(&args.out, spsa.format_state(&header).as_bytes())?;
    }
    for (parameter, value) in spsa.values {
        println!(
            "{}: {} to {value:.0}",
            parameter.name,
            parameter.get_default(variant.board_kind())
        );
    }
    Ok(())
}

#[test]
fn spsa_converges_under_noise_and_resumes() {
    let parameter = |name| Parameter { name, ten_by_ten: 0, eight_by_eight: 0, min: 0, max: 240 };
    let create_spsa = || {
        let values = vec![(parameter("one"), 40.0), (parameter("two"), 200.0)];
        Spsa { values, done: 0, iterations: 1500, rate: 0.02 }
    };
    let strength =
        |values: &[i32]| -f64::from((values[0] - 150).pow(2) + (values[1] - 90).pow(2)) / 8000.0;
    let (mut spsa, mut rng) = (create_spsa(), ChaCha8Rng::seed_from_u64(1));
    while spsa.done < spsa.iterations {
        let noise = rng.random_range(-3.0..3.0);
        spsa.step(|[up, down]| Ok(strength(&up) - strength(&down) + noise)).unwrap();
        let text = spsa.format_state("header");
        spsa = create_spsa();
        assert!(spsa.resume(&text, "other").is_none());
        spsa.resume(&text, "header").unwrap();
    }
    let [(_, one), (_, two)] = spsa.values[..] else { panic!() };
    assert!((one - 150.0).abs() < 20.0 && (two - 90.0).abs() < 20.0, "{one} and {two}");
}
