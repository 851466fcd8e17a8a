//! Clocks, resignation, offers and the limit on length.

use odwar_play::{
    Clocks, Command, Effect, GameSession, MAX_PLIES, PlayError, Player, TimeControl, Waiting,
};
use odwar_rules::Seat::{East, North, South, West};
use odwar_rules::{Move, Position, Seat};

use crate::support::*;

fn create_clocks() -> Clocks {
    Clocks::new(|_| Some(TimeControl { initial: seconds(60), increment: seconds(2) }))
}

fn get_remaining_seconds(session: &GameSession, now: u64) -> Vec<u64> {
    session
        .seats()
        .iter()
        .map(|&seat| session.time_left(seat, seconds(now)).unwrap().as_secs())
        .collect()
}

#[test]
fn clock_runs_only_on_its_turn_and_stops_at_the_end() {
    let mut session = create_session("shatranj", Player::Person);
    session.set_clocks(create_clocks().with_free_first_turn(), seconds(0));
    play_at(&mut session, "e2e3", 500);
    play_at(&mut session, "e7e6", 1000);
    assert_eq!(get_remaining_seconds(&session, 1010), [50, 60]);
    play_at(&mut session, "d2d3", 1010);
    assert_eq!(get_remaining_seconds(&session, 1015), [52, 55]);

    session.apply(Command::Pause, seconds(1015)).unwrap();
    let reply = Command::Play { seat: North, mv: parse_moves("d7d6")[0] };
    assert_eq!(session.apply(reply, seconds(1500)), Err(PlayError::Paused));
    session.apply(Command::Resume, seconds(2000)).unwrap();
    assert_eq!(
        session.apply(Command::ExcludeDowntime { since: seconds(2005) }, seconds(9000)),
        Ok(Effect::Done)
    );
    assert_eq!(get_remaining_seconds(&session, 9000), [52, 50]);
    session.apply(Command::ExcludeDowntime { since: seconds(0) }, seconds(9500)).unwrap();

    session.apply(Command::Resign(South), seconds(9510)).unwrap();
    assert_eq!(
        (get_remaining_seconds(&session, 99_999), &*format_ending(&session)),
        (vec![52, 40], "resignation 0-1")
    );
}

#[test]
fn take_back_restores_the_clocks() {
    let mut session = create_session("shatranj", ENGINE);
    session.set_clocks(create_clocks(), seconds(0));
    for (code, now) in [("e2e3", 10), ("e7e6", 15), ("d2d3", 40), ("d7d6", 41)] {
        play_at(&mut session, code, now);
    }
    session.apply(Command::TakeBack, seconds(50)).unwrap();
    assert_eq!(
        (session.played_plies(), get_remaining_seconds(&session, 51)),
        (Some(2), vec![51, 57])
    );
}

#[test]
fn a_move_after_the_flag_is_not_played_unless_there_is_grace() {
    let play_late = |clocks, now| {
        let mut session = create_session("jetan", ENGINE);
        session.set_clocks(clocks, seconds(0));
        let effect =
            session.apply(Command::Play { seat: South, mv: parse_moves("d1c4")[0] }, seconds(now));
        (
            effect.unwrap(),
            session.played_plies(),
            get_remaining_seconds(&session, now)[0],
            format_ending(&session),
        )
    };
    assert_eq!(
        play_late(create_clocks(), 61),
        (Effect::Flagged(South), Some(0), 0, "time 0-1".into())
    );
    assert_eq!(
        play_late(create_clocks().with_grace(seconds(2)), 61),
        (Effect::Done, Some(1), 2, "none".into())
    );
    assert_eq!(play_late(create_clocks().with_grace(seconds(2)), 63).0, Effect::Flagged(South));
}

#[test]
fn a_flag_against_a_lone_raja_or_princess_is_a_draw() {
    let lone_raja = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    let lone_princess = "4q5/10/10/10/10/10/10/3D2D3/3P6/4CQ4 w - - 0 1";
    for (rules, fen, result) in [
        ("chaturanga-fairy", lone_raja, "time 1/2-1/2"),
        ("chaturanga-fairy,stalemate=wins", lone_raja, "time 0-1"),
        ("jetan-modern", lone_princess, "time 1/2-1/2"),
    ] {
        let start = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        let mut session = GameSession::new(start, |_| Player::Person);
        session.set_clocks(create_clocks(), seconds(0));
        session.apply(Command::Tick, seconds(60)).unwrap();
        assert_eq!(format_ending(&session), result, "{rules}");
        assert_eq!(format_ending(&read(&format_pgn(&session))), result);
    }
}

#[test]
fn either_of_two_people_may_resign_or_offer_and_a_move_declines() {
    let mut session = create_session("jetan", Player::Person);
    execute(&mut session, Command::OfferDraw(South));
    play(&mut session, "d1c4");
    assert_eq!(session.draw_offer(), Some(South));
    play(&mut session, "b9b8");
    execute(&mut session, Command::OfferDraw(North));
    assert_eq!((session.draw_offer(), session.is_over()), (Some(North), false));
    execute(&mut session, Command::OfferDraw(South));
    assert_eq!(format_ending(&session), "agreement 1/2-1/2");
    assert_eq!(session.apply(Command::TakeBack, seconds(0)), Err(PlayError::NothingToTakeBack));

    execute(&mut session, Command::Reopen);
    assert_eq!(session.apply(Command::Resign(West), seconds(0)), Err(PlayError::NotPlaying(West)));
    execute(&mut session, Command::Resign(North));
    assert_eq!(format_ending(&session), "resignation 1-0");
    assert_eq!(session.apply(Command::Resign(South), seconds(0)), Err(PlayError::GameOver));
}

#[test]
fn nobody_moves_out_of_turn_or_passes_in_a_game_for_two() {
    let mut session = create_session("jetan", Player::Remote);
    let mut act = |seat, mv| session.apply(Command::Play { seat, mv }, seconds(0));
    assert_eq!(act(North, parse_moves("d1c4")[0]), Err(PlayError::NotYourTurn));
    assert!(matches!(act(South, Move::Pass), Err(PlayError::Illegal(_))));
}

#[test]
fn four_seat_game_continues_and_ranks_retired_seats_last() {
    let mut session = create_session("chaturaji", Player::Person);
    session.set_clocks(create_clocks(), seconds(0));
    session.apply(Command::Roll, seconds(5)).unwrap();
    play_at(&mut session, "b1c3", 7);
    assert_eq!(get_remaining_seconds(&session, 7), [53, 60, 60, 60]);
    play_at(&mut session, "c1b1", 10);
    assert_eq!(get_remaining_seconds(&session, 11), [52, 59, 60, 60]);
    assert_eq!(
        session.apply(Command::OfferDraw(West), seconds(11)),
        Err(PlayError::DrawNotAllowed)
    );

    assert_eq!(session.apply(Command::Tick, seconds(70)), Ok(Effect::Flagged(West)));
    session.apply(Command::Roll, seconds(500)).unwrap();
    assert_eq!(session.waiting_for(), Some(Waiting::Player(Player::SUBSTITUTE)));
    session.apply(Command::Resign(East), seconds(500)).unwrap();
    play_at(&mut session, "b8c8", 500);
    assert!(!session.is_over());
    session.apply(Command::Resign(South), seconds(500)).unwrap();

    for session in [&session, &read(&format_pgn(&session))] {
        let end = session.ending().unwrap();
        let order: Vec<Seat> = end.standings.iter().map(|standing| standing.seat).collect();
        assert_eq!((end.winners, order), (vec![North], vec![North, South, East, West]));
    }
}

#[test]
fn a_game_for_four_ends_when_its_last_human_leaves() {
    let mut session = create_session("chaturaji", ENGINE);
    execute(&mut session, Command::Resign(South));
    assert_eq!(session.ending().unwrap().winners, [West, North, East]);
}

#[test]
fn the_longest_game_ends_and_can_be_read_back() {
    let mut session = create_session("shatranj,repetition=off,quiet-limit=off", Player::Person);
    play(&mut session, &"g1f3 g8f6 f3g1 f6g8 ".repeat(MAX_PLIES / 4));
    let extra_move = Command::Play { seat: South, mv: parse_moves("e2e3")[0] };
    assert_eq!(session.apply(extra_move, seconds(0)), Err(PlayError::GameOver));
    let reread = read(&format_pgn(&session));
    assert_eq!(
        (reread.played_plies(), &*format_ending(&reread)),
        (Some(MAX_PLIES), "too-long 1/2-1/2")
    );
}
