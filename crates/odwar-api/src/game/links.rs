//! Links that contain a game, and correspondence games played by exchanging them.

use odwar_play::{self as play, GameSession, MergeConflict, MergeResult, SessionState};
use odwar_rules::{Move, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::view_line_move;
use crate::context::RequestContext;
use crate::game::saved::{map_seats, parse_players, parse_seed};
use crate::game::version_1::OldLink;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

const LINK_VERSION: u32 = 3;
/// A page's limit for decompressed content.
const MAX_LINK_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Content {
    record: SavedRecord,
    invitation: Option<Invitation>,
}

/// Invites the link's recipient to continue the game.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Invitation {
    /// The game's `linkId`.
    id: String,
    /// From the recipient's point of view.
    seats: BySeat<Player>,
    draw_offer: Option<Seat>,
    offered_at: BySeat<usize>,
    /// The throw that is due after the last move. Version 2 had the seed in the record instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next_throw: Option<Move>,
}

pub(crate) fn write_link(params: LinkRequest, _: &RequestContext) -> ApiResult<Link> {
    let session = params.game.open()?;
    let SavedGame { mut record, play, .. } = params.game;
    let guest = find_invited_seat(&session).filter(|_| params.invite);
    let invitation = play.zip(guest).map(|(play, guest)| Invitation {
        id: play.link_id,
        seats: map_seats(&session, |seat| match session.player(seat)? {
            _ if seat == guest => Some(Player::Person),
            play::Player::Person => Some(Player::Remote),
            other => Some(other.into()),
        }),
        draw_offer: play.draw_offer,
        offered_at: play.offered_at,
        next_throw: session.next_roll(),
    });
    // The seed determines every future throw.
    if !session.is_over() {
        record.seed = None;
    }
    // An opponent must not be sent our analysis.
    if invitation.is_some() && !session.is_over() {
        record.comment.clear();
        record.moves = session.game().moves().iter().copied().map(SavedMove::Plain).collect();
    }
    let content = json!(Content { record, invitation });
    if content.to_string().len() > MAX_LINK_BYTES {
        return Err(Problem::new("link-too-large", "the game is too large for a link"));
    }
    Ok(Link { version: LINK_VERSION, content })
}

/// The next remote player to move. In a game between people at one screen, it is the next of them.
fn find_invited_seat(session: &GameSession) -> Option<Seat> {
    let turn_order = std::iter::successors(Some(session.turn()), |seat| Some(seat.next())).take(4);
    let list_seats =
        |player| turn_order.clone().filter(move |&seat| session.player(seat) == Some(player));
    let list_active = |player| {
        list_seats(player).filter(|&seat| session.active_seats().any(|active| active == seat))
    };
    let is_shared = !session.is_over() && list_active(play::Player::Person).count() > 1;
    let remote = list_active(play::Player::Remote).chain(list_seats(play::Player::Remote));
    remote.chain(list_active(play::Player::Person).filter(|_| is_shared)).next()
}

pub(crate) fn read_link(link: ReadLinkRequest, _: &RequestContext) -> ApiResult<OpenedLink> {
    let Content { record, invitation } = parse_content(link.version, link.content)?;
    let theirs = open_content(&record, invitation.as_ref(), parse_seed(&link.seed)?)
        .map_err(|cause| Problem::new("bad-link", &cause).with_causes([cause]))?;
    let mut new_game = SavedGame::new(&theirs, link.id, link.now);
    new_game.check_size(&theirs)?;
    let (Some(invitation), Some(play)) = (invitation, &mut new_game.play) else {
        return Ok(OpenedLink { game: new_game, news: LinkNews::Shared });
    };
    play.link_id = invitation.id;

    let mut merges = Vec::new();
    for known in link.known {
        let mut ours = known.open()?;
        merges.push((ours.merge(&theirs), ours, known));
    }
    // After a fork several games have this id. The link belongs to the one that it fits best.
    let rank_merge = |merge: &MergeResult| match *merge {
        MergeResult::Same => (0, 0),
        MergeResult::Advanced | MergeResult::Concurrent(_) => (1, 0),
        MergeResult::Stale => (2, 0),
        MergeResult::Conflict(MergeConflict::OtherEnding) => (3, 0),
        MergeResult::Conflict(MergeConflict::ChangedMove { ply }) => (4, usize::MAX - ply),
        MergeResult::Conflict(MergeConflict::OtherGame) => (5, 0),
    };
    let Some((merge, ours, known)) = merges.into_iter().min_by_key(|entry| rank_merge(&entry.0))
    else {
        return Ok(OpenedLink { game: new_game, news: LinkNews::Invited });
    };
    Ok(match merge {
        MergeResult::Advanced => {
            OpenedLink { game: known.with_session(&ours), news: LinkNews::Further }
        }
        MergeResult::Concurrent(what) => OpenedLink {
            game: known.with_session(&ours),
            news: LinkNews::Crossed { what: what.into() },
        },
        MergeResult::Same => OpenedLink { game: known, news: LinkNews::Same },
        MergeResult::Stale => OpenedLink { game: known, news: LinkNews::Stale },
        MergeResult::Conflict(conflict) => OpenedLink {
            game: new_game,
            news: LinkNews::Fork { reason: view_conflict(conflict, &ours, &theirs) },
        },
    })
}

fn parse_content(version: u32, content: Value) -> ApiResult<Content> {
    let content = match version {
        1 => serde_json::from_value(content).map(upgrade_link),
        2 | LINK_VERSION => serde_json::from_value(content),
        _ => {
            let message = format!("a link of version {version} cannot be read");
            return Err(Problem::new("newer-link", message).with("version", version));
        }
    };
    content.map_err(|cause| Problem::new("broken-link", format!("the link is damaged: {cause}")))
}

fn upgrade_link(old: OldLink) -> Content {
    let invitation = old.invitation.map(|old| {
        let (guest, sender) = (Seat::from(old.side), Seat::from(!old.side));
        Invitation {
            id: old.id,
            seats: [(guest, Player::Person), (sender, Player::Remote)].into(),
            draw_offer: old.draw_offer.then_some(sender),
            offered_at: BySeat::new(),
            next_throw: None,
        }
    });
    Content { record: old.record.upgrade(invitation.is_some()), invitation }
}

/// An unfinished game that is joined gets a private seed, derived from `random_seed`.
fn open_content(
    record: &SavedRecord,
    invitation: Option<&Invitation>,
    random_seed: u64,
) -> ApiResult<GameSession> {
    let mut state = SessionState::default();
    if let Some(invitation) = invitation {
        state.players = Some(parse_players(&invitation.seats)?);
        state.draw_offer = invitation.draw_offer;
        state.offered_at = Seat::ALL.map(|seat| invitation.offered_at.get(&seat).copied());
    }
    let mut session = record.open(state)?;
    if let Some(invitation) = invitation.filter(|_| !session.is_over()) {
        session.reseed(random_seed, invitation.next_throw.or(session.next_roll()))?;
    }
    Ok(session)
}

fn view_conflict(conflict: MergeConflict, ours: &GameSession, theirs: &GameSession) -> ForkReason {
    match conflict {
        MergeConflict::ChangedMove { ply } => {
            let [ours, theirs] = [ours, theirs].map(|session| {
                view_line_move(&session.game().positions()[ply], session.game().moves()[ply])
            });
            let LineMove { seat, number, .. } = ours;
            ForkReason::ChangedMove { seat, number, ours: ours.text, theirs: theirs.text }
        }
        MergeConflict::OtherEnding => ForkReason::OtherEnding,
        MergeConflict::OtherGame => ForkReason::OtherGame,
    }
}

impl From<play::ConcurrentChange> for ConcurrentChange {
    fn from(change: play::ConcurrentChange) -> ConcurrentChange {
        match change {
            play::ConcurrentChange::Resignation => ConcurrentChange::Resignation,
            play::ConcurrentChange::DrawOffer => ConcurrentChange::DrawOffer,
            play::ConcurrentChange::Agreement => ConcurrentChange::Agreement,
            play::ConcurrentChange::Move => ConcurrentChange::Move,
        }
    }
}
