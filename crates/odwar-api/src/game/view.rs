//! Builds the `GameState` message.

use std::time::Duration;

use odwar_pgn::NodeId;
use odwar_play::{GameSession, Player, Waiting};
use odwar_rules::{Move, Position, Seat};

use crate::game::moves::{to_full_move, to_milliseconds};
use crate::game::saved::map_seats;
use crate::game::shapes::Comment;
use crate::messages::{
    AwaitedInput, ClocksView, Drawn, GameNode, GameState, Review, SavedGame, SavedReview,
};

/// The state of an unchanged game, in which the move at the end of `path` is displayed.
pub fn view_state(
    saved: SavedGame,
    session: &GameSession,
    path: &[Move],
    now: Duration,
) -> GameState {
    let (nodes, index_of) = list_nodes(session);
    let waiting = session.waiting_for();
    let is_local =
        |&seat: &Seat| session.player(seat) == Some(Player::Person) && !session.is_over();
    let people: Vec<_> = session.active_seats().filter(is_local).collect();
    let may_offer = |&seat: &Seat| {
        session.record().rules().variant().is_two_player() && session.draw_offer() != Some(seat)
    };
    GameState {
        changed: false,
        nodes,
        end: index_of[session.end().index()],
        at: session.find_path_nodes(path).last().map_or(0, |node| index_of[node.index()]),
        waiting_for: waiting.map(|waiting| match waiting {
            Waiting::Roll => AwaitedInput::Throw,
            Waiting::Player(Player::Person) => AwaitedInput::Person,
            Waiting::Player(Player::Engine { .. }) => AwaitedInput::Engine,
            Waiting::Player(Player::Remote) => AwaitedInput::Remote,
        }),
        turn: session.turn(),
        engine_level: if let Some(Waiting::Player(player)) = waiting {
            player.level()
        } else {
            None
        },
        clocks: session.state().clocks.as_ref().map(|clocks| ClocksView {
            left_ms: map_seats(session, |seat| session.time_left(seat, now).map(to_milliseconds)),
            running: clocks.running_since.map(|_| session.turn()),
        }),
        can_take_back: session.take_back_ply().is_some(),
        may_offer_draw: people.iter().copied().filter(may_offer).collect(),
        may_resign: people,
        has_news: session.has_update_to_send(),
        review: saved.review.as_ref().and_then(|review| truncate_review(review, session)),
        undo: None,
        game: saved,
    }
}

/// The nodes, and their indices in that list by [`NodeId::index`].
fn list_nodes(session: &GameSession) -> (Vec<GameNode>, Vec<usize>) {
    let (record, main_line) = (session.record(), session.record().path(session.end()));
    let variant = record.rules().variant();
    let view_node = |node: NodeId, parent: Option<usize>, before: &Position| {
        let (ply, mv) = (record.ply(node), record.move_at(node));
        let is_main_line = ply.checked_sub(1).is_none_or(|ply| main_line.get(ply) == Some(&node));
        let notes = to_full_move(Move::Pass, record.notes(node).clone());
        let Comment { text: comment, mut shapes } = Comment::parse(&notes.comment);
        shapes.retain(|shape| variant.has_square(shape.from) && variant.has_square(shape.to));
        GameNode {
            parent,
            children: Vec::new(),
            ply,
            code: mv.map(|mv| mv.to_string()).unwrap_or_default(),
            text: mv.map(|mv| before.notate(mv)).unwrap_or_default(),
            seat: before.turn(),
            number: before.move_number(),
            is_main_line,
            is_played: is_main_line && session.played_plies().is_some(),
            comment,
            shapes: shapes.into_iter().map(Drawn::from).collect(),
            preface: notes.preface,
            afterword: notes.afterword,
            nags: notes.nags,
            clock_ms: notes.clock_ms,
            elapsed_ms: notes.elapsed_ms,
            score: notes.score,
        }
    };
    let (mut nodes, mut index_of) = (vec![view_node(NodeId::ROOT, None, record.start())], vec![0]);
    record.walk(|node, before, _| {
        let (index, parent) =
            (nodes.len(), record.parent(node).map_or(0, |parent| index_of[parent.index()]));
        index_of.resize(index_of.len().max(node.index() + 1), 0);
        index_of[node.index()] = index;
        nodes[parent].children.push(index);
        nodes.push(view_node(node, Some(parent), before));
    });
    (nodes, index_of)
}

fn truncate_review(saved: &SavedReview, session: &GameSession) -> Option<Review> {
    let pairs = saved.path.iter().zip(session.game().moves());
    let plies = pairs.take_while(|(reviewed, played)| reviewed == played).count();
    let mut review = saved.review.clone();
    review.scores.truncate(plies + 1);
    review.mistakes.retain(|mistake| mistake.ply <= plies);
    (plies > 0).then_some(review)
}
