//! Pins the JSON of every command, which includes the engine's node counts.
//!
//! `commands.txt` holds each command line, with `|` between its arguments, and then its output.
//! After an intended change, `ODWAR_UPDATE_SNAPSHOTS=1 cargo test --test snapshots` rewrites it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

/// The fields that depend on the machine or the clock.
const VOLATILE_FIELDS: [&str; 5] =
    ["code_path", "ms_per_move", "nodes_per_second", "seconds", "time_ms"];

fn remove_volatile_fields(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !VOLATILE_FIELDS.contains(&name.as_str()));
            fields.values_mut().for_each(remove_volatile_fields);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_volatile_fields),
        _ => {}
    }
}

/// Returns the command's lines of JSON, or nothing for a command without `--json`.
fn run_command(arguments: &str, scratch_directory: &Path) -> String {
    let expand = |argument: &str| argument.replace("SCRATCH", scratch_directory.to_str().unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_odwar"));
    let output = command.args(arguments.split('|').map(expand)).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    if !arguments.contains("--json") {
        return String::new();
    }
    let format_line = |value: serde_json::Result<Value>| {
        let mut value = value.unwrap();
        remove_volatile_fields(&mut value);
        format!("{value}\n")
    };
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(format_line).collect()
}

#[test]
fn json_output_matches_snapshots() {
    let path = "tests/snapshots/commands.txt";
    let (snapshots, scratch_directory) =
        (fs::read_to_string(path).unwrap(), tempfile::tempdir().unwrap());
    let (mut updated, mut changed_commands) = (String::new(), Vec::new());
    for snapshot in format!("\n{snapshots}\n").split("\n$ ").skip(1) {
        let (arguments, expected) = snapshot.split_once('\n').unwrap_or((snapshot, ""));
        let actual = run_command(arguments, scratch_directory.path());
        if actual.trim() != expected.trim() {
            changed_commands.push(format!("$ {arguments}\nexpected {expected}\n  actual {actual}"));
        }
        updated += &format!("$ {arguments}\n{actual}");
    }
    if env::var_os("ODWAR_UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, updated).unwrap();
    }
    assert!(changed_commands.is_empty(), "{}", changed_commands.concat());
}
