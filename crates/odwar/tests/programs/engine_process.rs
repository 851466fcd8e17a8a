//! Runs `odwar-engine` as a child process, as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use crate::support::TIMEOUT;

pub struct EngineProcess {
    child: Child,
    lines: Receiver<String>,
}

impl EngineProcess {
    pub fn start() -> EngineProcess {
        let mut command = Command::new(env!("CARGO_BIN_EXE_odwar-engine"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        EngineProcess { child, lines }
    }

    pub fn send(&mut self, commands: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends `commands`, and returns the output through the first line that starts with `prefix`.
    #[track_caller]
    pub fn query(&mut self, commands: impl AsRef<[u8]>, prefix: &str) -> String {
        self.send(commands);
        let (mut output, deadline) = (String::new(), Instant::now() + TIMEOUT);
        while let Ok(line) = self.read_line(deadline) {
            output += &format!("{line}\n");
            if line.starts_with(prefix) {
                return output;
            }
        }
        panic!("no {prefix:?} in:\n{output}");
    }

    /// Returns the second word of the first line that starts with `keyword`.
    #[track_caller]
    pub fn query_argument(&mut self, commands: &str, keyword: &str) -> String {
        let output = self.query(commands, keyword);
        output.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    pub fn close_input(&mut self) {
        self.child.stdin.take();
    }

    /// Asserts that the process exits successfully, and returns its remaining output.
    #[track_caller]
    pub fn wait_for_exit(mut self) -> String {
        let (mut output, deadline) = (String::new(), Instant::now() + TIMEOUT);
        loop {
            match self.read_line(deadline) {
                Ok(line) => output += &format!("{line}\n"),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine did not exit:\n{output}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{output}");
        output
    }

    fn read_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let timeout = deadline.checked_duration_since(Instant::now());
        self.lines.recv_timeout(timeout.ok_or(RecvTimeoutError::Timeout)?)
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
