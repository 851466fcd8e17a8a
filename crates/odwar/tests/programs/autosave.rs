//! Saving and resuming in `odwar play`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use odwar_pgn::Record;
use tempfile::TempDir;

use crate::support::{ProcessOutput, assert_contains, build_command, run_with_input};

/// A temporary directory that is both the working directory and the data directory.
struct DataDirectory(TempDir);

impl DataDirectory {
    fn new() -> DataDirectory {
        DataDirectory(TempDir::new().unwrap())
    }

    fn build_play_command(&self, flags: &[&str]) -> Command {
        let mut command = build_command(&[&["play", "--movetime", "50"], flags].concat());
        command.current_dir(&self.0).env("XDG_DATA_HOME", self.0.path());
        command
    }

    fn play(&self, flags: &[&str], input: &str) -> ProcessOutput {
        run_with_input(&mut self.build_play_command(flags), input)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The summary of each game in the data directory.
    fn list_saved_games(&self) -> Vec<String> {
        let files = fs::read_dir(self.0.path().join("odwar/games")).into_iter().flatten();
        let mut games: Vec<_> = files
            .map(|file| summarize_game(&fs::read_to_string(file.unwrap().path()).unwrap()))
            .collect();
        games.sort_unstable();
        games
    }
}

/// The number of plies and the result.
fn summarize_game(pgn: &str) -> String {
    let record: Record = pgn.parse().unwrap();
    format!("{} {}", record.game().moves().len(), record.result())
}

#[test]
fn resume_loads_the_latest_unfinished_game_with_its_side_and_level() {
    let directory = DataDirectory::new();
    assert_contains(&directory.play(&["--resume"], "").stderr, "there is no unfinished game");
    directory.play(&["--side", "second"], "hint\nquit\n");
    assert!(directory.list_saved_games().is_empty());

    directory
        .play(&["--rules", "shatranj,stalemate=draw", "--side", "black", "--level", "2"], "e6\n");
    directory.play(&[], "e2e3\nresign\n");
    let text = directory.play(&["--resume"], "d6\n").stdout;
    assert_contains(&text, "You play Black against level 2, under shatranj,stalemate=draw.");
    assert_eq!(directory.list_saved_games(), ["2 0-1", "5 *"]);
}

#[test]
fn format_1_game_is_resumed_in_place() {
    let directory = DataDirectory::new();
    directory.write("old.pgn", include_str!("data/saved-game-1.pgn"));
    let text = directory.play(&["--resume", "old.pgn"], "a6a8\n").stdout;
    assert_contains(&text, "You play Orange against level 2, under jetan-free,thoat=wild.");
    assert_contains(&text, "Orange has used it");
    assert_eq!(summarize_game(&directory.read("old.pgn")), "5 *");
    assert!(directory.list_saved_games().is_empty());
}

#[test]
fn killed_process_and_external_change_lose_no_moves() {
    let directory = DataDirectory::new();
    let mut child =
        directory.build_play_command(&["--save", "game.pgn", "--side", "both"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut play = |mv: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{mv}").unwrap();
        assert!(lines.any(|line| line.unwrap().contains(" played ")));
    };
    play("e2e3");
    assert_eq!(summarize_game(&directory.read("game.pgn")), "1 *");
    directory.write("game.pgn", "somebody else's");
    play("e9e8");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(directory.read("game.pgn"), "somebody else's");
    assert_eq!(summarize_game(&directory.read("game-2.pgn")), "2 *");
}

#[test]
fn existing_files_are_never_overwritten() {
    let directory = DataDirectory::new();
    let notes = "[Variant \"shatranj\"]\n\n1. e3 *\n\n[Variant \"jetan\"]\n\n1. d1g4 {bold} (1. e2e3) 1... e9e8 0-1\n";
    directory.write("notes.pgn", notes);

    let rejected = directory.play(&["--save", "notes.pgn"], "e2e3\n");
    assert_eq!(rejected.exit_code, 1);
    assert_contains(&rejected.stderr, "\"notes.pgn\" exists");

    let text =
        directory.play(&["--resume", "notes.pgn"], "save notes.pgn\ne2e3\nsave notes.pgn\n").stdout;
    assert_contains(&text, "Resuming the last of the 2 games in notes.pgn");
    assert_contains(&text, "That name is taken. Saved in notes-2.pgn");
    assert_eq!(directory.read("notes.pgn"), notes);
    assert_eq!(summarize_game(&directory.read("notes-2.pgn")), "4 *");
    assert_eq!(directory.list_saved_games(), ["4 *"]);
}

#[test]
fn finished_game_survives_undo_and_new() {
    let directory = DataDirectory::new();
    directory.play(&["--moves", "d1g4 a9b7 g4d7 b7a9"], "d7e10\nundo\nnew\ne2e3\n");
    assert_eq!(directory.list_saved_games(), ["2 *", "4 *", "5 1-0"]);
}

#[test]
fn unsavable_game_is_printed_or_saved_elsewhere() {
    let directory = DataDirectory::new();
    directory.write("file", "");
    let output = directory.play(&["--save", "file/game.pgn"], "d1g4\n");
    assert_eq!(output.exit_code, 1);
    assert_eq!(output.stdout.matches("cannot be saved").count(), 1);
    assert_eq!(summarize_game(&output.stdout[output.stdout.find("[Event").unwrap()..]), "2 *");

    let flags = ["--save", "file/game.pgn", "--side", "both"];
    assert_eq!(directory.play(&flags, "d1g4\nsave other.pgn\ne9e8\n").exit_code, 0);
    assert_eq!(summarize_game(&directory.read("other.pgn")), "2 *");
}

#[test]
fn invalid_file_is_not_resumed() {
    let directory = DataDirectory::new();
    directory.write("bad.pgn", "[Rules \"jetan\"]\n\n1. Dc1-c4 *\n");
    directory.write("empty.pgn", "");
    for (name, phrase) in
        [("bad.pgn", "line 3"), ("empty.pgn", "holds no game"), ("missing.pgn", "\"missing.pgn\"")]
    {
        let output = directory.play(&["--resume", name], "");
        assert_eq!(output.exit_code, 1);
        assert_contains(&output.stderr, phrase);
    }
}

#[test]
fn save_expands_the_path_and_rejects_a_directory() {
    let directory = DataDirectory::new();
    let mut command = directory.build_play_command(&["--no-save"]);
    command.env("HOME", directory.0.path()).env("USERPROFILE", directory.0.path());
    let text = run_with_input(&mut command, "save\nsave .\ne2e3\nsave \"~/my game.pgn\"\n").stdout;
    assert_contains(&text, "Name a file");
    assert_contains(&text, "cannot be saved in \".\": is a directory");
    assert_eq!(summarize_game(&directory.read("my game.pgn")), "2 *");
}

#[test]
fn game_stops_at_the_ply_limit() {
    let directory = DataDirectory::new();
    let rules = "shatranj,repetition=off,quiet-limit=off";
    let repeat_moves = |count| "Nf3 Nf6 Ng1 Ng8 ".repeat(count);
    let flags =
        ["--rules", rules, "--side", "both", "--save", "long.pgn", "--moves", &repeat_moves(4999)];
    let output = directory.play(&flags, &repeat_moves(2).replace(' ', "\n"));
    assert_contains(&output.stdout, "1/2-1/2 Draw: the game has reached the greatest length");
    assert_eq!(summarize_game(&directory.read("long.pgn")), "20000 1/2-1/2");

    let rejected = directory.play(&["--rules", rules, "--moves", &repeat_moves(5001)], "");
    assert_contains(&rejected.stderr, "at most 20000 plies");
}

#[test]
fn externally_changed_or_deleted_file_is_rewritten_on_exit() {
    for replacement in [Some("somebody else's"), None] {
        let directory = DataDirectory::new();
        let mut child = directory
            .build_play_command(&["--save", "game.pgn", "--side", "both"])
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        // A script's moves are saved together, but all of them before the program waits.
        child.stdin.as_mut().unwrap().write_all(b"e2e3\ne9e8\nd2d3\n").unwrap();
        assert!(lines.any(|line| line.unwrap().contains("played d2-d3")));
        assert_eq!(summarize_game(&directory.read("game.pgn")), "3 *");
        match replacement {
            Some(text) => directory.write("game.pgn", text),
            None => fs::remove_file(directory.0.path().join("game.pgn")).unwrap(),
        }
        drop(child.stdin.take());
        assert!(child.wait().unwrap().success());
        let (saved_name, file_count) =
            if replacement.is_some() { ("game-2.pgn", 2) } else { ("game.pgn", 1) };
        assert_eq!(summarize_game(&directory.read(saved_name)), "3 *");
        assert_eq!(fs::read_dir(&directory.0).unwrap().count(), file_count);
    }
}

#[test]
fn resumed_record_retains_comments_and_players() {
    let directory = DataDirectory::new();
    let tags = "[White \"Tara\"]\n[Black \"Gahan\"]\n[Variant \"jetan\"]";
    directory.write("notes.pgn", &format!("{tags}\n\n1. d1g4 {{bold}} (1. e2e3) 1... e9e8 *\n"));
    directory.play(&["--resume", "notes.pgn", "--side", "both", "--save", "on.pgn"], "e2e3\n");
    let text = directory.play(&["--resume", "on.pgn"], "resign\n").stdout;
    assert_contains(&text, "1-0 Tara (Black) wins: Gahan (Orange) resigns.");
    assert_contains(
        &directory.read("on.pgn"),
        "1. Fd1-g4 {bold} (1. e2-e3) 1... e9-e8 2. e2-e3 1-0",
    );
}

#[test]
fn format_1_chaturaji_and_resigned_games_are_resumed_in_place() {
    let directory = DataDirectory::new();
    directory.write("four.pgn", include_str!("data/saved-chaturaji-1.pgn"));
    let text = directory.play(&["--resume", "four.pgn"], "history\nundo\n").stdout;
    assert!(text.contains("\n1.S:43 Hb1-c3 Ec1-b1 W:11 b5-c5 Ka5-b5 N:16 h7-h6 E:65\n"), "{text}");
    assert_contains(
        &text,
        "South is a person, West is level 2, North is level 4 and East is a person",
    );
    assert_contains(&text, "East to play 6 (elephant) and 5 (king or pawn).");
    assert_contains(&directory.read("four.pgn"), "1. S:43 Hb1-c3 *");

    directory.write("two.pgn", include_str!("data/saved-resigned-1.pgn"));
    let text = directory.play(&["--resume", "two.pgn"], "undo\nd3\n").stdout;
    assert_contains(&text, "0-1 Black wins: White resigns.");
    assert_eq!(summarize_game(&directory.read("two.pgn")), "4 *");
    assert!(directory.list_saved_games().is_empty());
}

#[test]
fn saved_file_name_and_tags_match_format_1() {
    let directory = DataDirectory::new();
    directory.play(&["--rules", "chaturanga", "--side", "both"], "e3\ng6\nresign\n");
    let file =
        fs::read_dir(directory.0.path().join("odwar/games")).unwrap().next().unwrap().unwrap();
    let name = file.file_name().into_string().unwrap();
    let date = name.strip_suffix("-chaturanga.pgn").unwrap();
    assert_eq!(date.replace(char::is_numeric, "0"), "0000-00-00");
    let sample = include_str!("data/saved-two-people-1.pgn");
    assert_eq!(
        fs::read_to_string(file.path()).unwrap(),
        sample.replace("2027.01.08", &date.replace('-', "."))
    );
}
