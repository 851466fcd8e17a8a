//! Requests about unvalidated set-ups, for the editor, the guide and diagrams.

use odwar_diagram::{Diagram, Palette, PieceSet, Shape};
use odwar_rules::{
    self as rules, FenErrorKind, Move, Position, Roll, Rules, Scores, Seat, SetupError, Square,
    find_fen_warnings,
};

use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

impl From<&rules::Setup> for Setup {
    fn from(setup: &rules::Setup) -> Setup {
        let has_scores = setup.rules().variant().capabilities().scores;
        Setup {
            pieces: setup.pieces().map(Piece::from).collect(),
            turn: setup.turn,
            escapes: Seat::ALL.into_iter().filter(|&seat| setup.has_escape(seat)).collect(),
            quiet_plies: setup.quiet_plies,
            count_limit: setup.count_limit,
            move_number: setup.move_number,
            dice: setup.dice.map(|roll| roll.faces().to_vec()).unwrap_or_default(),
            scores: if has_scores { setup.scores.0.into() } else { Vec::new() },
            kings_taken: if has_scores { setup.kings_taken.into() } else { Vec::new() },
        }
    }
}

impl Setup {
    fn parse(self, rules: &str) -> ApiResult<rules::Setup> {
        let mut setup = build_setup(rules, &self.pieces)?;
        if !setup.rules().seats().contains(&self.turn) {
            let problem = Problem::from(SetupError::NoSuchSeat { seat: self.turn });
            return Err(problem.with_variant(setup.rules().variant()));
        }
        for seat in Seat::ALL {
            setup.set_escape(seat, self.escapes.contains(&seat));
        }
        setup.turn = self.turn;
        setup.quiet_plies = self.quiet_plies;
        setup.count_limit = self.count_limit;
        setup.move_number = self.move_number;
        setup.scores = Scores(to_seat_array("scores", self.scores)?);
        setup.kings_taken = to_seat_array("kingsTaken", self.kings_taken)?;
        setup.dice = Roll::new(&self.dice);
        if setup.dice.is_none() && !self.dice.is_empty() {
            return Err(Problem::bad_request("dice must have at most two faces from 1 to 6"));
        }
        Ok(setup)
    }
}

fn to_seat_array<T: Copy + Default>(name: &str, values: Vec<T>) -> ApiResult<[T; 4]> {
    if values.is_empty() {
        return Ok([T::default(); 4]);
    }
    values.try_into().map_err(|_| Problem::bad_request(format!("{name} must have 0 or 4 values")))
}

pub(crate) fn check_square(rules: Rules, square: Square) -> ApiResult<()> {
    if rules.variant().has_square(square) {
        return Ok(());
    }
    Err(SetupError::OffBoard { square }.into())
}

pub(crate) fn build_setup(rules: &str, pieces: &[Piece]) -> ApiResult<rules::Setup> {
    let rules: Rules = rules.parse()?;
    let mut setup = rules::Setup::empty(rules);
    for &Piece { square, side, kind } in pieces {
        let result = setup.put(square, rules::Piece::new(side, kind));
        result.map_err(|error| Problem::from(error).with_variant(rules.variant()))?;
    }
    Ok(setup)
}

pub(crate) fn check_setup(params: SetupRequest, _: &RequestContext) -> ApiResult<SetupReport> {
    let setup = params.setup.parse(&params.rules)?;
    // Parsing the FEN also checks the counters, the dice and the scores.
    let fen = setup.fen();
    let (ending, wrong_squares, problems) = match Position::from_fen(setup.rules(), &fen) {
        Ok(position) => (position.outcome().map(Ending::from), Vec::new(), Vec::new()),
        Err(error) => (None, list_wrong_squares(&error.kind), Problem::from(error).causes),
    };
    Ok(SetupReport { fen, problems, wrong_squares, ending })
}

fn list_wrong_squares(kind: &FenErrorKind) -> Vec<Square> {
    let FenErrorKind::Invalid { errors } = kind else { return Vec::new() };
    let list_squares = |error: &SetupError| match error {
        SetupError::Duplicate { squares, .. } => squares.clone(),
        SetupError::PawnOnFirstRank { square, .. } => vec![*square],
        SetupError::WaitingSideInCheck { attackers, .. } => {
            attackers.iter().map(|attacker| attacker.square).collect()
        }
        _ => Vec::new(),
    };
    errors.iter().flat_map(list_squares).collect()
}

pub(crate) fn read_fen(params: FenRequest, _: &RequestContext) -> ApiResult<FenReport> {
    let parse = if params.any_game { rules::Setup::from_any_fen } else { rules::Setup::from_fen };
    let setup = parse(params.rules.parse()?, &params.fen)?;
    let warnings = find_fen_warnings(setup.rules(), &params.fen);
    Ok(FenReport {
        rules: setup.rules().to_string(),
        setup: Setup::from(&setup),
        remarks: warnings.iter().map(|warning| Problem::from_tagged("fen-note", warning)).collect(),
    })
}

pub(crate) fn get_reach(params: ReachRequest, _: &RequestContext) -> ApiResult<Vec<Reach>> {
    let setup = build_setup(&params.rules, &params.pieces)?;
    check_square(setup.rules(), params.square)?;
    Ok(list_reach(&setup, params.square))
}

/// The destinations of the piece on `from`, whatever the turn.
pub(crate) fn list_reach(setup: &rules::Setup, from: Square) -> Vec<Reach> {
    let walks = setup.walks(from).into_iter().map(|walk| (walk, false));
    let escapes = setup.escapes(from).into_iter().map(|to| (vec![from, to], true));
    let to_reach =
        |(walk, escape): (Vec<_>, _)| Reach { from, to: walk[walk.len() - 1], walk, escape };
    walks.chain(escapes).map(to_reach).collect()
}

pub(crate) fn render_diagram(params: DiagramRequest, _: &RequestContext) -> ApiResult<String> {
    let setup = rules::Setup::from_fen(params.rules.parse()?, &params.fen)?;
    let diagram = match Position::from_setup(&setup) {
        Ok(position) => Diagram::from(&position),
        Err(_) => Diagram::new(&setup),
    };
    let last_move = match params.last_move[..] {
        [from, to] => Some(Move::new(from, to)),
        _ => None,
    };
    let diagram = diagram
        .flipped(params.bottom == Seat::North)
        .last_move(last_move)
        .shapes(params.shapes.iter().map(Shape::from))
        .moves_of(params.moves_of)
        .caption(params.caption)
        .palette(if params.print { Palette::Print } else { Palette::Colour })
        .piece_set(if params.figurines { PieceSet::Figurines } else { PieceSet::Odwar })
        .letters(params.letters);
    Ok(match params.status {
        Some(status) => diagram.status(status).to_svg(),
        None => diagram.to_svg(),
    })
}
