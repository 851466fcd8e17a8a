//! Jetan's options.

use crate::rules::option_table::{self, MoveLimit, options};

options! {
    /// A value for each of Jetan's options.
    JetanOptions for Jetan;

    "steps" => steps: Steps, Movement [WARRIOR PADWAR DWAR FLIER CHIEF PRINCESS], Source,
    "Whether a piece must take all its steps.",
    source "Burroughs gives each piece a number of spaces, and does not say if fewer will do. The names Chained and Free are L. Lynn Smith's, as reported by the Museum of Abstract Strategy Games." {
        "chained" => Chained: "A piece takes exactly its number of steps.",
        "free" => Free: "A piece takes from one step up to its number. The Thoat is not affected.",
    };

    "turning" => turning: Turning, Movement [WARRIOR PADWAR DWAR FLIER CHIEF PRINCESS], Source,
    "Whether a piece may change direction during its move.",
    source "Burroughs lets most pieces move in \"any direction or combination\". The Museum of Abstract Strategy Games calls play without turns Civil, and play with them Wild." {
        "on" => On: "A piece may turn at each step.",
        "off" => Off: "Every walk but the Thoat's is a straight line.",
    };

    "chief" => chief: ChiefWalk, Piece [CHIEF PRINCESS], Source,
    "How the Chief and the Princess walk their three steps.",
    source "The Appendix has \"straight or diagonal or combination\"; chapter II names no combination. Wild and Civil are as in Zillions of Games." {
        "wild" => Wild: "Orthogonal and diagonal steps mix.",
        "civil" => Civil: "The steps are all orthogonal or all diagonal.",
        "straight" => Straight: "One line, in any of the eight directions.",
    };

    "warrior" => warrior: WarriorWalk, Piece [WARRIOR], Source,
    "How the Warrior walks its two steps.",
    source "The Appendix has only straight steps; chapter II adds \"or diagonally\". Wild and Civil are as in Zillions of Games." {
        "orthogonal" => Orthogonal: "Orthogonal steps only.",
        "straight" => Straight: "One line, in any of the eight directions.",
        "civil" => Civil: "The steps are both orthogonal or both diagonal.",
        "wild" => Wild: "Orthogonal and diagonal steps mix.",
    };

    "thoat" => thoat: ThoatWalk, Piece [THOAT], Source,
    "How the Thoat takes its orthogonal step and its diagonal one.",
    source "Chapter II lets the Thoat jump; the Appendix mentions no jump. Neither says which step comes first." {
        "wild" => Wild: "In either order, and it jumps.",
        "free" => Free: "In either order, without jumping.",
        "chained" => Chained: "The orthogonal step first, without jumping.",
        "knight" => Knight: "The chess knight's eight leaps, so it never ends next to its start.",
    };

    "flier" => flier: FlierWalk, Piece [FLIER], Source,
    "Whether the Flier jumps.",
    source "In the novel the Odwar is only an older name for the Flier. The Odwar that cannot jump is the players' invention, found in Zillions of Games." {
        "flier" => Flier: "It jumps.",
        "odwar" => Odwar: "It does not jump.",
    };

    "panthan" => panthan: PanthanWalk, Piece [PANTHAN], Source,
    "The directions of the Panthan's one step.",
    source "Both texts forbid the Panthan to move \"backward\", which may or may not cover the two backward diagonals." {
        "five" => Five: "Forward, sideways or diagonally forward.",
        "seven" => Seven: "Any way but straight back.",
    };

    "princess" => princess: PrincessRule, Piece [PRINCESS], Source,
    "Whether the Princess captures, and whether she minds threats.",
    source "The Appendix forbids her to capture or to move onto a threatened square. Chapter II forbids neither. Smith calls the guarded Princess Brave, and adds the Frightened one. Her escape is our simplification." {
        "guarded" => Guarded: "She never captures, and never ends a move on a threatened square.",
        "unwary" => Unwary: "She never captures, and ignores threats.",
        "fighting" => Fighting: "She ignores threats, and her ordinary move captures.",
        "frightened" => Frightened: "She never captures or ends a move on a threatened square, and only her escape may pass over one.",
    };

    "escape" => escape: Escape, Piece [PRINCESS], Source,
    "The Princess's once-a-game escape to an empty square.",
    source "The Appendix grants her \"one ten-space move\", without saying if it may turn. Chapter II has no escape." {
        "anywhere" => Anywhere: "To any square of the board.",
        "line" => Line: "Any distance along one of the eight lines, jumping.",
        "none" => None: "There is no escape.",
    };

    "chief-loss" => chief_loss: ChiefLoss, Ending [CHIEF], Source,
    "What follows when a piece other than the Chief captures a Chief.",
    source "Both texts make it a draw. Playing on is the players' usual cure for draws, as the Museum of Abstract Strategy Games tells." {
        "draw" => Draw: "The game is drawn.",
        "retire" => Retire: "Play goes on without him.",
        "lose" => Lose: "The capturer wins.",
    };

    "setup" => setup: JetanArray, Start [], Source,
    "Where Orange's Chief and Princess start.",
    source "The Appendix gives the row \"from left to right of each player\". In the game at Manator, in chapter XVII, the Chiefs face each other." {
        "crosswise" => Crosswise: "Each Chief faces the enemy Princess.",
        "facing" => Facing: "Chief faces Chief on the e-file, and Princess faces Princess.",
    };

    "first" => first: FirstMover, Start [], Source,
    "Who moves first.",
    source "The Appendix leaves it to the players. Orange begins at Manator." {
        "black" => Black: "Black moves first.",
        "orange" => Orange: "Orange moves first.",
    };

    "countdown" => countdown: Countdown, Ending [], Source,
    "Once the sides have at most three pieces each and are of equal value, five moves apiece without a capture draw the game.",
    source "Both texts say \"of equal value\" and give no values. Those used are K. Handscomb's, as reported from Abstract Games 6: Panthan 1, Warrior and Padwar 2, Thoat 3, Dwar and Flier 4, Chief 10, Princess 0." {
        "same-value" => SameValue: "The sides are equal if their values sum to the same.",
        "same-pieces" => SamePieces: "The sides are equal if they have the same kinds of piece, one for one.",
        "off" => Off: "There is no such draw.",
    };

    "repetition" => repetition: Repetition, Ending [], HouseRule,
    "Whether the game is drawn when a position occurs for the third time.",
    source "Burroughs is silent. Suggested by Handscomb and Smith, as reported from Abstract Games 6." {
        "on" => On: "The game is drawn when a position occurs for the third time.",
        "off" => Off: "Positions may repeat.",
    };

    "quiet-limit" => quiet_limit: MoveLimit, Ending [], HouseRule,
    "The game ends after this many moves by each side without a capture.",
    source "Burroughs is silent. Handscomb and Smith suggest 50, as reported from Abstract Games 6.",
    from 1 to 1000, default 50u16;

    "warrior-steps" => warrior_steps: PieceSteps, Piece [WARRIOR], Source,
    "Whether the Warrior must take both its steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own." {
        "same" => Same: "It follows the rule for all pieces.",
        "chained" => Chained: "It takes exactly its number of steps.",
        "free" => Free: "It takes from one step up to its number.",
    };

    "padwar-steps" => padwar_steps: PieceSteps, Piece [PADWAR], Source,
    "Whether the Padwar must take both its steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own.";

    "dwar-steps" => dwar_steps: PieceSteps, Piece [DWAR], Source,
    "Whether the Dwar must take all three of its steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own.";

    "flier-steps" => flier_steps: PieceSteps, Piece [FLIER], Source,
    "Whether the Flier must take all three of its steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own.";

    "chief-steps" => chief_steps: PieceSteps, Piece [CHIEF], Source,
    "Whether the Chief must take all three of his steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own.";

    "princess-steps" => princess_steps: PieceSteps, Piece [PRINCESS], Source,
    "Whether the Princess must take all three of her steps.",
    source "L. Lynn Smith reads each piece as Chained or Free on its own.";

    "thoat-steps" => thoat_steps: ThoatSteps, Piece [THOAT], Source,
    "Whether the Thoat must take both its steps. A Thoat that leaps as a knight is not affected.",
    source "Burroughs gives it two spaces. Stopping after one is a reading of the notes in Zillions of Games." {
        "both" => Both: "It takes both steps.",
        "free" => Free: "It may also stop, or capture, after its first step.",
    };

    "princess-walk" => princess_walk: PrincessWalk, Piece [PRINCESS], Source,
    "How the Princess walks, if not as the Chief does. She always jumps.",
    source "Burroughs gives her the Chief's move. L. Lynn Smith reads the two pieces apart." {
        "same" => Same: "She walks as the Chief does.",
        "wild" => Wild: "Orthogonal and diagonal steps mix.",
        "civil" => Civil: "The steps are all orthogonal or all diagonal.",
        "straight" => Straight: "One line, in any of the eight directions.",
    };

    "panthan-promotion" => panthan_promotion: PanthanPromotion, Piece [PANTHAN], HouseRule,
    "What a Panthan becomes when it ends a move on the far rank.",
    source "Burroughs has no promotion. It is borrowed from chess, as a cure for draws." {
        "none" => None: "It stays a Panthan.",
        "warrior" => Warrior: "It becomes a Warrior.",
        "padwar" => Padwar: "It becomes a Padwar.",
        "thoat" => Thoat: "It becomes a Thoat.",
        "dwar" => Dwar: "It becomes a Dwar.",
        "flier" => Flier: "It becomes a Flier.",
    };

    "baring" => baring: Baring, Ending [], HouseRule,
    "The fate of a side that has no piece but Chief and Princess, while the enemy has more.",
    source "Burroughs has no such rule. It is borrowed from shatranj, as a cure for draws." {
        "off" => Off: "It plays on.",
        "immediate" => Immediate: "It loses at once.",
        "reply" => Reply: "It loses, unless its very next move leaves the enemy bare too. Play then goes on.",
    };

    "quiet-result" => quiet_result: QuietResult, Ending [], HouseRule,
    "The result when the limit on moves without a capture is reached.",
    source "Handscomb and Smith suggest a draw. Deciding by Handscomb's values is our own cure for draws." {
        "draw" => Draw: "The game is drawn.",
        "value" => Value: "The side whose pieces are worth more wins, and equal sides draw.",
    };
}
