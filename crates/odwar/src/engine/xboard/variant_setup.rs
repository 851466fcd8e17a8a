//! The `setup` and `piece` commands, which define a variant that XBoard does not have.

use odwar_rules::options::Escape;
use odwar_rules::{Directions, Movement, PieceRules, Rules, Seat, Setup};

use crate::parsing::{parse_optional_string, parse_rules};

/// XBoard's own variants that descend from chaturanga. It needs no definition of these, and a
/// definition would stop other engines from playing them against this one.
const BUILT_IN_VARIANTS: [&str; 6] = ["shatranj", "courier", "makruk", "asean", "shogi", "xiangqi"];

/// Indices into XBoard's piece images, by [`PieceKind::symbol`](odwar_rules::PieceKind::symbol),
/// for pieces that resemble no chess piece. XBoard applies chess rules to its Pawn, Lance and King
/// whatever the `piece` command says, so these use none of the three.
const IMAGE_INDICES: [(&str, usize); 8] = [
    ("thoat", 1),
    ("princess", 4),
    ("chief", 5),
    ("flier", 17),
    ("panthan", 22),
    ("warrior", 33),
    ("dwar", 36),
    ("padwar", 37),
];

/// Sequences of leap lengths that together connect any two squares.
const ESCAPE_LEAPS: &[&[usize]] = &[
    &[1],
    &[2],
    &[3],
    &[2, 1],
    &[3, 1],
    &[3, 2],
    &[3, 3],
    &[3, 2, 1],
    &[3, 3, 1],
    &[3, 3, 2],
    &[3, 3, 2, 1],
];

/// Parses the `Rules` option. XBoard's command line splits options at commas, so `;` also separates
/// overrides.
pub fn parse_rules_option(text: &str) -> Result<Option<Rules>, String> {
    let text = text.trim().replace(';', ",");
    let Some(rules) = parse_optional_string(&text).map(parse_rules).transpose()? else {
        return Ok(None);
    };
    if Setup::start(rules).turn != Seat::South {
        return Err(format!(
            "\"{rules}\" cannot be played: in XBoard the white pieces always begin"
        ));
    }
    build_commands(rules).map(|_| Some(rules))
}

/// Returns no commands for a variant that XBoard has.
pub fn build_commands(rules: Rules) -> Result<Vec<String>, String> {
    if BUILT_IN_VARIANTS.iter().any(|name| name.parse() == Ok(rules)) {
        return Ok(Vec::new());
    }
    let (table, size) = (build_piece_table(rules), rules.variant().board_size());
    let fen = Setup::start(rules).fen();
    let setup = format!("setup ({table}{}) {size}x{size}+0_fairy {fen}", table.to_lowercase());
    let pieces = rules.pieces().map(|(kind, piece)| match format_betza(piece) {
        Some(moves) => Ok(format!("piece {}& {moves}", kind.letter())),
        None => Err(format!("\"{rules}\" cannot be played: XBoard cannot learn the {kind}'s move")),
    });
    [Ok(setup)].into_iter().chain(pieces).collect()
}

/// White's half of XBoard's `pieceToChar` table: each piece's letter at the index of its image. The
/// last entry is always the King.
fn build_piece_table(rules: Rules) -> String {
    let (mut letters, mut king_letter) = (Vec::new(), '.');
    for (kind, piece) in rules.pieces() {
        let entry = IMAGE_INDICES.iter().find(|(symbol, _)| *symbol == kind.symbol());
        let mut index = match (entry, piece.movement) {
            (Some(&(_, index)), _) => index,
            (None, Movement::King) if kind == rules.variant().royal_kind() => {
                king_letter = kind.letter();
                continue;
            }
            (None, Movement::Pawn) => 0,
            (None, Movement::Knight) => 1,
            (None, Movement::Rook) => 3,
            (None, Movement::Ferz) => 5,
            // The Elephant.
            (None, _) => 6,
        };
        while letters.get(index).is_some_and(|&letter| letter != '.') {
            index += 1;
        }
        letters.resize(letters.len().max(index + 1), '.');
        letters[index] = kind.letter();
    }
    letters.into_iter().chain([king_letter]).collect()
}

/// The moves in XBoard's Betza notation, which cannot express threats or a used escape. `W` steps
/// orthogonally, `F` diagonally and `K` either way.
fn format_betza(piece: PieceRules) -> Option<String> {
    let ordinary_moves = match piece.movement {
        Movement::Walk { directions, steps, may_stop_short, turns, jumps } => {
            let atoms = match directions {
                Directions::Orthogonal => "W",
                Directions::Diagonal => "F",
                Directions::Unmixed => "WF",
                Directions::Any => "K",
            };
            // `a` adds a step, in any direction but backward unless `f` keeps it straight. `mp` lets
            // a step end on any square, and `m` only on an empty one.
            let step = [if jumps { "mpa" } else { "a" }, if turns { "" } else { "f" }].concat();
            let last_step = if piece.captures { "" } else { "m" };
            let lengths = if may_stop_short { 1..=steps } else { steps..=steps };
            let prefixes = lengths.map(|length| step.repeat(usize::from(length) - 1) + last_step);
            &prefixes
                .flat_map(|prefix| atoms.chars().map(move |atom| format!("{prefix}{atom}")))
                .collect::<String>()
        }
        Movement::Thoat { either_order, may_stop_short, jumps } => {
            let (both_steps, first_step) = match (either_order, jumps) {
                (true, true) => ("NW", "F"),
                (true, false) => ("afsWabsWafsFabsF", "K"),
                (false, false) => ("afsWabsW", "W"),
                (false, true) => return None,
            };
            &[both_steps, if may_stop_short { first_step } else { "" }].concat()
        }
        Movement::Panthan { backward_diagonals: false } => "fsWfF",
        Movement::Panthan { backward_diagonals: true } => "fsWF",
        Movement::Pawn => "fmWfcF",
        Movement::Ferz => "F",
        Movement::Alfil => "A",
        Movement::Dabbaba => "D",
        Movement::Silver => "FfW",
        Movement::Knight => "N",
        Movement::Rook => "R",
        Movement::King => "K",
    };
    let escapes = match piece.escape {
        Escape::Anywhere => ESCAPE_LEAPS.iter().map(|lengths| format_leaps(lengths)).collect(),
        Escape::Line => (1..=9).map(|length| format_leaps(&[length])).collect(),
        Escape::None => String::new(),
    };
    Some(ordinary_moves.to_owned() + &escapes)
}

/// Each `j` makes a leap skip one more square, and the number is the range of the longest leap.
fn format_leaps(lengths: &[usize]) -> String {
    let legs: Vec<String> = lengths.iter().map(|length| "j".repeat(length - 1)).collect();
    let (last_leg, earlier_legs) = legs.split_last().expect("an escape has at least one leap");
    earlier_legs.iter().map(|leg| format!("mp{leg}a")).collect::<String>()
        + &format!("m{last_leg}K{}", lengths[0])
}
