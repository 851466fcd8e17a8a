//! A file of training games: a header line, and then the games.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use odwar_rules::Variant;

use crate::record::Record;

/// The start of the header. The version and the settings follow.
const FORMAT: &str = "odwar-training-games";

/// A greater length indicates corruption and not a truncated game.
const MAX_GAME_BYTES: u32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// Version 1, which is only read: one game on each line.
    Text,
    /// Version 2: each game is its length in four little-endian bytes, and then its packed form.
    Packed,
}

/// The header line of a new file.
pub fn format_header(settings: &str) -> String {
    format!("{FORMAT} 2 {settings}\n")
}

/// Encodes `record` in version 2.
pub fn encode_record(record: &Record) -> Vec<u8> {
    let packed = record.to_packed();
    [&(packed.len() as u32).to_le_bytes(), &packed[..]].concat()
}

/// Reads the games of a file one at a time. A last game that is still being written is left out.
pub struct GameReader<R> {
    input: BufReader<R>,
    pub version: Version,
    pub header: String,
    /// The length of the header and of the games read so far.
    pub complete_bytes: u64,
    games_read: usize,
}

impl<R: Read> GameReader<R> {
    pub fn new(input: R) -> anyhow::Result<GameReader<R>> {
        let (mut input, mut header) = (BufReader::new(input), Vec::new());
        input.by_ref().take(MAX_GAME_BYTES.into()).read_until(b'\n', &mut header)?;
        let header = String::from_utf8_lossy(&header).into_owned();
        let version = match header.strip_prefix(FORMAT).and_then(|rest| rest.get(..3)) {
            Some(" 1 ") => Version::Text,
            Some(" 2 ") => Version::Packed,
            _ => bail!("the file does not begin with \"{FORMAT}\" and 1 or 2"),
        };
        Ok(GameReader {
            input,
            version,
            complete_bytes: header.len() as u64,
            header,
            games_read: 0,
        })
    }

    pub fn next_game(&mut self) -> anyhow::Result<Option<Record>> {
        self.games_read += 1;
        self.read_game().with_context(|| self.format_location())
    }

    /// The location of the last game read, for error messages.
    fn format_location(&self) -> String {
        match self.version {
            Version::Text => format!("line {}", self.games_read + 1),
            Version::Packed => format!("game {}", self.games_read),
        }
    }

    fn read_game(&mut self) -> anyhow::Result<Option<Record>> {
        let mut bytes = Vec::new();
        let record = if self.version == Version::Text {
            self.input.read_until(b'\n', &mut bytes)?;
            let Some(line) = bytes.strip_suffix(b"\n") else { return Ok(None) };
            Record::from_line(str::from_utf8(line)?)?
        } else {
            self.input.by_ref().take(4).read_to_end(&mut bytes)?;
            let Some(length) = bytes.first_chunk().copied().map(u32::from_le_bytes) else {
                return Ok(None);
            };
            ensure!(length <= MAX_GAME_BYTES, "its length is damaged");
            if self.input.by_ref().take(length.into()).read_to_end(&mut bytes)? < length as usize {
                return Ok(None);
            }
            Record::from_packed(&bytes[4..])?
        };
        self.complete_bytes += bytes.len() as u64;
        Ok(Some(record))
    }
}

/// Reads the games of `paths`, which must all be of `variant`.
pub fn read_all(paths: &[PathBuf], variant: Variant) -> anyhow::Result<Vec<Record>> {
    let mut records = Vec::new();
    let mut read = |path: &Path| {
        let mut reader = GameReader::new(File::open(path)?)?;
        while let Some(record) = reader.next_game()? {
            let found = record.start.rules().variant();
            ensure!(
                found == variant,
                "{}: this is a game of {found}, not of {variant}",
                reader.format_location()
            );
            records.push(record);
        }
        Ok(())
    };
    paths.iter().try_for_each(|path| read(path).with_context(|| path.display().to_string()))?;
    Ok(records)
}
