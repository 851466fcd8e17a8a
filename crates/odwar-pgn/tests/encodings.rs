//! Decoding by the byte-order mark, else in the caller's encoding, else as UTF-8.

use encoding_rs::{BIG5, EUC_JP, GBK, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use odwar_pgn::{Encoding, ReadError, ReadErrorKind, Reader, Record, decode_text};

const INVALID_UTF_8: ReadErrorKind =
    ReadErrorKind::InvalidEncoding { encoding: "UTF-8", has_bom: false };

fn read_games(file: &[u8], encoding: &'static Encoding) -> Vec<Result<String, ReadError>> {
    let reader = Reader::new(file).with_encoding(encoding);
    reader.map(|read| read.map(|entry| entry.record.to_string())).collect()
}

/// Creates a game of five lines, with `name` on the first and `comment` on the fourth.
fn create_game(name: &str, comment: &str) -> String {
    format!("[White \"{name}\"]\r\n[Variant \"shatranj\"]\r\n\r\n1. e3 {{{comment}}} e6 *\r\n\r\n")
}

fn format_game(text: &str) -> Result<String, ReadError> {
    Ok(text.parse::<Record>().unwrap().to_string())
}

#[test]
fn a_legacy_file_is_an_error_until_its_encoding_is_specified() {
    for (encoding, name, comment) in [
        // The second bytes of 本, マ and 表 are an opening brace, a closing brace and a backslash.
        (SHIFT_JIS, "山田表", "本当にマズい手"),
        (EUC_JP, "山田太郎", "本当にいい手"),
        (BIG5, "陳許功", "象棋比賽"),
        (GBK, "这是一个中国棋手的名字", "茅"),
        (WINDOWS_1251, "Иван", "Хороший ход"),
        (WINDOWS_1252, "René", "±"),
    ] {
        let text = create_game(name, comment);
        let file = encoding.encode(&text).0;
        let results: Vec<_> = Reader::new(&file[..]).collect();
        let [Err(error)] = &results[..] else { panic!("{results:?}") };
        assert_eq!((error.line, &error.kind), (1, &INVALID_UTF_8));
        assert_eq!(read_games(&file, encoding), [format_game(&text)]);
    }
}

#[test]
fn an_invalid_byte_at_any_offset_gives_one_error_with_its_line() {
    let game = "% note\nTitle\n[White \"Ada\"]\n[Variant \"shatranj\"]\n\n1. e3 {a\nb} (1. d3) e6 * {c}\n\n";
    let text = game.repeat(2);
    for offset in 0..=text.len() {
        let mut file = text.clone().into_bytes();
        file.insert(offset, 0xff);
        let errors: Vec<_> = Reader::new(&file[..]).filter_map(Result::err).collect();
        let expected_line = 1 + text[..offset].matches('\n').count() as u64;
        let [error] = &errors[..] else { panic!("offset {offset}: {errors:?}") };
        assert_eq!((error.line, &error.kind), (expected_line, &INVALID_UTF_8), "offset {offset}");
        let expected = ReadError { players: Vec::new(), ..error.clone() };
        assert_eq!(decode_text(&file, None), Err(expected));
    }
}

#[test]
fn a_character_may_span_two_blocks() {
    let padding = create_game("Ada", &"x ".repeat(50_000));
    let text = padding + &create_game("山田太郎", &"本当にいい手".repeat(500)).repeat(40);
    let expected = read_games(text.as_bytes(), UTF_8);
    assert_eq!(expected.iter().flatten().count(), 41);
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_games(&utf_16, UTF_16LE), expected);

    let shift_jis = SHIFT_JIS.encode(&text).0;
    assert_eq!(read_games(&shift_jis, SHIFT_JIS), expected);
    let as_utf_8 = read_games(&shift_jis, UTF_8);
    assert_eq!((as_utf_8.len(), &as_utf_8[0]), (2, &expected[0]));
    assert_eq!(as_utf_8[1].as_ref().unwrap_err().line, 6);
}

#[test]
fn a_byte_order_mark_overrides_the_specified_encoding() {
    let text = format!("\u{feff}{}", create_game("René", "a"));
    assert_eq!(read_games(text.as_bytes(), SHIFT_JIS), [format_game(&text)]);
    let error = decode_text(b"\xef\xbb\xbfRen\xe9", Some(WINDOWS_1252)).unwrap_err();
    assert_eq!(error.kind, ReadErrorKind::InvalidEncoding { encoding: "UTF-8", has_bom: true });
}

#[test]
fn truncated_characters_unassigned_bytes_and_unmarked_utf_16_are_errors() {
    assert_eq!(decode_text(&"é".as_bytes()[..1], None).unwrap_err().kind, INVALID_UTF_8);
    let error = decode_text(b"a\r\n\x8d\xb2", Some(WINDOWS_1252)).unwrap_err();
    assert_eq!(error.to_string(), "line 2: the text is not valid windows-1252");
    assert_eq!(decode_text(b"e\x003\x00", None).unwrap_err().kind, ReadErrorKind::NotText);
}
