//! Resuming a match from its PGN file.

use std::fs;

use odwar_match::openings::parse_openings;
use odwar_match::{
    ForfeitReason, Limit, Match, MatchPgnFile, MatchPgnFileError, Openings, Player, Standings,
};

#[test]
fn format_1_restores_standings() {
    let sample = include_str!("data/match-format-1.pgn");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, sample).unwrap();
    // A program that cannot be read has no checksum, as in the sample.
    let player = Player::new("nowhere/odwar-engine", Limit::Nodes(300));
    let mut settings = Match::new("shatranj".parse().unwrap(), [player.clone(), player]);
    settings.max_plies = 14;

    let mut standings = Standings::default();
    MatchPgnFile::open(file.path(), &settings, &["A".into(), "B".into()], &mut standings).unwrap();
    assert_eq!(standings.pairs.0, [0, 0, 0, 1, 0]);
    assert_eq!(standings.endings, [("crash", 1), ("max-plies", 1)].into());
    assert_eq!(standings.players[1].forfeits, [(ForfeitReason::Crash, 1)].into());
    assert_eq!((standings.players[0].moves, standings.distinct_openings()), (6, 1));
    assert!(standings.players[0].nodes >= 6 * 250);
    assert_eq!(fs::read_to_string(&file).unwrap(), sample);
}

/// Pins the `MatchOpenings` checksum of listed openings, and every field of `MatchArbiter`.
#[test]
fn format_1_with_listed_openings_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("data/match-format-1-listed.pgn")).unwrap();
    let mut player = Player::new("nowhere/env", Limit::Nodes(30));
    player.arguments.push("./odwar-engine".into());
    let mut settings = Match::new("shatranj".parse().unwrap(), [player.clone(), player]);
    let book = "e3 e6\nrnbkqbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBKQBNR b - - 0 1";
    settings.openings =
        Openings::Listed(parse_openings(book, settings.rules, usize::MAX).unwrap().0);
    (settings.max_plies, settings.resign) = (6, Some(900));
    settings.margin = Some(std::time::Duration::from_millis(5));

    let mut standings = Standings::default();
    MatchPgnFile::open(file.path(), &settings, &["A".into(), "B".into()], &mut standings).unwrap();
    assert_eq!(standings.game_count(), 2);
}

#[test]
fn file_is_rejected_while_another_match_has_it_open() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let player = Player::new("nowhere/odwar-engine", Limit::Nodes(300));
    let settings = Match::new("shatranj".parse().unwrap(), [player.clone(), player]);
    let names = ["A".into(), "B".into()];
    let open = || MatchPgnFile::open(file.path(), &settings, &names, &mut Standings::default());

    let first = open().unwrap();
    assert!(matches!(open(), Err(MatchPgnFileError::InUse)));
    drop(first);
    assert!(open().is_ok());
}

#[test]
fn resignation_on_estimates_is_not_counted_where_a_chief_capture_draws() {
    // One game reached `max_plies`, and the other was resigned on centipawn scores.
    let sample = include_str!("data/match-format-1-resigned.pgn");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, sample).unwrap();
    let players = [3000, 30].map(|nodes| Player::new("nowhere/odwar-engine", Limit::Nodes(nodes)));
    let mut settings = Match::new("jetan".parse().unwrap(), players);
    (settings.max_plies, settings.resign) = (24, Some(100));
    settings.openings = Openings::Random { plies: 8, seed: 2 };

    let mut standings = Standings::default();
    MatchPgnFile::open(file.path(), &settings, &["A".into(), "B".into()], &mut standings).unwrap();
    assert_eq!(standings.endings, [("max-plies", 1)].into());
    assert_eq!(fs::read_to_string(&file).unwrap(), sample);
}

#[test]
fn game_cut_inside_a_multibyte_character_is_removed() {
    let sample = include_str!("data/match-format-1.pgn");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [sample.as_bytes(), b"[Event \"odwar match\"]\n[White \"\xe5\xb1"].concat())
        .unwrap();
    let player = Player::new("nowhere/odwar-engine", Limit::Nodes(300));
    let mut settings = Match::new("shatranj".parse().unwrap(), [player.clone(), player]);
    settings.max_plies = 14;

    let mut standings = Standings::default();
    MatchPgnFile::open(file.path(), &settings, &["A".into(), "B".into()], &mut standings).unwrap();
    assert_eq!(standings.game_count(), 2);
    assert_eq!(fs::read_to_string(&file).unwrap(), sample);
}
