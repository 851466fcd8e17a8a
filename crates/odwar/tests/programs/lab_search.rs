//! `odwar lab search`, and adjudication.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::lab::{
    StudyFixture, build_lab_args, build_run_args, edit_file, parse_csv_rows, read_report,
};
use crate::support::{
    assert_contains, build_command, run_failing, run_json, run_ok, run_with_input,
};

/// Two rounds of a search, each a study of format 3 with resignation.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/data/search-format-3");

/// The arguments of a small search among four rulesets.
fn build_search_args<'a>(out: &'a str, extra_args: &'a str) -> Vec<&'a str> {
    let defaults = [
        ["--from", "shatranj,quiet-limit=2"],
        ["--vary", "quiet-limit=4/6/8"],
        ["--games", "2"],
        ["--rounds", "2"],
        ["--nodes", "40"],
    ];
    build_lab_args("search", out, &defaults, extra_args)
}

#[test]
fn search_optimizes_the_given_weights() {
    let fixture = StudyFixture::new();
    let only_brevity = "--value decisive=0 fair=0 skill=0 drama=0 suspense=0 variety=0";
    let result = run_json(&build_search_args(
        &fixture.get_path("brief"),
        &format!("{only_brevity} --vary quiet-limit=60"),
    ));
    let row = |row: &Value| json!([row["rules"], row["games"], row["skill_games"]]);
    let rows: Vec<_> = result["readings"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(
        json!(rows),
        json!([["shatranj,quiet-limit=2", 6, 0], ["shatranj,quiet-limit=60", 2, 0]])
    );
    assert_eq!(result["trade_off"], json!(["shatranj,quiet-limit=2"]));
}

#[test]
fn search_is_independent_of_shards_and_interruptions() {
    let fixture = StudyFixture::new();
    let (reference, shared) = (fixture.get_path("whole"), fixture.get_path("shared"));
    let result = run_json(&build_search_args(&reference, ""));
    assert_eq!((&result["complete"], &result), (&json!(true), &read_report(&[&reference])));

    let first = run_with_input(&mut build_command(&build_search_args(&shared, "--shard 1/2")), "");
    assert_contains(&first.stderr, "round 1 waits for the other shards");
    assert_contains(
        read_report(&[&shared])["warnings"].to_string().as_str(),
        "shard 2/2 is missing",
    );
    run_ok(&build_search_args(&shared, "--shard 2/2"));
    assert_eq!(read_report(&[&shared])["rounds"], 1);
    assert_eq!(run_json(&build_search_args(&shared, "--shard 1/2")), result);

    let last = Path::new(&reference).join("round-2/games-1-of-1.jsonl");
    edit_file(&last, |text| text[..text.len() - 9].to_owned());
    assert_eq!(read_report(&[&reference])["complete"], false);
    assert_eq!(run_json(&build_search_args(&reference, "")), result);
}

#[test]
fn invalid_search_is_rejected() {
    let fixture = StudyFixture::new();
    let (original, study, unused_path) =
        (fixture.get_path("ours"), fixture.get_path("study"), fixture.get_path("never"));
    run_ok(&build_search_args(&original, "--rounds 1"));
    run_ok(&build_run_args(&study, "--games 1"));
    for (out, extra_args, reason) in [
        (&original, "", "its number of rounds is 1, not 2"),
        (&original, "--rounds 1 --cost 3", "it has other weights or another cost"),
        (&original, "--rounds 1 --vary elephant", "it has other readings to choose among"),
        (&original, "--rounds 1 --resign 900", "its lead for resigning is none, not 900"),
        (&study, "", "it is no search"),
        (&unused_path, "--vary elefant", "elefant"),
        (&unused_path, "--vary quiet-limit=2", "there is only one reading to choose from"),
        (&unused_path, "--from jetan shatranj", "not all of one game"),
        (&unused_path, "--cost NaN", "must be from 0 to 100"),
        (&unused_path, "--games 100000 --rounds 16", "too many games in its last"),
        (&unused_path, "--from chaturaji", "four"),
    ] {
        assert_contains(&run_failing(1, &build_search_args(out, extra_args)), reason);
    }
    assert_contains(
        &run_failing(2, &build_search_args(&unused_path, "--value beauty=3")),
        "decisive",
    );
    assert_contains(&run_failing(1, &build_run_args(&original, "")), "it is a search");
    assert_contains(
        &run_failing(1, &["lab", "report", &original, "--csv"]),
        "name one of its rounds",
    );
    assert_contains(&run_failing(1, &["lab", "export", &original]), "name one of its rounds");
    assert!(!Path::new(&unused_path).exists());
}

#[test]
fn resignation_shortens_games_and_lengths_are_extrapolated() {
    let fixture = StudyFixture::new();
    let (reference, adjudicated) = (fixture.get_path("whole"), fixture.get_path("cut"));
    let study = "--rules shatranj --games 3 --skill-games 0 --odds-games 0 --contempt 0";
    let rooks_up = ["--start", "3k4/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w"];
    run_ok(&[&build_run_args(&reference, study), &rooks_up[..]].concat());
    run_ok(&[&build_run_args(&adjudicated, study), &rooks_up[..], &["--resign", "100"]].concat());
    let [played, short] = [&reference, &adjudicated]
        .map(|path| parse_csv_rows(&run_ok(&["lab", "export", path, "--csv"])));
    assert_eq!(played[0], short[0]);
    for (played, short) in played.iter().zip(&short).skip(1) {
        assert_eq!([&short["ending"], &short["winner"]], ["resignation", "white"]);
        assert!(played["moves"].starts_with(&format!("{} ", short["moves"])));
    }

    let report_json = read_report(&[&adjudicated]);
    let check = &report_json["shortcuts"];
    assert_eq!(json!([check["ended"], check["checked"], check["overturned"]]), json!([2, 1, []]));
    let plies: f64 = short.iter().map(|game| game["plies"].parse::<f64>().unwrap()).sum();
    let counted = (plies + 2.0 * check["further_plies"].as_f64().unwrap()) / 3.0;
    assert!((report_json["readings"][0]["mean_plies"].as_f64().unwrap() - counted).abs() < 0.01);
}

#[test]
fn tablebases_adjudicate_games() {
    let fixture = StudyFixture::new();
    let (tables, out) = (fixture.get_path("tables"), fixture.get_path("study"));
    let study = "--rules chaturanga-fairy --games 2 --skill-games 0 --odds-games 0";
    let extra_args = ["--start", "8/8/8/3k4/8/8/8/K6Q w", "--tables", &tables];
    let play = [&build_run_args(&out, study), &extra_args[..]].concat();
    fs::create_dir(&tables).unwrap();
    assert_contains(&run_failing(1, &play), "holds no tables");
    run_ok(&["tables", "build", "KQvK", "--rules", "chaturanga-fairy", "--dir", &tables]);
    run_ok(&play);
    let games = parse_csv_rows(&run_ok(&["lab", "export", &out, "--csv"]));
    assert_ne!(games[0]["ending"], "tables");
    assert_eq!([&games[1]["ending"], &games[1]["winner"]], ["tables", "draw"]);
    let without = [&build_run_args(&out, study), &extra_args[..2]].concat();
    assert_contains(&run_failing(1, &without), "its list of tables is [K");
}

#[test]
fn format_3_opens() {
    let result = read_report(&[SAMPLE]);
    let leader = &result["readings"][0];
    assert_eq!(leader["rules"], "shatranj,elephant=silver,quiet-limit=12");
    assert_eq!(leader["mean_plies"].as_f64().unwrap().round(), 157.0);
    let overturned = ["shatranj,quiet-limit=12"; 2];
    assert_eq!(
        result["shortcuts"],
        json!({"ended": 6, "checked": 4, "further_plies": 384, "overturned": overturned})
    );
    let text = run_ok(&["lab", "report", SAMPLE]);
    assert_contains(&text, "What each further departure buys");
    assert_contains(&run_ok(&["lab", "export", &format!("{SAMPLE}/round-2")]), "\"resignation\"]");
}
