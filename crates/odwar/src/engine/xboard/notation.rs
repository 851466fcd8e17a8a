//! Squares, moves and positions in XBoard's formats. It numbers ten ranks from 0 to 9.

use odwar_rules::{
    Move, MoveText, Movement, PieceKind, Position, RankNumbering, Rules, Setup, Side, Square,
    Variant,
};
use odwar_search::{Report, Score};

use crate::output::send_line;

/// XBoard treats scores from this value up as forced wins.
const MATE_SCORE: i32 = 100_000;

/// Sends a comment line, which XBoard only logs.
pub fn send_note(text: impl std::fmt::Display) {
    send_line(format!("# note: {text}"));
}

fn get_first_rank(variant: Variant) -> u8 {
    u8::from(variant.board_size() != 10)
}

pub fn parse_square(variant: Variant, text: &str) -> Option<Square> {
    let &[file, rank] = text.as_bytes() else { return None };
    let rank = rank.checked_sub(b'0' + get_first_rank(variant))?;
    Square::new(file.checked_sub(b'a')?, rank).filter(|&square| variant.has_square(square))
}

fn format_square(variant: Variant, square: Square) -> String {
    format!("{}{}", square.file_letter(), square.rank() + get_first_rank(variant))
}

/// Checks the syntax of `text`, and not its legality.
pub fn parse_move(variant: Variant, text: &str) -> Option<MoveText> {
    let numberings = [RankNumbering::FromZero, RankNumbering::FromOne];
    MoveText::parse(text, numberings[usize::from(get_first_rank(variant))]).ok()
}

pub fn format_move(position: &Position, mv: Move) -> String {
    let Some((from, to)) = mv.squares() else { return mv.to_string() };
    let mut text = [from, to].map(|square| format_square(position.variant(), square)).concat();
    text.extend(find_promotion(position, mv).map(|kind| kind.letter().to_ascii_lowercase()));
    text
}

/// The promotion of a legal move. For a pawn that reaches the last rank without promoting, it is the
/// pawn itself, because XBoard would otherwise promote it.
pub fn find_promotion(position: &Position, mv: Move) -> Option<PieceKind> {
    let (from, to) = mv.squares()?;
    let kind = position.piece_at(from)?.kind;
    let is_last_rank = [0, position.variant().board_size() - 1].contains(&to.rank());
    let is_chess_pawn = position.rules().piece(kind)?.movement == Movement::Pawn;
    mv.promotion().or((is_chess_pawn && is_last_rank).then_some(kind))
}

/// XBoard treats the third and fourth fields as castling and en passant, and rewrites them. So the
/// fourth is ignored, and the start placement has both escapes whatever the third holds.
pub fn parse_fen(rules: Rules, fen: &str) -> Result<Position, String> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let is_not_number =
        |field: &&mut &str| !field.starts_with(|first: char| first.is_ascii_digit());
    let mut escapes = None;
    for field in fields.iter_mut().skip(2).take(2).take_while(is_not_number) {
        escapes.get_or_insert(std::mem::replace(field, "-"));
    }
    let mut setup =
        Setup::from_fen(rules, &fields.join(" ")).map_err(|error| error.kind.to_string())?;
    let is_start = setup.pieces().eq(Setup::start(rules).pieces());
    for (side, letter) in [(Side::South, 'E'), (Side::North, 'e')] {
        setup.set_escape(side, is_start || escapes.is_none_or(|field| field.contains(letter)));
    }
    Position::from_setup(&setup).map_err(|error| error.to_string())
}

/// The colour FEN for the piece on `from`: yellow for a destination, red for a capture, white for
/// the escape, and blue where XBoard must ask for a promotion.
pub fn format_highlights(position: &Position, from: Square) -> String {
    let get_colour = |to: Square| match position.check_move(Move::new(from, to)).ok()? {
        mv if find_promotion(position, mv).is_some() => Some('B'),
        mv if position.is_escape(mv) => Some('W'),
        _ => Some(if position.piece_at(to).is_some() { 'R' } else { 'Y' }),
    };
    let size = position.variant().board_size();
    let format_rank = |rank| -> String {
        let row: Vec<_> = (0..size).map(|file| get_colour(Square::new(file, rank)?)).collect();
        let runs = row.chunk_by(|left, right| left.or(*right).is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    (0..size).rev().map(format_rank).collect::<Vec<_>>().join("/")
}

/// The best line is last, because XBoard keeps the last score that it receives.
pub fn format_thinking_output(position: &Position, report: &Report) -> Vec<String> {
    let centiseconds = report.elapsed.as_millis() / 10;
    let lines = report.lines.iter().rev().map(|line| {
        let score = match (line.score, line.score.moves_to_end().unwrap_or(0)) {
            (Score::Centi(centi), _) => centi,
            (Score::Win { .. }, move_count) => MATE_SCORE + move_count,
            (Score::Loss { .. }, move_count) => -MATE_SCORE + move_count,
        };
        let moves = line.moves.iter().scan(position.clone(), |position, &mv| {
            let text = format_move(position, mv);
            position.play(mv).ok().map(|_| text)
        });
        let moves = moves.collect::<Vec<_>>().join(" ");
        format!("{} {score} {centiseconds} {} {moves}", report.depth, report.nodes)
    });
    lines.collect()
}

/// The result claim of a finished game. The winner is also given XBoard's name if that differs.
pub fn format_result_claim(position: &Position) -> Option<String> {
    let outcome = position.outcome()?;
    let mut sentence = outcome.describe(position.rules());
    if let Some(side) = outcome.winner
        && let xboard_name = ["White", "Black"][side.index()]
        && xboard_name != position.variant().seat_name(side)
    {
        sentence = sentence.replacen(" wins", &format!(" (XBoard's {xboard_name}) wins"), 1);
    }
    Some(format!("{} {{{sentence}}}", outcome.result()))
}

/// Converts the squares in an error `message` to XBoard's rank numbers.
pub fn renumber_squares(variant: Variant, message: &str) -> String {
    let words = message.split_inclusive([' ', ',']).map(|word| {
        let name = word.trim_end_matches([' ', ',']);
        let square = name.parse().map(|square| format_square(variant, square));
        square.map_or_else(|_| word.to_owned(), |square| square + &word[name.len()..])
    });
    words.collect()
}
