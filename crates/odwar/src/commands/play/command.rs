//! The commands that the player can type instead of a move.

use odwar_rules::text_format::normalize;

use crate::terminal::{bold, format_item};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Moves,
    Hint,
    Undo,
    Draw,
    Resign,
    Board,
    Flip,
    History,
    Fen,
    Rules,
    Level,
    Name,
    Save,
    New,
    Help,
    Quit,
}

/// Each command's name, argument and description.
const COMMANDS: [(Command, &str, &str, &str); 16] = [
    (Command::Moves, "moves", "[SQUARE]", "Show where a piece can go, or list every move."),
    (Command::Hint, "hint", "", "Suggest a move."),
    (Command::Undo, "undo", "", "Take your last move back, or your resignation."),
    (Command::Draw, "draw", "", "Offer a draw."),
    (Command::Resign, "resign", "", "Give the game up."),
    (Command::Board, "board", "", "Draw the board again."),
    (Command::Flip, "flip", "", "Turn the board round."),
    (Command::History, "history", "", "List the moves so far."),
    (Command::Fen, "fen", "", "Give the position as a FEN."),
    (Command::Rules, "rules", "", "Explain how the pieces move and how the game ends."),
    (Command::Level, "level", "N", "Change the engine's strength, from 1 to 8."),
    (Command::Name, "name", "SIDE NAME", "Give a person's name for the result and the saved game."),
    (Command::Save, "save", "[FILE]", "Say where the game is kept, or write a copy as PGN."),
    (Command::New, "new", "", "Start again under the same rules."),
    (Command::Help, "help", "", "Show this list."),
    (Command::Quit, "quit", "", "Leave."),
];

/// The descriptions that differ with four seats. A command with an empty one is not listed.
const FOUR_SEAT_DESCRIPTIONS: [(Command, &str); 5] = [
    (Command::Hint, "Suggest how to play the dice."),
    (Command::Undo, "Take your last move back, or your resignation. The dice will fall as before."),
    (Command::Draw, ""),
    (Command::Resign, "Let the computer finish the game for your army."),
    (Command::New, "Start again under the same rules, with new dice."),
];

impl Command {
    /// Returns the command with which `line` starts, and its argument.
    pub fn parse(line: &str) -> Option<(Command, &str)> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = match normalize(word).to_lowercase().as_str() {
            "" => Command::Board,
            "?" | "h" => Command::Help,
            "q" | "exit" => Command::Quit,
            word => COMMANDS.iter().find(|(_, name, ..)| *name == word)?.0,
        };
        Some((command, argument.trim()))
    }

    pub fn takes_argument(self) -> bool {
        let has_argument =
            |&(command, _, argument, _): &(_, _, &str, _)| command == self && !argument.is_empty();
        self.takes_side() || COMMANDS.iter().any(has_argument)
    }

    /// Whether its argument selects one of several people.
    fn takes_side(self) -> bool {
        matches!(self, Command::Draw | Command::Resign)
    }
}

/// The command name that is within one edit of the first word of `line`.
pub fn suggest_command(line: &str) -> Option<&'static str> {
    let word = normalize(line.split_whitespace().next()?).to_lowercase();
    let mut names = COMMANDS.iter().map(|(_, name, ..)| *name);
    names.find(|name| strsim::damerau_levenshtein(&word, name) <= 1)
}

pub fn format_command_list(is_two_player: bool, person_count: usize) -> String {
    let mut text = String::new();
    for (command, name, argument, default) in COMMANDS {
        let entry =
            FOUR_SEAT_DESCRIPTIONS.iter().find(|entry| !is_two_player && entry.0 == command);
        let description = entry.map_or(default, |(_, description)| description);
        let argument = if command.takes_side() && person_count > 1 { "[SIDE]" } else { argument };
        if !description.is_empty() {
            text += &format_item(2, &format!("{} {argument}", bold(name)), 16, description);
        }
    }
    text
}
