//! The XBoard protocol, version 2.

mod notation;
mod player;
mod time_control;
mod variant_setup;

use std::collections::VecDeque;

use odwar_rules::{Game, Move, Rules, Square, find_fen_warnings};

use self::player::Player;
use crate::gui_compatibility::{
    IMPORTED_VARIANT_NOTE, find_imported_rules, has_start_placement, list_preset_names,
};
use crate::output::send_line;
use crate::parsing::{Input, format_excerpt, parse_rules, split_first_word};
use crate::protocol::{ENGINE_NAME, Event, Protocol};
use crate::search_thread::SearchThread;
use crate::settings::{self, AUTO_CONTEMPT, REQUEST_OPTIONS, SpinOption};

/// Commands that are executed after the pending move.
const DEFERRED_COMMANDS: [&str; 6] = ["ping", "memory", "cores", "egtpath", "option", "draw"];

/// Commands that cancel the pending move. Any deferred commands are executed before them.
const CANCELLING_COMMANDS: [&str; 5] = ["new", "variant", "setboard", "force", "result"];

/// XBoard 4.9 overflows a buffer if a string option's value is much longer than its default, so the
/// default of `Rules` is this many spaces. XBoard's lines hold 512 bytes.
const RULES_OPTION_PADDING: usize = 450;

pub struct XBoard {
    player: Player,
    deferred_lines: VecDeque<String>,
    /// The `Rules` option, which replaces any variant of the same game.
    custom_rules: Option<Rules>,
    rules: Rules,
    /// The square of the last `lift` command.
    lifted_square: Option<Square>,
    has_quit: bool,
}

impl Protocol for XBoard {
    fn handle_event(&mut self, event: Event) {
        match event {
            Event::Input(Input::Line(line)) => self.handle_line(line),
            Event::Input(Input::TooLong(prefix)) => {
                send_line(format!("Error (line too long): {prefix}"))
            }
            Event::Search(event) => self.player.handle_search_event(event),
            Event::InputClosed => {}
        }
        self.execute_deferred_lines();
        self.player.start_search_if_due();
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn has_pending_move(&self) -> bool {
        self.player.has_pending_move()
    }

    fn flush_responses(&mut self) {
        if !self.has_quit {
            self.player.move_now();
            self.execute_deferred_lines();
        }
    }
}

impl XBoard {
    pub fn new(search_thread: SearchThread) -> XBoard {
        let rules = Rules::default();
        XBoard {
            player: Player::new(search_thread, Game::new(rules)),
            deferred_lines: VecDeque::new(),
            custom_rules: None,
            rules,
            lifted_square: None,
            has_quit: false,
        }
    }

    fn handle_line(&mut self, line: String) {
        let (command, _) = split_first_word(&line);
        if DEFERRED_COMMANDS.contains(&command) {
            return self.deferred_lines.push_back(line);
        }
        if CANCELLING_COMMANDS.contains(&command) && self.player.has_pending_move() {
            self.player.abort_search();
            self.execute_deferred_lines();
        }
        self.execute(&line);
    }

    fn execute_deferred_lines(&mut self) {
        while !self.player.has_pending_move()
            && let Some(line) = self.deferred_lines.pop_front()
        {
            self.execute(&line);
        }
    }

    fn execute(&mut self, line: &str) {
        if let Err(cause) = self.try_execute(line) {
            send_line(format!("Error ({cause}): {}", format_excerpt(line)));
        }
    }

    fn try_execute(&mut self, line: &str) -> Result<(), String> {
        let (command, arguments) = split_first_word(line);
        let player = &mut self.player;
        match command {
            "protover" => send_features(),
            "ping" => send_line(format!("pong {}", format_excerpt(arguments))),
            "quit" => self.has_quit = true,
            "new" => {
                self.rules = self.custom_rules.unwrap_or_default();
                player.new_game(Game::new(self.rules));
            }
            "variant" => self.set_variant(arguments)?,
            "setboard" => self.set_board(arguments),
            "usermove" => self.play_user_move(arguments),
            "undo" => player.undo_moves(1)?,
            "remove" => player.undo_moves(2)?,
            "force" | "result" | "exit" => player.set_mode(None, false),
            "go" => player.set_mode(player.side_to_move(), false),
            "playother" => player.set_mode(player.side_to_move().map(|side| !side), false),
            "analyze" => player.set_mode(None, true),
            "exclude" | "include" => {
                let moves = match arguments {
                    "all" => player.game().map(Game::legal_moves).unwrap_or_default(),
                    _ => vec![self.parse_legal_move(arguments)?],
                };
                self.player.set_excluded(moves, command == "exclude");
            }
            "?" => player.move_now(),
            "." => player.send_status(),
            "hint" => player.suggest_move(),
            "draw" => player.handle_draw_offer(),
            "bk" => send_line(" Odwar has no opening book.\n"),
            "post" | "nopost" => player.is_posting = command == "post",
            "hard" | "easy" => player.set_ponder_enabled(command == "hard"),
            "level" | "st" | "sd" | "time" | "otim" => {
                let ply = player.game().map_or(0, |game| game.moves().len());
                player
                    .time_control
                    .apply_command(command, arguments, ply)
                    .ok_or("bad parameters")?;
            }
            "memory" => settings::set_hash_size(player.acquire_engine(), arguments)?,
            "cores" => settings::set_thread_count(player.acquire_engine(), arguments)?,
            "option" => self.set_option(arguments)?,
            "egtpath" if let ("odwar", path) = split_first_word(arguments) => {
                player.set_tablebase_directory(path)?;
            }
            "lift" | "put" => self.handle_drag(command == "lift", arguments),
            "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating"
            | "ics" | "hover" | "egtpath" => {}
            _ if notation::parse_move(self.rules.variant(), line).is_some() => {
                self.play_user_move(line)
            }
            _ => return Err("unknown command".to_owned()),
        }
        Ok(())
    }

    fn set_variant(&mut self, name: &str) -> Result<(), String> {
        let rules = parse_rules(name).inspect_err(|_| self.player.clear_game())?;
        self.rules =
            self.custom_rules.filter(|custom| custom.variant() == rules.variant()).unwrap_or(rules);
        self.player.set_start_position(Game::new(self.rules));
        variant_setup::build_commands(self.rules)?.iter().for_each(send_line);
        Ok(())
    }

    fn set_board(&mut self, fen: &str) {
        // If another engine has defined the variant, XBoard sends that engine's start position.
        let is_start = |&rules: &Rules| {
            notation::parse_fen(rules, fen)
                .is_ok_and(|position| has_start_placement(rules, &position))
        };
        let imported_rules = find_imported_rules(self.rules)
            .filter(|_| self.custom_rules != Some(self.rules))
            .filter(is_start)
            .inspect(|_| notation::send_note(IMPORTED_VARIANT_NOTE));
        match notation::parse_fen(imported_rules.unwrap_or(self.rules), fen) {
            Ok(position) => {
                find_fen_warnings(self.rules, fen).iter().for_each(notation::send_note);
                self.player.set_start_position(Game::from_position(position));
            }
            Err(cause) => {
                let cause = notation::renumber_squares(self.rules.variant(), &cause);
                send_line(format!(
                    "tellusererror Illegal position \"{}\": {cause}",
                    format_excerpt(fen)
                ));
                self.player.clear_game();
            }
        }
    }

    fn parse_legal_move(&self, text: &str) -> Result<Move, String> {
        let (game, variant) =
            (self.player.game().ok_or("the position was refused")?, self.rules.variant());
        let result =
            notation::parse_move(variant, text).ok_or("not a move")?.resolve(game.position());
        result.map_err(|error| notation::renumber_squares(variant, &error.to_string()))
    }

    fn play_user_move(&mut self, text: &str) {
        self.lifted_square = None;
        match self.parse_legal_move(text) {
            Ok(mv) => self.player.play_user_move(mv),
            Err(cause) => {
                // XBoard ignores an "Illegal move" line that contains a word such as "board".
                let cause = cause.replace("board", "field");
                send_line(format!("Illegal move ({cause}): {}", format_excerpt(text)));
            }
        }
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), String> {
        self.player.abort_search();
        let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
        let has_name = |candidate: &str| candidate.eq_ignore_ascii_case(name.trim());
        if has_name("Rules") {
            // The user typed this value, and XBoard does not display an `Error` line.
            let notify_user = |cause: &String| send_line(format!("tellusererror {cause}"));
            self.custom_rules =
                variant_setup::parse_rules_option(value).inspect_err(notify_user)?;
            Ok(())
        } else if has_name("Contempt") {
            self.player.settings.set_contempt(value.trim())
        } else {
            let option = REQUEST_OPTIONS.into_iter().find(|option| has_name(option.name));
            self.player.settings.set_option(option.ok_or("unknown option")?, value.trim())
        }
    }

    /// Handles `lift` or `put`, whose square may be off the board.
    fn handle_drag(&mut self, is_lift: bool, square_text: &str) {
        let square = notation::parse_square(self.rules.variant(), square_text);
        let (Some(game), Some(square)) = (self.player.game(), square) else { return };
        let position = game.position();
        if is_lift {
            self.lifted_square = Some(square);
            send_line(format!("highlight {}", notation::format_highlights(position, square)));
        } else if let Some(from) = self.lifted_square
            && let Ok(mv) = position.check_move(Move::new(from, square))
            && let Some(kind) = notation::find_promotion(position, mv)
        {
            send_line(format!("choice {}", kind.letter()));
        }
    }
}

fn send_features() {
    let features = [
        format!("done=0 myname=\"{ENGINE_NAME}\""),
        format!("variants=\"{}\"", Vec::from_iter(list_preset_names()).join(",")),
        "ping=1 setboard=1 playother=1 usermove=1 analyze=1 exclude=1 highlight=1".to_owned(),
        "memory=1 smp=1 egt=\"odwar\" colors=0 sigint=0 sigterm=0 nps=0 debug=1".to_owned(),
        format!("option=\"Rules -string {:RULES_OPTION_PADDING$}\"", ""),
        // Padded for the same reason as `Rules`.
        format!("option=\"Contempt -string {AUTO_CONTEMPT:16}\""),
    ];
    let spins = REQUEST_OPTIONS.map(|SpinOption { name, default, min, max }| {
        format!("option=\"{name} -spin {default} {min} {max}\"")
    });
    features.iter().chain(&spins).for_each(|feature| send_line(format!("feature {feature}")));
    send_line("feature done=1");
}
