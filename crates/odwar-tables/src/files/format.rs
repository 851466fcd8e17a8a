//! The table file format. Numbers are little-endian.
//!
//! | Part | Holds |
//! |---|---|
//! | header | `ODWARTB\n`, the version (u32), the signature's length (u32), and the signature |
//! | counts | eight u64 for each side to move |
//! | index | each block's compressed length (u32) |
//! | blocks | each as a zlib stream: four u64 of distances, a u64 mask of the planes that follow, and their rows |
//! | checksum | the CRC-32 of all preceding bytes |

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use odwar_rules::board::Bitboard;

use super::signature::format_signature;
use crate::block::{DistanceSet, Rows, ValueBlock};
use crate::error::Error;
use crate::layout::Layout;
use crate::material::Material;
use crate::rules::TablebaseRules;
use crate::solver::Solution;
use crate::table::{BlockSource, PositionCounts, Table};
use crate::workers::Workers;

pub const EXTENSION: &str = "odtb";
const MAGIC: &[u8; 8] = b"ODWARTB\n";
const VERSION: u32 = 1;
/// Higher levels take longer than the solver does, and save little.
const COMPRESSION: Compression = Compression::new(2);
/// Wins, losses, and the digits of a `u16`.
const MAX_PLANES: usize = 2 + 16;

/// The signature's checksum distinguishes the escapes and the rulesets.
pub fn get_file_name(rules: &TablebaseRules, material: Material) -> String {
    let checksum = crc32fast::hash(format_signature(rules, material).as_bytes());
    format!("{}-{checksum:08x}.{EXTENSION}", material.letters())
}

fn encode_header(rules: &TablebaseRules, material: Material) -> Vec<u8> {
    let signature = format_signature(rules, material);
    let length = signature.len() as u32;
    [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), signature.as_bytes()].concat()
}

/// Returns the bytes of the file, in parts.
pub fn encode_table(
    rules: &TablebaseRules,
    material: Material,
    Solution { counts, mut blocks, .. }: Solution,
    workers: &Workers,
) -> io::Result<Vec<Vec<u8>>> {
    let row_bytes = rules.grid.cell_count.div_ceil(8);
    let chunks = workers.map_chunks(&mut blocks, &|_, blocks| {
        let mut encoder = ZlibEncoder::new(Vec::new(), COMPRESSION);
        let compress = |block: &mut ValueBlock| {
            encoder.write_all(&encode_block(&std::mem::take(block), row_bytes))?;
            encoder.reset(Vec::new())
        };
        blocks.iter_mut().map(compress).collect::<io::Result<Vec<_>>>()
    });
    let chunks = chunks.into_iter().collect::<io::Result<Vec<_>>>()?;

    let mut prefix = encode_header(rules, material);
    for PositionCounts { total, decisive: [wins, losses], distances, longest_win_block } in counts {
        let numbers = [total, wins, losses, longest_win_block].into_iter();
        prefix.extend(numbers.chain(encode_distances(distances)).flat_map(u64::to_le_bytes));
    }
    prefix.extend(chunks.iter().flatten().flat_map(|block| (block.len() as u32).to_le_bytes()));

    let mut parts: Vec<_> = [prefix].into_iter().chain(chunks.into_iter().flatten()).collect();
    let mut checksum = crc32fast::Hasher::new();
    parts.iter().for_each(|part| checksum.update(part));
    parts.push(checksum.finalize().to_le_bytes().into());
    Ok(parts)
}

/// Validates the whole file. Each block is read again on first use.
pub fn open_table(path: &Path, rules: &TablebaseRules, material: Material) -> Result<Table, Error> {
    let reject =
        |reason: &str| Error::InvalidFile { path: path.to_owned(), reason: reason.to_owned() };
    let to_error = |source: io::Error| match source.kind() {
        io::ErrorKind::UnexpectedEof => reject("it is truncated"),
        _ => Error::Io { action: "read", path: path.to_owned(), source },
    };
    let mut file = File::open(path).map_err(to_error)?;
    if read_bytes(&mut file).map_err(to_error)? != *MAGIC {
        return Err(reject("it is not one of Odwar's tables"));
    }
    let version = u32::from_le_bytes(read_bytes(&mut file).map_err(to_error)?);
    if version != VERSION {
        let reason = format!("its format is version {version}, and this program reads {VERSION}");
        return Err(reject(&reason));
    }
    if !has_valid_checksum(&mut file).map_err(to_error)? {
        return Err(reject("it is damaged: its checksum does not match"));
    }

    file.rewind().map_err(to_error)?;
    let mut input = BufReader::new(file);
    let (expected, mut header) = (encode_header(rules, material), Vec::new());
    input.by_ref().take(expected.len() as u64).read_to_end(&mut header).map_err(to_error)?;
    if header != expected {
        return Err(reject("it is the table of another ending or of other rules"));
    }
    let layout = Layout::new(rules, material);
    let mut read_side = || read_counts(&mut input).map_err(to_error);
    let counts = [read_side()?, read_side()?];
    let index_bytes = 8 * layout.block_count as u64;
    let mut offsets = vec![input.stream_position().map_err(to_error)? + index_bytes];
    for index in 0..2 * layout.block_count {
        let length = u32::from_le_bytes(read_bytes(&mut input).map_err(to_error)?);
        offsets.push(offsets[index] + u64::from(length));
    }
    let length = input.seek(SeekFrom::End(0)).map_err(to_error)?;
    let is_consistent = |counts: &PositionCounts| {
        let [wins, losses] = counts.decisive;
        counts.longest_win_block < layout.block_count as u64
            && wins.checked_add(losses).is_some_and(|sum| sum <= counts.total)
    };
    if offsets[2 * layout.block_count] + 4 != length || !counts.iter().all(is_consistent) {
        return Err(reject("its index does not match its contents"));
    }
    let path = std::path::absolute(path).map_err(to_error)?;
    let source = Box::new(TableFile { path, offsets, cell_count: rules.grid.cell_count });
    Ok(Table::new(material, layout, counts, Vec::new(), Some(source)))
}

fn has_valid_checksum(file: &mut File) -> io::Result<bool> {
    let length = file.seek(SeekFrom::End(-4))?;
    let stored = u32::from_le_bytes(read_bytes(file)?);
    file.rewind()?;
    let mut input = BufReader::with_capacity(1 << 18, file.take(length));
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = input.fill_buf()? {
        checksum.update(bytes);
        let length = bytes.len();
        input.consume(length);
    }
    Ok(checksum.finalize() == stored)
}

/// It holds no handle, since a directory can have more tables than a process may have open files.
struct TableFile {
    path: PathBuf,
    /// The start of each block, and the end of the last.
    offsets: Vec<u64>,
    cell_count: usize,
}

impl BlockSource for TableFile {
    fn read_block(&self, index: usize) -> Option<ValueBlock> {
        let mut compressed = vec![0; (self.offsets[index + 1] - self.offsets[index]) as usize];
        let mut file = File::open(&self.path).ok()?;
        file.seek(SeekFrom::Start(self.offsets[index])).ok()?;
        file.read_exact(&mut compressed).ok()?;
        let max_length = 40 + MAX_PLANES * self.cell_count * self.cell_count.div_ceil(8);
        let mut bytes = Vec::with_capacity(max_length + 1);
        ZlibDecoder::new(&compressed[..])
            .take(max_length as u64 + 1)
            .read_to_end(&mut bytes)
            .ok()?;
        decode_block(&bytes, self.cell_count).ok()
    }

    fn get_read_error(&self) -> Error {
        let reason = "it changed, or could not be read, while it was in use".to_owned();
        Error::InvalidFile { path: self.path.clone(), reason }
    }
}

fn encode_block(block: &ValueBlock, row_bytes: usize) -> Vec<u8> {
    let planes = block.results.iter().chain(&block.digits);
    let mask = planes.clone().rev().fold(0, |bits, plane| bits << 1 | u64::from(!plane.is_empty()));
    let mut bytes: Vec<u8> =
        encode_distances(block.distances).chain([mask]).flat_map(u64::to_le_bytes).collect();
    for row in planes.flatten() {
        bytes.extend_from_slice(&row.to_le_bytes()[..row_bytes]);
    }
    bytes
}

fn decode_block(mut bytes: &[u8], cell_count: usize) -> io::Result<ValueBlock> {
    let distances = read_distances(&mut bytes)?;
    let mask = u64::from_le_bytes(read_bytes(&mut bytes)?);
    let row_bytes = cell_count.div_ceil(8);
    let plane_bytes = cell_count * row_bytes;
    if mask >> MAX_PLANES != 0 || bytes.len() != mask.count() as usize * plane_bytes {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let decode_row = |bytes: &[u8]| {
        let mut row = [0; 16];
        row[..bytes.len()].copy_from_slice(bytes);
        u128::from_le_bytes(row)
    };
    let mut block = ValueBlock { distances, ..ValueBlock::default() };
    for (index, plane) in mask.squares().zip(bytes.chunks(plane_bytes)) {
        let rows: Rows = plane.chunks(row_bytes).map(decode_row).collect();
        if let Some(digit) = index.checked_sub(2) {
            block.digits.resize_with(digit, Rows::default);
            block.digits.push(rows);
        } else {
            block.results[index] = rows;
        }
    }
    Ok(block)
}

fn encode_distances(distances: [DistanceSet; 2]) -> impl Iterator<Item = u64> {
    distances.into_iter().flat_map(|set| [set.max_plies.into(), set.modulo_64])
}

fn read_counts(input: &mut impl Read) -> io::Result<PositionCounts> {
    let [total, wins, losses, longest_win_block] = read_four_u64(input)?;
    let distances = read_distances(input)?;
    Ok(PositionCounts { total, decisive: [wins, losses], distances, longest_win_block })
}

fn read_distances(input: &mut impl Read) -> io::Result<[DistanceSet; 2]> {
    let numbers = read_four_u64(input)?;
    Ok([0, 2].map(|index| DistanceSet {
        max_plies: numbers[index] as u16,
        modulo_64: numbers[index + 1],
    }))
}

fn read_four_u64(input: &mut impl Read) -> io::Result<[u64; 4]> {
    let mut read_u64 = || read_bytes(input).map(u64::from_le_bytes);
    Ok([read_u64()?, read_u64()?, read_u64()?, read_u64()?])
}

fn read_bytes<const LENGTH: usize>(input: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
