//! The state of a game in progress, and its queries.

use std::time::Duration;

use odwar_pgn::{Cursor, Limit, NodeId, Record, TagError};
use odwar_rules::{Game, Move, Position, Seat};

use crate::clock::Clocks;
use crate::ending::{Declaration, EndReason, Ending, Retirement};
use crate::error::PlayError;
use crate::player::{Player, Waiting};

/// A game ends at this length, since the reader would reject the record of a longer one.
pub const MAX_PLIES: usize = Limit::Plies.maximum();

/// A move tree of which one line was played, with its players and clocks.
#[derive(Clone, Debug)]
pub struct GameSession {
    /// The played moves come first among their siblings, and no two siblings are the same move.
    pub(crate) record: Record,
    /// The last played move. In an analysis, the end of the main line.
    pub(crate) end: Cursor,
    pub(crate) is_analysis: bool,
    pub(crate) state: SessionState,
}

/// The state of a game other than its record. Its arrays are indexed by [`Seat::index`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SessionState {
    /// `None` for a record that nobody is playing.
    pub players: Option<[Player; 4]>,
    pub clocks: Option<Clocks>,
    pub is_paused: bool,
    /// The seat whose draw offer is open.
    pub draw_offer: Option<Seat>,
    /// The ply of each seat's last draw offer, which distinguishes an old link from a new offer.
    pub offered_at: [Option<usize>; 4],
    /// The seats that have resigned, lost on time or abandoned the game.
    pub retirements: Vec<Retirement>,
    /// The ending, unless it follows from the moves.
    pub declared: Option<Declaration>,
}

impl GameSession {
    /// A game in play, with no moves yet.
    pub fn new(start: Position, player: impl FnMut(Seat) -> Player) -> GameSession {
        GameSession::from_game(&Game::from_position(start), player)
    }

    /// A game in play, after `opening`. An opening of more than [`MAX_PLIES`] is truncated, and is
    /// over.
    pub fn from_game(opening: &Game, player: impl FnMut(Seat) -> Player) -> GameSession {
        let mut record = Record::from_position(opening.start().clone());
        let mut end = record.cursor(NodeId::ROOT);
        for &mv in opening.moves().iter().take(MAX_PLIES) {
            record.play(&mut end, mv).expect("a game's moves are legal");
        }
        let mut game =
            GameSession { record, end, is_analysis: false, state: SessionState::default() };
        game.assign_players(player);
        game
    }

    /// Rebuilds a session from its [`record`](Self::record), [`played_plies`](Self::played_plies)
    /// and [`state`](Self::state), and checks that they are consistent. Build the record with
    /// [`insert_moves`](crate::insert_moves).
    pub fn restore(
        record: Record,
        played: Option<usize>,
        mut state: SessionState,
    ) -> Result<GameSession, PlayError> {
        let end = match played {
            None if state == SessionState::default() => Some(record.end()),
            None => return Err(PlayError::Corrupt("an analysis has players or a result")),
            Some(plies) => [NodeId::ROOT].into_iter().chain(record.main_line()).nth(plies),
        };
        let end = record.cursor(end.ok_or(PlayError::Corrupt("it lacks moves that were played"))?);
        let winner = state.declared.and_then(|declared| declared.winner);
        // The record of a two-player game has only the winner.
        if let Some(Declaration {
            reason: reason @ (EndReason::Resignation | EndReason::Time | EndReason::Abandoned),
            ..
        }) = state.declared
            && let Some(side) = winner.and_then(Seat::side)
        {
            state.retirements =
                vec![Retirement { seat: (!side).into(), reason, ply: record.ply(end.node()) }];
        }
        let mut referenced_seats = state
            .retirements
            .iter()
            .map(|retirement| retirement.seat)
            .chain(state.draw_offer)
            .chain(winner);
        match referenced_seats.find(|seat| !record.rules().seats().contains(seat)) {
            Some(seat) => Err(PlayError::NotPlaying(seat)),
            None => Ok(GameSession { record, end, is_analysis: played.is_none(), state }),
        }
    }

    /// Assigns a player to each seat. The main line of an analysis becomes the played game.
    pub fn assign_players(&mut self, mut player: impl FnMut(Seat) -> Player) {
        self.is_analysis = false;
        for &seat in self.seats() {
            self.set_player(seat, player(seat));
        }
    }

    /// Drops the players and the result, so that the main line may be changed.
    pub fn make_analysis(&mut self) {
        (self.is_analysis, self.state) = (true, SessionState::default());
        self.end = self.record.cursor(self.record.end());
    }

    /// A person who replaces another person retains the name in the tag.
    pub(crate) fn set_player(&mut self, seat: Seat, player: Player) {
        self.state.players.get_or_insert([Player::Person; 4])[seat.index()] = player;
        let tag = self.record.player_tag(seat);
        if let Some(name) = player.engine_name() {
            self.record.set_tag(tag, &name).expect("every record may name its players");
        } else if self.named_player(seat).is_some_and(|named| named != Player::Person) {
            self.record.remove_tag(tag);
        }
    }

    /// Adds clocks with the times that the moves last recorded, and starts that of the seat to
    /// move.
    pub fn set_clocks(&mut self, clocks: Clocks, now: Duration) {
        self.state.clocks = Some(clocks);
        self.restore_clocks();
        self.start_clock(now);
    }

    /// Sets the clock of each active seat to its time after that seat's last played move.
    pub(crate) fn restore_clocks(&mut self) {
        let Some(mut clocks) = self.state.clocks.take() else { return };
        for seat in self.active_seats() {
            let nodes = std::iter::successors(Some(self.end()), |&node| self.record.parent(node));
            let movers =
                self.game().positions().iter().rev().skip(1).map(|position| position.turn());
            let mut own_nodes = nodes.zip(movers).filter(|&(_, mover)| mover == seat);
            let recorded = own_nodes.find_map(|(node, _)| self.record.notes(node).clock);
            let initial = clocks.controls[seat.index()].map(|control| control.initial);
            clocks.remaining[seat.index()] = recorded.or(initial).unwrap_or_default();
        }
        clocks.running_since = None;
        self.state.clocks = Some(clocks);
    }

    /// Starts the clock of the seat to move, if it should run.
    pub(crate) fn start_clock(&mut self, now: Duration) {
        let Some(clocks) = &self.state.clocks else { return };
        let seat = self.turn();
        let runs = clocks.controls[seat.index()].is_some()
            && self.waiting_for().is_some()
            && !self.has_retired(seat)
            && (!clocks.is_first_turn_free || self.has_completed_turn(seat));
        if let Some(clocks) = &mut self.state.clocks {
            clocks.running_since = runs.then_some(now);
        }
    }

    /// Whether `seat` has played a whole turn, which in Chaturaji can be a roll and two moves.
    /// Under [`Clocks::with_free_first_turn`], its clock does not run until then.
    pub fn has_completed_turn(&self, seat: Seat) -> bool {
        self.game().positions().windows(2).any(|pair| pair[0].turn() == seat && ends_turn(pair))
    }

    /// Sets the seed of the dice rolls. A game without dice ignores it.
    pub fn set_seed(&mut self, seed: u64) {
        self.record.set_seed(Some(seed));
    }

    pub fn seed(&self) -> Option<u64> {
        self.record.seed()
    }

    /// The moves, analysis and tags. Its main line may continue past the last played move.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The node of the last played move. In an analysis, the end of the main line.
    pub fn end(&self) -> NodeId {
        self.end.node()
    }

    /// The moves up to [`GameSession::end`].
    pub fn game(&self) -> &Game {
        self.end.game()
    }

    /// The number of plies that were played; `None` for an analysis.
    pub fn played_plies(&self) -> Option<usize> {
        (!self.is_analysis).then(|| self.ply())
    }

    pub(crate) fn ply(&self) -> usize {
        self.game().moves().len()
    }

    /// The players, clocks, offers and declared ending.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    pub fn seats(&self) -> &'static [Seat] {
        self.record.rules().seats()
    }
    pub(crate) fn is_two_player(&self) -> bool {
        self.record.rules().variant().is_two_player()
    }
    pub fn turn(&self) -> Seat {
        self.game().position().turn()
    }

    /// Returns `None` if no players are assigned, or the game lacks `seat`.
    pub fn player(&self, seat: Seat) -> Option<Player> {
        self.seats().contains(&seat).then_some(self.state.players?[seat.index()])
    }

    /// The name that the record gives a seat's player.
    pub fn player_name(&self, seat: Seat) -> Option<&str> {
        self.record.player(seat)
    }

    /// The player that the record's name for `seat` denotes.
    pub fn named_player(&self, seat: Seat) -> Option<Player> {
        self.player_name(seat).map(Player::from_name)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name)
    }

    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        self.record.set_tag(name, value)
    }

    /// The input that the game needs next; `None` if it is over, paused or not in play.
    pub fn waiting_for(&self) -> Option<Waiting> {
        let seat = self.turn();
        let player = self.player(seat).filter(|_| !self.state.is_paused && !self.is_over())?;
        let player = if self.has_retired(seat) { Player::SUBSTITUTE } else { player };
        let rolls_locally = self.game().position().must_roll() && player != Player::Remote;
        Some(if rolls_locally { Waiting::Roll } else { Waiting::Player(player) })
    }

    /// The remaining time of `seat`. After the game it is the time at the end.
    pub fn time_left(&self, seat: Seat, now: Duration) -> Option<Duration> {
        let clocks =
            self.state.clocks.as_ref().filter(|clocks| clocks.controls[seat.index()].is_some())?;
        let get_elapsed =
            if seat == self.turn() { clocks.get_elapsed(now) } else { Duration::ZERO };
        Some(clocks.remaining[seat.index()].saturating_sub(get_elapsed))
    }

    /// The seat whose draw offer is open.
    pub fn draw_offer(&self) -> Option<Seat> {
        self.state.draw_offer.filter(|_| !self.is_over())
    }

    pub fn retirements(&self) -> &[Retirement] {
        &self.state.retirements
    }

    pub(crate) fn has_retired(&self, seat: Seat) -> bool {
        self.state.retirements.iter().any(|retirement| retirement.seat == seat)
    }

    /// The seats that have not retired.
    pub fn active_seats(&self) -> impl Iterator<Item = Seat> {
        self.seats().iter().copied().filter(|&seat| !self.has_retired(seat))
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// An outcome on the board takes precedence over a declared ending, except for repetition and
    /// the quiet limit, which other programs' games may continue past.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.game().position();
        let applies = |outcome: &odwar_rules::Outcome| {
            self.state.declared.is_none() || !outcome.is_claimable()
        };
        if let Some(outcome) = position.outcome().filter(applies) {
            return Some(Ending::from_outcome(outcome, self.retirements()));
        }
        let too_long = Declaration { reason: EndReason::TooLong, winner: None };
        let is_too_long = self.played_plies().is_some_and(|plies| plies >= MAX_PLIES);
        let Declaration { reason, winner } =
            self.state.declared.or(is_too_long.then_some(too_long))?;
        Some(match position.scores() {
            Some(scores) => Ending::from_scores(reason, scores, self.retirements()),
            None => Ending::from_winner(reason, winner),
        })
    }

    /// The ply count after a take-back, which undoes the last move of a local person. A remote
    /// player's reply makes a move final, and so does a declared ending.
    pub fn take_back_ply(&self) -> Option<usize> {
        let is_seated = |player| self.seats().iter().any(|&seat| self.player(seat) == Some(player));
        let is_final = self.state.declared.is_some() || self.is_over() && is_seated(Player::Remote);
        if is_final || !is_seated(Player::Person) {
            return None;
        }
        let earliest =
            self.retirements().iter().map(|retirement| retirement.ply).max().unwrap_or(0);
        let (positions, moves) = (self.game().positions(), self.game().moves());
        let choices = (earliest..self.ply()).filter(|&ply| !matches!(moves[ply], Move::Roll(_)));
        let (ply, player) = choices
            .map(|ply| (ply, positions[ply].turn()))
            .filter(|&(_, seat)| !self.has_retired(seat))
            .filter_map(|(ply, seat)| Some((ply, self.player(seat)?)))
            .rfind(|(_, player)| player.level().is_none())?;
        (player == Player::Person).then_some(ply)
    }
}

/// Whether the move between two consecutive positions is the last of a turn.
pub(crate) fn ends_turn(pair: &[Position]) -> bool {
    let turn = |position: &Position| (position.turn(), position.move_number());
    turn(&pair[0]) != turn(&pair[1]) || pair[1].outcome().is_some()
}
