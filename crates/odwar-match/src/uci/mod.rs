//! The client side of the UCI protocol.

mod capabilities;
mod process;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use odwar_rules::Rules;

use self::capabilities::EngineCapabilities;
pub(crate) use self::process::EngineReadError;
use self::process::{OutputLine, Process};
use crate::played::SearchInfo;
use crate::player::{EngineSetupError, Player};

/// A running engine that is configured for the match's rules.
pub(crate) struct Engine<'a> {
    process: Process<'a>,
    /// The timeout for every command except a timed search.
    timeout: Duration,
    /// Its `id name`.
    pub name: Option<String>,
}

pub(crate) struct BestMove {
    /// The word after `bestmove`.
    pub text: String,
    pub search_info: SearchInfo,
}

impl<'a> Engine<'a> {
    /// Starts the program, and sets its options and its variant. Setting `stop` cancels every wait.
    pub fn start(
        player: &Player,
        rules: Rules,
        timeout: Duration,
        stop: &'a AtomicBool,
    ) -> Result<Engine<'a>, EngineSetupError> {
        let process = Process::spawn(&player.command, &player.arguments, stop)
            .map_err(|error| EngineSetupError::CannotStart(error.to_string()))?;
        let mut engine = Engine { process, timeout, name: None };
        let mut capabilities = engine.query_capabilities()?;
        for (name, value) in &player.options {
            engine.process.send(&capabilities.format_set_option(name, value)?);
        }
        let variant = player.variant.as_deref();
        if capabilities.format_set_rules(rules, variant).is_err() && !player.options.is_empty() {
            // An option such as VariantPath adds variants, which only another `uci` command lists.
            engine.confirm_settings()?;
            capabilities = engine.query_capabilities()?;
        }
        engine.process.send(&capabilities.format_set_rules(rules, variant)?);
        engine.confirm_settings()?;
        engine.name = capabilities.name.map(|name| name.replace(char::is_control, " "));
        Ok(engine)
    }

    pub fn new_game(&mut self) -> Result<(), EngineReadError> {
        self.process.send("ucinewgame\nisready\n");
        self.wait_for(|line| line.starts_with_word("readyok"), Instant::now() + self.timeout)
            .map(drop)
    }

    /// Sends `request`, which ends with `go`, and waits up to `timeout` for the move.
    pub fn search(
        &mut self,
        request: &str,
        timeout: Duration,
    ) -> Result<BestMove, EngineReadError> {
        let start_time = Instant::now();
        self.process.send(request);
        let line = self.wait_for(|line| line.starts_with_word("bestmove"), start_time + timeout)?;
        let text = line.text.split_whitespace().nth(1).unwrap_or_default().to_owned();
        let time = line.arrival_time.saturating_duration_since(start_time);
        Ok(BestMove { text, search_info: SearchInfo { time, ..line.search_info } })
    }

    /// Whether the engine responds to `stop`, which distinguishes a slow engine from a hung one.
    pub fn responds_to_stop(&mut self) -> bool {
        self.search("stop\n", self.timeout.min(Duration::from_secs(2))).is_ok()
    }

    fn query_capabilities(&mut self) -> Result<EngineCapabilities, EngineSetupError> {
        self.process.send("uci\n");
        let deadline = Instant::now() + self.timeout;
        let mut capabilities = EngineCapabilities::default();
        loop {
            let line =
                self.process.receive(deadline).map_err(|error| error.into_setup_error("uci"))?;
            if line.text == "uciok" {
                return Ok(capabilities);
            }
            capabilities.parse_line(&line.text);
        }
    }

    /// Fails if the engine reports an error for a setting, which it would otherwise play without.
    fn confirm_settings(&mut self) -> Result<(), EngineSetupError> {
        self.process.send("isready\n");
        let is_answer = |line: &OutputLine| {
            line.starts_with_word("readyok") || line.get_error_message().is_some()
        };
        let line = self
            .wait_for(is_answer, Instant::now() + self.timeout)
            .map_err(|error| error.into_setup_error("isready"))?;
        match line.get_error_message() {
            Some(text) => Err(EngineSetupError::SettingFailed(text.replace(char::is_control, " "))),
            None => Ok(()),
        }
    }

    fn wait_for(
        &mut self,
        predicate: fn(&OutputLine) -> bool,
        deadline: Instant,
    ) -> Result<OutputLine, EngineReadError> {
        loop {
            let line = self.process.receive(deadline)?;
            if predicate(&line) {
                return Ok(line);
            }
        }
    }
}

impl EngineReadError {
    fn into_setup_error(self, command: &'static str) -> EngineSetupError {
        match self {
            EngineReadError::Exited(status_text) => EngineSetupError::Exited(status_text),
            EngineReadError::Timeout | EngineReadError::Stopped => {
                EngineSetupError::Timeout(command)
            }
        }
    }
}
