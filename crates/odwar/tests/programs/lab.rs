//! `odwar lab`. Nothing here depends on which moves the engine chooses.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use odwar_rules::{Preset, Rules, Variant};
use serde_json::{Value, json};

use crate::support::{
    assert_contains, build_command, run_failing, run_json, run_ok, run_with_input,
};

/// Played by an old engine, in shards 1/2 and 2/2.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/data/study-format-1");
/// With a start of its own, and a sweep of Jetan.
const SAMPLE_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/data/study-format-2");
const GAMES_FILE: &str = "games-1-of-1.jsonl";

/// A temporary directory for studies.
pub struct StudyFixture(tempfile::TempDir);

impl StudyFixture {
    pub fn new() -> StudyFixture {
        StudyFixture(tempfile::tempdir().unwrap())
    }

    pub fn get_path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Copies `files` and the plan of [`SAMPLE`] into the directory `name`.
    fn copy_sample(&self, name: &str, files: &[&str]) -> String {
        let directory = self.get_path(name);
        fs::create_dir(&directory).unwrap();
        for file in files.iter().chain(&["study.json"]) {
            fs::copy(Path::new(SAMPLE).join(file), Path::new(&directory).join(file)).unwrap();
        }
        directory
    }
}

/// The arguments of `odwar lab`. A flag in `extra_args` replaces its entry in `defaults`.
pub fn build_lab_args<'a>(
    name: &'a str,
    out: &'a str,
    defaults: &[[&'a str; 2]],
    extra_args: &'a str,
) -> Vec<&'a str> {
    let extra_args: Vec<&str> = extra_args.split_whitespace().collect();
    let defaults = defaults.iter().filter(|[flag, _]| !extra_args.contains(flag)).flatten();
    ["lab", name, "--out", out].iter().chain(defaults).chain(&extra_args).copied().collect()
}

/// The arguments of a small study.
pub fn build_run_args<'a>(out: &'a str, extra_args: &'a str) -> Vec<&'a str> {
    let defaults = [
        ["--rules", "shatranj,quiet-limit=5"],
        ["--games", "6"],
        ["--nodes", "40"],
        ["--seed", "7"],
    ];
    build_lab_args("run", out, &defaults, extra_args)
}

pub fn read_report(directories: &[&str]) -> Value {
    run_json(&[&["lab", "report"], directories].concat())
}

pub fn edit_file(path: impl AsRef<Path>, change: impl FnOnce(String) -> String) {
    fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
}

#[test]
fn report_is_independent_of_threads_shards_and_other_rulesets() {
    let fixture = StudyFixture::new();
    let [reference, first, second, alone] =
        ["whole", "first", "second", "alone"].map(|name| fixture.get_path(name));
    let study = "--rules jetan,quiet-limit=5 shatranj,quiet-limit=5 --games 4 --sweep chaturanga";
    run_ok(&build_run_args(&reference, &format!("{study} --threads 1")));
    for (out, shard) in [(&first, "3/3"), (&second, "2/3"), (&first, "1/3")] {
        run_ok(&build_run_args(out, &format!("{study} --threads 3 --shard {shard}")));
    }
    let report_json = read_report(&[&reference]);
    assert_eq!(report_json, read_report(&[&second, &first]));
    assert_eq!(run_ok(&["lab", "export", &reference]), run_ok(&["lab", "export", &second, &first]));
    assert_eq!((&report_json["games"], &report_json["complete"]), (&json!(20), &json!(true)));

    run_ok(&build_run_args(&alone, "--games 4"));
    assert_eq!(read_report(&[&alone])["readings"][0], report_json["readings"][1]);
    assert_eq!(report_json["readings"][1]["games"], 4);
}

#[test]
fn killed_run_resumes_with_its_saved_games() {
    let fixture = StudyFixture::new();
    let (reference, killed) = (fixture.get_path("whole"), fixture.get_path("killed"));
    let file = Path::new(&killed).join(GAMES_FILE);
    let endless = "--games 100000 --skill-games 0 --odds-games 0 --threads 1";
    let mut child = build_command(&build_run_args(&killed, endless)).spawn().unwrap();
    while fs::read_to_string(&file).map_or(0, |text| text.lines().count()) < 4 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    let live_report = run_with_input(&mut build_command(&["lab", "report", &killed, "--json"]), "");
    let second_run = run_with_input(&mut build_command(&build_run_args(&killed, endless)), "");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_contains(&second_run.stderr, "another run is writing");
    assert_eq!(live_report.exit_code, 0, "{}", live_report.stderr);

    // Reduce the plan so that it can be finished, and truncate the last game.
    let saved = fs::read_to_string(&file).unwrap();
    let (saved, _) = saved.split_at(saved.rfind('\n').unwrap() + 1);
    let (played, games) = (saved.lines().count() - 1, saved.lines().count() + 2);
    edit_file(Path::new(&killed).join("study.json"), |plan| {
        plan.replace("100000", &games.to_string())
    });
    fs::write(&file, format!("{saved}{{\"kind\":\"ev")).unwrap();
    assert_eq!(read_report(&[&killed])["missing_games"], 3);

    let study = format!("--games {games} --skill-games 0 --odds-games 0");
    let resumed = run_with_input(&mut build_command(&build_run_args(&killed, &study)), "");
    assert_contains(
        &resumed.stderr,
        &format!("already played: {played} of {games} games played: 3,"),
    );
    assert!(fs::read_to_string(&file).unwrap().starts_with(saved));
    run_ok(&build_run_args(&reference, &study));
    assert_eq!(read_report(&[&killed]), read_report(&[&reference]));
}

#[cfg(unix)]
#[test]
fn write_error_is_reported_and_the_run_resumes() {
    let fixture = StudyFixture::new();
    let (reference, full) = (fixture.get_path("whole"), fixture.get_path("full"));
    // These games are short, so that some fit and the rest do not.
    let study = "--rules jetan,quiet-limit=2 --games 10";
    for (blocks, file) in [(0, "study.json"), (3, GAMES_FILE)] {
        let mut limited = std::process::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
        limited
            .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_odwar")])
            .args(build_run_args(&full, study));
        let failed = limited.output().unwrap();
        assert_eq!(failed.status.code(), Some(1));
        let message = String::from_utf8(failed.stderr).unwrap();
        assert_contains(&message, &format!("cannot write {full}/{file}"));
        assert_contains(&message, "the same command resumes");
    }
    assert_contains(
        &run_with_input(&mut build_command(&build_run_args(&full, study)), "").stderr,
        "resuming",
    );
    run_ok(&build_run_args(&reference, study));
    assert_eq!(read_report(&[&full]), read_report(&[&reference]));
}

#[test]
fn mismatched_study_is_rejected_with_the_difference() {
    let fixture = StudyFixture::new();
    let (original, other) = (fixture.get_path("ours"), fixture.get_path("other"));
    run_ok(&build_run_args(&original, "--games 1"));
    let before = fs::read(Path::new(&original).join(GAMES_FILE)).unwrap();
    for (extra_args, reason) in [
        ("--games 1 --seed 8", "its seed is 7, not 8"),
        ("--games 1 --nodes 41 --extend", "its number of nodes is 40, not 41"),
        ("--games 1 --contempt -5", "its contempt is 200, not -5"),
        ("--games 2", "even games of shatranj,quiet-limit=5 (40 nodes, contempt 200) is 1, not 2"),
        ("--games 1 --rules jetan", "is 1, not 0"),
    ] {
        assert_contains(&run_failing(1, &build_run_args(&original, extra_args)), reason);
    }
    assert_eq!(fs::read(Path::new(&original).join(GAMES_FILE)).unwrap(), before);

    let old = fixture.copy_sample("old", &[]);
    assert_contains(
        &run_failing(1, &build_run_args(&old, "--extend")),
        "its engine version is 0.0.0+",
    );
    assert_contains(
        &run_failing(1, &["lab", "report", &original, &old]),
        "its engine version is 0.0.0+",
    );

    run_ok(&build_run_args(&other, "--games 1 --seed 8"));
    assert_contains(
        &run_failing(1, &["lab", "report", &original, &other]),
        "its seed is 8, not 7 as in",
    );
    fs::rename(Path::new(&other).join(GAMES_FILE), Path::new(&original).join("games-copy.jsonl"))
        .unwrap();
    assert_contains(
        &run_failing(1, &["lab", "report", &original]),
        "games-copy.jsonl is of another study: its seed",
    );
    fs::remove_file(Path::new(&original).join("study.json")).unwrap();
    assert_contains(
        &run_failing(1, &build_run_args(&original, "")),
        "it has games, but no study.json",
    );
}

#[test]
fn extended_study_equals_a_single_run() {
    let fixture = StudyFixture::new();
    let (extended, reference) = (fixture.get_path("grown"), fixture.get_path("whole"));
    let extra_args =
        "--games 4 --check shatranj,quiet-limit=5 --check-games 1 --check-skill-games 1";
    run_ok(&build_run_args(&extended, "--games 2"));
    assert_contains(
        &run_with_input(
            &mut build_command(&build_run_args(&extended, &format!("{extra_args} --extend"))),
            "",
        )
        .stderr,
        "5 of 17",
    );
    assert_contains(
        &run_with_input(&mut build_command(&build_run_args(&extended, "--games 2 --extend")), "")
            .stderr,
        "games played: 0,",
    );
    run_ok(&build_run_args(&reference, extra_args));
    let report_json = read_report(&[&extended]);
    assert_eq!(report_json, read_report(&[&reference]));
    let cells = report_json["robustness"]["cells"].as_array().unwrap().iter();
    let sizes =
        |cell: &Value| json!(["nodes", "contempt", "games", "skill_games"].map(|key| &cell[key]));
    assert_eq!(
        cells.map(sizes).collect::<Value>(),
        json!([[40, 0, 1, 2], [160, 200, 1, 2], [160, 0, 1, 2], [40, 200, 4, 2]])
    );
}

#[test]
fn ruleset_lists_share_games_of_equal_rules() {
    let fixture = StudyFixture::new();
    let out = fixture.get_path("all");
    let all = "--rules jetan,chief-loss=retire --study presets,museum zillions elephants --games 1";
    run_ok(&build_run_args(
        &out,
        &format!("{all} --skill-games 0 --odds-games 0 --shard 1/100000"),
    ));
    let report_json = read_report(&[&out]);
    let rulesets = report_json["readings"].as_array().unwrap().iter();
    let rulesets: Vec<Rules> =
        rulesets.map(|row| row["rules"].as_str().unwrap().parse().unwrap()).collect();
    for preset in Preset::all() {
        assert_eq!(
            rulesets.contains(&preset.rules()),
            preset.variant.is_two_player(),
            "{}",
            preset.name
        );
    }
    // The first rule string equals a preset, so it has its own row but no games of its own.
    let game_count =
        report_json["games"].as_u64().unwrap() + report_json["missing_games"].as_u64().unwrap();
    assert_eq!(game_count + 1, rulesets.len() as u64);
    assert_eq!(report_json["readings"][1]["known_as"], json!(["Museum: Chained Wild"]));
    assert_contains(
        report_json["warnings"][0].as_str().unwrap(),
        "51/100000 and 99949 more are missing",
    );
    assert_contains(&run_ok(&["lab", "report", &out, "--html", "-"]), "Warning: games missing");
}

#[test]
fn missing_and_duplicate_shards_are_reported() {
    let fixture = StudyFixture::new();
    let first = fixture.copy_sample("first", &["games-1-of-2.jsonl"]);
    let partial = run_with_input(&mut build_command(&["lab", "report", &first]), "");
    assert_contains(&partial.stderr, "warning: shard 2/2 is missing");
    assert_eq!(read_report(&[&first])["missing_shards"], json!(["2/2"]));
    assert_eq!(read_report(&[&first])["complete"], false);

    let doubled = read_report(&[SAMPLE, &first]);
    assert_eq!(doubled["doubled_shards"], json!(["1/2"]));
    assert_contains(doubled["warnings"][0].as_str().unwrap(), "shard 1/2 is doubled");
    assert_eq!(doubled["readings"], read_report(&[SAMPLE])["readings"]);

    let file = Path::new(&first).join("games-1-of-2.jsonl");
    edit_file(&file, |text| text.trim_end().to_owned());
    assert_eq!(read_report(&[&first])["unfinished_shards"], json!(["1/2"]));
    edit_file(&file, |text| text.replacen("\"choices\":[", "\"choices\":[1", 1));
    assert_contains(
        &run_failing(1, &["lab", "report", SAMPLE, &first]),
        "line 2 should be the same game",
    );
}

#[test]
fn format_1_opens() {
    let report_json = read_report(&[SAMPLE]);
    let row = |row: &Value| {
        json!(
            ["rules", "games", "draw_rate", "first_mover_score", "mean_plies"].map(|key| &row[key])
        )
    };
    let rows: Vec<_> = report_json["readings"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(
        json!(rows),
        json!([
            ["jetan,quiet-limit=12", 4, 1.0, 0.5, 24.0],
            ["shatranj,quiet-limit=30", 4, 0.0, 0.75, 203.75],
            ["jetan-modern,quiet-limit=12", 4, 1.0, 0.5, 24.0]
        ])
    );

    let csv = run_ok(&["lab", "report", SAMPLE, "--csv"]);
    assert!(
        csv.starts_with("rules,game,games,") && csv.contains("\n\"jetan,quiet-limit=12\",jetan,4,")
    );
    assert_contains(
        &run_ok(&["lab", "report", SAMPLE]),
        "measures of engine play, not of human taste",
    );
    assert_contains(
        &run_ok(&["lab", "report", SAMPLE, "--full"]),
        "Each piece's captures in a game",
    );
    assert_eq!(run_ok(&["lab", "report", SAMPLE, "--leaders", "1"]).lines().count(), 2);

    let fixture = StudyFixture::new();
    let pgn = fixture.get_path("games.pgn");
    run_ok(&["lab", "export", SAMPLE, "-o", &pgn]);
    assert_eq!(
        json!(run_ok(&["pgn", "check", &pgn, "--json"]).lines().count()),
        report_json["games"]
    );
    assert_contains(&fs::read_to_string(pgn).unwrap(), "[Black \"Odwar, 25 nodes\"]");

    run_ok(&["lab", "report", SAMPLE, "--markdown", &fixture.get_path("tables.md")]);
    assert_contains(
        &fs::read_to_string(fixture.get_path("tables.md")).unwrap(),
        "![Results](tables-jetan-results.svg)",
    );
    let plot = fs::read_to_string(fixture.get_path("tables-jetan-results.svg")).unwrap();
    assert!(plot.starts_with("<svg xmlns"));
    assert!(!plot.contains("var("), "image viewers lack CSS variables");
}

#[test]
fn markdown_report_overwrites_only_its_own_plots() {
    let fixture = StudyFixture::new();
    let read_file = |name: &str| fs::read_to_string(fixture.get_path(name)).unwrap();
    for name in ["jetan-results.svg", "c-jetan-endings.svg"] {
        fs::write(fixture.get_path(name), "user drawing").unwrap();
    }
    run_ok(&["lab", "report", SAMPLE, "--markdown", &fixture.get_path("a (1).md")]);
    assert_contains(&read_file("a (1).md"), "![Results](a%20%281%29-jetan-results.svg)");
    let first_plot = read_file("a (1)-jetan-results.svg");

    run_ok(&["lab", "report", SAMPLE_2, "--markdown", &fixture.get_path("b.md")]);
    for page in ["a (1).markdown", "c.md"] {
        let error =
            run_failing(1, &["lab", "report", SAMPLE_2, "--markdown", &fixture.get_path(page)]);
        assert_contains(&error, ".svg exists and is not a plot of this page");
        assert!(!Path::new(&fixture.get_path(page)).exists());
    }
    assert!(!Path::new(&fixture.get_path("c-jetan-results.svg")).exists());
    assert_eq!(read_file("a (1)-jetan-results.svg"), first_plot);
    assert_eq!(["jetan-results.svg", "c-jetan-endings.svg"].map(read_file), ["user drawing"; 2]);

    run_ok(&["lab", "report", SAMPLE_2, "--markdown", &fixture.get_path("a (1).md")]);
    assert_ne!(read_file("a (1)-jetan-results.svg"), first_plot);
}

#[test]
fn damage_is_reported_and_untrusted_text_is_escaped() {
    let fixture = StudyFixture::new();
    let games = "games-1-of-2.jsonl";
    let cases = [
        (games, "\"moves\":\"", "\"moves\":\"a1j9 ", "line 2, is damaged: a1j9 is illegal"),
        (games, "{\"kind\"", "\0\0{\"kind\"", "line 2, is damaged: expected value at column 1"),
        (games, "\"number\":", "\"number\":99", "which study.json does not list"),
        ("study.json", "\"odwar_study\": 1", "\"odwar_study\": 4", "its format is version 4"),
        ("study.json", "\"games\": 4", "\"games\": 4000000000", "are none, or too many"),
        ("study.json", "\"seed\"", "\"sed\"", "missing field `seed`"),
    ];
    for (index, (file, from, to, message)) in cases.into_iter().enumerate() {
        let directory = fixture.copy_sample(&index.to_string(), &[games, "games-2-of-2.jsonl"]);
        edit_file(Path::new(&directory).join(file), |text| text.replacen(from, to, 1));
        assert_contains(&run_failing(1, &["lab", "report", &directory]), message);
    }

    let directory = fixture.copy_sample("windows", &[games, "games-2-of-2.jsonl"]);
    for file in [games, "games-2-of-2.jsonl", "study.json"] {
        let as_saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        edit_file(Path::new(&directory).join(file), |text| as_saved(text.replace("0.0.0+", "<b>")));
    }
    assert_eq!(read_report(&[&directory])["readings"], read_report(&[SAMPLE])["readings"]);
    assert_contains(&run_ok(&["lab", "report", &directory, "--html", "-"]), "engine &lt;b&gt;");

    let directory = fixture.copy_sample("![a](b) <i>", &[games]);
    for file in [games, "study.json"] {
        edit_file(Path::new(&directory).join(file), |text| {
            text.replace("0.0.0+", "=1,\\\"`<b>[x](y)\\n# ")
        });
    }
    run_ok(&[
        "lab",
        "report",
        &directory,
        &directory,
        "--markdown",
        &fixture.get_path("tables.md"),
    ]);
    let markdown = fs::read_to_string(fixture.get_path("tables.md")).unwrap();
    assert_contains(&markdown, r"u{60}&lt;b&gt;\[x\](y)\\n# ");
    assert_contains(&markdown, r"!\[a\](b) &lt;i&gt;");
    assert!(!markdown.contains('<'));
    assert_contains(
        &run_ok(&["lab", "export", &directory, "--csv"]),
        r#","'=1,""`<b>[x](y) # d513"#,
    );
}

/// A CSV file's rows, by the names of its columns.
pub fn parse_csv_rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_csv_export_has_a_row_for_each_game_and_agrees_with_the_report() {
    let (games, report_json) =
        (parse_csv_rows(&run_ok(&["lab", "export", SAMPLE, "--csv"])), read_report(&[SAMPLE]));
    assert_eq!(json!(games.len()), report_json["games"]);
    for ruleset in report_json["readings"].as_array().unwrap() {
        let mean = |kind: &str, column: &str| {
            let is_selected = |game: &&HashMap<String, String>| {
                [&game["kind"], &game["contempt"]] == [kind, "200"]
                    && game["rules"] == ruleset["rules"]
                    && game["first_mover_nodes"] != "400"
            };
            let values: Vec<f64> = games
                .iter()
                .filter(is_selected)
                .map(|game| game[column].parse().unwrap())
                .collect();
            values.iter().sum::<f64>() / values.len() as f64
        };
        assert_eq!(mean("even", "plies"), ruleset["mean_plies"]);
        assert_eq!(mean("even", "first_mover_score"), ruleset["first_mover_score"]);
        assert_eq!(mean("even", "captures"), ruleset["captures"]);
        assert_eq!(mean("skill", "skill_score"), ruleset["skill_score"]);
    }
    let odds = games.iter().find(|game| game["fen"].starts_with("1a1fqcfdaw/")).unwrap();
    assert_eq!(
        [&odds["kind"], &odds["winner"], &odds["ending"]],
        ["odds", "black", "princess-captured"]
    );
}

#[test]
fn study_plays_from_a_custom_start() {
    let fixture = StudyFixture::new();
    let (out, other) = (fixture.get_path("rooks"), fixture.get_path("other"));
    let fen = "r2kq2r/pppppppp/8/8/8/8/PPPPPPPP/R2KQ2R b - - 0 1";
    let from =
        |out, fen, extra_args| [build_run_args(out, extra_args), vec!["--start", fen]].concat();
    run_ok(&from(&out, fen, "--sweep chaturanga --sweep-games 2"));
    let report_json = read_report(&[&out]);
    assert_eq!(
        (&report_json["start"], &report_json["readings"][0]["distinct_openings"]),
        (&json!(fen), &json!(6))
    );
    let games = parse_csv_rows(&run_ok(&["lab", "export", &out, "--csv"]));
    assert!(
        games.len() == 15
            && games.iter().all(|game| (game["fen"] == fen) != (game["kind"] == "odds"))
    );
    assert_contains(&run_ok(&["lab", "report", &out]), fen);
    assert_contains(&run_ok(&["lab", "export", &out]), &format!("[FEN \"{fen}\"]"));

    assert_contains(&run_failing(1, &build_run_args(&out, "--extend")), "0 1, not the usual array");
    for (fen, extra_args, reason) in [
        ("8/8", "", "--start does not suit shatranj"),
        ("k7/8/8/8/8/8/8/K7 w", "", "the game is already over (lone-kings)"),
        (fen, "--rules shatranj jetan", "no game under jetan can begin from its start"),
    ] {
        assert_contains(&run_failing(1, &from(&other, fen, extra_args)), reason);
    }
    run_ok(&build_run_args(&other, "--games 1"));
    fs::copy(Path::new(&out).join(GAMES_FILE), Path::new(&other).join("games-copy.jsonl")).unwrap();
    assert_contains(&run_failing(1, &["lab", "report", &other]), "its start is r2kq2r/");
}

#[test]
fn format_1_sweep_resumes_with_its_original_options() {
    let fixture = StudyFixture::new();
    let (old, new) = (fixture.get_path("old"), fixture.get_path("new"));
    let study = "--games 1 --nodes 1 --skill-games 0 --odds-games 0 --sweep jetan --sweep-games 2";
    let swept = |directory: &str| -> Vec<String> {
        let effects = read_report(&[directory])["sweeps"][0]["effects"].take();
        let change =
            |effect: &Value| format!("{}={}", effect["option"], effect["value"]).replace('"', "");
        effects.as_array().unwrap().iter().map(change).collect()
    };
    // The plan as version 1 wrote it, with today's engine, and with no game played yet.
    run_ok(&build_run_args(&new, &format!("{study} --shard 1/100000")));
    let mut plan: Value =
        serde_json::from_slice(&fs::read(format!("{new}/study.json")).unwrap()).unwrap();
    plan.as_object_mut().unwrap().remove("swept").unwrap();
    plan["odwar_study"] = json!(1);
    fs::create_dir(&old).unwrap();
    fs::write(format!("{old}/study.json"), plan.to_string()).unwrap();

    run_ok(&build_run_args(&old, study));
    run_ok(&build_run_args(&old, &format!("{} --extend", study.replace("games 2", "games 3"))));
    let (before, now) = (swept(&old), swept(&new));
    assert_eq!(before.len(), 24);
    let games = run_ok(&["lab", "export", &old, "--csv"]);
    assert_eq!(games.lines().count(), 5);
    for added in ["princess=frightened", "baring=reply", "dwar-steps=free", "quiet-result=value"] {
        assert!(now.contains(&added.to_owned()) && !before.contains(&added.to_owned()), "{added}");
        assert!(!games.contains(added));
    }
}

#[test]
fn format_2_opens() {
    let report_json = read_report(&[SAMPLE_2]);
    assert_contains(report_json["start"].as_str().unwrap(), "3fqcf3/");
    assert_eq!((&report_json["games"], &report_json["complete"]), (&json!(8), &json!(true)));
    assert_eq!(report_json["sweeps"][0]["effects"].as_array().unwrap().len(), 49);
    assert_eq!(run_ok(&["lab", "export", SAMPLE_2]).matches("[FEN ").count(), 8);
}

#[test]
fn every_two_player_game_can_be_studied() {
    let fixture = StudyFixture::new();
    for variant in Variant::ALL.into_iter().filter(|variant| variant.is_two_player()) {
        let out = fixture.get_path(variant.id());
        run_ok(&build_run_args(
            &out,
            &format!("--rules {} --games 1 --nodes 10", variant.default_rules()),
        ));
        assert_eq!(read_report(&[&out])["rankings"][0]["game"], variant.id());
        let row = &parse_csv_rows(&run_ok(&["lab", "report", &out, "--csv"]))[0];
        assert_ne!(row[&format!("{}_moves", variant.pawn_kind().id().replace('-', "_"))], "");
        assert_contains(
            &run_ok(&["lab", "report", &out, "--html", "-"]),
            variant.pawn_kind().name(),
        );
    }
}

#[test]
fn invalid_arguments_are_rejected() {
    let fixture = StudyFixture::new();
    let out = fixture.get_path("never");
    assert_contains(&run_failing(1, &build_run_args(&out, "--rules jetan jetn")), "jetn");
    assert_contains(&run_failing(1, &build_run_args(&out, "--rules chaturaji")), "four");
    for bad in [
        "--shard 0/2",
        "--shard 3/2",
        "--shard 2",
        "--games 0",
        "--nodes 0",
        "--threads 0",
        "--study x",
        "--sweep chaturaji",
        "--sweep-games 5",
    ] {
        assert_contains(
            &run_failing(2, &build_run_args(&out, bad)),
            bad.split(' ').next().unwrap(),
        );
    }
    assert_contains(&run_failing(2, &["lab", "run", "--out", &out]), "--rules");
    assert_contains(&run_failing(1, &["lab", "report", &out]), "cannot read");
    assert_contains(
        &run_failing(1, &["lab", "report", &fixture.get_path("")]),
        "it has no study.json",
    );
    assert_contains(
        &run_failing(2, &["lab", "report", SAMPLE, "--json", "--csv"]),
        "cannot be used with",
    );
}
