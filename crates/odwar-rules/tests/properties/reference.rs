//! A naive implementation of the rules that tries every walk one step at a time. It shares nothing with
//! the crate's own generator but the set-up type.

use std::collections::BTreeSet;

use odwar_rules::variants::chaturanga::{GAJA, MANTRI, PADATI, RAJA, RATHA};
use odwar_rules::variants::jetan::*;
use odwar_rules::{Move, Piece, PieceKind, Setup, Side, Square};

type Step = (i8, i8);

const ORTHOGONAL: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

struct Walker<'a> {
    setup: &'a Setup,
    jumps: bool,
    turns: bool,
    /// The squares that may not be passed over, even by jumping.
    threatened: BTreeSet<Square>,
    ends: BTreeSet<Square>,
}

impl Walker<'_> {
    fn walk(&mut self, path: &[Square], last: Option<Step>, steps: &[&[Step]]) {
        let here = path[path.len() - 1];
        let Some((choices, later)) = steps.split_first() else {
            self.ends.insert(here);
            return;
        };
        let blocked = !self.jumps && self.setup.piece_at(here).is_some();
        if path.len() > 1 && (blocked || self.threatened.contains(&here)) {
            return;
        }
        for &step in *choices {
            let next = here.offset(step.0, step.1).filter(|&next| {
                self.setup.rules().variant().has_square(next) && !path.contains(&next)
            });
            if let Some(next) = next.filter(|_| self.turns || last.is_none_or(|last| last == step))
            {
                self.walk(&[path, &[next]].concat(), Some(step), later);
            }
        }
    }
}

fn get_option(setup: &Setup, name: &str) -> String {
    setup.rules().get(name).unwrap_or_default()
}

/// For a frightened Princess, where an enemy's move could end once she has left her square.
fn find_threatened(setup: &Setup, from: Square, piece: Piece) -> BTreeSet<Square> {
    if piece.kind != PRINCESS || get_option(setup, "princess") != "frightened" {
        return BTreeSet::new();
    }
    let mut without = setup.clone();
    without.remove(from);
    let enemies = setup
        .pieces()
        .filter(|placed| placed.piece.side() != piece.side() && placed.piece.kind != PRINCESS);
    enemies.flat_map(|enemy| attacks(&without, enemy.square, enemy.piece)).collect()
}

/// Where a piece could capture.
fn attacks(setup: &Setup, from: Square, piece: Piece) -> BTreeSet<Square> {
    let any = [ORTHOGONAL, DIAGONAL].concat();
    let ahead = if piece.side() == Side::South { 1 } else { -1 };
    let knight = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
    let mut walker = Walker {
        setup,
        jumps: false,
        turns: true,
        threatened: find_threatened(setup, from, piece),
        ends: BTreeSet::new(),
    };
    let (manner, count) = match piece.kind {
        WARRIOR => (get_option(setup, "warrior"), 2),
        PADWAR => ("diagonal".to_owned(), 2),
        DWAR => ("orthogonal".to_owned(), 3),
        FLIER => ("diagonal".to_owned(), 3),
        PRINCESS if get_option(setup, "princess-walk") != "same" => {
            (get_option(setup, "princess-walk"), 3)
        }
        CHIEF | PRINCESS => (get_option(setup, "chief"), 3),
        RATHA => ("orthogonal".to_owned(), 7),
        THOAT if get_option(setup, "thoat") != "knight" => {
            walker.jumps = get_option(setup, "thoat") == "wild";
            walker.walk(&[from], None, &[&ORTHOGONAL, &DIAGONAL]);
            if get_option(setup, "thoat") != "chained" {
                walker.walk(&[from], None, &[&DIAGONAL, &ORTHOGONAL]);
            }
            if get_option(setup, "thoat-steps") == "free" {
                let first =
                    if get_option(setup, "thoat") == "chained" { &ORTHOGONAL[..] } else { &any };
                walker.walk(&[from], None, &[first]);
            }
            return walker.ends;
        }
        leaper => {
            let five = [(-1, 0), (1, 0), (-1, ahead), (0, ahead), (1, ahead)];
            let leaps: Vec<Step> = match (leaper, get_option(setup, "elephant").as_str()) {
                (PANTHAN, _) if get_option(setup, "panthan") == "five" => five.to_vec(),
                (PANTHAN, _) => [&five[..], &DIAGONAL].concat(),
                (PADATI, _) => vec![(-1, ahead), (1, ahead)],
                (MANTRI, _) => DIAGONAL.to_vec(),
                (GAJA, "alfil") => DIAGONAL.map(|(x, y)| (2 * x, 2 * y)).to_vec(),
                (GAJA, "dabbaba") => ORTHOGONAL.map(|(x, y)| (2 * x, 2 * y)).to_vec(),
                (GAJA, _) => [&DIAGONAL[..], &[(0, ahead)]].concat(),
                (RAJA, _) => any,
                _ => knight.to_vec(),
            };
            walker.walk(&[from], None, &[&leaps]);
            return walker.ends;
        }
    };
    walker.jumps =
        piece.kind == PRINCESS || (piece.kind == FLIER && get_option(setup, "flier") == "flier");
    walker.turns = get_option(setup, "turning") == "on" && manner != "straight";
    let sets: &[&[Step]] = match manner.as_str() {
        "orthogonal" => &[&ORTHOGONAL],
        "diagonal" => &[&DIAGONAL],
        "civil" => &[&ORTHOGONAL, &DIAGONAL],
        _ => &[&any],
    };
    let own = get_option(setup, &format!("{}-steps", piece.kind.name().to_lowercase()));
    let min_steps = if (if own == "same" { get_option(setup, "steps") } else { own }) == "chained" {
        count
    } else {
        1
    };
    for length in min_steps..=count {
        for &set in sets {
            walker.walk(&[from], None, &vec![set; length]);
        }
    }
    walker.ends
}

/// Whether the mover's piece of this kind could be taken after the move.
fn exposes(setup: &Setup, from: Square, to: Square, kind: PieceKind) -> bool {
    let mut after = setup.clone();
    let moved = after.remove(from).unwrap();
    after.put(to, moved).unwrap();
    let royal =
        after.pieces().find(|placed| placed.piece == Piece { kind, ..moved }).unwrap().square;
    after.pieces().any(|enemy| {
        enemy.piece.side() != moved.side()
            && enemy.piece.kind != PRINCESS
            && (enemy.piece.kind == RATHA || enemy.square.distance(royal) <= 3)
            && attacks(&after, enemy.square, enemy.piece).contains(&royal)
    })
}

fn targets(setup: &Setup, from: Square, piece: Piece) -> BTreeSet<Square> {
    let empty = |square: &Square| setup.piece_at(*square).is_none();
    let squares = || setup.rules().variant().squares();
    let mut ends = attacks(setup, from, piece);
    ends.retain(|&to| setup.piece_at(to).is_none_or(|other| other.side() != piece.side()));
    match piece.kind {
        PADATI => {
            ends.retain(|to| !empty(to));
            let ahead = from.offset(0, if piece.side() == Side::South { 1 } else { -1 });
            ends.extend(squares().filter(|to| Some(*to) == ahead).filter(empty));
        }
        PRINCESS => {
            ends.retain(|to| empty(to) || get_option(setup, "princess") == "fighting");
            let in_range = |to: &Square| {
                let (files, ranks) =
                    (to.file().abs_diff(from.file()), to.rank().abs_diff(from.rank()));
                get_option(setup, "escape") == "anywhere"
                    || files == 0
                    || ranks == 0
                    || files == ranks
            };
            ends.extend(
                squares().filter(empty).filter(in_range).filter(|_| setup.has_escape(piece.side())),
            );
            if matches!(get_option(setup, "princess").as_str(), "guarded" | "frightened") {
                ends.retain(|&to| !exposes(setup, from, to, PRINCESS));
            }
        }
        _ => {}
    }
    if piece.kind.variant() == odwar_rules::Variant::Chaturanga {
        ends.retain(|&to| !exposes(setup, from, to, RAJA));
    }
    ends
}

pub fn legal_moves(setup: &Setup) -> BTreeSet<(Square, Square)> {
    let ours = setup.pieces().filter(|placed| placed.piece.seat == setup.turn);
    ours.flat_map(|placed| {
        targets(setup, placed.square, placed.piece).into_iter().map(move |to| (placed.square, to))
    })
    .collect()
}

pub fn is_escape(setup: &Setup, mv: Move) -> bool {
    let piece = setup.piece_at(mv.from().unwrap()).unwrap();
    piece.kind == PRINCESS && !attacks(setup, mv.from().unwrap(), piece).contains(&mv.to().unwrap())
}

pub fn panthan_promotion(setup: &Setup, mv: Move) -> Option<PieceKind> {
    let piece = setup.piece_at(mv.from().unwrap()).unwrap();
    let arrives = piece.kind == PANTHAN && mv.to().unwrap().rank() == [9, 0][piece.side().index()];
    let named =
        |kind: &PieceKind| kind.name().to_lowercase() == get_option(setup, "panthan-promotion");
    piece.kind.variant().piece_kinds().iter().copied().find(named).filter(|_| arrives)
}

pub fn winner_by_baring(setup: &Setup) -> Option<Side> {
    let others = |side| {
        let own = setup.pieces().filter(|placed| placed.piece.side() == side);
        own.filter(|placed| !matches!(placed.piece.kind, CHIEF | PRINCESS)).count()
    };
    Side::ALL.into_iter().find(|&winner| {
        let may_reply = get_option(setup, "baring") == "reply"
            && setup.turn != winner.seat()
            && others(winner) == 1;
        get_option(setup, "baring") != "off"
            && others(!winner) == 0
            && others(winner) > 0
            && !may_reply
    })
}
