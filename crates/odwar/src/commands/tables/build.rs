//! `odwar tables build`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use odwar_rules::{Rules, Side};
use odwar_tables::{BuildEvent, Error, Material, TablebaseDirectory, Tables};

use super::directory::DirectoryArgs;
use crate::commands::progress::print_progress;
use crate::terminal::format_count;

/// The interval between progress lines when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// Each side's FEN letters, such as KQvKQ or CQDvQ; five men at most
    #[arg(required = true)]
    material: Vec<String>,
    /// A preset and its overrides, such as "jetan-free,thoat=wild"
    #[arg(long, default_value = "jetan")]
    rules: String,
    #[command(flatten)]
    directory: DirectoryArgs,
    /// Solve only the positions in which neither Princess may escape, a quarter of the work
    #[arg(long)]
    escapes_spent: bool,
    /// Solve on this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Refuse a job that would need more memory than this [default: what is available]
    #[arg(long, value_name = "MB")]
    memory: Option<u32>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules: Rules = args.rules.parse()?;
    let parse_ending = |text: &String| {
        let ending = Material::parse(rules, text)?;
        Ok(if args.escapes_spent { ending.with_escapes([false; 2]) } else { ending })
    };
    let endings = args.material.iter().map(parse_ending).collect::<Result<Vec<_>, Error>>()?;

    let path = args.directory.get_path()?;
    let memory_limit =
        args.memory.map_or_else(get_available_memory, |megabytes| u64::from(megabytes) * 1_000_000);
    let mut directory = TablebaseDirectory::new(rules, &path).with_memory_limit(memory_limit);
    if let Some(thread_count) = args.threads {
        directory = directory.with_threads(thread_count);
    }
    let mut reporter = ProgressReporter::new()?;
    let result = directory.build(&endings, &mut |event| {
        reporter.handle_event(&event);
        true
    });
    reporter.bar.finish_and_clear();
    let tables = match result {
        Err(error @ Error::MemoryLimit { .. }) if rules.has_escape() && !args.escapes_spent => {
            bail!("{error}; --escapes-spent may need less")
        }
        result => result?,
    };
    let verb = if reporter.has_stored_table { "are" } else { "were already" };
    print_progress(format_args!("The tables {verb} in {}", path.display()));

    let mut stdout = io::stdout().lock();
    for ending in endings {
        writeln!(stdout, "{ending}")?;
        for side in Side::ALL {
            let text = format_statistics(&tables, ending, side).context("a table is missing")?;
            stdout.write_all(text.as_bytes())?;
        }
    }
    Ok(())
}

/// In bytes. It is `u64::MAX` if the system does not report it.
fn get_available_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let cgroup_limit = system.cgroup_limits().map(|limits| limits.total_memory);
    let limits = [system.available_memory()].into_iter().chain(cgroup_limit);
    limits.filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
}

fn format_statistics(tables: &Tables, ending: Material, side: Side) -> Option<String> {
    let statistics = tables.statistics(ending, side)?;
    let counts = [statistics.wins, statistics.draws, statistics.losses];
    let total: u64 = counts.iter().sum();
    let [wins, draws, losses] = counts.map(|count| match count {
        0 => "none".to_owned(),
        _ if count == total => "all".to_owned(),
        _ => format!("{:.2}%", (100.0 * count as f64 / total as f64).clamp(0.01, 99.99)),
    });
    let mover = tables.rules().variant().seat_name(side);
    let mut text = format!("  {mover} to move wins {wins}, draws {draws} and loses {losses}.\n");
    if let Some((ply_count, position)) = statistics.longest_win {
        let length = format_count(ply_count, "ply", "plies");
        text += &format!("    The longest win takes {length}: {}\n", position.fen());
    }
    Some(text)
}

/// Shows a progress bar, and prints a line for each finished table.
struct ProgressReporter {
    bar: ProgressBar,
    has_stored_table: bool,
    table_start_time: Instant,
    last_log_time: Instant,
}

impl ProgressReporter {
    fn new() -> anyhow::Result<ProgressReporter> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} tables {wide_msg}")?;
        let (bar, now) = (ProgressBar::no_length().with_style(style), Instant::now());
        Ok(ProgressReporter {
            bar,
            has_stored_table: false,
            table_start_time: now,
            last_log_time: now,
        })
    }

    fn handle_event(&mut self, event: &BuildEvent) {
        match event {
            BuildEvent::InvalidFile(error) => {
                self.log(&format!("note: {error}; it will be solved again"))
            }
            BuildEvent::Solving(progress) => {
                let message = format!("{}: ply {}", progress.material, progress.plies);
                if self.bar.is_hidden() && self.last_log_time.elapsed() >= LOG_INTERVAL {
                    self.log(&format!("{}/{} {message}", progress.done + 1, progress.total));
                }
                self.bar.set_length(progress.total as u64);
                self.bar.set_message(message);
            }
            BuildEvent::Stored(progress, path) => {
                self.log(&format!(
                    "{}/{} {} solved in {:.1} s, {}",
                    progress.done + 1,
                    progress.total,
                    progress.material,
                    self.table_start_time.elapsed().as_secs_f64(),
                    DecimalBytes(path.metadata().map_or(0, |metadata| metadata.len()))
                ));
                self.bar.inc(1);
                (self.has_stored_table, self.table_start_time) = (true, Instant::now());
            }
        }
    }

    fn log(&mut self, line: &str) {
        self.bar.suspend(|| print_progress(line));
        self.last_log_time = Instant::now();
    }
}
