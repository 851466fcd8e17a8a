//! Reads a knight's path from an argument, a file or standard input.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, ensure};
use odwar_rules::text_format::normalize;
use odwar_tour::{Board, Path, Square};
use serde::Deserialize;

use crate::commands::pgn::input::EncodingArgs;

/// The labels in the text output, which [`parse_path`] also accepts.
pub const BOARD_LABEL: &str = "Board:";
pub const SQUARES_LABEL: &str = "Squares:";

/// Far above the size of the longest tour in any format.
const MAX_INPUT_BYTES: u64 = 1 << 20;

pub fn read_path(
    argument: &str,
    board: Option<Board>,
    encoding: EncodingArgs,
) -> anyhow::Result<Path> {
    if argument == "-" {
        parse_path(&read_text(io::stdin(), encoding).context("cannot read standard input")?, board)
    } else if is_file_name(argument) {
        let text =
            File::open(argument).map_err(Into::into).and_then(|file| read_text(file, encoding));
        parse_path(&text.with_context(|| format!("cannot read {argument}"))?, board)
            .with_context(|| argument.to_owned())
    } else {
        parse_path(argument, board)
    }
}

fn is_file_name(argument: &str) -> bool {
    let has_extension = |(_, suffix): (&str, &str)| {
        !suffix.is_empty() && suffix.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    argument.parse::<Square>().is_err()
        && (std::path::Path::new(argument).exists()
            || argument.contains(['/', '\\'])
            || argument.rsplit_once('.').is_some_and(has_extension))
}

fn read_text(source: impl Read, encoding: EncodingArgs) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_INPUT_BYTES,
        "it is over 1 MiB, which is too long for a tour"
    );
    encoding.decode(&bytes)
}

/// Accepts this command's text and JSON output, and every format of [`Path::read`].
fn parse_path(text: &str, requested_board: Option<Board>) -> anyhow::Result<Path> {
    #[derive(Deserialize)]
    struct TourJson {
        board: Option<String>,
        squares: Vec<String>,
    }

    // Skip Markdown code fences and Excel's separator declaration.
    let is_wrapper = |line: &str| line.starts_with("```") || line.starts_with("sep=");
    let text: String =
        normalize(text).split_inclusive('\n').filter(|line| !is_wrapper(line)).collect();
    let text = text.trim();
    ensure!(!text.is_empty(), "it is empty");
    let (board, squares) = if text.starts_with('{') {
        let tour: TourJson = serde_json::from_str(text).context("this JSON is not a tour")?;
        (tour.board, tour.squares.join(" "))
    } else if let Some((head, squares)) = text.split_once(SQUARES_LABEL) {
        (head.split_once(BOARD_LABEL).map(|(_, board)| board.trim().to_owned()), squares.to_owned())
    } else {
        (None, text.to_owned())
    };
    let board: Option<Board> = board.as_deref().map(str::parse).transpose()?;
    if let Some((actual, expected)) = board.zip(requested_board) {
        ensure!(actual == expected, "the tour is of the {actual} board, not of {expected}");
    }
    Ok(Path::read(&squares, board.or(requested_board))?)
}
