//! Converts a game to and from its stored form.

use std::time::Duration;

use odwar_pgn::{NodeId, Notes, Record};
use odwar_play::{
    self as play, Clocks, Declaration, GameSession, SessionState, insert_moves, list_moves,
};
use odwar_rules::{Move, Position, Seat};
use serde_json::json;
use siphasher::sip128::SipHasher13;

use crate::board::parse_start_position;
use crate::context::to_json;
use crate::game::moves::{
    deserialize_moves, deserialize_notes, serialize_moves, to_full_move, to_milliseconds,
};
use crate::levels::parse_level;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

const SAVED_VERSION: u32 = 2;
/// A request must hold the whole game, and leave room for a command.
const MAX_GAME_BYTES: usize = MAX_MESSAGE_BYTES - (2 << 20);

impl SavedGame {
    /// A game that has not been saved yet.
    pub fn new(session: &GameSession, id: String, now: u64) -> SavedGame {
        let record = SavedRecord::new(session);
        SavedGame {
            version: SAVED_VERSION,
            play: Play::new(session, id.clone()),
            id,
            revision: 0,
            updated: now as f64,
            page: Default::default(),
            review: None,
            summary: Summary::new(session, &record),
            record,
        }
    }

    /// Replaces the game, and keeps the id and the metadata.
    pub fn with_session(self, session: &GameSession) -> SavedGame {
        let link_id = self.play.map_or_else(|| self.id.clone(), |play| play.link_id);
        let record = SavedRecord::new(session);
        let summary = Summary::new(session, &record);
        SavedGame { record, play: Play::new(session, link_id), summary, ..self }
    }

    pub fn open(&self) -> ApiResult<GameSession> {
        if self.version != SAVED_VERSION {
            let message = format!("a saved game of version {} cannot be read", self.version);
            return Err(Problem::new("newer-game", message).with("version", self.version));
        }
        self.record.open(self.play.as_ref().map_or(Ok(SessionState::default()), Play::to_state)?)
    }

    /// Rejects a game that could not be opened, edited and exported again.
    pub fn check_size(&self, session: &GameSession) -> ApiResult<()> {
        session.check_limits()?;
        if to_json(self).len() <= MAX_GAME_BYTES {
            return Ok(());
        }
        let megabytes = MAX_GAME_BYTES >> 20;
        let message = format!("a game in the app may take at most {megabytes} MB");
        Err(Problem::new("game-too-large", message).with("megabytes", megabytes))
    }
}

pub fn parse_seed(text: &str) -> ApiResult<u64> {
    text.parse().map_err(|error| Problem::bad_request(format!("the seed is invalid: {error}")))
}

pub fn map_seats<T>(session: &GameSession, value: impl Fn(Seat) -> Option<T>) -> BySeat<T> {
    session.seats().iter().filter_map(|&seat| Some((seat, value(seat)?))).collect()
}

/// False for PGN's placeholders, such as `?` and `????.??.??`.
fn is_known(value: &str) -> bool {
    !value.chars().all(|letter| matches!(letter, '?' | '.'))
}

impl SavedRecord {
    pub fn new(session: &GameSession) -> SavedRecord {
        let record = session.record();
        let is_name = |tag: &str| {
            session.seats().iter().any(|&seat| record.player_tag(seat).eq_ignore_ascii_case(tag))
        };
        let tags = record.tags().filter(|(name, value)| is_known(value) && !is_name(name));
        let mut notes = record.notes(NodeId::ROOT).clone();
        let comment = std::mem::take(&mut notes.comment);
        let start = (notes != Notes::default()).then(|| to_full_move(Move::Pass, notes).into());
        let view_retirement = |&play::Retirement { seat, reason, ply }| Retirement {
            seat,
            reason: reason.into(),
            ply,
        };
        SavedRecord {
            rules: record.rules().to_string(),
            fen: (*record.start() != Position::start(record.rules())).then(|| record.start().fen()),
            names: map_seats(session, |seat| {
                session.player_name(seat).filter(|name| is_known(name)).map(Into::into)
            }),
            tags: tags.map(|(name, value)| (name.into(), value.into())).collect(),
            comment,
            start: start.map(SavedMove::Full),
            moves: serialize_moves(list_moves(record, record.children(NodeId::ROOT))),
            played: session.played_plies(),
            seed: session.seed().map(|seed| seed.to_string()),
            retired: session.retirements().iter().map(view_retirement).collect(),
            ending: session.ending().map(Ending::from),
        }
    }

    /// Replays every move. An ending that should follow from the moves is recomputed.
    pub fn open(&self, mut state: SessionState) -> ApiResult<GameSession> {
        let mut record =
            Record::from_position(parse_start_position(&self.rules, self.fen.as_deref())?);
        let (variant, seats) = (record.rules().variant(), record.rules().seats());
        let names =
            self.names.iter().filter(|(seat, name)| seats.contains(seat) && !name.is_empty());
        let names: Vec<_> = names.map(|(&seat, name)| (record.player_tag(seat), name)).collect();
        for (name, value) in self.tags.iter().map(|(name, value)| (&**name, value)).chain(names) {
            record.set_tag(name, value).map_err(play::PlayError::from)?;
        }
        record.set_seed(self.seed.as_deref().map(parse_seed).transpose()?);
        if let Some(SavedMove::Full(start)) = &self.start {
            *record.notes_mut(NodeId::ROOT) = deserialize_notes(start);
        }
        record.notes_mut(NodeId::ROOT).comment = self.comment.clone();
        insert_moves(&mut record, NodeId::ROOT, deserialize_moves(&self.moves))
            .map_err(|error| Problem::from(error).with_variant(variant))?;

        for Retirement { seat, reason, ply } in self.retired.iter().cloned() {
            let reason = play::EndReason::from_declared_name(&reason.0)
                .unwrap_or(play::EndReason::Resignation);
            state.retirements.push(play::Retirement { seat, reason, ply });
        }
        state.declared = self.ending.as_ref().and_then(|ending| {
            let winner = ending.winners.first().copied().filter(|_| variant.is_two_player());
            Some(Declaration {
                reason: play::EndReason::from_declared_name(&ending.reason.0)?,
                winner,
            })
        });
        Ok(GameSession::restore(record, self.played, state)?)
    }
}

impl Play {
    fn new(session: &GameSession, link_id: String) -> Option<Play> {
        let state = session.state();
        let clock = state.clocks.as_ref().and_then(|clocks| {
            let control = clocks.controls[0]?;
            Some(SavedClock {
                initial_ms: to_milliseconds(control.initial),
                increment_ms: to_milliseconds(control.increment),
                left_ms: map_seats(session, |seat| {
                    Some(to_milliseconds(clocks.remaining[seat.index()]))
                }),
                running_since: clocks.running_since.map(to_milliseconds),
            })
        });
        state.players.map(|_| Play {
            seats: map_seats(session, |seat| session.player(seat).map(Player::from)),
            clock,
            paused: state.is_paused,
            link_id,
            draw_offer: session.draw_offer(),
            offered_at: map_seats(session, |seat| state.offered_at[seat.index()]),
        })
    }

    fn to_state(&self) -> ApiResult<SessionState> {
        let clocks = self.clock.as_ref().map(|saved| {
            let SavedClock { initial_ms, increment_ms, .. } = *saved;
            let mut clocks = TimeControl { initial_ms, increment_ms }.to_clocks();
            for (seat, &left) in &saved.left_ms {
                clocks.remaining[seat.index()] = Duration::from_millis(left);
            }
            clocks.running_since = saved.running_since.map(Duration::from_millis);
            clocks
        });
        Ok(SessionState {
            players: Some(parse_players(&self.seats)?),
            clocks,
            is_paused: self.paused,
            draw_offer: self.draw_offer,
            offered_at: Seat::ALL.map(|seat| self.offered_at.get(&seat).copied()),
            ..SessionState::default()
        })
    }
}

impl TimeControl {
    pub fn to_clocks(&self) -> Clocks {
        let [initial, increment] = [self.initial_ms, self.increment_ms].map(Duration::from_millis);
        Clocks::new(|_| Some(play::TimeControl { initial, increment })).with_free_first_turn()
    }
}

/// By [`Seat::index`]. A seat that is not named is a person's.
pub fn parse_players(seats: &BySeat<Player>) -> ApiResult<[play::Player; 4]> {
    let mut players = [play::Player::Person; 4];
    for (seat, &player) in seats {
        players[seat.index()] = player.try_into()?;
    }
    Ok(players)
}

impl TryFrom<Player> for play::Player {
    type Error = Problem;

    fn try_from(player: Player) -> ApiResult<play::Player> {
        Ok(match player {
            Player::Person => play::Player::Person,
            Player::Engine { level } => {
                play::Player::Engine { level: parse_level(level)?.number() }
            }
            Player::Remote => play::Player::Remote,
        })
    }
}

impl From<play::Player> for Player {
    fn from(player: play::Player) -> Player {
        match player {
            play::Player::Person => Player::Person,
            play::Player::Engine { level } => Player::Engine { level },
            play::Player::Remote => Player::Remote,
        }
    }
}

impl Summary {
    fn new(session: &GameSession, record: &SavedRecord) -> Summary {
        let positions = session.game().positions();
        let end_number = positions.iter().nth_back(1).map_or(0, |last| last.move_number() + 1);
        Summary {
            variant: session.record().rules().variant(),
            fen: session.game().position().fen(),
            moves: end_number.saturating_sub(positions[0].move_number()),
            digest: compute_digest(record),
        }
    }
}

/// Ignores what PGN does not preserve: tag order, white space, and `played`. Saved games store the
/// value, so it must never change.
fn compute_digest(record: &SavedRecord) -> String {
    let mut tags: Vec<_> = record.tags.iter().collect();
    tags.sort();
    let SavedRecord { rules, fen, names, comment, start, moves, seed, ending, .. } = record;
    let text = to_json(&(json!([rules, fen, names, tags, comment, start, seed, ending]), moves));
    let text: String = text.replace("\\n", "").replace("\\t", "").split_whitespace().collect();
    format!("{:032x}", SipHasher13::new().hash(text.as_bytes()).as_u128())
}
