//! Plays one game.

use std::sync::Arc;

use odwar_pgn::GameResult;
use odwar_rules::Side;
use odwar_search::{Engine, Request};
use odwar_tables::Tables;

use crate::adjudication::{Adjudication, Prediction};
use crate::opening::{Opening, OpeningGenerator, remove_random_pieces};
use crate::score_history::to_south_score;
use crate::search_control::NodeLimitControl;
use crate::series::{Conditions, GameRng, Series, SeriesKind};
use crate::study_game::{StudyGame, get_result_and_ending};

/// Reached only under rules with no quiet limit, or a very high one.
const MAX_PLIES: usize = 2000;

/// A pair of engines, reused between games to avoid allocation.
#[derive(Default)]
pub struct SelfPlay {
    /// One for each side, so that the sides do not share a transposition table.
    engines: [Engine; 2],
    megabytes: usize,
    tables: Vec<Arc<Tables>>,
}

impl SelfPlay {
    /// Adjudicates games with `tables`. The search does not probe them, so they do not change the
    /// moves.
    pub fn with_tables(tables: Vec<Arc<Tables>>) -> SelfPlay {
        SelfPlay { tables, ..SelfPlay::default() }
    }

    /// Plays game `number`, counted from 1. The game depends only on the arguments and the engine
    /// version. Returns `None` if `is_stopped` returns true, after which it must keep returning
    /// true.
    ///
    /// # Panics
    ///
    /// If [`Conditions::get_start`] rejects the rules of `series`.
    pub fn play(
        &mut self,
        conditions: &Conditions,
        series: Series,
        number: u32,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<StudyGame> {
        let mut rng = GameRng::new(conditions.seed, &series, number);
        let sampled_rules =
            (series.kind == SeriesKind::Sweep).then(|| rng.sample_rules(conditions, series.rules));
        let start = conditions.get_start(sampled_rules.unwrap_or(series.rules));
        let (start, is_custom) =
            (start.expect("the start was checked"), conditions.start.is_some());

        // A fixed hash size makes the opening independent of `series.nodes`.
        self.reset(1);
        let mut generator = OpeningGenerator { engine: &mut self.engines[0], is_custom };
        let Opening { mut game, choices, score } = match series.kind {
            SeriesKind::Odds => {
                generator.generate(&remove_random_pieces(&start, &mut rng), &mut rng)
            }
            _ => generator.generate_balanced(&start, &mut rng),
        };

        self.reset((series.nodes as usize / 16_000).clamp(1, 64));
        let first_mover = game.start().side_to_move();
        let requests = Side::ALL.map(|side| {
            let nodes = StudyGame::get_player_nodes(&series, number, side == first_mover);
            let mut request = Request::analysis().with_nodes(nodes.into());
            request.contempt = series.contempt;
            request
        });
        let tables = self
            .tables
            .iter()
            .find(|tables| tables.rules() == series.rules && sampled_rules.is_none())
            .map(Arc::as_ref);
        let (mut scores, mut prediction) = (Vec::new(), None);
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            if prediction.is_none()
                && !scores.is_empty()
                && let Some((by, winner)) =
                    Adjudication::find(&game, &scores, conditions.resign, tables)
            {
                let result = GameResult::from_winner(winner).to_string();
                prediction = Some(Prediction { by, plies: game.moves().len() as u32, result });
                if !Adjudication::is_control_game(number) {
                    break;
                }
            }
            let side = game.position().side_to_move();
            let (engine, request) = (&mut self.engines[side.index()], &requests[side.index()]);
            let report = engine.search(&game, request, &NodeLimitControl(is_stopped));
            if is_stopped() {
                return None;
            }
            let line = report.lines.first().expect("an unfinished game has a move");
            scores.push(to_south_score(line.score, side));
            game.play(line.moves[0]).expect("the engine's moves are legal");
        }

        let (result, ending) = match prediction.take_if(|_| !Adjudication::is_control_game(number))
        {
            Some(Prediction { by, result, .. }) => (result, by.name()),
            None => get_result_and_ending(&game),
        };
        let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        Some(StudyGame {
            series,
            number,
            sampled_rules,
            fen: (is_custom || series.kind == SeriesKind::Odds).then(|| game.start().fen()),
            result,
            ending: ending.to_owned(),
            prediction,
            choices,
            opening_score: score,
            moves: moves.join(" "),
            scores,
        })
    }

    fn reset(&mut self, megabytes: usize) {
        for engine in &mut self.engines {
            engine.new_game();
            if megabytes != self.megabytes {
                engine.set_hash_megabytes(megabytes).expect("memory for a small hash table");
            }
        }
        self.megabytes = megabytes;
    }
}
