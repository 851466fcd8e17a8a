//! The UCI protocol.

mod go;
mod info;
mod options;
mod position;

use std::collections::VecDeque;
use std::fmt::Display;

use odwar_rules::{Game, Position, Rules};
use odwar_search::Report;

use self::go::GoCommand;
use self::options::Options;
use crate::output::send_line;
use crate::parsing::{Input, MAX_LINE_BYTES, format_excerpt, split_first_word, suggest_name};
use crate::protocol::{ENGINE_NAME, Event, Protocol};
use crate::search_thread::{SearchThread, SearchUpdate};

const COMMANDS: [&str; 13] = [
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "debug",
    "register",
    "d",
    "eval",
];

/// Commands that wait for the `stop` of an unlimited search. Any other queued command stops it.
const NON_INTERRUPTING_COMMANDS: [&str; 3] = ["setoption", "d", "eval"];

pub struct Uci {
    search_thread: SearchThread,
    options: Options,
    /// `None` after an invalid `position`, so that no move is sent for the previous position.
    game: Option<Game>,
    search: Option<PendingSearch>,
    /// The commands, with their arguments, that wait for the search to end.
    queue: VecDeque<(&'static str, String)>,
    has_quit: bool,
}

/// A `go` whose `bestmove` is not yet sent.
struct PendingSearch {
    go: GoCommand,
    /// Set when the search ends, which may be before the GUI allows a `bestmove`.
    result: Option<Report>,
    last_sent_report: Report,
    /// The searched position, if `UCI_ShowWDL` is set.
    wdl_position: Option<Position>,
}

impl PendingSearch {
    fn send_info(&mut self, report: &Report) {
        if *report != self.last_sent_report {
            info::send_search_info(report, self.wdl_position.as_ref());
            self.last_sent_report = report.clone();
        }
    }
}

impl Protocol for Uci {
    fn handle_event(&mut self, event: Event) {
        match event {
            Event::Input(Input::Line(line)) => self.handle_line(&line),
            Event::Input(Input::TooLong(prefix)) => {
                send_error(format!("the line \"{prefix}\" is longer than {MAX_LINE_BYTES} bytes"));
                if split_first_word(&prefix).0 == "position" {
                    self.queue.push_back(("clear position", String::new()));
                }
            }
            Event::Search(event) => match (self.search_thread.receive(event), &mut self.search) {
                (Some(SearchUpdate::Progress(report)), Some(search)) => search.send_info(&report),
                (Some(SearchUpdate::Finished(report)), Some(search)) => {
                    search.result = Some(report)
                }
                _ => {}
            },
            Event::InputClosed => {}
        }
        self.report_table_errors();
        self.process_queue();
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn has_pending_move(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.go.is_infinite && !search.go.is_pondering)
    }

    fn flush_responses(&mut self) {
        while self.search.is_some() {
            self.send_best_move();
            self.process_queue();
        }
    }
}

impl Uci {
    pub fn new(search_thread: SearchThread) -> Uci {
        let options = Options::new();
        let game = Some(Game::new(options.get_rules()));
        Uci { search_thread, options, game, search: None, queue: VecDeque::new(), has_quit: false }
    }

    fn handle_line(&mut self, line: &str) {
        match find_command(line) {
            Some(("isready", _)) => {
                if self.search.is_none() {
                    let engine = self.search_thread.acquire_engine();
                    self.options.allocate_hash(engine).unwrap_or_else(send_error);
                    self.load_tablebases(self.options.get_rules());
                }
                send_line("readyok");
            }
            Some(("stop", _)) => self.flush_responses(),
            Some(("quit", _)) => self.has_quit = true,
            Some(("ponderhit", _)) => {
                // A `go ponder` that is still queued becomes a normal search.
                for (_, arguments) in self.queue.iter_mut().filter(|(command, _)| *command == "go")
                {
                    *arguments = arguments.replace("ponder", "");
                }
                self.search_thread.end_pondering();
                self.search.iter_mut().for_each(|search| search.go.is_pondering = false);
            }
            Some(("d", _)) if self.queue.is_empty() => {
                self.execute("d", "").unwrap_or_else(send_error)
            }
            Some(("debug" | "register", _)) | None => {}
            Some((command, arguments)) => self.queue.push_back((command, arguments.to_owned())),
        }
    }

    /// Sends the move of a finished search, and executes the commands that no search blocks.
    fn process_queue(&mut self) {
        loop {
            if let Some(search) = &self.search {
                let is_finished = search.result.is_some() && self.has_pending_move();
                let needs_stop = !search.go.has_limit() || search.go.is_pondering;
                // An option can wait for `stop`, but a new position would wait indefinitely.
                let is_interrupted = needs_stop
                    && self
                        .queue
                        .iter()
                        .any(|(command, _)| !NON_INTERRUPTING_COMMANDS.contains(command));
                if !is_finished && !is_interrupted {
                    return;
                }
                self.send_best_move();
            }
            let Some((command, arguments)) = self.queue.pop_front() else { return };
            self.execute(command, &arguments).unwrap_or_else(send_error);
        }
    }

    fn execute(&mut self, command: &str, arguments: &str) -> Result<(), String> {
        let rules = self.options.get_rules();
        match command {
            "uci" => {
                send_line(format!("id name {ENGINE_NAME}\nid author the Odwar project"));
                options::list_declarations().for_each(send_line);
                send_line("uciok");
            }
            "setoption" => {
                let note = self.options.set(self.search_thread.acquire_engine(), arguments)?;
                note.into_iter().for_each(send_note);
                if self.options.get_rules() != rules {
                    self.game = Some(Game::new(self.options.get_rules()));
                }
            }
            "ucinewgame" => {
                self.search_thread.acquire_engine().new_game();
                self.options.settings.new_game();
                self.game = Some(Game::new(rules));
            }
            "position" => {
                self.game = None;
                let imported_rules = self.options.get_imported_rules();
                let (game, notes) = position::parse_game(rules, imported_rules, arguments)?;
                notes.iter().for_each(send_note);
                self.game = Some(game);
            }
            "go" => match split_first_word(arguments) {
                (word, depth) if word.eq_ignore_ascii_case("perft") => {
                    info::run_perft(self.get_game()?.position(), depth)?;
                }
                _ => self.start_search(GoCommand::parse(arguments)),
            },
            "eval" => {
                let position = self.get_game()?.position().clone();
                send_line(info::format_evaluation(self.search_thread.acquire_engine(), &position));
            }
            "d" => send_line(info::format_board(self.get_game()?.position())),
            _ => self.game = None,
        }
        Ok(())
    }

    fn get_game(&self) -> Result<&Game, &'static str> {
        self.game.as_ref().ok_or("there is no position, since the last one was refused")
    }

    fn load_tablebases(&mut self, rules: Rules) {
        let result = self.options.tablebases.load(self.search_thread.acquire_engine(), rules);
        result.map_or_else(send_error, |note| note.into_iter().for_each(send_note));
    }

    fn report_table_errors(&mut self) {
        self.options.tablebases.take_read_errors().into_iter().for_each(send_error);
    }

    fn start_search(&mut self, mut go: GoCommand) {
        let game = self.get_game().inspect_err(|error| send_error(error)).ok().cloned();
        let shows_wdl = self.options.shows_wdl;
        let position = game.as_ref().map(|game| game.position().clone());
        position
            .iter()
            .filter_map(|position| info::format_outcome(position, shows_wdl))
            .for_each(send_line);
        let result = match game.filter(|game| game.outcome().is_none()) {
            Some(game) => {
                self.load_tablebases(game.rules());
                let mut request = self.options.build_request(game.rules(), go.is_infinite);
                go.apply_limits(&game, &mut request);
                go.errors.drain(..).for_each(send_error);
                self.search_thread.start(game, request, go.is_pondering);
                None
            }
            // The empty result also waits for `stop` or `ponderhit`.
            None => Some(Report::default()),
        };
        let wdl_position = position.filter(|_| shows_wdl);
        self.search =
            Some(PendingSearch { go, result, last_sent_report: Report::default(), wdl_position });
    }

    /// Stops the search if it is still running.
    fn send_best_move(&mut self) {
        let Some(mut search) = self.search.take() else { return };
        let report = search.result.take().or_else(|| self.search_thread.stop()).unwrap_or_default();
        self.report_table_errors();
        search.send_info(&report);
        match (report.best_move(), report.ponder_move()) {
            (Some(best), Some(reply)) => send_line(format!("bestmove {best} ponder {reply}")),
            (Some(best), None) => send_line(format!("bestmove {best}")),
            (None, _) => send_line("bestmove 0000"),
        }
    }
}

fn send_error(error: impl Display) {
    send_line(format!("info string error: {error}"));
}

fn send_note(text: impl Display) {
    send_line(format!("info string note: {text}"));
}

/// Returns the command and its arguments. As UCI requires, unknown words before it are skipped.
fn find_command(line: &str) -> Option<(&'static str, &str)> {
    let find_name = |word: &str| COMMANDS.into_iter().find(|name| name.eq_ignore_ascii_case(word));
    let (first_word, _) = split_first_word(line);
    if find_name(first_word).is_none() {
        let suggestion = suggest_name(first_word, COMMANDS);
        send_error(format!("unknown command \"{}\"{suggestion}", format_excerpt(first_word)));
    }
    let split_rest =
        |&(_, rest): &(&str, _)| (!str::is_empty(rest)).then(|| split_first_word(rest));
    std::iter::successors(Some(split_first_word(line)), split_rest)
        .find_map(|(word, rest)| Some((find_name(word)?, rest)))
}
