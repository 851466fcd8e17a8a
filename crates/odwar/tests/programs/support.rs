//! Runs `odwar` as a child process.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Turns a hang into a failure. No test measures speed with it.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct ProcessOutput {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn build_command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odwar"));
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> ProcessOutput {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    // The write fails if the program exits before it has read all of `input`, which is allowed.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    ProcessOutput { exit_code: output.status.code().unwrap(), stdout, stderr }
}

pub fn run_odwar(args: &[&str], input: impl AsRef<[u8]>) -> ProcessOutput {
    run_with_input(&mut build_command(args), input)
}

/// Asserts that the command succeeds, and returns its standard output.
#[track_caller]
pub fn run_ok(args: &[&str]) -> String {
    let output = run_odwar(args, "");
    assert_eq!(output.exit_code, 0, "{args:?}: {}", output.stderr);
    output.stdout
}

#[track_caller]
pub fn run_json(args: &[&str]) -> Value {
    serde_json::from_str(&run_ok(&[args, &["--json"]].concat())).unwrap()
}

/// Asserts that the command exits with `exit_code` and no output, and returns its standard error.
#[track_caller]
pub fn run_failing(exit_code: i32, args: &[&str]) -> String {
    let output = run_odwar(args, "");
    assert_eq!(
        (output.exit_code, output.stdout.as_str()),
        (exit_code, ""),
        "{args:?}: {}",
        output.stderr
    );
    output.stderr
}

pub fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Ignores how the lines of `text` are wrapped.
#[track_caller]
pub fn assert_contains(text: &str, phrase: &str) {
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.contains(phrase), "no {phrase:?} in:\n{text}");
}

#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() {
        assert!(Instant::now() < deadline, "timed out waiting until {description}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
