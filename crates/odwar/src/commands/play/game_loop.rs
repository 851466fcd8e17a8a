//! The terminal game's read-execute loop.

use std::io;
use std::time::Duration;

use odwar_play::{Command as SessionCommand, Edit, GameSession, PlayError, Waiting};
use odwar_rules::text_format::normalize;
use odwar_rules::{Game, Move, MoveErrorKind, Position, Seat};

use super::autosaver::Autosaver;
use super::command::{Command, suggest_command};
use super::console::Console;
use super::opponent::Opponent;
use super::substitution::Substitution;
use super::{seats, storage, view};
use crate::terminal::{bold, rules_guide, status};

pub struct GameLoop<'a> {
    session: GameSession,
    autosaver: Autosaver,
    console: Console<'a>,
    opponent: Opponent,
    is_flipped: bool,
    /// A capture that would draw the game, and that the player must confirm.
    unconfirmed_move: Option<Move>,
    substitutions: Vec<Substitution>,
}

impl<'a> GameLoop<'a> {
    pub fn new(
        session: GameSession,
        autosaver: Autosaver,
        console: Console<'a>,
        opponent: Opponent,
    ) -> Self {
        let person_seats = seats::list_person_seats(&session);
        let is_flipped =
            person_seats.contains(&Seat::North) && !person_seats.contains(&Seat::South);
        let (unconfirmed_move, substitutions) = (None, Vec::new());
        GameLoop {
            session,
            autosaver,
            console,
            opponent,
            is_flipped,
            unconfirmed_move,
            substitutions,
        }
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        // The game is saved even after an I/O error on the console.
        let result = self.process_input();
        self.autosaver.finish(&mut self.console, &self.session)?;
        Ok(result?)
    }

    fn process_input(&mut self) -> io::Result<()> {
        self.start_game()?;
        loop {
            self.autosaver.flush_if_due(&mut self.console, &self.session)?;
            let Some(line) = self.console.prompt(&self.format_prompt())? else { return Ok(()) };
            let unconfirmed_move = self.unconfirmed_move.take();
            match (
                Command::parse(&line),
                unconfirmed_move,
                normalize(&line).to_lowercase().as_str(),
            ) {
                (_, Some(mv), "y" | "yes") => self.play_move(mv)?,
                (_, Some(_), "n" | "no" | "") => {}
                (Some((Command::Quit, _)), ..) => return Ok(()),
                (Some((command, argument)), ..) => self.execute(command, argument)?,
                (None, ..) => self.handle_move_text(&line, unconfirmed_move)?,
            }
        }
    }

    fn position(&self) -> &Position {
        self.session.game().position()
    }

    fn ply_count(&self) -> usize {
        self.session.game().moves().len()
    }

    /// The terminal game has no clocks, so the time is always zero.
    fn apply(&mut self, command: SessionCommand) -> Result<(), PlayError> {
        self.session.apply(command, Duration::ZERO).map(drop)
    }

    fn autosave(&mut self) -> io::Result<()> {
        self.autosaver.record_change(&mut self.console, &self.session)
    }

    fn print(&mut self, message: impl AsRef<str>) -> io::Result<()> {
        self.console.print_paragraph(message)
    }

    fn print_error(&mut self, error: &PlayError) -> io::Result<()> {
        self.print(format!("That cannot be done: {error}."))
    }

    fn format_prompt(&self) -> String {
        let mover = view::get_seat_name(&self.session, self.session.turn());
        match self.unconfirmed_move {
            Some(_) => "Play it? [y/N]".to_owned(),
            None if self.session.is_over() => ">".to_owned(),
            None => format!("{}. {mover}>", self.position().move_number()),
        }
    }

    fn start_game(&mut self) -> io::Result<()> {
        self.console.print(&view::format_introduction(&self.session))?;
        self.play_automatic_moves(self.ply_count())
    }

    fn execute(&mut self, command: Command, argument: &str) -> io::Result<()> {
        let (session, game) = (&self.session, self.session.game());
        let text = match command {
            _ if !argument.is_empty() && !command.takes_argument() => {
                return self
                    .print(format!("That command takes nothing after it, such as {argument:?}."));
            }
            Command::Moves | Command::Hint | Command::Draw | Command::Resign
                if session.is_over() =>
            {
                view::format_ending(session)
            }
            Command::Moves if argument.is_empty() => view::format_legal_moves(game.position()),
            Command::Moves => match argument.parse() {
                Ok(square) => view::format_piece_moves(game, self.is_flipped, square),
                Err(error) => return self.print(format!("{error}.")),
            },
            Command::Hint => {
                view::format_hint(game, self.is_flipped, &self.opponent.search_hint(game))
            }
            Command::Board | Command::Flip => {
                self.is_flipped ^= command == Command::Flip;
                view::format_board(session, self.is_flipped, self.ply_count())
            }
            Command::History => view::format_history(game),
            Command::Fen => format!("{}\n", game.position().fen()),
            Command::Rules => rules_guide::format_guide(game.rules()),
            Command::Help | Command::Quit => view::format_help(session),
            Command::Undo => return self.undo(),
            Command::Draw => return self.offer_draw(argument),
            Command::Resign => return self.resign(argument),
            Command::Level => return self.set_level(argument),
            Command::Name => return self.set_name(argument),
            Command::Save => return self.autosaver.save_as(&mut self.console, session, argument),
            Command::New => return self.restart_game(),
        };
        self.console.print(&text)
    }

    fn handle_move_text(&mut self, text: &str, unconfirmed_move: Option<Move>) -> io::Result<()> {
        let game = self.session.game();
        let occupied_square =
            text.parse().ok().filter(|&square| game.position().piece_at(square).is_some());
        match (game.parse_move(text), occupied_square) {
            (Err(error), _) if error.kind == MoveErrorKind::Malformed => {
                let text: String = text.chars().take(40).collect();
                let advice = match suggest_command(&text).or(error.suggestion.as_deref()) {
                    Some(suggestion) => format!("Did you mean \"{suggestion}\"?"),
                    None => format!("{}, or \"help\".", view::describe_move_syntax(&self.session)),
                };
                self.print(format!("{text:?} is neither a move nor a command. {advice}"))
            }
            _ if self.session.is_over() => self.console.print(&view::format_ending(&self.session)),
            // An occupied square such as "e3" is a query, even if it is also a legal capture.
            (_, Some(square)) => {
                self.console.print(&view::format_piece_moves(game, self.is_flipped, square))
            }
            (Ok(mv), _) => match describe_drawing_capture(game.position(), mv) {
                Some(sentence) if unconfirmed_move != Some(mv) => {
                    self.unconfirmed_move = Some(mv);
                    self.print(format!("{} {sentence}", bold("This capture ends the game.")))
                }
                _ => self.play_move(mv),
            },
            (Err(error), _) => {
                let message = error.to_string().replacen("bad move", "You cannot play", 1);
                self.print(if message.ends_with('?') { message } else { message + "." })
            }
        }
    }

    fn play_move(&mut self, mv: Move) -> io::Result<()> {
        let mut first_unprinted_ply = self.ply_count();
        if let Err(error) = self.apply(SessionCommand::Play { seat: self.session.turn(), mv }) {
            return self.print_error(&error);
        }
        self.autosave()?;
        // The move is acknowledged before the engine's search starts.
        if !self.session.is_over()
            && !seats::list_person_seats(&self.session).contains(&self.session.turn())
        {
            self.print(
                status::describe_turns_since(self.session.game(), first_unprinted_ply).concat(),
            )?;
            first_unprinted_ply = self.ply_count();
        }
        self.play_automatic_moves(first_unprinted_ply)
    }

    /// Plays rolls and engine moves until a person must move. Then it prints the board, with the
    /// turns from `first_unprinted_ply` on.
    fn play_automatic_moves(&mut self, first_unprinted_ply: usize) -> io::Result<()> {
        let initial_ply_count = self.ply_count();
        while let Some(waiting) = self.session.waiting_for() {
            let Waiting::Player(player) = waiting else {
                self.apply(SessionCommand::Roll).map_err(io::Error::other)?;
                continue;
            };
            let Some(level) = seats::get_level(player) else { break };
            let seat = self.session.turn();
            let moves = self.opponent.choose_moves(self.session.game(), level);
            assert!(!moves.is_empty(), "a game in progress has a legal move");
            for mv in moves {
                // The turn's first move may reach the maximum number of plies.
                if !self.session.is_over() {
                    self.apply(SessionCommand::Play { seat, mv }).map_err(io::Error::other)?;
                }
            }
        }
        // No file is created for the engine's opening moves alone.
        let should_save = self.autosaver.has_started()
            || self.session.is_over()
            || self.session.take_back_ply().is_some();
        if should_save && self.ply_count() > initial_ply_count {
            self.autosave()?;
        }
        self.console.print(&view::format_board(&self.session, self.is_flipped, first_unprinted_ply))
    }

    fn undo(&mut self) -> io::Result<()> {
        let has_outcome = self.position().outcome().is_some();
        if has_outcome {
            self.autosaver.flush(&mut self.console, &self.session)?;
        }
        let mut path = self.session.game().moves().to_vec();
        let result = match self.substitutions.pop_if(|last| last.is_last_action(&self.session)) {
            Some(substitution) => substitution.undo(&mut self.session),
            None => {
                self.apply(SessionCommand::Reopen).or_else(|_| self.apply(SessionCommand::TakeBack))
            }
        };
        if result.is_err() {
            return self.print("You have no move to take back.");
        }
        if has_outcome {
            // The finished game stays in its file, and a new file omits the undone moves.
            self.autosaver.detach_file();
            path.truncate(self.ply_count() + 1);
            self.session.edit(Edit::Delete { path }).map_err(io::Error::other)?;
        }
        self.autosave()?;
        self.play_automatic_moves(self.ply_count())
    }

    /// Finds the seat of the person called `name`. An empty `name` selects the seat to move, unless
    /// several people are at a terminal, who are then asked `question`.
    fn select_person(&mut self, name: &str, question: &str) -> io::Result<Option<Seat>> {
        let (person_seats, turn) = (seats::list_person_seats(&self.session), self.session.turn());
        let mut name = name.to_owned();
        if name.is_empty() && person_seats.len() > 1 && self.console.is_terminal() {
            let prompt = format!("{question} [{}]", view::get_seat_name(&self.session, turn));
            let Some(answer) = self.console.prompt(&prompt)? else { return Ok(None) };
            name = answer;
        }
        let seat =
            if name.is_empty() { Some(turn) } else { seats::find_seat(&self.session, &name) };
        let seat = seat.filter(|seat| person_seats.contains(seat));
        if seat.is_none() {
            let sides = seats::format_seats(self.position().variant(), &person_seats, "or");
            self.print(format!(
                "That command takes nothing after it but the side of a person here: {sides}."
            ))?;
        }
        Ok(seat)
    }

    /// `command` ends the game.
    fn end_game(&mut self, command: SessionCommand) -> io::Result<()> {
        self.apply(command).map_err(io::Error::other)?;
        self.autosave()?;
        self.console.print(&view::format_ending(&self.session))
    }

    fn resign(&mut self, name: &str) -> io::Result<()> {
        let Some(seat) = self.select_person(name, "Who resigns?")? else { return Ok(()) };
        if self.position().variant().is_two_player() {
            return self.end_game(SessionCommand::Resign(seat));
        }
        let level =
            seats::get_max_level(seats::get_players(&self.session)).unwrap_or(seats::DEFAULT_LEVEL);
        match Substitution::apply(&mut self.session, seat, level) {
            Ok(substitution) => self.substitutions.push(substitution),
            Err(error) => return self.print_error(&error),
        }
        self.autosave()?;
        self.print(format!("Level {level} plays on for {seat}."))?;
        self.play_automatic_moves(self.ply_count())
    }

    fn offer_draw(&mut self, name: &str) -> io::Result<()> {
        let variant = self.position().variant();
        if variant.capabilities().scores {
            return self
                .print(format!("{variant} has no draw by agreement: it is played for points."));
        }
        let Some(seat) = self.select_person(name, "Who offers the draw?")? else { return Ok(()) };
        if let Err(error) = self.apply(SessionCommand::OfferDraw(seat)) {
            return self.print_error(&error);
        }
        let other_seat = seat.next().next();
        let name = view::format_player(&self.session, other_seat);
        let is_accepted = match self.session.player(other_seat).and_then(seats::get_level) {
            Some(level) => self.opponent.accepts_draw(self.session.game(), other_seat, level),
            None => {
                let prompt = format!("{name}, do you accept a draw? [y/N]");
                matches!(self.console.prompt_keyword(&prompt)?.as_deref(), Some("y" | "yes"))
            }
        };
        if is_accepted {
            return self.end_game(SessionCommand::OfferDraw(other_seat));
        }
        self.apply(SessionCommand::DeclineDraw(other_seat)).map_err(io::Error::other)?;
        self.print(format!("{name} declines the draw, and plays for a win."))
    }

    fn set_level(&mut self, text: &str) -> io::Result<()> {
        let players = seats::get_players(&self.session);
        match (seats::get_max_level(players), seats::parse_level(text)) {
            (None, _) => self.print("The computer has no seat in this game."),
            (Some(level), _) if text.is_empty() => self.print(format!("The level is {level}.")),
            (_, Err(error)) => self.print(format!("There is no level {text:?}: {error}.")),
            (_, Ok(level)) => {
                storage::set_players(&mut self.session, seats::set_levels(players, level));
                self.confirm_setting(format!("The level is {level}."))
            }
        }
    }

    fn set_name(&mut self, text: &str) -> io::Result<()> {
        let Some((side, name)) = text.split_once(char::is_whitespace) else {
            return self.print("Give a side and a name, such as: name south Tara");
        };
        let Some(seat) = self.select_person(side, "")? else { return Ok(()) };
        match self.session.edit(Edit::Name { seat, name: name.trim().to_owned() }) {
            Ok(_) => self
                .confirm_setting(format!("Welcome, {}.", view::format_player(&self.session, seat))),
            Err(error) => self.print_error(&error),
        }
    }

    /// Prints `message`. A changed setting updates the game's file, but does not create one.
    fn confirm_setting(&mut self, message: String) -> io::Result<()> {
        if self.autosaver.has_started() {
            self.autosave()?;
        }
        self.print(message)
    }

    fn restart_game(&mut self) -> io::Result<()> {
        self.autosaver.reset(&mut self.console, &self.session)?;
        for substitution in self.substitutions.drain(..) {
            substitution.restore_person(&mut self.session).map_err(io::Error::other)?;
        }
        let game = Game::from_position(self.session.game().start().clone());
        let session = storage::create_session(
            &game,
            seats::get_players(&self.session),
            self.opponent.new_game(),
        );
        let previous = std::mem::replace(&mut self.session, session);
        for seat in seats::list_person_seats(&self.session) {
            let name = previous.player_name(seat).unwrap_or(storage::DEFAULT_NAME).to_owned();
            self.session.edit(Edit::Name { seat, name }).map_err(io::Error::other)?;
        }
        self.start_game()
    }
}

/// Describes the outcome of `mv`, if it is a capture that draws the game.
fn describe_drawing_capture(position: &Position, mv: Move) -> Option<String> {
    position.captures(mv).first()?;
    let outcome = position.after(mv).ok()?.outcome()?;
    outcome.winners().is_empty().then(|| outcome.describe(position.rules()))
}
