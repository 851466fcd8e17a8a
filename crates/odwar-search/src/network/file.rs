//! The network file format.

use odwar_rules::Variant;

use super::block::{BLOCK, Block};
use super::shape::{Section, Shape};
use crate::games::ENDGAME_COUNTS;

/// The start of the header line, with the format version. The line continues with the game's id,
/// the piece layer's units, the view and the settings that have rule rows. Little-endian 16-bit
/// weights follow.
const FORMAT: &str = "odwar-network 4";
/// Earlier versions, each with the first section that it lacks. They also lack the rows of the
/// endgame counts. Missing weights are zero.
const OLD_FORMATS: [(&str, Section); 2] =
    [("odwar-network 2", Section::Pairs), ("odwar-network 3", Section::RuleDampings)];
/// The header values for `Shape::mirrors`, false and true.
const VIEWS: [&str; 2] = ["plain", "mirrored"];
/// Bounds the allocation that a header can cause.
const MAX_UNITS: usize = 4096;

/// The weights for one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub shape: Shape,
    /// `shape.total_blocks()` blocks.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    /// The header is invalid.
    #[error("this is not a network file: its first line should be \"{FORMAT} GAME UNITS …\"")]
    Format,
    /// The file's length does not match its header.
    #[error("the network has {actual} bytes of weights, but its layers take {expected}")]
    Size { actual: usize, expected: usize },
}

fn parse_header(line: &[u8]) -> Option<Shape> {
    let line = str::from_utf8(line).ok()?;
    let mut formats = OLD_FORMATS.iter().map(|&(format, _)| format).chain([FORMAT]);
    let mut words =
        formats.find_map(|format| line.strip_prefix(format)?.strip_prefix(' '))?.split(' ');
    let game = words.next()?;
    let has_network = |variant: &Variant| variant.capabilities().network;
    let variant = Variant::from_id(&game.to_ascii_lowercase()).filter(has_network)?;
    let is_width = |units: &usize| (1..=MAX_UNITS).contains(units) && units.is_multiple_of(BLOCK);
    let units = words.next()?.parse().ok().filter(is_width)?;
    let view = words.next()?;
    let mirrors = VIEWS.iter().position(|&known| known == view)? == 1;
    Some(Shape {
        variant,
        blocks: units / BLOCK,
        mirrors,
        settings: words.map(str::to_owned).collect(),
    })
}

impl Network {
    /// Parses a network file.
    ///
    /// # Errors
    ///
    /// If the header or the length of `bytes` is invalid.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(NetworkError::Format)?;
        let shape = parse_header(&bytes[..end]).ok_or(NetworkError::Format)?;
        let old_format =
            OLD_FORMATS.iter().find(|(format, _)| bytes.starts_with(format.as_bytes()));
        let (block_count, missing_counts) = match old_format {
            Some(&(_, section)) => (shape.span(section).start - ENDGAME_COUNTS, ENDGAME_COUNTS),
            None => (shape.total_blocks(), 0),
        };
        let (weights, expected) = (&bytes[end + 1..], block_count * size_of::<Block>());
        if weights.len() != expected {
            return Err(NetworkError::Size { actual: weights.len(), expected });
        }
        let pairs: &[[[u8; 2]; BLOCK]] = weights.as_chunks().0.as_chunks().0;
        let mut blocks: Vec<_> =
            pairs.iter().map(|bytes| Block(bytes.map(i16::from_le_bytes))).collect();
        let gap = shape.span(Section::Counts).end - missing_counts;
        blocks.splice(gap..gap, vec![Block::default(); missing_counts]);
        blocks.resize(shape.total_blocks(), Block::default());
        Ok(Network { shape, blocks })
    }

    /// Encodes the network in the current format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { variant, blocks, mirrors, settings } = &self.shape;
        let (game, view) = (variant.id(), VIEWS[usize::from(*mirrors)]);
        let start = format!("{FORMAT} {game} {} {view}", blocks * BLOCK);
        let line = [&[start], &settings[..]].concat().join(" ") + "\n";
        let weights = self.blocks.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes);
        line.bytes().chain(weights).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_missing_from_old_versions_are_zero() {
        for (version, pairs) in [(2, 0), (3, 136 * 15)] {
            let line = format!("odwar-network {version} chaturanga 32 mirrored elephant=silver\n");
            let (up_to_gap, after_gap) = (1024 + 2 + 64, 2 + 2 * 3 + 4 * 3 + pairs);
            let weights = [7, 0].repeat((up_to_gap + after_gap) * BLOCK);
            let network = Network::from_bytes(&[line.as_bytes(), &weights].concat()).unwrap();
            let runs = network.blocks.chunk_by(PartialEq::eq).map(|run| (run[0].0[0], run.len()));
            let rest = 136 * 15 - pairs + 2 * 3 + 4 * 3;
            assert!(runs.eq([(7, up_to_gap), (0, 9), (7, after_gap), (0, rest)]), "{version}");
        }
    }

    #[test]
    fn file_round_trips_and_invalid_files_are_rejected() {
        let bytes = include_bytes!("../../networks/chaturanga.nn");
        assert!(Network::from_bytes(bytes).unwrap().to_bytes() == bytes);
        let truncated = Network::from_bytes(&bytes[..bytes.len() - 1]);
        assert!(
            matches!(truncated, Err(NetworkError::Size { actual, expected }) if actual + 1 == expected)
        );
        for invalid in [
            &bytes[1..],
            b"",
            b"odwar-network 2 jetan 33 plain\n",
            b"odwar-network 5 jetan 32 plain\n",
            b"odwar-network 4 chaturaji 32 plain\n",
        ] {
            assert_eq!(Network::from_bytes(invalid), Err(NetworkError::Format));
        }
    }
}
