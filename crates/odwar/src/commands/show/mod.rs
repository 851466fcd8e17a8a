//! `odwar show`.

mod diagram;

use odwar_rules::{Game, Position};
use serde_json::{Value, json};

use self::diagram::DiagramArgs;
use super::position::PositionArgs;
use crate::terminal::{BoardView, format_paragraph, print_styled, status};

#[derive(clap::Args)]
pub struct Args {
    /// Write the FEN, the legal moves and the result as one JSON object
    #[arg(long, conflicts_with_all = ["svg", "flip", "DiagramArgs"])]
    json: bool,
    /// Write a diagram in SVG. Its FEN need not be a position: it may hold a lone piece
    #[arg(long)]
    svg: bool,
    /// Put rank 1 at the top
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    diagram: DiagramArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    print_styled(&match (args.json, args.svg) {
        (true, _) => format!("{}\n", build_json(args.position.build_game()?.position())),
        (_, true) => args.diagram.build_diagram(&args.position)?.flipped(args.flip).to_svg(),
        _ => format_game(&args.position.build_game()?, args.flip),
    })
}

fn build_json(position: &Position) -> Value {
    let mut moves: Vec<String> = position.legal_moves().iter().map(ToString::to_string).collect();
    moves.sort_unstable();
    let fen = position.fen();
    let mut fields = json!({
        "rules": position.rules(),
        "fen": fen,
        "turn": fen.split(' ').nth(1),
        "moves": moves,
        "result": position.result(),
        "reason": position.outcome().map(|outcome| outcome.reason),
    });
    if position.variant().capabilities().dice {
        fields["dice"] = json!(position.dice().as_ref().map_or(&[][..], |roll| roll.faces()));
    }
    if let Some(scores) = position.scores() {
        fields["scores"] = json!(scores);
    }
    fields
}

fn format_game(game: &Game, is_flipped: bool) -> String {
    let position = game.position();
    let lines = status::describe_last_turn(game).into_iter().chain(status::list_notices(position));
    let mut text = BoardView::new(game, is_flipped).render() + "\n";
    text.extend(
        lines.chain([status::describe_state(position)]).map(|line| format_paragraph(0, &line)),
    );
    text + &format!("Rules: {}\nFEN:   {}\n", game.rules(), position.fen())
}
