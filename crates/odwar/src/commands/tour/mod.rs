//! `odwar tour`.

mod input;

use anstyle::Style;
use anyhow::{anyhow, bail};
use odwar_diagram::{Palette, TourDiagram};
use odwar_tour::{Board, Historic, InputError, Kind, Path, Square, Tour};
use serde_json::json;

use super::pgn::input::EncodingArgs;
use crate::terminal;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["from", "begin", "check", "historic"]))]
pub struct Args {
    /// Files by ranks, from 1x1 to 26x26 [default: 8x8]
    #[arg(long, value_name = "FILESxRANKS")]
    board: Option<String>,
    /// The first square [default: a1]
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// End a knight's move from the first square
    #[arg(long)]
    closed: bool,
    /// Finish a tour that begins so: squares, a file, or - for standard input
    #[arg(long, value_name = "PATH")]
    begin: Option<String>,
    /// Check a tour of your own: squares, a file, or - for standard input
    #[arg(long, value_name = "TOUR")]
    check: Option<String>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Show an old tour: rudrata, ratnakara or al-adli
    #[arg(long, value_name = "NAME", conflicts_with_all = ["board", "closed"])]
    historic: Option<String>,
    /// Write the board and the squares as one JSON object
    #[arg(long, conflicts_with_all = ["svg", "print", "no_numbers", "caption"])]
    json: bool,
    /// Write a diagram in SVG
    #[arg(long)]
    svg: bool,
    /// Draw the diagram in black, white and grey
    #[arg(long, requires = "svg")]
    print: bool,
    /// Draw the line alone
    #[arg(long, requires = "svg")]
    no_numbers: bool,
    /// Text to stand under the diagram
    #[arg(long, requires = "svg", value_name = "TEXT")]
    caption: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let board: Option<Board> = args.board.as_deref().map(str::parse).transpose()?;
    let kind = if args.closed { Kind::Closed } else { Kind::Open };
    let tour = if let Some(argument) = &args.check {
        check_tour(&input::read_path(argument, board, args.encoding)?, kind)?
    } else if let Some(argument) = &args.begin {
        complete_tour(&input::read_path(argument, board, args.encoding)?, kind)?
    } else if let Some(name) = &args.historic {
        get_historic_tour(name)?
    } else {
        let from = args.from.as_deref().map(str::parse).transpose()?;
        Tour::find(board.unwrap_or_default(), from, kind)?
    };
    let text = if args.json {
        let (board, closed) = (tour.board(), tour.is_closed());
        format!("{}\n", json!({"board": board, "closed": closed, "squares": tour.squares()}))
    } else if args.svg {
        TourDiagram::new(&tour)
            .palette(if args.print { Palette::Print } else { Palette::Colour })
            .numbers(!args.no_numbers)
            .caption(args.caption.as_deref().unwrap_or(""))
            .to_svg()
    } else {
        format_tour(&tour, args.check.is_some())
    };
    terminal::print_styled(&text)
}

fn check_tour(path: &Path, kind: Kind) -> anyhow::Result<Tour> {
    path.to_tour(kind).map_err(|error| match find_smallest_board(path.squares()) {
        Some(board)
            if matches!(error, InputError::Unfinished { .. })
                && board.area() == path.squares().len() =>
        {
            anyhow!("{error}. It is a tour of {board}: give --board {board}")
        }
        _ => error.into(),
    })
}

fn find_smallest_board(squares: &[Square]) -> Option<Board> {
    let get_extent =
        |coordinate: fn(Square) -> u8| squares.iter().map(|&square| coordinate(square) + 1).max();
    Board::new(get_extent(Square::file)?, get_extent(Square::rank)?)
}

fn complete_tour(path: &Path, kind: Kind) -> anyhow::Result<Tour> {
    let (hint, squares) = (path.hint(kind)?, path.squares());
    let Some(next) = hint.next_square().filter(|_| hint.keep < squares.len()) else {
        return Ok(hint.tour);
    };
    let Some(step) = hint.keep.checked_sub(1) else {
        return Ok(Tour::find(path.board(), Some(squares[0]), kind)?);
    };
    let tour = if kind == Kind::Closed { "closed tour" } else { "tour" };
    let summary = match hint.dead_end {
        Some(_) => format!("no {tour} begins so"),
        None => format!("no {tour} that begins so was found, though there may be one"),
    };
    bail!("{summary}. Go back to step {}, {}, and from there to {next}", step + 1, squares[step])
}

fn get_historic_tour(name: &str) -> anyhow::Result<Tour> {
    let names: Vec<_> =
        Historic::ALL.iter().map(|historic| historic.name().to_lowercase()).collect();
    match names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) {
        Some(index) => Ok(Historic::ALL[index].tour()),
        None => bail!("{name:?} is not one of the historic tours: {}", names.join(", ")),
    }
}

fn format_tour(tour: &Tour, is_checked: bool) -> String {
    let board = tour.board();
    let width = board.area().to_string().len() + 1;
    let dim = |text: String| terminal::apply_style(Style::new().dimmed(), text);
    let mut text = String::new();
    for (row, rank) in tour.table().iter().zip((1..=board.ranks()).rev()) {
        text += &dim(format!("{rank:2} |"));
        for &step in row {
            let number = format!("{step:width$}");
            text +=
                &if step == 1 || step == board.area() { terminal::bold(number) } else { number };
        }
        text += "\n";
    }
    let files = ('a'..='z').take(board.files().into()).map(|file| format!("{file:>width$}"));
    text += &dim(format!("    {}", files.collect::<String>()));

    let summary = match (is_checked, tour.is_closed()) {
        (false, false) => "An open tour.",
        (false, true) => "A closed tour: one more move returns to the start.",
        (true, false) => "This is a tour, and it is open.",
        (true, true) => "This is a tour, and it is closed.",
    };
    let squares: Vec<_> = tour.squares().iter().map(Square::to_string).collect();
    let squares = terminal::format_item(0, input::SQUARES_LABEL, 9, &squares.join(" "));
    format!("{text}\n\n{summary}\n{:9}{board}\n{squares}", input::BOARD_LABEL)
}
