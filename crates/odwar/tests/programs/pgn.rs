//! `odwar pgn`.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use odwar_pgn::{Nag, NodeId, Record};
use serde_json::json;

use crate::support::{
    ProcessOutput, assert_contains, build_command, parse_json_lines, run_failing, run_odwar, run_ok,
};

const VALID_GAME: &str = "[Variant \"Shatranj\"]\r\n\r\n1. e2e3 g8f6 {solid} 1-0\r\n\r\n";
const INVALID_GAME: &str = "[Variant \"jetan\"]\n\n1. d2-d3\nWa10-a8 *\n\n";
const FAIRY_GAME: &str = "[Variant \"chaturanga\"] 1. e3 c6 2. Qe2 Qc7\n";

fn run_pgn(args: &[&str], input: &str) -> ProcessOutput {
    run_odwar(&[&["pgn"], args].concat(), input)
}

#[test]
fn check_json_has_one_line_for_each_game() {
    let output =
        run_pgn(&["check", "-", "--json"], &[VALID_GAME, INVALID_GAME, FAIRY_GAME].concat());
    let rows = parse_json_lines(&output.stdout);
    assert_eq!((output.exit_code, rows.len()), (1, 3));
    assert_eq!(
        rows[0],
        json!({
            "file": "-", "game": 1, "line": 1, "rules": "shatranj", "plies": 2, "result": "1-0",
            "fen": "rnbkqb1r/pppppppp/5n2/8/8/4P3/PPPP1PPP/RNBKQBNR w - - 1 2",
            "reason": null, "notes": [],
        })
    );
    assert_eq!(rows[1]["line"], 8);
    assert_contains(
        rows[1]["error"].as_str().unwrap(),
        "\"Wa10-a8\": the Warrior is blocked on a9",
    );
    assert_eq!(rows[2]["rules"], "chaturanga-fairy");
}

#[test]
fn check_reports_file_line_move_and_cause() {
    let output = run_pgn(
        &["check", "-"],
        &[FAIRY_GAME, FAIRY_GAME, FAIRY_GAME, INVALID_GAME, VALID_GAME].concat(),
    );
    assert_eq!((output.exit_code, output.stdout.as_str()), (1, "4 good games, 14 plies\n"));
    let lines: Vec<&str> = output.stderr.lines().collect();
    assert_eq!(
        lines[0],
        "-:1: game 1: note: there is no Rules tag, and programs differ on chaturanga; it is read as chaturanga-fairy"
    );
    assert_eq!(lines[1], "-:3: game 3: note: likewise 2 more games up to here");
    assert!(
        lines[2].starts_with("-:7: game 4: move 1 of Orange, under jetan: bad move"),
        "{}",
        lines[2]
    );
    assert_eq!(run_pgn(&["check", "-"], VALID_GAME).exit_code, 0);
    assert_eq!(run_pgn(&["check", "-", "--rules", "chaturanga"], FAIRY_GAME).exit_code, 1);
}

#[test]
fn missing_or_empty_file_is_an_error() {
    assert_contains(
        &run_failing(1, &["pgn", "format", "no-such.pgn"]),
        "no-such.pgn: cannot open the file",
    );
    assert_contains(&run_failing(1, &["pgn", "format", "-"]), "the file is empty");
    assert_contains(&run_failing(2, &["pgn", "check"]), "<FILE>");
}

#[test]
fn format_writes_valid_games_and_is_idempotent() {
    let output = run_pgn(&["format", "-"], &[VALID_GAME, INVALID_GAME, FAIRY_GAME].concat());
    assert_eq!(output.exit_code, 1);
    assert_contains(&output.stdout, "1. e3 Nf6 {solid} 1-0");
    assert_contains(&output.stdout, "[Variant \"chaturanga\"] [Rules \"chaturanga-fairy\"]");
    let second_output = run_pgn(&["format", "-"], &output.stdout);
    assert_eq!(
        (second_output.exit_code, second_output.stdout, second_output.stderr),
        (0, output.stdout, String::new())
    );
}

#[test]
fn file_is_replaced_only_on_success() {
    let mixed = [VALID_GAME, INVALID_GAME].concat();
    let (directory, path) = create_pgn_file(&mixed);
    let (path, file) = (path.as_str(), std::path::Path::new(&path));
    for action in [&["format"][..], &["annotate", "--depth", "1"]] {
        assert_contains(
            &run_failing(1, &[&["pgn"], action, &[path, "-o", path]].concat()),
            "was not written",
        );
        assert_eq!(fs::read_to_string(file).unwrap(), mixed);
    }

    fs::write(file, VALID_GAME).unwrap();
    let (clean, permissions) =
        (run_ok(&["pgn", "format", path]), file.metadata().unwrap().permissions());
    assert_eq!(run_ok(&["pgn", "format", path, "-o", path]), "");
    assert_eq!(fs::read_to_string(file).unwrap(), clean);
    assert_eq!(file.metadata().unwrap().permissions(), permissions);
    assert_eq!(count_files(&directory), 1);
}

/// Returns a temporary directory whose only file holds `bytes`, and that file's path.
fn create_pgn_file(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, String) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("games.pgn").to_str().unwrap().to_owned();
    fs::write(&path, bytes).unwrap();
    (directory, path)
}

fn count_files(directory: &tempfile::TempDir) -> usize {
    fs::read_dir(directory.path()).unwrap().count()
}

fn read_sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../odwar-pgn/tests/data/{name}.pgn", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn invalid_bytes_report_the_line_and_the_encoding_option() {
    for (name, line, label, expected_text) in [
        ("latin1-loses-moves", 3, "latin1", "{±} 1... e6 2. Nf3 {±} 2... Nf6 3. d3 {ok} 3... d6"),
        ("cp1251-ivan", 1, "windows-1251", "[White \"Иван\"]"),
        ("big5-brace", 3, "big5", "1. e3 {開局} 1... e6"),
    ] {
        let bytes = read_sample(name);
        let (_directory, path) = create_pgn_file(&bytes);
        for args in [
            &["pgn", "check", "-"][..],
            &["pgn", "format", &path, "-o", &path],
            &["pgn", "annotate", &path, "--depth", "1", "-o", &path],
            &["play", "--no-save", "--resume", &path],
        ] {
            let output = run_odwar(args, &bytes);
            assert_eq!(output.exit_code, 1, "{args:?}");
            let location = if args[0] == "play" {
                format!("line {line}:")
            } else {
                format!(":{line}: game 1:")
            };
            assert_contains(&output.stderr, &format!("{location} the text is not valid UTF-8"));
            for hint in ["--encoding windows-1252", "shift_jis", "big5", "gbk"] {
                assert_contains(&output.stderr, hint);
            }
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
        run_ok(&["play", "--no-save", "--side", "both", "--resume", &path, "--encoding", label]);
        run_ok(&["pgn", "format", &path, "--encoding", label, "-o", &path]);
        assert_contains(&fs::read_to_string(&path).unwrap(), expected_text);
    }
    assert_contains(&run_failing(2, &["pgn", "check", "-", "--encoding", "martian"]), "shift_jis");
}

#[test]
fn illegal_move_under_variant_tag_suggests_rules() {
    let bytes = read_sample("illegal-chief-move");
    let (_directory, path) = create_pgn_file(&bytes);
    let error = run_failing(1, &["pgn", "format", &path, "-o", &path]);
    assert_contains(&error, ":3: game 1: move 2 of Black, under jetan: bad move \"Ce1-e2\"");
    assert_contains(&error, "\"Ce1-e4\"? The whole game is legal with --rules jetan-free");
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_contains(
        &run_ok(&["pgn", "check", &path, "--rules", "jetan-free"]),
        "1 good game, 3 plies",
    );
}

#[test]
fn rewriting_in_place_retains_escape_lines() {
    for action in [&["format"][..], &["annotate", "--depth", "1"]] {
        let (_directory, path) =
            create_pgn_file("% a\n[Variant \"shatranj\"]\n1. e3\n% b\ne6 *\n% c\n");
        run_ok(&[&["pgn"], action, &[&path, "-o", &path]].concat());
        let text = fs::read_to_string(&path).unwrap();
        let escape_lines: Vec<_> = text.lines().filter(|line| line.starts_with('%')).collect();
        assert_eq!(escape_lines, ["% a", "% b", "% c"]);
    }
}

#[cfg(unix)]
#[test]
fn locked_file_is_not_replaced() {
    let (directory, path) = create_pgn_file(VALID_GAME);
    let locked_file = fs::File::open(&path).unwrap();
    locked_file.lock().unwrap();
    assert_contains(
        &run_failing(1, &["pgn", "format", &path, "-o", &path]),
        "a match, is writing it",
    );
    assert_eq!(
        (fs::read_to_string(&path).unwrap().as_str(), count_files(&directory)),
        (VALID_GAME, 1)
    );
}

/// Starts `pgn annotate` on standard input, and returns once it has begun its output and is
/// waiting for more games.
fn start_annotate(path: &str) -> Child {
    let mut annotate = build_command(&["pgn", "annotate", "-", "--depth", "1", "-o", path]);
    let mut child = annotate.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so most of it has been read when the call returns.
    let input = VALID_GAME.to_owned() + &"\n".repeat(1 << 21);
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

#[test]
fn concurrently_changed_file_is_not_replaced() {
    for exists in [true, false] {
        let (directory, path) = create_pgn_file(VALID_GAME);
        if !exists {
            fs::remove_file(&path).unwrap();
        }
        let child = start_annotate(&path);
        fs::write(&path, [VALID_GAME, FAIRY_GAME].concat()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_contains(&String::from_utf8_lossy(&output.stderr), "has changed it meanwhile");
        assert_eq!(fs::read_to_string(&path).unwrap(), [VALID_GAME, FAIRY_GAME].concat());
        assert_eq!(count_files(&directory), 1);
    }
}

#[test]
fn killed_run_leaves_no_temporary_file() {
    let (directory, path) = create_pgn_file(VALID_GAME);
    let mut child = start_annotate(&path);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (fs::read_to_string(&path).unwrap().as_str(), count_files(&directory)),
        (VALID_GAME, 1)
    );
}

/// A search to this depth would never end.
#[test]
fn annotate_rejects_an_invalid_last_game_before_searching() {
    let (directory, path) = create_pgn_file([VALID_GAME, INVALID_GAME].concat());
    let output = format!("{path}.out");
    let error = run_failing(1, &["pgn", "annotate", &path, "--depth", "64", "-o", &output]);
    assert_contains(&error, "game 2: move 1 of Orange");
    assert_eq!(count_files(&directory), 1);
}

#[test]
fn annotate_handles_repetition_null_moves_and_chaturaji() {
    let games = "[Variant \"shatranj\"] Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e3 -- d3 1-0\n\n\
                 [Variant \"chaturaji\"] 1. S:13 a3! (Hc3) *";
    let output = run_pgn(&["annotate", "-", "--depth", "2"], games);
    assert_eq!(output.exit_code, 0, "{}", output.stderr);
    for text in ["5. e3 {[%eval", "5... -- 6. d3 {[%eval", "S:13 a2-a3! (1... Hb1-c3) *"] {
        assert_contains(&output.stdout, text);
    }
}

#[test]
fn annotate_marks_a_blunder_and_retains_comments() {
    let game = "[Annotator \"Ada\"] [Variant \"shatranj\"] [FEN \"r7/8/8/p7/8/6k1/PP6/R5K1 w - - 0 1\"]\n\
                1. Rd1 {mine} Rc8 2. Rd8 Rc1+ 3. Rd1 Rxd1#";
    let output = run_pgn(&["annotate", "-", "--depth", "5"], game);
    let record: Record = output.stdout.parse().unwrap();
    let line: Vec<NodeId> = record.main_line().collect();
    assert!(record.notes(line[0]).comment.ends_with("mine"));
    let blunder = record.notes(line[2]);
    assert_eq!(blunder.nags, [Nag::BLUNDER]);
    assert!(blunder.comment.starts_with("A blunder: ") && blunder.evaluation.is_some());
    assert_eq!(record.children(line[1]).count(), 2);
    assert_contains(&output.stdout, "3. Rd1 {[%eval #-1]} 3... Rxd1# 0-1");
    assert_contains(&output.stdout, "[Annotator \"Ada; Odwar ");
    assert_eq!(run_pgn(&["annotate", "-", "--depth", "5"], &output.stdout).stdout, output.stdout);
}
