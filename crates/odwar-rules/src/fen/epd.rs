//! Splits a pasted line into a FEN's fields and the operations that EPD appends.

use super::FenField;
use crate::text_format::{normalize_fen, quote};
use crate::{Rules, Variant};

/// The standard opcodes, which are recognized even without a closing semicolon.
const OPCODES: [&str; 14] =
    ["acd", "acn", "acs", "am", "bm", "c0", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pv", "sm"];

pub(super) struct EpdLine {
    /// Normalized, and separated by single spaces.
    pub fields: String,
    operations: String,
}

impl EpdLine {
    pub fn parse(text: &str) -> EpdLine {
        let is_padding =
            |character: char| character.is_whitespace() || "\"'`“”".contains(character);
        let text = normalize_fen(text);
        let (head, tail) = text.split_at(text.find(';').unwrap_or(text.len()));
        // A FEN that was wrapped over lines has spaces beside its slashes.
        let head = head.trim_start_matches(is_padding).split('/').map(str::trim);
        let head = head.collect::<Vec<_>>().join("/");
        let words: Vec<&str> = head.split_whitespace().collect();
        let is_opcode = |&index: &usize| {
            let is_name = words[index].starts_with(|first: char| first.is_ascii_alphabetic());
            OPCODES.contains(&words[index]) || (index >= 4 && is_name && !tail.is_empty())
        };
        let (fields, first_operation) =
            words.split_at((2..words.len()).find(is_opcode).unwrap_or(words.len()));
        let operations = first_operation.join(" ") + tail;
        let operations = operations.trim_start_matches(|first| first == ';' || is_padding(first));
        EpdLine {
            fields: fields.join(" ").trim_end_matches(is_padding).to_owned(),
            operations: operations.trim_end().to_owned(),
        }
    }

    pub fn find_operand(&self, opcode: &str) -> Option<&str> {
        // Text between quotation marks is a string operand, which may contain anything.
        let mut operations = self.operations.split('"').step_by(2).flat_map(|text| text.split(';'));
        operations
            .find_map(|text| text.trim().strip_prefix(opcode)?.strip_prefix(' '))
            .map(str::trim)
    }
}

/// Whether `field` is castling rights, as chess or Chess960 writes them.
pub(super) fn is_castling(field: &str) -> bool {
    field.len() <= 4
        && field.chars().all(|letter| matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h'))
}

/// A part of a FEN that is accepted and ignored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum FenWarning {
    #[error("the castling rights {} are ignored, since {variant} has no castling", quote(.text))]
    CastlingIgnored {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        text: String,
    },
    #[error("the EPD operations {} are ignored, except for any move counters", quote(.text))]
    OperationsIgnored { text: String },
}

/// The parts of `fen` that parsing it under `rules` ignores.
pub fn find_fen_warnings(rules: Rules, fen: &str) -> Vec<FenWarning> {
    let (variant, EpdLine { fields, operations }) = (rules.variant(), EpdLine::parse(fen));
    let has_castling_field = variant.definition().fen_fields.contains(&FenField::Castling);
    let castling =
        fields.split(' ').nth(2).filter(|field| has_castling_field && is_castling(field));
    let castling =
        castling.map(|text| FenWarning::CastlingIgnored { variant, text: text.to_owned() });
    let operations =
        (!operations.is_empty()).then_some(FenWarning::OperationsIgnored { text: operations });
    castling.into_iter().chain(operations).collect()
}
