//! The diagram of `odwar show --svg`.

use anyhow::{Context, bail, ensure};
use odwar_diagram::{Diagram, Palette, PieceSet, Shape};
use odwar_rules::text_format::normalize;
use odwar_rules::{Piece, PieceKind, Rules, Seat, Setup, Square};

use crate::commands::position::PositionArgs;
use crate::commands::progress::print_progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Diagram")]
#[group(requires = "svg")]
pub struct DiagramArgs {
    /// Draw it in black, white and grey
    #[arg(long)]
    print: bool,
    /// Draw the pieces of chaturanga and shatranj as chess figurines
    #[arg(long)]
    figurines: bool,
    /// Put its letter on each piece
    #[arg(long)]
    letters: bool,
    /// Text to stand under it
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Text in place of the line that says whose turn it is; "" for none
    #[arg(long, value_name = "TEXT")]
    status: Option<String>,
    /// Arrows and rings, such as "e2e4,Rd7d5,Bc4"; the colours are G (the default), R, B and Y
    #[arg(long, value_name = "LIST")]
    arrows: Vec<String>,
    /// Show how the piece on this square moves
    #[arg(long, value_name = "SQUARE")]
    moves_of: Option<String>,
    /// Show how this piece moves, alone in the middle of the board; its name or its letter
    #[arg(long, value_name = "NAME", conflicts_with_all = ["moves_of", "fen", "moves"])]
    piece: Option<String>,
}

impl DiagramArgs {
    pub fn build_diagram(&self, position: &PositionArgs) -> anyhow::Result<Diagram> {
        let rules = position.parse_rules()?;
        ensure!(
            !self.figurines || rules.variant().capabilities().figurines,
            "--figurines: the pieces of {rules} have no chess figurines"
        );
        let diagram = match &self.piece {
            Some(name) => build_piece_diagram(rules, name)?,
            None => self.build_position_diagram(rules, position)?,
        };
        let diagram = diagram
            .shapes(self.parse_shapes(rules).context("--arrows")?)
            .palette(if self.print { Palette::Print } else { Palette::Colour })
            .piece_set(if self.figurines { PieceSet::Figurines } else { PieceSet::Odwar })
            .letters(self.letters)
            .caption(self.caption.as_deref().unwrap_or(""));
        Ok(self.status.iter().fold(diagram, Diagram::status))
    }

    fn build_position_diagram(
        &self,
        rules: Rules,
        position: &PositionArgs,
    ) -> anyhow::Result<Diagram> {
        let (diagram, setup) = match (position.build_game(), &position.fen, &position.moves) {
            (Ok(game), ..) => (Diagram::from(&game), game.position().to_setup()),
            (Err(error), Some(fen), None) => {
                let setup = Setup::from_fen(rules, fen)?;
                print_progress(format_args!("note: drawn, though it is no position: {error:#}"));
                (Diagram::new(&setup).status(""), setup)
            }
            (Err(error), ..) => return Err(error),
        };
        let Some(square) = &self.moves_of else { return Ok(diagram) };
        let square: Square = square.parse().context("--moves-of")?;
        ensure!(setup.piece_at(square).is_some(), "--moves-of: there is no piece on {square}");
        Ok(diagram.moves_of(square))
    }

    fn parse_shapes(&self, rules: Rules) -> anyhow::Result<Vec<Shape>> {
        let parse_shape = |text: &str| {
            let shape: Shape = text.parse()?;
            for square in [shape.from, shape.to] {
                ensure!(rules.variant().has_square(square), "{square} is not on this game's board");
            }
            Ok(shape)
        };
        let list = normalize(&self.arrows.join(",")).replace(',', " ");
        list.split_whitespace().map(parse_shape).collect()
    }
}

/// One piece in the centre of an empty board, with its moves.
fn build_piece_diagram(rules: Rules, name: &str) -> anyhow::Result<Diagram> {
    let (kinds, normalized_name) = (rules.variant().piece_kinds(), normalize(name));
    let has_name = |&&kind: &&PieceKind| {
        let names = [rules.piece_name(kind), kind.name(), &kind.letter().to_string()];
        names.iter().any(|name| name.eq_ignore_ascii_case(normalized_name.trim()))
    };
    let Some(&kind) = kinds.iter().find(has_name) else {
        let names: Vec<_> = kinds.iter().map(|&kind| rules.piece_name(kind)).collect();
        bail!("--piece: {name:?} is no piece of this game, which has {}", names.join(", "));
    };
    let centre = rules.variant().board_size() / 2 - 1;
    let square = Square::new(centre, centre).expect("the centre is on the board");
    let mut setup = Setup::empty(rules);
    setup.put(square, Piece::new(Seat::South, kind))?;
    Ok(Diagram::new(&setup).moves_of(square).status(""))
}
