//! Plays a match's games concurrently.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use odwar_rules::{Game, RulesError};

use crate::arbiter::Arbiter;
use crate::openings::RandomOpenings;
use crate::played::PlayedGame;
use crate::player::{EngineSetupError, Player};
use crate::settings::{Match, Openings};
use crate::standings::Standings;

/// The number of duplicate pairs that never ends an SPRT, because they can occur by chance.
const TOLERATED_REPEATS: u64 = 10;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The rules are not those of a two-player game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("the {} engine, {command:?}, cannot play: {cause}", ["first", "second"][.player % 2])]
    EngineSetup {
        /// 0 for the first player and 1 for the second.
        player: usize,
        command: PathBuf,
        cause: EngineSetupError,
    },
    /// The list of openings is empty, or the rules allow no random opening of the requested length.
    #[error("there are no openings to play: under these rules, try shorter ones")]
    NoOpenings,
    /// The listed opening with this number, from 1, is finished or has other rules.
    #[error("opening {0} is a finished game, or is not under the match's rules")]
    InvalidOpening(usize),
    /// The `on_game` callback failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Match {
    /// Starts each engine once, to check that it supports the rules and the options. Returns
    /// distinct names for the players.
    pub fn check_engines(&self) -> Result<[String; 2], MatchError> {
        self.rules.require_two_players()?;
        let stop = AtomicBool::new(false);
        let mut arbiter = Arbiter::new(self, &stop);
        let mut get_name = |player: usize| {
            let Player { command, name, .. } = &self.players[player];
            match arbiter.engine(player) {
                Ok(engine) => Ok((name.clone().or(engine.name.clone()))
                    .unwrap_or_else(|| command.display().to_string())),
                Err(cause) => {
                    Err(MatchError::EngineSetup { player, command: command.clone(), cause })
                }
            }
        };
        let (first, second) = (get_name(0)?, get_name(1)?);
        Ok(if first == second {
            [first + " (first)", second + " (second)"]
        } else {
            [first, second]
        })
    }

    /// Plays the games that `standings` lacks, until all are played, the SPRT decides, or `stop` is
    /// set. Games in progress are then abandoned. `stop` is set when this returns.
    ///
    /// Each finished game is added to `standings` and then passed to `on_game`. Call
    /// [`Match::check_engines`] first: here, a misconfigured engine forfeits every game.
    ///
    /// # Errors
    ///
    /// If the rules are not for two players, there are no playable openings, or `on_game` fails.
    pub fn play(
        &self,
        standings: &mut Standings,
        stop: &AtomicBool,
        mut on_game: impl FnMut(&PlayedGame, &Standings) -> io::Result<()>,
    ) -> Result<(), MatchError> {
        self.rules.require_two_players()?;
        let initial_standings = standings.clone();
        let games = self.iter_openings()?.flat_map(|opening| [opening.clone(), opening]);
        let numbered = (0..self.pairs.saturating_mul(2)).zip(games);
        let schedule =
            Mutex::new(numbered.filter(|(number, _)| !initial_standings.has_game(*number)));
        let (sender, finished) = mpsc::channel();
        stop.fetch_or(self.is_over(standings), Ordering::Relaxed);

        thread::scope(|scope| {
            for sender in vec![sender; self.concurrency.max(1)] {
                let schedule = &schedule;
                scope.spawn(move || {
                    let mut arbiter = Arbiter::new(self, stop);
                    while !stop.load(Ordering::Relaxed)
                        && let Some((number, opening)) = take_next(schedule)
                        && let Some(played) = arbiter.play(number, opening)
                        && sender.send(played).is_ok()
                    {}
                });
            }
            let mut result = Ok(());
            while result.is_ok()
                && !self.is_over(standings)
                && let Ok(played) = finished.recv()
            {
                standings.add(&played);
                result = on_game(&played, standings);
            }
            let was_stopped = stop.swap(true, Ordering::Relaxed);
            result?;
            if was_stopped || self.is_over(standings) {
                Ok(())
            } else {
                Err(MatchError::NoOpenings)
            }
        })
    }

    /// Whether every game is played, or the SPRT has decided. An SPRT also ends undecided once most
    /// pairs are duplicates, because more games would add no information.
    pub fn is_over(&self, standings: &Standings) -> bool {
        let (game_count, pairs) = (self.pairs.saturating_mul(2), &standings.independent_pairs);
        let has_stalled = standings.repeated_pairs() > pairs.pair_count().max(TOLERATED_REPEATS);
        (standings.game_count() >= game_count as usize
            && (0..game_count).all(|number| standings.has_game(number)))
            || self.sprt.is_some_and(|sprt| sprt.decide(pairs).is_some() || has_stalled)
    }

    /// One opening for each pair, in order.
    fn iter_openings(&self) -> Result<Box<dyn Iterator<Item = Game> + Send + '_>, MatchError> {
        match &self.openings {
            Openings::Random { plies, seed } => {
                Ok(Box::new(RandomOpenings::new(self.rules, *plies, *seed)))
            }
            Openings::Listed(games) => {
                let is_invalid =
                    |game: &Game| game.rules() != self.rules || game.outcome().is_some();
                match games.iter().position(is_invalid) {
                    Some(index) => Err(MatchError::InvalidOpening(index + 1)),
                    None => Ok(Box::new(games.iter().cloned().cycle())),
                }
            }
        }
    }
}

fn take_next<T>(shared: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    shared.lock().ok()?.next()
}
