//! `odwar pgn annotate`: annotating again, resuming, and rewriting a file in place.

use std::fs;
use std::path::Path;

use crate::support::{
    assert_contains, build_command, run_failing, run_odwar, run_ok, run_with_input, wait_until,
};

const OPENING: &str = include_str!("data/annotate/reannotate.pgn");
const SACRIFICE: &str = include_str!("data/annotate/stale-blunder.pgn");
/// In this position, `Rd8+` loses a Ratha, and `Rxa8+` wins one.
const BLUNDER_TAGS: &str =
    r#"[Variant "shatranj"] [FEN "r5k1/5pp1/7p/8/8/7P/5PP1/R2R2K1 w - - 0 1"]"#;

/// The annotated `input`, with its lines unwrapped.
#[track_caller]
fn annotate(input: &str, limit: &str) -> String {
    let result =
        run_with_input(build_command(&["pgn", "annotate", "-"]).args(limit.split(' ')), input);
    assert_eq!(result.exit_code, 0, "{}", result.stderr);
    result.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn create_file(directory: &tempfile::TempDir, name: &str, text: &str) -> String {
    let path = directory.path().join(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn second_run_replaces_the_first() {
    let opening_samples = [
        include_str!("data/annotate/reannotate-format-1.pgn"),
        include_str!("data/annotate/reannotate-format-1-twice.pgn"),
    ];
    let sacrifice_samples = [include_str!("data/annotate/stale-blunder-format-1.pgn")];
    for (input, first_limit, second_limit, format_1_samples) in [
        (OPENING, "--depth 1", "--nodes 30000", &opening_samples[..]),
        (SACRIFICE, "--nodes 1000", "--nodes 200000", &sacrifice_samples),
    ] {
        let (first, expected) = (annotate(input, first_limit), annotate(input, second_limit));
        for annotated in [first.as_str(), &expected].iter().chain(format_1_samples) {
            assert_eq!(annotate(annotated, second_limit), expected);
        }
    }
}

#[test]
fn second_run_keeps_the_original_marks_comments_and_variations() {
    for mark in ["??", "!", ""] {
        let input =
            format!("{BLUNDER_TAGS} 1. Rd8+{mark} $14 {{mine}} (1. Rxa8+) (1. g3 {{slow}}) *");
        let expected = annotate(&input, "--depth 4");
        assert_eq!(annotate(&annotate(&input, "--depth 2"), "--depth 4"), expected);
        assert_contains(
            &expected,
            &format!("1. Rd8+{} $14", if mark.is_empty() { "??" } else { mark }),
        );
        assert_contains(&expected, "was best. mine} (1. Rxa8");
        assert_eq!(expected.matches("(1. ").count(), 3, "{expected}");
    }
}

#[test]
fn second_run_keeps_later_edits() {
    let annotate_edited = |mark: &str, variation: &str| {
        let input = format!(
            r#"[Annotator "Odwar 0.1.0, format 2 (depth 1)"] [Variant "shatranj"]
            1. e3{mark} {{[%eval -9.00] before A blunder: d3 was best. after}} ({variation}) *"#
        );
        annotate(&input, "--depth 2")
    };
    let unedited = annotate_edited("??", "1. d3 {[%eval 9.00]} d6 {[%eval 9.00]}");
    assert_contains(&unedited, "1. e3 {[%eval");
    assert_contains(&unedited, "] before after} *");
    for (edited, expected) in [
        ("d6 {[%eval 9.00]} 2. c3", "(1. d3 d6 2. c3)"),
        ("c6", "(1. d3 c6)"),
        ("d6 {[%eval 9.00] solid}", "(1. d3 d6 {solid})"),
        ("d6 {[%eval 9.00]} (c6)", "(1. d3 d6 (1... c6))"),
    ] {
        let output = annotate_edited("!", &format!("1. d3 {{[%eval 9.00]}} {edited}"));
        assert_contains(&output, "1. e3! {[%eval");
        assert_contains(&output, expected);
    }
}

#[test]
fn deeper_evaluation_is_retained_and_shallower_one_is_replaced() {
    let input = r#"[Variant "shatranj"] 1. e3 {[%eval 7.77,30]} e6 {[%eval 8.88,1]} *"#;
    let output = annotate(&annotate(input, "--depth 2"), "--depth 3");
    assert_contains(&output, "1. e3 {[%eval 7.77,30]}");
    assert!(!output.contains("8.88"), "{output}");
}

#[test]
fn shallower_run_annotates_only_new_moves() {
    for first_limit in ["--depth 7", "--nodes 5000"] {
        let deep = annotate(OPENING, first_limit);
        for second_limit in ["--depth 1", "--nodes 50"] {
            assert_eq!(annotate(&deep, second_limit), deep);
        }
        let extended = annotate(&format!("{} h3 *", deep.trim_end_matches('*')), "--depth 1");
        let (_, deep_moves) = deep.split_once("] 1. ").unwrap();
        assert_contains(&extended, &format!("{}6. h3", deep_moves.trim_end_matches('*')));
        assert_contains(&extended, "); Odwar ");
        assert_eq!(extended.matches("[%eval").count(), deep.matches("[%eval").count() + 1);
    }
}

#[test]
fn killed_run_resumes_to_the_same_output() {
    let directory = tempfile::tempdir().unwrap();
    let input = [OPENING, SACRIFICE].join("\n");
    let path = create_file(&directory, "games.pgn", &input);
    let resume_path = format!("{path}.resume");
    let args = ["pgn", "annotate", &path, "--nodes", "30000", "-o", &path];
    let expected = run_ok(&args[..5]);

    // The run is killed in the first game, long before it could finish the whole input.
    fs::write(&path, input.repeat(200)).unwrap();
    let mut child = build_command(&args).spawn().unwrap();
    wait_until("five moves are saved", || {
        assert_eq!(child.try_wait().unwrap(), None);
        fs::read_to_string(&resume_path).is_ok_and(|text| text.lines().count() >= 5)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), input.repeat(200));
    let saved = fs::read_to_string(&resume_path).unwrap();
    let saved = saved.split_inclusive('\n').take(4).collect::<String>() + r#"{"odwarAnn"#;

    let resume_from = |saved: &str, args: &[&str]| {
        fs::write(&path, &input).unwrap();
        fs::write(&resume_path, saved).unwrap();
        assert_contains(&run_odwar(args, "").stderr, "resuming");
        assert!(!Path::new(&resume_path).exists());
        fs::read_to_string(&path).unwrap()
    };
    assert_eq!(resume_from(&saved, &args), expected);

    // A changed score shows whether a saved search is used.
    let (before, after) = saved.split_once(r#""playedScore":{"centi":"#).unwrap();
    let changed =
        format!(r#"{before}"playedScore":{{"centi":4321{}"#, &after[after.find('}').unwrap()..]);
    assert_contains(&resume_from(&changed, &args), "[%eval 43.21]");
    let other_limit = ["pgn", "annotate", &path, "--nodes", "100", "-o", &path];
    assert!(!resume_from(&changed, &other_limit).contains("43.21"));
}

#[test]
fn unrelated_file_with_the_resume_name_is_left_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let path = create_file(&directory, "games.pgn", OPENING);
    let resume_path = create_file(&directory, "games.pgn.resume", "my notes\n");
    let error = run_failing(1, &["pgn", "annotate", &path, "-o", &path]);
    assert_contains(&error, "games.pgn.resume: line 1: it is not one that pgn annotate wrote");
    assert_eq!(fs::read_to_string(resume_path).unwrap(), "my notes\n");
}

#[cfg(unix)]
#[test]
fn rewritten_file_keeps_its_owner_group_permissions_and_hard_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    for has_hard_link in [false, true] {
        let directory = tempfile::tempdir().unwrap();
        let path = create_file(&directory, "games.pgn", &(OPENING.to_owned() + &"\n".repeat(999)));
        let link_path = directory.path().join("link.pgn");
        if has_hard_link {
            fs::hard_link(&path, &link_path).unwrap();
        }
        // Only root may change the owner. For other users, the rest of the test still applies.
        let _ = chown(&path, Some(12345), Some(23456));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let get_attributes = || {
            fs::metadata(&path)
                .map(|metadata| (metadata.uid(), metadata.gid(), metadata.mode(), metadata.nlink()))
                .unwrap()
        };
        let (attributes, expected) = (get_attributes(), run_ok(&["pgn", "format", &path]));

        run_ok(&["pgn", "format", &path, "-o", &path]);
        assert_eq!(get_attributes(), attributes);
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(fs::read_to_string(&link_path).ok(), has_hard_link.then_some(expected));
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1 + usize::from(has_hard_link));
    }
}
