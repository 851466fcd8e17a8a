//! Merges the copies of a correspondence game, whose messages can be concurrent.

use odwar_pgn::NodeId;
use odwar_rules::Seat;

use crate::ending::EndReason;
use crate::player::Player;
use crate::session::GameSession;

/// The result of merging another player's copy into ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MergeResult {
    /// It had moves, an offer or an ending that ours lacked, and ours now has them.
    Advanced,
    /// As `Advanced`, but the sender had not received our last change.
    Concurrent(ConcurrentChange),
    /// The copies are equal.
    Same,
    /// It is an earlier state of ours.
    Stale,
    /// The copies contradict each other. Ours is unchanged.
    Conflict(MergeConflict),
}

/// A change that was sent before our last change arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConcurrentChange {
    /// A resignation, which applies.
    Resignation,
    /// A draw offer, which is open.
    DrawOffer,
    /// The acceptance of our draw offer, or an offer concurrent with ours.
    Agreement,
    /// A move, after we had ended the game. It is recorded, and the ending applies unless the move
    /// ended the game on the board.
    Move,
}

/// How two copies contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MergeConflict {
    /// They have different moves after `ply` common plies.
    ChangedMove { ply: usize },
    /// They have different declared endings.
    OtherEnding,
    /// The rules or the start differ, or their moves are illegal or change a fixed roll.
    OtherGame,
}

impl GameSession {
    /// Applies the moves, offers and endings of another player's copy, but not its notes or
    /// analysis. Two copies that are merged into each other converge.
    ///
    /// If `theirs` has more moves, its seed replaces ours: see [`GameSession::reseed`].
    pub fn merge(&mut self, theirs: &GameSession) -> MergeResult {
        if let Some(conflict) = self.find_conflict(theirs) {
            return MergeResult::Conflict(conflict);
        }
        let (before, ply, was_over) = (self.state.clone(), self.ply(), self.is_over());
        let moves = theirs.game().moves().get(ply..).unwrap_or_default();
        for &mv in moves {
            self.append_played_move(mv).expect("their moves are legal, and follow ours");
        }
        if let Some(seed) = theirs.seed().filter(|_| !moves.is_empty()) {
            self.set_seed(seed);
        }
        self.merge_declarations(theirs);
        let is_behind = theirs.ply() < ply;
        if self.ply() == ply && self.state == before {
            return if is_behind || was_over != theirs.is_over() {
                MergeResult::Stale
            } else {
                MergeResult::Same
            };
        }
        // Clocks cannot be enforced once moves are made in another copy.
        (self.state.clocks, self.state.is_paused) = (None, false);
        let is_agreed = |game: &GameSession| {
            game.ending().is_some_and(|ending| ending.reason == EndReason::Agreement)
        };
        match () {
            () if was_over && self.ply() > ply && !theirs.is_over() => {
                MergeResult::Concurrent(ConcurrentChange::Move)
            }
            () if is_agreed(self) && (is_behind || !is_agreed(theirs)) => {
                MergeResult::Concurrent(ConcurrentChange::Agreement)
            }
            () if !is_behind => MergeResult::Advanced,
            () if self.state.draw_offer != before.draw_offer && !self.is_over() => {
                MergeResult::Concurrent(ConcurrentChange::DrawOffer)
            }
            () => MergeResult::Concurrent(ConcurrentChange::Resignation),
        }
    }

    fn find_conflict(&self, theirs: &GameSession) -> Option<MergeConflict> {
        let mut pairs = self.game().moves().iter().zip(theirs.game().moves());
        if self.record.start() != theirs.record.start() {
            Some(MergeConflict::OtherGame)
        } else if let Some(ply) = pairs.position(|(one, other)| one != other) {
            Some(MergeConflict::ChangedMove { ply })
        } else if !theirs.is_playable_after(self.ply()) || self.is_next_roll_changed_by(theirs) {
            Some(MergeConflict::OtherGame)
        } else {
            let endings = self.state.declared.zip(theirs.state.declared);
            endings.filter(|(one, other)| one != other).map(|_| MergeConflict::OtherEnding)
        }
    }

    /// Whether `theirs` continues with a roll other than the one that our link fixed.
    fn is_next_roll_changed_by(&self, theirs: &GameSession) -> bool {
        let their_move = theirs.game().moves().get(self.ply());
        self.next_roll().zip(their_move).is_some_and(|(expected, &actual)| expected != actual)
    }

    /// Whether the moves after `plies` contain no null move and no play past a draw.
    fn is_playable_after(&self, plies: usize) -> bool {
        let nodes = [NodeId::ROOT].into_iter().chain(self.record.main_line());
        let steps = nodes.zip(self.game().positions()).zip(self.game().moves());
        steps.skip(plies).all(|((node, before), &mv)| {
            self.record.outcome_at(node).is_none() && before.after(mv).is_ok()
        })
    }

    fn merge_declarations(&mut self, theirs: &GameSession) {
        // A retirement lowers a rank among four seats, but does not change a two-player result.
        let is_decided = self.game().outcome().is_some_and(|outcome| !outcome.is_claimable());
        if self.is_two_player() && (is_decided || self.state.declared.is_some()) {
            return;
        }
        if let Some(ending) = theirs.state.declared {
            self.declare(ending);
        }
        for &retirement in theirs.retirements() {
            if !self.has_retired(retirement.seat) {
                self.state.retirements.push(retirement);
                self.adjudicate_retirement(retirement.seat, retirement.reason);
            }
        }
        if let Some(seat) = theirs.draw_offer().filter(|_| !self.is_over()) {
            let offer_ply = theirs.state.offered_at[seat.index()].unwrap_or(theirs.ply());
            let since = &self.game().positions()[theirs.ply().min(self.ply())..self.ply()];
            let has_moved_since = since.iter().any(|position| position.turn() == seat);
            if self.state.offered_at[seat.index()] < Some(offer_ply) && !has_moved_since {
                self.offer_draw(seat, offer_ply);
            }
        }
    }

    /// In a game with a remote player, whether the last change was local, and so must be sent.
    pub fn has_update_to_send(&self) -> bool {
        let is_remote = |seat: Seat| self.player(seat) == Some(Player::Remote);
        let is_active_remote = |seat: Seat| is_remote(seat) && !self.has_retired(seat);
        let last_mover = self.game().positions().iter().nth_back(1).map(|position| position.turn());
        self.seats().iter().any(|&seat| is_remote(seat))
            && match self.ending().map(|ending| ending.reason) {
                None => {
                    is_active_remote(self.turn())
                        || self.draw_offer().is_some_and(|seat| !is_remote(seat))
                }
                Some(EndReason::Rules(_) | EndReason::TooLong) => {
                    !last_mover.is_some_and(is_active_remote)
                }
                Some(_) => {
                    !self.retirements().last().is_some_and(|retirement| is_remote(retirement.seat))
                }
            }
    }
}
