//! Command-line options that several commands share.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use odwar_rules::Variant;
use odwar_search::network::Network;

pub fn list_trainable_variants() -> impl Iterator<Item = Variant> {
    Variant::ALL.into_iter().filter(|variant| variant.capabilities().network)
}

/// The parser of `--game`.
pub fn create_game_parser() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(list_trainable_variants().map(Variant::id))
        .map(|id| Variant::from_id(&id).expect("each possible value is an id"))
}

#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// Runs `task` in a rayon pool of this size.
    pub fn run_in_pool(
        self,
        task: impl FnOnce() -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        rayon::ThreadPoolBuilder::new().num_threads(self.count()).build()?.install(task)
    }
}

pub fn read_network(path: &Path, variant: Variant) -> anyhow::Result<Network> {
    let read = || {
        let network = Network::from_bytes(&std::fs::read(path)?)?;
        let found = network.shape.variant;
        ensure!(found == variant, "it is a network for {found}, not for {variant}");
        Ok(network)
    };
    read().with_context(|| format!("cannot start from {}", path.display()))
}

pub fn create_range_parser(min: f32, max: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("expected a number from {min} to {max}"))
    }
}
