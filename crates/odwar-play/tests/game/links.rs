//! Merging two copies of a game, with concurrent changes.

use odwar_play::{Command, ConcurrentChange, GameSession, MergeConflict, MergeResult, Player};
use odwar_rules::Seat::{North, South};

use crate::support::*;

/// The south's copy and the north's, with the north to move.
fn create_copies() -> (GameSession, GameSession) {
    let mut south = create_session("shatranj", Player::Remote);
    play(&mut south, "e2e3");
    let mut north = south.clone();
    north.assign_players(|seat| if seat == North { Player::Person } else { Player::Remote });
    (south, north)
}

#[test]
fn merge_is_idempotent_and_preserves_local_notes() {
    let (mut south, mut north) = create_copies();
    let first = south.clone();
    south.edit(create_comment_edit("e2e3 d7d6", "", "if so")).unwrap();
    assert_eq!((south.has_update_to_send(), north.has_update_to_send()), (true, false));
    play(&mut north, "e7e6");
    assert_eq!(
        [south.merge(&north), south.merge(&north)],
        [MergeResult::Advanced, MergeResult::Same]
    );
    assert_eq!(north.merge(&first), MergeResult::Stale);
    assert_eq!(format_movetext(&south), "1. e3 e6 (1... d6 {if so}) *");
    assert_eq!(south.take_back_ply(), None);
}

#[test]
fn resignation_concurrent_with_a_move_applies_to_both_copies() {
    let (mut south, mut north) = create_copies();
    execute(&mut south, Command::Resign(South));
    play(&mut north, "e7e6");
    let (from_south, from_north) = (south.clone(), north.clone());
    assert_eq!(north.merge(&from_south), MergeResult::Concurrent(ConcurrentChange::Resignation));
    assert_eq!(south.merge(&from_north), MergeResult::Concurrent(ConcurrentChange::Move));
    assert_eq!([format_movetext(&south), format_movetext(&north)], ["1. e3 e6 0-1"; 2]);
    assert_eq!((south.has_update_to_send(), north.has_update_to_send()), (true, false));
}

#[test]
fn offer_concurrent_with_a_move_is_applied_once() {
    let (mut south, mut north) = create_copies();
    execute(&mut south, Command::OfferDraw(South));
    play(&mut north, "e7e6");
    assert_eq!(north.merge(&south), MergeResult::Concurrent(ConcurrentChange::DrawOffer));

    let mut declined = north.clone();
    execute(&mut declined, Command::DeclineDraw(North));
    assert_eq!((declined.merge(&south), declined.draw_offer()), (MergeResult::Stale, None));

    execute(&mut north, Command::OfferDraw(North));
    assert_eq!(
        (south.merge(&north), &*format_ending(&south)),
        (MergeResult::Advanced, "agreement 1/2-1/2")
    );
}

#[test]
fn concurrent_offers_are_an_agreement() {
    let (mut south, mut north) = create_copies();
    execute(&mut south, Command::OfferDraw(South));
    execute(&mut north, Command::OfferDraw(North));
    assert_eq!(south.merge(&north), MergeResult::Concurrent(ConcurrentChange::Agreement));
    assert_eq!(format_ending(&south), "agreement 1/2-1/2");
}

#[test]
fn conflicting_copy_changes_nothing() {
    let (mut south, mut north) = create_copies();
    execute(&mut south, Command::TakeBack);
    play(&mut south, "d2d3");
    play(&mut north, "e7e6");
    assert_eq!(north.merge(&south), MergeResult::Conflict(MergeConflict::ChangedMove { ply: 0 }));
    assert_eq!(
        north.merge(&create_session("jetan", Player::Remote)),
        MergeResult::Conflict(MergeConflict::OtherGame)
    );
    assert_eq!(format_movetext(&north), "1. e3 e6 *");

    let (mut south, mut north) = create_copies();
    execute(&mut south, Command::Resign(South));
    execute(&mut north, Command::Resign(North));
    assert_eq!(north.merge(&south), MergeResult::Conflict(MergeConflict::OtherEnding));
}

#[test]
fn copy_with_a_null_move_or_a_changed_roll_is_rejected() {
    let (mut south, _) = create_copies();
    let skipped = read("[Rules \"shatranj\"]\n1. e3 -- *");
    assert_eq!(south.merge(&skipped), MergeResult::Conflict(MergeConflict::OtherGame));

    let mut ours = create_session("chaturaji", Player::Remote);
    let mut theirs = ours.clone();
    play(&mut theirs, "11");
    assert_eq!(ours.merge(&theirs), MergeResult::Conflict(MergeConflict::OtherGame));
}
