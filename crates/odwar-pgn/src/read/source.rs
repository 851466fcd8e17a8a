//! A buffer of decoded text with lookahead and a line counter.

use std::io::Read;

use encoding_rs::Encoding;

use super::decode::Decoder;
use super::error::{ReadError, ReadErrorKind};

/// The input is read in blocks of this size, however few bytes each `read` call returns.
const BLOCK_BYTES: usize = 1 << 16;

pub(super) struct Source<R> {
    input: R,
    /// The encoding that the caller specified.
    pub encoding: Option<&'static Encoding>,
    decoder: Option<Decoder>,
    /// Reads and decodes the next block. It is a pointer so that a program which only uses
    /// [`Source::from_text`] does not link the encodings' tables.
    fill: fn(&mut Source<R>),
    /// The last block. The allocation is reused.
    bytes: Vec<u8>,
    decoded: String,
    /// The number of consumed bytes in `decoded`.
    offset: usize,
    line: u64,
    at_line_start: bool,
    is_exhausted: bool,
    /// The error that ended the input early.
    error: Option<ReadErrorKind>,
}

impl Source<std::io::Empty> {
    /// `text` must have no carriage return and no byte-order mark.
    pub fn from_text(text: String) -> Self {
        Source { decoded: text, is_exhausted: true, ..Source::with_fill(std::io::empty(), |_| {}) }
    }
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source::with_fill(input, Source::decode_block)
    }

    fn with_fill(input: R, fill: fn(&mut Source<R>)) -> Source<R> {
        Source {
            input,
            fill,
            encoding: None,
            decoder: None,
            bytes: Vec::new(),
            decoded: String::new(),
            offset: 0,
            line: 1,
            at_line_start: true,
            is_exhausted: false,
            error: None,
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn at_line_start(&self) -> bool {
        self.at_line_start
    }

    /// Takes the error that ended the input, once all the text before it is consumed.
    pub fn take_error(&mut self) -> Option<ReadError> {
        let is_consumed = self.offset == self.decoded.len();
        self.error.take_if(|_| is_consumed).map(|kind| kind.at(self.line))
    }

    /// Whether an I/O or decoding error ends the input.
    pub fn has_error(&self) -> bool {
        self.error.is_some()
    }

    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        match self.decoded.as_bytes().get(self.offset) {
            Some(&byte) if byte.is_ascii() => Some(byte.into()),
            _ => self.lookahead(1).chars().next(),
        }
    }

    /// The unconsumed text: at least `min_bytes` of it, unless the input ends first.
    pub fn lookahead(&mut self, min_bytes: usize) -> &str {
        while self.decoded.len() - self.offset < min_bytes && !self.is_exhausted {
            (self.fill)(self);
        }
        &self.decoded[self.offset..]
    }

    /// The next `max_bytes` bytes, truncated to a character boundary.
    pub fn peek_window(&mut self, max_bytes: usize) -> &str {
        let text = self.lookahead(max_bytes);
        &text[..text.floor_char_boundary(max_bytes)]
    }

    /// The rest of the current line, up to `max_bytes`.
    pub fn peek_line(&mut self, max_bytes: usize) -> &str {
        self.peek_window(max_bytes).split('\n').next().unwrap_or_default()
    }

    /// Consumes `length` bytes of text that is already buffered.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        let consumed = &self.decoded.as_bytes()[self.offset..self.offset + length];
        self.line += consumed.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.at_line_start = consumed.last().map_or(self.at_line_start, |&byte| byte == b'\n');
        self.offset += length;
    }

    /// Fast path: consumes the next word if it starts with a letter or ends with a dot, and one
    /// space separates it from an alphanumeric word. Such a word is a move or a move number.
    #[inline]
    pub fn take_plain_word(&mut self) -> Option<&str> {
        let text = &self.decoded[self.offset..];
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-.+=".contains(&byte);
        let length = text.bytes().take(16).position(|byte| !is_plain(byte))?;
        let (word, [b' ' | b'\n', next, ..]) = text.as_bytes().split_at(length) else {
            return None;
        };
        let is_no_result = word.first()?.is_ascii_alphabetic() || word.ends_with(b".");
        if !is_no_result || !next.is_ascii_alphanumeric() || *next == b'x' {
            return None;
        }
        (self.offset, self.at_line_start) = (self.offset + length, false);
        Some(&text[..length])
    }

    pub fn advance_character(&mut self) {
        let length = self.peek().map_or(0, char::len_utf8);
        self.advance(length);
    }

    /// Consumes text up to the first character that matches `is_end`, and passes it to `consume` in
    /// chunks.
    pub fn advance_until(&mut self, is_end: impl Fn(char) -> bool, mut consume: impl FnMut(&str)) {
        loop {
            let text = self.lookahead(1);
            let end = text.find(&is_end);
            let length = end.unwrap_or(text.len());
            consume(&text[..length]);
            self.advance(length);
            if end.is_some() || length == 0 {
                return;
            }
        }
    }

    #[cold]
    fn decode_block(&mut self) {
        self.decoded.drain(..self.offset);
        self.offset = 0;

        self.bytes.clear();
        let read = (&mut self.input).take(BLOCK_BYTES as u64).read_to_end(&mut self.bytes);
        let is_last = !matches!(read, Ok(BLOCK_BYTES));
        let decoder = self.decoder.get_or_insert_with(|| Decoder::new(&self.bytes, self.encoding));
        let decoded = decoder.decode(&self.bytes, is_last && read.is_ok(), &mut self.decoded);
        let io_error = read.err().map(|error| ReadErrorKind::Io { cause: error.to_string() });
        self.error = decoded.err().or(io_error);
        self.is_exhausted = is_last || self.error.is_some();
    }
}
