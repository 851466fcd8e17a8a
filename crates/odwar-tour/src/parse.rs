//! Parses a path from a list of squares, or from a table of step numbers.

use odwar_rules::text_format::normalize;

use crate::{Board, InputError, Path, Square};

const SEPARATORS: &[char] = &[',', ';', '-', '>', '→', '|', '+', '[', ']', '"', '\''];
/// A table's entry for an unvisited square.
const UNVISITED: &str = ".";

impl Path {
    /// Reads a list of squares, or a table of step numbers.
    ///
    /// The squares of a list may be separated by spaces, commas, dashes or arrows, and be numbered
    /// (`1. a1 2. b3`). A closed tour may repeat its first square at the end. The list is on
    /// `board`, or else on 8×8.
    ///
    /// A table has a line for each rank, the highest first, and counts from 0 or from 1. A dot is
    /// a square that is not visited. It may have file letters and rank numbers around it. Its shape
    /// gives the board, and must agree with `board` if that is given.
    ///
    /// ```
    /// use odwar_tour::{Kind, Path};
    ///
    /// let tour = Path::read("1 4 7 10 \n 12 9 2 5 \n 3 6 11 8", None)?.to_tour(Kind::Open)?;
    /// assert_eq!(format!("{} from {}", tour.board(), tour.first()), "4x3 from a3");
    /// # Ok::<(), odwar_tour::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first syntax error, or else as [`Path::new`].
    pub fn read(text: &str, board: Option<Board>) -> Result<Path, InputError> {
        let text = normalize(text);
        let rows: Vec<Vec<&str>> =
            text.split(['\n', '\r']).map(split_words).filter(|row| !row.is_empty()).collect();
        let any_word =
            |predicate: fn(&str) -> bool| rows.iter().flatten().any(|word| predicate(word));
        if any_word(is_number) && !any_word(|word| word.parse::<Square>().is_ok()) {
            parse_table(rows, board)
        } else {
            parse_list(&rows.concat(), board.unwrap_or_default())
        }
    }
}

fn split_words(line: &str) -> Vec<&str> {
    let parts = line.split(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter));
    parts.filter(|word| !word.is_empty()).map(strip_zero_decimals).collect()
}

/// Spreadsheets may write step 3 as `3.0`.
fn strip_zero_decimals(word: &str) -> &str {
    let is_zeros = |decimals: &str| is_number(decimals) && decimals.trim_matches('0').is_empty();
    match word.split_once('.') {
        Some((integer, decimals)) if is_number(integer) && is_zeros(decimals) => integer,
        _ => word,
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_list(words: &[&str], board: Board) -> Result<Path, InputError> {
    let mut squares = words
        .iter()
        .map(|&word| match word.split_once('.') {
            Some((number, name)) if is_number(number) => name,
            _ => word.strip_suffix('.').unwrap_or(word),
        })
        .filter(|name| !name.is_empty())
        .map(str::parse)
        .collect::<Result<Vec<Square>, _>>()?;
    if squares.len() != board.area() + 1 || squares.first() != squares.last() {
        return Path::new(board, squares);
    }
    squares.pop();
    let path = Path::new(board, squares)?;
    path.to_tour(crate::Kind::Closed)?;
    Ok(path)
}

/// Drops the line of file letters, and the rank numbers that come with it.
fn drop_coordinates(rows: &mut Vec<Vec<&str>>) {
    let is_letters = |row: &Vec<&str>| {
        row.iter()
            .enumerate()
            .all(|(file, word)| matches!(word.as_bytes(), [byte] if usize::from(byte | 0x20) == 97 + file))
    };
    let Some(files) = rows.iter().find(|row| is_letters(row)).map(Vec::len) else { return };
    rows.retain(|row| !is_letters(row));
    let is_ranked = |(rank, row): (usize, &Vec<&str>)| row[0].parse() == Ok(rank + 1);
    if rows[0].len() == files + 1 && rows.iter().rev().enumerate().all(is_ranked) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
}

fn parse_table(
    mut rows: Vec<Vec<&str>>,
    expected_board: Option<Board>,
) -> Result<Path, InputError> {
    drop_coordinates(&mut rows);
    let (files, ranks) = (rows[0].len(), rows.len());
    let mut numbers = Vec::new();
    for (index, words) in rows.iter().enumerate() {
        let row = index + 1;
        for &word in words {
            let to_error = |_| InputError::BadNumber { row, text: word.to_owned() };
            numbers.push((word != UNVISITED).then(|| word.parse().map_err(to_error)).transpose()?);
        }
        if words.len() != files {
            return Err(InputError::RaggedTable { row, length: words.len(), files });
        }
    }
    let side = |length| u8::try_from(length).unwrap_or(0);
    let table =
        Board::new(side(files), side(ranks)).ok_or(InputError::LargeTable { files, ranks })?;
    if let Some(board) = expected_board.filter(|&board| board != table) {
        return Err(InputError::OtherBoard { table, board });
    }

    let from_a1 = numbers.chunks(files).rev().flatten().zip(table.squares());
    let mut visits: Vec<(usize, Square)> =
        from_a1.filter_map(|(&number, square)| Some((number?, square))).collect();
    visits.sort_unstable();
    if let Some(&[(number, first), (_, second)]) =
        visits.array_windows().find(|[left, right]| left.0 == right.0)
    {
        return Err(InputError::RepeatedNumber { number, first, second });
    }
    let first_number = visits.first().map_or(1, |visit| visit.0.min(1));
    if let Some((number, _)) =
        (first_number..).zip(&visits).find(|(number, visit)| *number != visit.0)
    {
        return Err(InputError::MissingNumber { number });
    }
    Path::new(table, visits.into_iter().map(|(_, square)| square).collect())
}
