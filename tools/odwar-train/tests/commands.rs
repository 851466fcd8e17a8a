//! The commands as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use odwar_rules::Position;
use odwar_search::network::Network;
use odwar_search::{Engine, Evaluation};

/// Standard error, as `Ok` if the command succeeded.
fn run_trainer(directory: &Path, line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odwar-train"));
    let output = command.current_dir(directory).args(line.split(' ')).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(stderr) } else { Err(stderr) }
}

#[test]
fn truncated_game_file_resumes_to_the_same_bytes() {
    let directory = tempfile::tempdir().unwrap();
    let (complete, truncated) = (directory.path().join("whole"), directory.path().join("cut"));
    let games = "games --game jetan --games 4 --nodes 50 --seed 3";
    run_trainer(directory.path(), &format!("{games} --threads 1 --out whole")).unwrap();
    let bytes = fs::read(&complete).unwrap();
    fs::write(&truncated, &bytes[..bytes.len() / 2]).unwrap();

    run_trainer(directory.path(), &format!("{games} --threads 1 --out cut")).unwrap();
    assert!(fs::read(&truncated).unwrap() == bytes);
    run_trainer(directory.path(), &format!("{games} --threads 2 --out both")).unwrap();
    assert_eq!(fs::read(directory.path().join("both")).unwrap().len(), bytes.len());

    let error = run_trainer(directory.path(), &format!("{games}1 --out whole")).unwrap_err();
    assert!(error.contains("seed=3\"") && error.contains("seed=31\""), "{error}");
    assert_eq!(fs::read(&complete).unwrap(), bytes);
}

#[test]
fn unfinished_games_train_a_network_but_not_a_wdl_curve() {
    let directory = tempfile::tempdir().unwrap();
    let games = "games --game chaturanga --games 32 --nodes 20 --seed 3";
    run_trainer(directory.path(), &format!("{games} --out whole")).unwrap();
    run_trainer(directory.path(), &format!("{games} --stop-early --out early")).unwrap();
    let size = |name| fs::metadata(directory.path().join(name)).unwrap().len();
    assert!(size("early") < size("whole"));

    run_trainer(directory.path(), "fit --game chaturanga early --epochs 1 --out net").unwrap();
    run_trainer(directory.path(), "chances --game chaturanga whole").unwrap();
    let error = run_trainer(directory.path(), "chances --game chaturanga early").unwrap_err();
    assert!(error.contains("has no result"), "{error}");
}

#[test]
fn version_1_games_train_a_network_and_errors_name_the_line() {
    let directory = tempfile::tempdir().unwrap();
    let sample = include_str!("data/games-format-1.txt");
    fs::write(directory.path().join("games"), sample).unwrap();
    run_trainer(directory.path(), "fit --game chaturanga games --epochs 1 --out net").unwrap();
    let bytes = fs::read(directory.path().join("net")).unwrap();
    assert!(Network::from_bytes(&bytes).is_ok());
    assert!(!directory.path().join("net.checkpoint").exists());

    let barely = "fit --game chaturanga games --epochs 1 --rate 0.000001 --seed 2";
    run_trainer(directory.path(), &format!("{barely} --from net --out next")).unwrap();
    assert!(fs::read(directory.path().join("next")).unwrap() == bytes);
    let hard = "fit --game chaturanga games --epochs 40 --rate 0.1 --out next";
    for (keep, is_same) in [(1.0, true), (0.5, false)] {
        run_trainer(directory.path(), &format!("{hard} --from net --keep {keep}")).unwrap();
        assert_eq!(fs::read(directory.path().join("next")).unwrap() == bytes, is_same);
    }
    assert!(
        run_trainer(directory.path(), &format!("{hard} --keep 0.5"))
            .unwrap_err()
            .contains("--keep")
    );
    let error =
        run_trainer(directory.path(), "fit --game jetan games --from net --out net").unwrap_err();
    assert!(error.contains("cannot start from net") && error.contains("not for Jetan"), "{error}");

    let error = run_trainer(directory.path(), "fit --game jetan games --out net").unwrap_err();
    assert!(error.contains("line 2") && error.contains("not of Jetan"), "{error}");
    fs::write(directory.path().join("games"), format!("{sample}7\tshatranj\n")).unwrap();
    let error = run_trainer(directory.path(), "fit --game chaturanga games --out net").unwrap_err();
    assert!(error.contains("line 5") && error.contains("five fields"), "{error}");
    assert_eq!(fs::read(directory.path().join("net")).unwrap(), bytes);
}

#[test]
fn version_1_file_cannot_be_extended() {
    let directory = tempfile::tempdir().unwrap();
    let (path, sample) = (directory.path().join("games"), include_str!("data/games-format-1.txt"));
    fs::write(&path, sample).unwrap();
    let command = "games --game chaturanga --games 4 --seed 1 --out games";
    let error = run_trainer(directory.path(), command).unwrap_err();
    assert!(error.contains("use a new file"), "{error}");
    assert_eq!(fs::read_to_string(path).unwrap(), sample);
}

#[test]
fn version_2_sample_is_read_and_extended() {
    let directory = tempfile::tempdir().unwrap();
    let (path, sample) =
        (directory.path().join("games"), include_bytes!("data/games-format-2.bin"));
    fs::write(&path, sample).unwrap();
    for game_count in [3, 4] {
        let command =
            format!("games --game chaturanga --games {game_count} --nodes 50 --seed 2 --out games");
        run_trainer(directory.path(), &command).unwrap();
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.starts_with(sample));
        assert_eq!(bytes.len() > sample.len(), game_count > 3);
    }
}

#[test]
fn version_4_network_sample_gives_the_same_evaluation() {
    let sample = include_bytes!("data/network-format-4.nn");
    assert!(Network::from_bytes(sample).unwrap().to_bytes() == sample);
    let mut engine = Engine::new();
    engine.set_network(Some(sample)).unwrap();
    let fen = "r1b1k2r/p1ppn1pp/5p2/4n3/3P4/R7/1PK1PP1P/1NB1QB1R w - - 2 6";
    let position = Position::from_fen("shatranj".parse().unwrap(), fen).unwrap();
    assert_eq!(engine.evaluate(&position), Some(Evaluation { hand_written: -229, total: -222 }));
}

#[test]
fn game_without_a_network_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let command = "games --game chaturaji --games 1 --seed 1 --out games";
    let error = run_trainer(directory.path(), command).unwrap_err();
    assert!(error.contains("possible values: jetan, chaturanga"), "{error}");
}
