//! An append-only log with one JSON object on each line.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, ensure};
use odwar_log::AppendLog;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The format of a log's lines.
pub struct LogFormat {
    /// The first field of every line. Its value is the format's version.
    pub version_field: &'static str,
    pub version: u32,
    /// The command or option that writes the log, for error messages.
    pub writer_name: &'static str,
}

pub struct JsonLog {
    log: AppendLog,
    format: LogFormat,
}

impl JsonLog {
    /// Opens or creates the log, passes each entry to `load_entry`, and removes a partly written
    /// last line. After an error, the file is unchanged.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        format: LogFormat,
        mut load_entry: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<JsonLog> {
        let log = AppendLog::open(path)?;
        ensure!(log.is_regular_file(), "it is not a regular file");
        let mut reader = BufReader::new(log.read_from(0)?);
        let (mut line, mut line_number, mut valid_length) = (Vec::new(), 1, 0);
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let result = format.parse_entry(&line).and_then(&mut load_entry);
            result.with_context(|| format!("line {line_number}"))?;
            line_number += 1;
            valid_length += line.len() as u64;
            line.clear();
        }
        drop(reader);
        let prefix = format!("{{\"{}\":", format.version_field).into_bytes();
        ensure!(
            line.starts_with(&prefix) || prefix.starts_with(&line),
            "its last line is not one that {} wrote",
            format.writer_name
        );
        log.truncate(valid_length)?;
        Ok(JsonLog { log, format })
    }

    /// Appends the version field and the fields of `entry` as one line.
    pub fn append(&self, entry: &impl Serialize) -> anyhow::Result<()> {
        let LogFormat { version_field, version, .. } = self.format;
        let object = serde_json::to_string(entry)?;
        let fields = object.strip_prefix('{').context("a log entry must be a JSON object")?;
        Ok(self.log.append(format!("{{\"{version_field}\":{version},{fields}\n").as_bytes())?)
    }
}

impl LogFormat {
    fn parse_entry<T: DeserializeOwned>(&self, line: &[u8]) -> anyhow::Result<T> {
        let value: Value = serde_json::from_slice(line).unwrap_or_default();
        let version = (value[self.version_field].as_u64().filter(|&version| version > 0))
            .with_context(|| format!("it is not one that {} wrote", self.writer_name))?;
        ensure!(version <= self.version.into(), "a newer Odwar wrote it, in version {version}");
        Ok(serde_json::from_value(value)?)
    }
}
