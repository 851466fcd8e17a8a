//! An engine's process and its pipes.

use crate::played::SearchInfo;
use odwar_pgn::Evaluation;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// A longer line is split, which bounds the memory that an engine's output can use.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// The number of trailing characters of standard error that a crash report includes.
const STDERR_TAIL_CHARS: usize = 200;

/// The interval at which a blocked read checks the stop flag.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The time that an engine has to exit before it is killed.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// The prefix with which Odwar's engine reports a failed command. UCI defines no error response.
const ERROR_PREFIX: &str = "info string error:";

/// A line of the engine's output. `info` lines are forwarded only if they report an error.
pub(super) struct OutputLine {
    pub text: String,
    /// Recorded by the reader thread, so that the arbiter's delays are not charged to the engine.
    pub arrival_time: Instant,
    /// The summary of the `info` lines since the last move.
    pub search_info: SearchInfo,
}

impl OutputLine {
    pub fn starts_with_word(&self, word: &str) -> bool {
        self.text.split_whitespace().next() == Some(word)
    }

    pub fn get_error_message(&self) -> Option<&str> {
        self.text.strip_prefix(ERROR_PREFIX).map(str::trim)
    }
}

pub(crate) enum EngineReadError {
    /// The process exited, with this description of its status.
    Exited(String),
    Timeout,
    Stopped,
}

pub(super) struct Process<'a> {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<OutputLine>,
    stderr_tail: Arc<Mutex<String>>,
    stop: &'a AtomicBool,
}

impl<'a> Process<'a> {
    pub fn spawn(program: &Path, arguments: &[String], stop: &'a AtomicBool) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A separate process group keeps Ctrl-C from the engine, which would be recorded as a
        // crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;

        let (sender, lines) = mpsc::sync_channel(256);
        let stderr_tail = Arc::<Mutex<String>>::default();
        let (output, stderr) = (child.stdout.take(), child.stderr.take());
        let tail = Arc::clone(&stderr_tail);
        let process = Process { input: child.stdin.take(), child, lines, stderr_tail, stop };
        thread::Builder::new().spawn(move || output.map(|pipe| forward_output(pipe, &sender)))?;
        thread::Builder::new()
            .spawn(move || stderr.map(|pipe| capture_stderr_tail(pipe, &tail)))?;
        Ok(process)
    }

    /// Writes newline-terminated `lines`. A write error is reported by the next `receive`.
    pub fn send(&mut self, lines: &str) {
        if self.input.as_mut().is_some_and(|input| input.write_all(lines.as_bytes()).is_err()) {
            self.input = None;
        }
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<OutputLine, EngineReadError> {
        loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(EngineReadError::Stopped);
            }
            let remaining = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(remaining.min(POLL_INTERVAL)) {
                Ok(line) if line.arrival_time <= deadline || line.text.starts_with("bestmove") => {
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) if remaining > POLL_INTERVAL => {}
                Ok(_) | Err(RecvTimeoutError::Timeout) => return Err(EngineReadError::Timeout),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(EngineReadError::Exited(self.describe_exit()));
                }
            }
        }
    }

    fn describe_exit(&mut self) -> String {
        let status = self.wait_for_exit();
        let status_text =
            status.map_or("it closed its output".to_owned(), |status| status.to_string());
        // Waits for the standard error thread to read the remaining output.
        wait_until(|| (Arc::strong_count(&self.stderr_tail) == 1).then_some(()));
        match self.stderr_tail.lock().as_deref().map(|tail| tail.trim()) {
            Ok(tail) if !tail.is_empty() => format!("{status_text}, after writing {tail:?}"),
            _ => status_text,
        }
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        wait_until(|| self.child.try_wait().ok().flatten())
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.send("stop\nquit\n");
        self.input = None;
        if self.wait_for_exit().is_none() {
            // These fail only if the process has already exited.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn wait_until<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + EXIT_TIMEOUT;
    loop {
        match poll() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
            response => return response,
        }
    }
}

/// Calls `on_line` with each line until `pipe` closes or `on_line` returns false.
fn read_lines(pipe: impl Read, mut on_line: impl FnMut(&str) -> bool) {
    let mut reader = BufReader::new(pipe);
    let mut bytes = Vec::new();
    while reader
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut bytes)
        .is_ok_and(|count| count > 0)
        && on_line(String::from_utf8_lossy(&bytes).trim())
    {
        bytes.clear();
    }
}

/// Sends each line to `sender`. `info` lines are parsed here, so that the arbiter wakes only once
/// per move.
fn forward_output(output: impl Read, sender: &SyncSender<OutputLine>) {
    let mut search_info = SearchInfo::default();
    read_lines(output, |text| {
        if let Some(info) = text.strip_prefix("info ").filter(|_| !text.starts_with(ERROR_PREFIX)) {
            parse_info(info, &mut search_info);
            return true;
        }
        let line = OutputLine { arrival_time: Instant::now(), text: text.to_owned(), search_info };
        if text.starts_with("bestmove") {
            search_info = SearchInfo::default();
        }
        sender.send(line).is_ok()
    });
}

fn parse_info(info: &str, search_info: &mut SearchInfo) {
    let mut words = info.split_whitespace().take_while(|&word| word != "pv" && word != "string");
    let mut parsed = SearchInfo::default();
    let (mut is_best_line, mut is_exact) = (true, true);
    while let Some(word) = words.next() {
        let mut number = || words.next()?.parse::<i64>().ok();
        match word {
            "depth" => parsed.depth = number().and_then(|depth| depth.try_into().ok()),
            "nodes" => parsed.nodes = number().and_then(|nodes| nodes.try_into().ok()),
            "cp" => {
                parsed.score =
                    number().and_then(|value| value.try_into().ok()).map(Evaluation::Centipawns)
            }
            "mate" => {
                parsed.score =
                    number().and_then(|value| value.try_into().ok()).map(Evaluation::Mate)
            }
            "multipv" => is_best_line = number() == Some(1),
            "lowerbound" | "upperbound" => is_exact = false,
            _ => {}
        }
    }
    search_info.nodes = parsed.nodes.or(search_info.nodes);
    if is_best_line && is_exact && parsed.score.is_some() {
        (search_info.score, search_info.depth) = (parsed.score, parsed.depth);
    }
}

fn capture_stderr_tail(stderr: impl Read, tail: &Mutex<String>) {
    read_lines(stderr, |text| {
        let Ok(mut tail) = tail.lock() else { return false };
        tail.push(' ');
        tail.push_str(text);
        if let Some((start, _)) = tail.char_indices().rev().nth(STDERR_TAIL_CHARS) {
            tail.drain(..start);
        }
        true
    });
}
