//! `odwar tour`.

use serde_json::json;

use crate::support::{assert_contains, run_failing, run_json, run_odwar, run_ok};

const SMALL_TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

#[test]
fn tour_starts_from_the_requested_square() {
    let default = run_json(&["tour"]);
    assert_eq!((&default["board"], &default["closed"]), (&json!("8x8"), &json!(false)));
    assert_eq!(default["squares"][0], "a1");
    let large = run_json(&["tour", "--board", "26x26", "--from", "Z26", "--closed"]);
    assert_eq!((&large["squares"][0], &large["closed"]), (&json!("z26"), &json!(true)));
    assert_eq!(large["squares"].as_array().unwrap().len(), 676);
    assert_eq!(run_json(&["tour", "--board", "1x1"])["squares"], json!(["a1"]));
    assert_eq!(run_json(&["tour", "--historic", "al-Adli"])["squares"][1], "g6");
    assert_contains(&run_ok(&["tour", "--historic", "rudrata", "--svg"]), "<desc>a4 c3 e4 ");
}

#[test]
fn text_output_has_a_table_and_a_list() {
    let expected = "\
 3 |  3  6 11  8
 2 | 12  9  2  5
 1 |  1  4  7 10
      a  b  c  d

This is a tour, and it is open.
Board:   4x3
Squares: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2
";
    assert_eq!(run_ok(&["tour", "--board", "4x3", "--check", SMALL_TOUR]), format!(" {expected}"));
}

#[test]
fn output_is_accepted_as_input() {
    let args = ["tour", "--board", "6x5", "--from", "c3", "--closed"];
    let (printed, expected_json) = (run_ok(&args), run_json(&args));
    let table = printed.split("\n\n").next().unwrap().to_owned();
    let utf16 = format!("\u{feff}{printed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("tour");
    for input in [printed.into_bytes(), expected_json.to_string().into(), table.into(), utf16] {
        let output = run_odwar(&["tour", "--check", "-", "--closed", "--json"], &input);
        assert_eq!(output.stdout.trim(), expected_json.to_string(), "{}", output.stderr);
        std::fs::write(&file, input).unwrap();
        assert_eq!(run_json(&["tour", "--check", file.to_str().unwrap()]), expected_json);
    }
}

#[test]
fn spreadsheet_and_full_width_tables_are_accepted() {
    let table = "3,6,11,8\n12,9,2,5\n1,4,7,10\n";
    let to_full_width = |character| {
        char::from_u32(character as u32 + 0xfee0).filter(|_| character > ' ').unwrap_or(character)
    };
    let big5_commas =
        table.bytes().flat_map(|byte| if byte == b',' { vec![0xa1, 0x41] } else { vec![byte] });
    for input in [
        table.replace('\n', "\r").into_bytes(),
        table.chars().map(to_full_width).collect::<String>().into_bytes(),
        format!("```csv\nsep=,\n{}```\n", table.replace(',', ".0,")).into_bytes(),
    ] {
        let output = run_odwar(&["tour", "--check", "-"], &input);
        assert_contains(&output.stdout, SMALL_TOUR);
    }
    let utf_16: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (input, label) in [(utf_16, "utf-16le"), (big5_commas.collect(), "big5")] {
        assert_contains(&run_odwar(&["tour", "--check", "-"], &input).stderr, "--encoding");
        let output = run_odwar(&["tour", "--check", "-", "--encoding", label], &input);
        assert_contains(&output.stdout, SMALL_TOUR);
    }
    assert_eq!(run_json(&["tour", "--board", "６ｘ５", "--from", "ｃ３"])["squares"][0], "c3");
}

#[test]
fn begin_completes_a_partial_tour() {
    let tour = run_json(&["tour", "--begin", "d4 f5 h6", "--closed"]);
    assert_eq!(tour["squares"].as_array().unwrap()[..3], ["d4", "f5", "h6"]);
    assert_eq!(tour["closed"], true);
}

#[test]
fn errors_name_their_cause() {
    for (args, cause) in [
        (&["--board", "8x4", "--closed", "--json"][..], "8x4 has no closed tour"),
        (&["--board", "5x5", "--from", "b1"], "no tour of 5x5 starts from b1"),
        (&["--board", "27x3"], r#""27x3" is not a board"#),
        (&["--from", "i9"], "i9 is not on the 8x8 board"),
        (&["--from", "knight"], r#""knight" is not a square"#),
        (&["--historic", "euler"], "rudrata, ratnakara, al-adli"),
        (&["--check", "a1 b3 b4"], "step 3, b4, is not a knight's move from b3"),
        (&["--check", SMALL_TOUR], "It is a tour of 4x3: give --board 4x3"),
        (&["--check", SMALL_TOUR, "--board", "4x3", "--closed"], "the tour is not closed"),
        (&["--check", "missing.txt"], "cannot read missing.txt"),
        (&["--check", r#"{"board": "5x5"}"#], "missing field `squares`"),
        (&["--check", "Board: 5x5 Squares: a1", "--board", "6x6"], "of the 5x5 board, not of 6x6"),
        (&["--begin", "b3 d4 c2 e1"], "no tour begins so. Go back to step 2, d4, and from there"),
        (&["--begin", "b1 c3", "--board", "5x5"], "no tour of 5x5 starts from b1"),
    ] {
        assert_contains(&run_failing(1, &[&["tour"], args].concat()), cause);
    }
    assert_contains(&run_failing(2, &["tour", "--json", "--svg"]), "cannot be used with");
    assert_contains(
        &run_failing(2, &["tour", "--from", "a1", "--check", "a1"]),
        "cannot be used with",
    );
}
