//! Decodes bytes by their byte-order mark, else in the caller's encoding, else as UTF-8.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::error::{ReadError, ReadErrorKind};

/// How many leading bytes are searched for a NUL, which archives and images have and text lacks.
const BINARY_HEADER_LENGTH: usize = 64;

/// Decodes a whole file as [`Reader`](crate::Reader) does: by its byte-order mark, else as
/// `encoding`, else as UTF-8. The text has no byte-order mark, and its lines end in `\n`.
///
/// ```
/// use odwar_pgn::{Encoding, decode_text};
///
/// assert_eq!(decode_text(b"Ren\xe9\r\n", Encoding::for_label(b"latin1"))?, "René\n");
/// assert_eq!(decode_text(b"\nRen\xe9", None).unwrap_err().line, 2);
/// # Ok::<(), odwar_pgn::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first byte sequence that is invalid in that encoding, or if the file is binary.
pub fn decode_text(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String, ReadError> {
    let mut text = String::new();
    match Decoder::new(bytes, encoding).decode(bytes, true, &mut text) {
        Ok(()) => Ok(text),
        Err(kind) => Err(kind.at(1 + text.matches('\n').count() as u64)),
    }
}

/// A streaming decoder that also normalises line endings.
pub(super) struct Decoder {
    decoder: encoding_rs::Decoder,
    has_bom: bool,
    is_binary: bool,
    /// Whether the last character was `\r`, so that a following `\n` ends no second line.
    after_carriage_return: bool,
}

impl Decoder {
    /// Creates the decoder for an input whose leading bytes are `header`.
    pub fn new(header: &[u8], encoding: Option<&'static Encoding>) -> Decoder {
        let bom_encoding = Encoding::for_bom(header).map(|(encoding, _)| encoding);
        let encoding = bom_encoding.or(encoding).unwrap_or(UTF_8);
        let header = &header[..header.len().min(BINARY_HEADER_LENGTH)];
        Decoder {
            decoder: encoding.new_decoder_without_bom_handling(),
            has_bom: bom_encoding.is_some(),
            is_binary: encoding.decode_without_bom_handling(header).0.contains('\0'),
            after_carriage_return: false,
        }
    }

    /// Appends the text of `bytes` to `output`, up to the first invalid sequence.
    pub fn decode(
        &mut self,
        bytes: &[u8],
        is_last: bool,
        output: &mut String,
    ) -> Result<(), ReadErrorKind> {
        if self.is_binary {
            return Err(ReadErrorKind::NotText);
        }
        let capacity = self.decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(capacity.expect("the length fits usize"));
        let (result, _) =
            self.decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        let encoding = self.decoder.encoding();
        // Single-byte decoders map unassigned bytes to C1 controls, which the writer would drop.
        let unassigned_index = encoding
            .is_single_byte()
            .then(|| text.find(|character| matches!(character, '\u{80}'..='\u{9f}')));
        let valid_length = unassigned_index.flatten().unwrap_or(text.len());
        self.append_normalized(&text[..valid_length], output);
        if result == DecoderResult::InputEmpty && valid_length == text.len() {
            return Ok(());
        }
        Err(ReadErrorKind::InvalidEncoding { encoding: encoding.name(), has_bom: self.has_bom })
    }

    /// Concatenated files have a byte-order mark at the start of each, so every one is removed.
    fn append_normalized(&mut self, text: &str, output: &mut String) {
        if !self.after_carriage_return && !text.contains('\r') && text.is_ascii() {
            return output.push_str(text);
        }
        for character in text.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\u{feff}' => {}
                '\r' => output.push('\n'),
                _ => output.push(character),
            }
            self.after_carriage_return = character == '\r';
        }
    }
}
