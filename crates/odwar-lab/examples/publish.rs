//! Updates the published study. Run it from the repository's root.
//!
//! Given a study's directory, it rewrites `published.json`. Given no argument, it rewrites
//! `docs/study` from that file.

use std::path::Path;
use std::{env, fs};

use odwar_lab::study::{Archive, published};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Some(directory) = env::args_os().nth(1) {
        let measurements = published::format_measurements(&Archive::open(&[directory])?)?;
        return Ok(fs::write("crates/odwar-lab/published.json", measurements)?);
    }
    let (report, docs) = (published::load_report(), Path::new("docs/study"));
    let (tables, plots) = report.to_markdown("");
    fs::write(docs.join("tables.md"), tables)?;
    fs::write(docs.join("readings.csv"), report.to_csv())?;
    Ok(plots.iter().try_for_each(|(name, plot)| fs::write(docs.join(name), plot))?)
}
