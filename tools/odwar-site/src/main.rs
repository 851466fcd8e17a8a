//! `cargo site`: builds the browser app as a directory that any static host can serve.

mod site;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;

use crate::site::Site;

/// Builds the browser app as a directory that any static host can serve, from any path.
#[derive(Parser)]
#[command(bin_name = "cargo site")]
struct Args {
    /// A new or empty directory, or an earlier site [default: site, in Cargo's target directory]
    output_directory: Option<PathBuf>,
    /// Compile the WebAssembly module with a Rust older than the workspace requires
    #[arg(long)]
    ignore_rust_version: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let target = wasm::get_target_directory(&repository)?;
    let output_directory = args.output_directory.unwrap_or_else(|| target.join("site"));
    let format_context = || format!("cannot put the site in {}", output_directory.display());
    site::check_output_directory(&output_directory).with_context(format_context)?;

    let compile =
        |features| wasm::compile(&repository, &target, features, args.ignore_rust_version);
    let site = Site::assemble(&repository, compile("")?, compile("rare")?)?;
    site.write(&output_directory).with_context(format_context)?;
    println!("{}", output_directory.display());
    Ok(())
}
