//! The flags that specify a position, which several commands share.

use anyhow::Context;
use odwar_rules::text_format::normalize;
use odwar_rules::{Game, Position, Rules, find_fen_warnings};

use super::progress::print_progress;

/// The values are parsed after clap has run, so that an invalid one exits with 1 instead of 2.
#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// A preset and its overrides, such as "jetan-free,thoat=wild" or "chaturaji" [default: jetan]
    #[arg(long)]
    pub rules: Option<String>,
    /// Start from this position, a FEN or an EPD line, instead of the starting array
    #[arg(long)]
    pub fen: Option<String>,
    /// Play these moves first, such as "e2e3 e9e8"; in Chaturaji, with the throws: "31 b1c3 a2a3".
    /// As in PGN, "--" is a null move
    #[arg(long, allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl PositionArgs {
    pub fn parse_rules(&self) -> anyhow::Result<Rules> {
        Ok(self.rules.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }

    /// Prints a note on standard error for each part of the FEN that is ignored.
    pub fn build_game(&self) -> anyhow::Result<Game> {
        let rules = self.parse_rules()?;
        let mut game = match &self.fen {
            Some(fen) => Game::from_position(Position::from_fen(rules, fen)?),
            None => Game::new(rules),
        };
        for warning in self.fen.iter().flat_map(|fen| find_fen_warnings(rules, fen)) {
            print_progress(format_args!("note: {warning}"));
        }
        let moves = normalize(self.moves.as_deref().unwrap_or("")).replace(',', " ");
        let texts = moves.split_whitespace().map(strip_move_number).filter(|text| !text.is_empty());
        for (text, ply) in texts.zip(1..) {
            game.play_recorded_text(text).with_context(|| format!("ply {ply} of --moves"))?;
        }
        Ok(game)
    }
}

fn strip_move_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    after_digits.strip_prefix('.').map_or(text, |rest| rest.trim_start_matches('.'))
}
