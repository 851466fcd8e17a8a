//! Seeded random runs, checked against a model of the played moves and the comments.

use std::time::Duration;

use odwar_pgn::{Nag, NodeId};
use odwar_play::{
    Clocks, Command, Edit, Effect, GameSession, MergeResult, MoveReview, Player, TimeControl,
    Waiting, list_moves,
};
use odwar_rules::{Move, Seat};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

const RULES: [&str; 4] = ["jetan", "shatranj,quiet-limit=4", "chaturaji", "chaturaji,pass=on"];

/// A path to some node, and then a few legal moves that may be new.
fn pick_path(session: &GameSession, random: &mut ChaCha8Rng) -> Vec<Move> {
    let (record, mut node) = (session.record(), NodeId::ROOT);
    while let Some(&child) = record.children(node).collect::<Vec<_>>().choose(random)
        && random.random_bool(0.9)
    {
        node = child;
    }
    let mut line = record.game_at(node);
    for _ in 0..random.random_range(0..3) {
        if let Some(&mv) = line.position().legal_moves().choose(random) {
            line.play(mv).unwrap();
        }
    }
    line.moves().into()
}

fn pick_command(session: &GameSession, random: &mut ChaCha8Rng) -> Command {
    let seat = *session.seats().choose(random).unwrap();
    let mv = session.game().position().legal_moves().choose(random).copied();
    match random.random_range(0..100) {
        0..12 => Command::TakeBack,
        12 => Command::Resign(seat),
        13..17 => Command::OfferDraw(seat),
        17..19 => Command::DeclineDraw(seat),
        19 => Command::Pause,
        20..28 => Command::Resume,
        _ if session.waiting_for() == Some(Waiting::Roll) => Command::Roll,
        _ => mv.map_or(Command::Tick, |mv| Command::Play { seat: session.turn(), mv }),
    }
}

/// The moves and comments of a run, tracked independently of the session.
#[derive(Default)]
struct Model {
    played: Vec<Move>,
    comments: Vec<(Vec<Move>, String)>,
    undos: Vec<Edit>,
}

impl Model {
    fn command(&mut self, session: &mut GameSession, command: Command, now: Duration) {
        let (before, take_back_ply) = (session.clone(), session.take_back_ply());
        match (session.apply(command, now), command) {
            (Err(_), _) => {
                assert_eq!((session.record(), session.state()), (before.record(), before.state()))
            }
            (Ok(Effect::Done), Command::Play { mv, .. }) => self.played.push(mv),
            (Ok(Effect::Done), Command::Roll) => {
                self.played.extend(before.game().position().seeded_roll(1));
            }
            (Ok(Effect::Done), Command::TakeBack) => self.played.truncate(take_back_ply.unwrap()),
            _ => {}
        }
    }

    fn edit(&mut self, session: &mut GameSession, random: &mut ChaCha8Rng) {
        let (path, ending) = (pick_path(session, random), session.ending());
        let edit = match random.random_range(0..7) {
            0 | 1 => {
                let text = format!("word{}", self.comments.len());
                self.comments.push((path.clone(), text.clone()));
                Edit::Comment { path, text, old_text: String::new() }
            }
            2 => Edit::Delete { path },
            3 => Edit::Promote { path },
            4 => Edit::Mark { path, nag: Some(Nag(random.random_range(1..=6))) },
            5 if !self.undos.is_empty() => {
                self.undos.remove(random.random_range(..self.undos.len()))
            }
            _ => {
                let first = session.record().start().legal_moves().choose(random).copied();
                let review = MoveReview {
                    better_line: first.into_iter().collect(),
                    ..MoveReview::default()
                };
                Edit::Review { path, reviews: vec![review] }
            }
        };
        let is_deletion = matches!(edit, Edit::Delete { .. });
        self.undos.extend(session.edit(edit).ok().flatten().filter(|_| is_deletion));
        assert_eq!(session.ending(), ending);
    }
}

#[test]
fn random_runs_preserve_moves_and_comments() {
    let (mut finished, mut plies) = (0, 0);
    for seed in 0..120 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut session = create_session(
            RULES[seed as usize % 4],
            [Player::Person, ENGINE][seed as usize / 4 % 2],
        );
        let control = TimeControl { initial: seconds(200), increment: seconds(1) };
        session.set_clocks(Clocks::new(|_| Some(control)).with_free_first_turn(), Duration::ZERO);
        let (mut model, mut now) = (Model::default(), Duration::ZERO);
        for _ in 0..100 {
            now += Duration::from_millis(random.random_range(0..8000));
            if random.random_bool(0.6) {
                let command = pick_command(&session, &mut random);
                model.command(&mut session, command, now);
            } else {
                model.edit(&mut session, &mut random);
            }
            let main_line =
                session.record().main_line().filter_map(|node| session.record().move_at(node));
            assert!(main_line.take(model.played.len()).eq(model.played.clone()), "seed {seed}");
            assert_eq!(session.game().moves(), model.played, "seed {seed}");
        }
        for undo in model.undos {
            session.edit(undo).unwrap();
        }
        for (path, word) in &model.comments {
            let nodes = session.find_path_nodes(path);
            let comment =
                &session.record().notes(nodes.last().copied().unwrap_or(NodeId::ROOT)).comment;
            assert_eq!(nodes.len(), path.len(), "seed {seed}");
            assert_eq!(
                comment.split_whitespace().filter(|other| other == word).count(),
                1,
                "seed {seed}"
            );
        }
        if !model.played.is_empty() {
            let reread = read(&format_pgn(&session));
            // PGN does not preserve the line breaks in a comment.
            let moves = |session: &GameSession| {
                let mut moves =
                    list_moves(session.record(), session.record().children(NodeId::ROOT));
                for listed in &mut moves {
                    listed.notes.comment = listed.notes.comment.replace('\n', " ");
                }
                moves
            };
            assert_eq!(moves(&reread), moves(&session), "seed {seed}");
            assert_eq!(reread.game().moves(), model.played, "seed {seed}");
            assert_eq!(
                (reread.ending(), format_pgn(&reread)),
                (session.ending(), format_pgn(&session)),
                "seed {seed}"
            );
        }
        finished += usize::from(session.is_over());
        plies += model.played.len();
    }
    assert!((30..110).contains(&finished) && plies > 1000, "{finished} finished, {plies} plies");
}

/// Links are opened late, twice and out of order. Nobody takes back a move that may have been sent.
#[test]
fn exchanged_copies_converge() {
    let mut concurrent_count = 0;
    for seed in 0..200 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let get_owner = |seat| usize::from(matches!(seat, Seat::North | Seat::East));
        let mut copies = [0, 1].map(|own| {
            let mut copy = create_session(RULES[seed as usize % 4], Player::Remote);
            copy.assign_players(|seat| {
                if get_owner(seat) == own { Player::Person } else { Player::Remote }
            });
            copy
        });
        let mut sent = copies.clone().map(|copy| vec![copy]);
        for _ in 0..60 {
            let own = random.random_range(0..2);
            let command = pick_command(&copies[own], &mut random);
            let seat = match command {
                Command::Resign(seat) | Command::OfferDraw(seat) | Command::DeclineDraw(seat) => {
                    Some(seat)
                }
                Command::Play { .. } | Command::Roll => Some(copies[own].turn()),
                _ => None,
            };
            if seat.is_some_and(|seat| get_owner(seat) == own) {
                let _ = copies[own].apply(command, Duration::ZERO);
                sent[own].push(copies[own].clone());
            } else {
                let link = sent[1 - own].iter().rev().take(3).collect::<Vec<_>>();
                let merge = copies[own].merge(link.choose(&mut random).unwrap());
                concurrent_count += usize::from(matches!(merge, MergeResult::Concurrent(_)));
            }
        }
        let [mut one, mut other] = copies;
        let merges = [one.merge(&other), other.merge(&one), one.merge(&other)];
        if let MergeResult::Conflict(conflict) = merges[0] {
            assert_eq!(conflict, odwar_play::MergeConflict::OtherEnding, "seed {seed}");
        } else {
            assert_eq!(
                (format_movetext(&one), one.ending()),
                (format_movetext(&other), other.ending()),
                "seed {seed}"
            );
        }
    }
    assert!(concurrent_count > 20, "{concurrent_count}");
}
