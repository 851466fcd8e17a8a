//! Runs Cargo to compile the rules and the engine to WebAssembly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
/// The default of 1 MiB is too close to the deepest search's usage.
const STACK_BYTES: usize = 4 << 20;

/// Runs the program that Cargo names in an environment variable, or else the one on the `PATH`.
fn build_command(name: &str, repository: &Path) -> Command {
    let mut command = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
    command.current_dir(repository).stderr(Stdio::inherit());
    command
}

fn capture_stdout(command: &mut Command) -> anyhow::Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{:?} failed", command.get_program());
    Ok(String::from_utf8(output.stdout)?)
}

pub fn get_target_directory(repository: &Path) -> anyhow::Result<PathBuf> {
    let args = ["metadata", "--no-deps", "--format-version=1"];
    let metadata: serde_json::Value =
        serde_json::from_str(&capture_stdout(build_command("cargo", repository).args(args))?)?;
    Ok(metadata["target_directory"]
        .as_str()
        .context("cargo metadata has no target_directory")?
        .into())
}

/// Returns the bytes of the module, built with `features`.
pub fn compile(
    repository: &Path,
    target_directory: &Path,
    features: &str,
    ignore_rust_version: bool,
) -> anyhow::Result<Vec<u8>> {
    let args = ["--print", "target-libdir", "--target", TARGET];
    ensure!(
        Path::new(capture_stdout(build_command("rustc", repository).args(args))?.trim_end())
            .is_dir(),
        "this Rust cannot compile to WebAssembly. Run `rustup target add {TARGET}`, or see \
         docs/host.md"
    );

    let mut flags = vec![
        "-Ctarget-feature=+simd128".to_owned(),
        "-Cstrip=symbols".to_owned(),
        "--cfg=odwar_supplied_networks".to_owned(),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
    ];
    // Source paths appear in panic messages, and would publish the builder's user name.
    flags.extend(env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())));
    capture_stdout(
        build_command("cargo", repository)
            .args([
                "build",
                "--locked",
                "--profile=wasm",
                "--package=odwar-wasm",
                "--target",
                TARGET,
                "--features",
                features,
            ])
            .args(ignore_rust_version.then_some("--ignore-rust-version"))
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")),
    )?;
    let module = target_directory.join(TARGET).join("wasm/odwar_wasm.wasm");
    fs::read(&module).with_context(|| format!("cannot read {}", module.display()))
}
