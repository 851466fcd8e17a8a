//! Chaturanga's options.

use crate::options::Repetition;
use crate::rules::option_table::{self, MoveLimit, options};

options! {
    /// A value for each of chaturanga's options.
    ChaturangaOptions for Chaturanga;

    "elephant" => elephant: Elephant, Piece [GAJA], Source,
    "How the Gaja moves.",
    source "Three moves are on record: the Persian one, al-Adli's (c. 840) and al-Biruni's (c. 1030), as reported by H. J. R. Murray." {
        "alfil" => Alfil: "It leaps two squares diagonally, as in Persia.",
        "dabbaba" => Dabbaba: "It leaps two squares orthogonally, after al-Adli.",
        "silver" => Silver: "It steps one square diagonally or straight forward, after al-Biruni.",
    };

    "promotion" => promotion: Promotion, Piece [PADATI], Reconstruction,
    "What a Padati becomes on the last rank. It is never a choice, and a Padati that does not promote stays there for good.",
    source "Promotion by square is as Chinese Wikipedia describes it; the Mantri alone is shatranj's rule. What becomes of a Padati that cannot promote is our reconstruction." {
        "lost" => Lost: "The kind of piece that the enemy starts with on that square, if its own side has lost one. Nothing on the Raja's square.",
        "square" => Square: "The kind of piece that the enemy starts with on that square, lost or not. Nothing on the Raja's square.",
        "mantri" => Mantri: "Always a Mantri.",
    };

    "stalemate" => stalemate: Stalemate, Ending [], Reconstruction,
    "The fate of a side that cannot move and is not in check.",
    source "The loss is borrowed from shatranj. Al-Adli says that in India the stalemated player won, as reported by Murray." {
        "loses" => Loses: "It loses.",
        "wins" => Wins: "It wins.",
        "draw" => Draw: "The game is drawn.",
    };

    "bare-king" => bare_king: BareKing, Ending [], Reconstruction,
    "The fate of a side that has only its Raja.",
    source "The reply is borrowed from shatranj. Al-Adli says that India allowed none, as reported by Murray." {
        "reply" => Reply: "It loses, unless its very next move takes the enemy's last other piece, which draws.",
        "immediate" => Immediate: "It loses at once.",
        "off" => Off: "It plays on.",
    };

    "setup" => setup: ChaturangaArray, Start [], Source,
    "The starting array. The Mantri stands on the other central square.",
    source "The Rajas stand crosswise in Chinese Wikipedia's array and face each other in Persia. The elephants in the corners are al-Adli's, as reported by Murray." {
        "crosswise" => Crosswise: "Rajas on e1 and d8.",
        "facing-d" => FacingD: "Rajas on d1 and d8.",
        "facing-e" => FacingE: "Rajas on e1 and e8.",
        "corner" => Corner: "Crosswise, with each Gaja and Ratha exchanged.",
    };

    "repetition" => repetition: Repetition, Ending [], HouseRule,
    "Whether the game is drawn when a position occurs for the third time.",
    source "No account has it; it is borrowed from modern chess.";

    "quiet-limit" => quiet_limit: MoveLimit, Ending [], HouseRule,
    "The game is drawn after this many moves by each side without a capture or a Padati's move.",
    source "Borrowed from shatranj as Fairy-Stockfish plays it.",
    from 1 to 1000, default 70u16;
}
