//! The requests about knight's tours.

use odwar_diagram::TourDiagram;
use odwar_tour::{Historic, InputError, Kind, NoTour, Path, Square, Tour};

use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

impl From<InputError> for Problem {
    fn from(error: InputError) -> Problem {
        Problem::from_tagged("tour", &error)
    }
}

impl From<NoTour> for Problem {
    fn from(reason: NoTour) -> Problem {
        Problem::from_tagged("no-tour", &reason)
    }
}

impl TourPath {
    fn parse(&self) -> ApiResult<(Path, Kind)> {
        let kind = if self.closed { Kind::Closed } else { Kind::Open };
        Ok((Path::read(&self.text, Some(self.board.parse()?))?, kind))
    }
}

fn format_squares(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

fn view_path(path: &Path, kind: Kind) -> TourView {
    let (board, first) = (path.board(), path.squares().first().copied());
    TourView {
        files: board.files(),
        ranks: board.ranks(),
        squares: format_squares(path.squares()),
        next: format_squares(&path.next_squares()),
        solved: path.to_tour(kind).is_ok(),
        closed: path.to_tour(Kind::Closed).is_ok(),
        obstacle: Tour::find(board, first, kind).err().map(Problem::from),
    }
}

pub(crate) fn get_view(params: TourPath, _: &RequestContext) -> ApiResult<TourView> {
    params.parse().map(|(path, kind)| view_path(&path, kind))
}

pub(crate) fn get_hint(params: TourPath, _: &RequestContext) -> ApiResult<TourHint> {
    let (path, kind) = params.parse()?;
    let hint = path.hint(kind)?;
    Ok(TourHint {
        tour: format_squares(hint.tour.squares()),
        keep: hint.keep,
        dead_end: hint.dead_end,
    })
}

pub(crate) fn render_diagram(params: TourDiagramRequest, _: &RequestContext) -> ApiResult<String> {
    Ok(TourDiagram::new(params.path.parse()?.0).numbers(params.numbers).to_svg())
}

pub(crate) fn list_historic_tours(
    _: EmptyParams,
    _: &RequestContext,
) -> ApiResult<Vec<HistoricTour>> {
    let listed = Historic::ALL.iter().map(|historic| HistoricTour {
        name: historic.name().to_lowercase(),
        view: view_path(historic.tour().as_ref(), Kind::Open),
    });
    Ok(listed.collect())
}
