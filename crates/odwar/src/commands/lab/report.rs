//! `odwar lab report` and `odwar lab export`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use odwar_lab::study::search::SearchProgress;
use odwar_lab::study::{Archive, Report};
use odwar_rules::Variant;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::commands::atomic_file::write_atomically;
use crate::commands::progress::print_progress;

/// The table width when neither output stream is a terminal.
const PIPED_WIDTH: usize = 160;

/// The characters of a file name that are percent-encoded in a URL.
const URL_RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(clap::Args)]
struct DirectoryArgs {
    /// The study's folder, or those of its shards
    #[arg(value_name = "DIR", required = true)]
    directories: Vec<PathBuf>,
}

impl DirectoryArgs {
    fn open(&self) -> anyhow::Result<Archive> {
        let archive = Archive::open(&self.directories)?;
        archive.warnings().iter().for_each(|warning| print_progress(format!("warning: {warning}")));
        Ok(archive)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    directories: DirectoryArgs,
    /// Print every table, not only the main ones
    #[arg(long, group = "printed")]
    full: bool,
    /// Print every figure as one JSON object
    #[arg(long, group = "printed")]
    json: bool,
    /// Print one row for each reading
    #[arg(long, group = "printed")]
    csv: bool,
    /// Print the rule strings of each game's N best readings, one to a line
    #[arg(long, value_name = "N", group = "printed")]
    leaders: Option<usize>,
    /// Write one page with plots, which needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a Markdown page, and its plots as SVG files beside it, named after the page
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    directories: DirectoryArgs,
    /// Write one row of CSV for each game, in place of PGN
    #[arg(long)]
    csv: bool,
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn get_output_width() -> usize {
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    if has_terminal { textwrap::termwidth() } else { PIPED_WIDTH }
}

/// Prints the results of a search, and its warnings.
pub fn print_search(progress: &SearchProgress, as_json: bool, full: bool) -> anyhow::Result<()> {
    progress.warnings().iter().for_each(|warning| print_progress(format!("warning: {warning}")));
    let text = if as_json {
        format!("{}\n", progress.to_json())
    } else {
        progress.to_text(get_output_width(), full)
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let [directory] = &args.directories.directories[..]
        && let Some(progress) = SearchProgress::read(directory)?
    {
        anyhow::ensure!(
            !args.csv && args.leaders.is_none() && args.html.is_none() && args.markdown.is_none(),
            "a search is reported as text or with --json. For the other forms, name one of its rounds, such as {}",
            directory.join("round-1").display()
        );
        return print_search(&progress, args.json, args.full);
    }
    let report = Report::new(&args.directories.open()?)?;
    if let Some(path) = &args.html {
        write_text(path, &report.to_html())?;
    }
    if let Some(path) = &args.markdown {
        write_markdown(&report, path)?;
    }

    let mut output = io::stdout().lock();
    let width = get_output_width();
    if args.json {
        writeln!(output, "{}", report.to_json())?;
    } else if args.csv {
        write!(output, "{}", report.to_csv())?;
    } else if let Some(count) = args.leaders {
        for variant in Variant::ALL {
            report
                .ranking(variant)
                .iter()
                .take(count)
                .try_for_each(|rules| writeln!(output, "{rules}"))?;
        }
    } else if args.full {
        write!(output, "{}", report.to_text(width, true))?;
    } else if args.html.is_none() && args.markdown.is_none() {
        writeln!(output, "{}", report.to_text(width, false))?;
        writeln!(output, "--full adds endings, drama, branching, pieces and their values.")?;
    }
    Ok(())
}

fn write_text(path: &Path, text: &str) -> anyhow::Result<()> {
    write_atomically(path, |output| Ok(output.write_all(text.as_bytes())?))
}

/// Writes the page and its plots. Each plot ends with a marker that names the page, and only a file
/// with that marker is overwritten.
fn write_markdown(report: &Report, page_path: &Path) -> anyhow::Result<()> {
    let named_path = if page_path == "-" { Path::new("report") } else { page_path };
    let [page_name, page_stem] = [named_path.file_name(), named_path.file_stem()]
        .map(|name| name.unwrap_or_default().to_string_lossy());
    let marker = format!("<?odwar-report {}?>", utf8_percent_encode(&page_name, URL_RESERVED));
    let url_prefix = format!("{}-", utf8_percent_encode(&page_stem, URL_RESERVED));
    let (page, plots) = report.to_markdown(&url_prefix);
    let get_plot_path = |name: &str| page_path.with_file_name(format!("{page_stem}-{name}"));

    write_atomically(page_path, |output| {
        for path in plots.iter().map(|(name, _)| get_plot_path(name)) {
            let has_marker = |text: String| text.trim_end().ends_with(&marker);
            anyhow::ensure!(
                path.symlink_metadata().is_err() || fs::read_to_string(&path).is_ok_and(has_marker),
                "{} exists and is not a plot of this page; move it, or give --markdown another name",
                path.display()
            );
        }
        for (name, svg) in &plots {
            write_text(&get_plot_path(name), &format!("{svg}{marker}\n"))?;
        }
        Ok(output.write_all(page.as_bytes())?)
    })
}

pub fn export(args: ExportArgs) -> anyhow::Result<()> {
    let archive = args.directories.open()?;
    write_atomically(args.output.as_deref().unwrap_or(Path::new("-")), |output| {
        let mut output = BufWriter::new(output);
        if args.csv {
            for line in archive.iter_csv_lines() {
                write!(output, "{}", line?)?;
            }
        } else {
            for record in archive.iter_records() {
                write!(output, "{}", record?)?;
            }
        }
        Ok(output.flush()?)
    })
}
