//! Chaturaji's options.

use crate::rules::option_table::{self, options};

options! {
    /// A value for each of Chaturaji's options.
    ChaturajiOptions for Chaturaji;

    "dice" => dice: DiceKind, Turn [], Source,
    "The dice that say which pieces may move.",
    source "Al-Biruni has two cubic dice and Raghunandana the long die, as reported by Murray, who leans to one move for each die. Duncan Forbes plays with one die. Murray also reports a later game with none." {
        "two" => Two: "Two six-sided dice, each worth one move. A 1 or 5 moves the king or a pawn, a 2 the boat, a 3 the horse, and a 4 or 6 the elephant.",
        "long" => Long: "Two four-sided dice, each worth one move. A 2 moves the boat, a 3 the horse, a 4 the elephant, and a 5 the king or a pawn.",
        "one" => One: "One four-sided die. A 2 moves the boat, a 3 the horse, a 4 the elephant, and a 5 the king or a pawn.",
        "none" => None: "No dice. A turn is one move of any piece.",
    };

    "pass" => pass: Passing, Turn [], Reconstruction,
    "Whether a player may leave dice unused. A die that moves nothing is always lost, and without dice there is no pass.",
    source "In Forbes' translation the piece that is thrown must move. Murray notes that in pachisi a player may decline a throw." {
        "off" => Off: "A die must be used if it can be, in the order that the player likes.",
        "on" => On: "A player may end the turn with one or both dice unused.",
    };

    "triumph" => triumph: Triumph, Piece [BOAT], Source,
    "Whether a square of four boats is a capture, the boat's triumph.",
    source "It is Raghunandana's, in Murray's translation. Al-Biruni's rules, as the Ludii database gives them, do not have it." {
        "off" => Off: "A boat captures only on the square where it lands.",
        "on" => On: "A boat whose move completes a square of four boats captures the enemy boats in it.",
    };

    "promotion" => promotion: PawnPromotion, Piece [PAWN], Reconstruction,
    "What a pawn becomes on the far edge. It is never a choice, and a pawn that does not promote stays there for good.",
    source "Murray reads Raghunandana as promoting to the piece of the file, and probably only once that piece is lost. We drop his further conditions, and never make a second king." {
        "lost" => Lost: "The piece of its file, if its army has none: from the corner, a boat, a horse or an elephant. Nothing on the two middle files.",
        "file" => File: "The piece of its file, lost or not. Nothing on the two middle files.",
        "none" => None: "It stays a pawn.",
    };

    "kingless" => kingless: Kingless, Piece [KING], HouseRule,
    "What happens to an army whose king is captured. It keeps its score.",
    source "Al-Biruni's prize for taking three kings while one's own stands suggests that an army outlives its king. Mats Winther's modern rules stop its moves. Removing it is our own variant." {
        "plays" => Plays: "It plays on.",
        "frozen" => Frozen: "It stays on the board and can be captured, but moves no more.",
        "removed" => Removed: "It leaves the board, and nobody scores for it.",
    };

    "end" => end: End, Ending [], HouseRule,
    "When the game ends. It also ends when one army has taken three kings and kept its own, or no army can move.",
    source "Al-Biruni's rules, as the Ludii database gives them, say how to score but not when to stop." {
        "last-king" => LastKing: "When only one king is left.",
        "last-army" => LastArmy: "When only one army has pieces left.",
    };

    "quiet-limit" => quiet_limit: u8, Ending [], HouseRule,
    "The game ends after this many rounds without a capture or a pawn's move.",
    source "It is our own, and makes every game end.",
    from 1 to 200, default 25u8;
}
