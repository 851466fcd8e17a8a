//! The database file: backups, damage, disk space and permissions.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use crate::failures::{create_command_with_file_limit, execute_sql, run_expecting_failure};
use crate::support::{Host, create_host_command, play};

fn get_mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn failed_backup_leaves_no_file() {
    let host = Host::new(&[]);
    let output_directory = tempfile::tempdir().unwrap();
    let mut backup = create_command_with_file_limit("8");
    backup.arg("--data").arg(host.data()).args(["--backup", "copy.sqlite"]);
    assert!(run_expecting_failure(backup.current_dir(&output_directory)).contains("disk"));
    assert_eq!(fs::read_dir(&output_directory).unwrap().count(), 0);
}

#[test]
fn empty_truncated_or_missing_database_is_rejected() {
    let host = Host::stopped();
    let path = host.data().join("games.sqlite");
    let run_host = |flags: [&str; 2]| {
        run_expecting_failure(
            create_host_command().current_dir(host.data()).args(["--data", "."]).args(flags),
        )
    };
    fs::create_dir(host.data()).unwrap();
    let truncated = &include_bytes!("games-1.sqlite")[..8192];
    for (content, expected) in [(&[][..], "games.sqlite is empty"), (truncated, "malformed")] {
        fs::write(&path, content).unwrap();
        assert!(run_host(["--listen", "127.0.0.1:0"]).contains(expected));
        assert!(run_host(["--backup", "copy.sqlite"]).contains(expected));
        assert_eq!(fs::read(&path).unwrap(), content);
    }
    fs::rename(&path, host.data().join("games.sqlite-wal")).unwrap();
    assert!(run_host(["--listen", "127.0.0.1:0"]).contains("but no games.sqlite"));
}

#[test]
fn damaged_event_fails_only_its_own_game() {
    // Events 0 and 1 seat the players, and events 2 to 5 are the moves.
    for (statement, expected_log) in [
        ("DELETE FROM events WHERE game = 1 AND number = 5", "expected 6 events, found 5"),
        ("DELETE FROM events WHERE game = 1 AND number IN (2, 3)", "event 2 is damaged"),
        ("UPDATE events SET event = replace(event, 'b9b8', 'c9c8')", "checksum does not match"),
    ] {
        let mut host = Host::new(&[]);
        let mut damaged = host.game(Value::Null);
        play(&mut damaged, "d1g4 a9a8 j2j3 b9b8");
        let [intact, _] = host.game(Value::Null);
        host.kill();
        execute_sql(&host, statement);
        host.start(&[]);

        let params = json!({"game": damaged[0].game(), "token": damaged[0].token});
        assert_eq!(host.client(1).call_expecting_error("open", params), "failed");
        assert!(host.log().contains(expected_log), "{}", host.log());
        host.resume(&intact).play("d1g4");
    }
}

#[test]
fn play_continues_when_the_wal_reaches_the_space_limit() {
    let mut host = Host::stopped();
    // The limit is at most 1.2 MB, and each iteration adds over 30 KB to the WAL.
    host.start_with(create_command_with_file_limit("1200"), &[]);
    let [mut south, mut north] = host.game(Value::Null);
    for _ in 0..50 {
        south.play("d1g4");
        south.ok("offer-take-back", json!({"step": south.state()["step"]}));
        north.send_command("accept-take-back");
    }
    assert!(!host.log().contains("cannot write"));
}

#[test]
fn database_and_backup_are_private_to_their_owner() {
    let mut host = Host::new(&[]);
    assert_eq!(get_mode(&host.data()), 0o700);
    let paths = ["games.sqlite", "games.sqlite-wal", "games.sqlite-shm", "lock"]
        .map(|name| host.data().join(name));
    let _players = host.game(Value::Null);
    host.kill();
    for path in &paths {
        assert_eq!(get_mode(path), 0o600, "{}", path.display());
        fs::set_permissions(path, Permissions::from_mode(0o644)).unwrap();
    }
    host.start(&[]);
    assert_eq!(paths.map(|path| get_mode(&path)), [0o600; 4]);

    let backup_path = host.data().join("copy.sqlite");
    let mut backup = create_host_command();
    backup.arg("--data").arg(host.data()).arg("--backup").arg(&backup_path);
    assert!(backup.status().unwrap().success());
    assert_eq!(get_mode(&backup_path), 0o600);
}
