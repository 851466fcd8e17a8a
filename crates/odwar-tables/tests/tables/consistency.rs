//! Checks tables against the move generator: each value must follow from its successors' values.

use odwar_rules::{Piece, PieceKind, Position, Rules, Setup, Side, Square, match_board};
use odwar_tables::{TableBoard, Tables, Value};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The possible states of the two escapes under `rules`.
pub fn list_escapes(rules: Rules) -> Vec<[bool; 2]> {
    let all = [[false, false], [true, false], [false, true], [true, true]];
    all[..if rules.has_escape() { 4 } else { 1 }].to_vec()
}

pub fn parse_pieces(rules: Rules, letters: &str) -> Vec<Piece> {
    let (south, north) = letters.split_once('v').unwrap();
    let parse =
        |side, letter| Piece::new(side, PieceKind::from_letter(rules.variant(), letter).unwrap());
    let south = south.chars().map(|letter| parse(Side::South, letter));
    south.chain(north.chars().map(|letter| parse(Side::North, letter))).collect()
}

/// Returns `None` if `placement` is not a valid position.
pub fn build_position(
    rules: Rules,
    placement: impl IntoIterator<Item = (Piece, Square)>,
    escapes: [bool; 2],
    mover: Side,
) -> Option<Position> {
    let mut setup = Setup::empty(rules);
    for (piece, square) in placement {
        if setup.piece_at(square).is_some() {
            return None;
        }
        setup.put(square, piece).unwrap();
        setup.set_escape(piece.seat, escapes[piece.side().index()]);
    }
    setup.turn = mover.seat();
    Position::from_setup(&setup).ok()
}

/// Checks random positions in both colours, each with the best line from it, since the long wins
/// are too rare to be sampled. Returns how many positions it checked.
pub fn check_sample(tables: &Tables, letters: &str, escapes: [bool; 2], samples: usize) -> usize {
    let (rules, mut rng) = (tables.rules(), ChaCha8Rng::seed_from_u64(19));
    let (pieces, size) = (parse_pieces(rules, letters), rules.variant().board_size());
    let mut checked = 0;
    while checked < samples {
        // Half the samples are crowded into a corner, where pieces block and trap each other.
        let span = if rng.random() { size } else { size / 2 };
        let corner = [(); 2].map(|()| if rng.random() { 0 } else { size - span });
        let flipped: bool = rng.random();
        let placement: Vec<_> = (pieces.iter())
            .map(|piece| {
                let [file, rank] = corner.map(|first| first + rng.random_range(0..span));
                let side = if flipped { !piece.side() } else { piece.side() };
                (Piece::new(side, piece.kind), Square::new(file, rank).unwrap())
            })
            .collect();
        let escapes = if flipped { [escapes[1], escapes[0]] } else { escapes };
        if let Some(start) =
            build_position(rules, placement, escapes, Side::ALL[rng.random_range(0..2)])
        {
            checked += check_best_line(tables, start);
        }
    }
    checked
}

/// Checks a position, and if it is won or lost, each one of the best line from it.
pub fn check_best_line(tables: &Tables, start: Position) -> usize {
    let play_best_move = |position: &Position| {
        check_position(tables, position).plies()?;
        let branches = position.perft_branches().into_iter().map(|(_, next)| next);
        branches.min_by_key(|next| tables.probe(next))
    };
    std::iter::successors(Some(start), play_best_move).count()
}

/// Returns the checked value.
fn check_position(tables: &Tables, position: &Position) -> Value {
    let derived =
        match_board!(position.board(), board => derive_value(tables, board), _ => unreachable!());
    assert_eq!(tables.probe(position), Some(derived), "{position:?}");
    derived
}

fn derive_value<B: TableBoard>(tables: &Tables, board: &B) -> Value {
    let moves = board.moves();
    let outcome =
        board.immediate_outcome().or(moves.is_empty().then(|| board.outcome_without_moves()));
    let get_value_after = |&mv| {
        let mut next = *board;
        next.play(mv);
        tables.probe_board(&next).expect("every successor is in a table").before_move()
    };
    match outcome.map(|outcome| outcome.winner) {
        Some(Some(winner)) if winner == board.side_to_move() => Value::Win(0),
        Some(Some(_)) => Value::Loss(0),
        Some(None) => Value::Draw,
        None => moves.iter().map(get_value_after).max().unwrap(),
    }
}

/// Checks every position of an ending, in the colours given. Returns how many there are.
pub fn check_all_positions(tables: &Tables, letters: &str, escapes: [bool; 2]) -> usize {
    let rules = tables.rules();
    let (pieces, squares) =
        (parse_pieces(rules, letters), rules.variant().squares().collect::<Vec<_>>());
    let decode_position = |index: usize| {
        let square =
            |piece_index: u32| squares[index / 2 / squares.len().pow(piece_index) % squares.len()];
        let placement = pieces.iter().copied().zip((0..).map(square));
        build_position(rules, placement, escapes, Side::ALL[index % 2])
    };
    let placements = 0..2 * squares.len().pow(pieces.len() as u32);
    placements
        .filter_map(decode_position)
        .inspect(|position| _ = check_position(tables, position))
        .count()
}
