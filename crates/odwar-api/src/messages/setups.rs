//! Messages about unvalidated set-ups.

use odwar_rules::{Seat, Square};

use super::board::{Ending, Piece};
use crate::problem::Problem;

messages! {
    /// Pieces on a board, which need not be a valid position.
    struct Setup {
        pieces: Vec<Piece>,
        turn: Seat,
        escapes: Vec<Seat>,
        quiet_plies: u32,
        /// The limit of a running count, in plies. `quietPlies` is then the count.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count_limit: Option<u32>,
        move_number: u32,
        /// The unused dice, and each seat's points and captured kings. Empty in a game without them.
        #[serde(default)]
        dice: Vec<u8>,
        #[serde(default)]
        scores: Vec<u16>,
        #[serde(default)]
        kings_taken: Vec<u8>,
    }

    struct SetupRequest {
        rules: String,
        setup: Setup,
    }

    struct FenRequest {
        rules: String,
        fen: String,
        /// Whether a FEN of another game is read under that game's first preset.
        any_game: bool,
    }

    struct ReachRequest {
        rules: String,
        pieces: Vec<Piece>,
        square: Square,
    }

    struct DiagramRequest {
        rules: String,
        fen: String,
        /// For the north, the board is flipped.
        bottom: Seat,
        /// Its two squares, or none.
        last_move: Vec<Square>,
        #[serde(default)]
        shapes: Vec<Drawn>,
        /// The square of a piece whose moves are shown.
        #[serde(default)]
        moves_of: Option<Square>,
        #[serde(default)]
        caption: String,
        /// Replaces the English line that says whose turn it is. Empty for none.
        #[serde(default)]
        status: Option<String>,
        /// Black, white and grey.
        #[serde(default)]
        print: bool,
        #[serde(default)]
        figurines: bool,
        #[serde(default)]
        letters: bool,
    }

    /// An arrow, or a ring if its squares are the same.
    struct Drawn {
        from: Square,
        to: Square,
        brush: Brush,
    }
}

replies! {
    struct SetupReport {
        fen: String,
        problems: Vec<Problem>,
        /// The squares that the problems name.
        wrong_squares: Vec<Square>,
        /// Null unless the set-up is a valid position in which the game is over.
        ending: Option<Ending>,
    }

    struct FenReport {
        rules: String,
        setup: Setup,
        /// Warnings about ignored parts, such as castling rights.
        remarks: Vec<Problem>,
    }
}

message_enums! {
    pub(crate) enum Brush {
        Green,
        Red,
        Blue,
        Yellow,
    }
}
