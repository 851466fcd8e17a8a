//! The statistics of one game.

use odwar_rules::{Game, Move, Position, Side};

use crate::adjudication::iter_sustained_leads;
use crate::checksum::{compute_checksum, format_checksum_list};
use crate::measure::Measure;
use crate::opening::MAX_OPENING_SHIFT;
use crate::score_history::ScoreHistory;
use crate::series::SeriesKind;
use crate::study_game::{StudyGame, is_deeper};

/// A material balance is sampled once it has lasted this many plies, which excludes exchanges in
/// progress.
const SETTLED_PLIES: usize = 4;

/// The south's piece count minus the north's, by piece index.
pub type MaterialBalance = [i8; 8];

/// The moves and captures of one piece kind, summed over both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceActivity {
    pub moves: u32,
    pub captures: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameStats {
    /// The value of each measure that applies to the game.
    pub values: Vec<(Measure, f64)>,
    /// 0, ½ or 1.
    pub south_points: f64,
    /// By piece index.
    pub activity: [PieceActivity; 8],
    /// Each non-zero balance that lasted `SETTLED_PLIES`.
    pub balances: Vec<MaterialBalance>,
    /// A checksum of the position after the opening.
    pub opening_key: u64,
    /// A checksum of that position, the later moves and the players. The app stores it.
    pub game_key: Option<u64>,
    pub has_unbalanced_opening: bool,
    /// The largest sustained lead of a side that did not win.
    pub max_unconverted_lead: u32,
}

impl GameStats {
    /// Replays `played` and measures it. The errors are those of [`StudyGame::replay`].
    pub fn from_game(study_game: &StudyGame) -> Result<GameStats, String> {
        Ok(GameStats::from_replay(study_game, &study_game.replay()?))
    }

    pub(crate) fn from_replay(study_game: &StudyGame, game: &Game) -> GameStats {
        let unconverted_leads = iter_sustained_leads(&study_game.scores)
            .filter(|&(side, _)| Some(side) != study_game.winner());
        let mut stats = GameStats {
            south_points: get_points(study_game, Side::South),
            max_unconverted_lead: unconverted_leads.map(|(_, lead)| lead).max().unwrap_or(0),
            ..GameStats::default()
        };
        stats.record_keys(study_game, game);
        if study_game.series.kind == SeriesKind::Skill {
            let first = game.start().side_to_move();
            let deeper_side = if is_deeper(study_game.number, true) { first } else { !first };
            stats.values.push((Measure::SkillScore, get_points(study_game, deeper_side)));
        } else {
            stats.record_measures(study_game, game);
        }
        stats
    }

    /// Records every measure except skill.
    pub(crate) fn record_measures(&mut self, study_game: &StudyGame, game: &Game) {
        let winner = study_game.winner();
        let first_points = get_points(study_game, game.start().side_to_move());
        let plies = game.moves().len() as f64;
        let history = ScoreHistory::new(&study_game.scores);
        self.values.extend([
            (Measure::DrawRate, f64::from(winner.is_none())),
            (Measure::FirstMoverScore, first_points),
            (Measure::MeanPlies, plies),
            (Measure::LeadChanges, history.count_lead_changes() as f64),
        ]);
        self.values.extend(winner.into_iter().flat_map(|winner| {
            [
                (Measure::FirstMoverWins, first_points),
                (Measure::ComebackRate, f64::from(history.is_comeback(winner))),
                (Measure::SettledAt, 1.0 - history.count_settled_plies(winner) as f64 / plies),
            ]
        }));
        self.record_opening(study_game);
        self.record_moves(game);
        self.record_escapes(game);
    }

    /// Adjusts the measures of an adjudicated game as if it had lasted `extra_plies` longer.
    pub fn add_plies(&mut self, extra_plies: f64) {
        let Some(plies) = self.get(Measure::MeanPlies) else { return };
        for (measure, value) in &mut self.values {
            match measure {
                Measure::MeanPlies => *value += extra_plies,
                Measure::SettledAt => *value *= plies / (plies + extra_plies),
                _ => {}
            }
        }
    }

    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.values.iter().find(|(other, _)| *other == measure).map(|&(_, value)| value)
    }

    fn record_opening(&mut self, study_game: &StudyGame) {
        let plies = study_game.choices.len();
        if plies > 0 {
            let bits: f64 = study_game.choices.iter().map(|&count| f64::from(count).log2()).sum();
            self.values.push((Measure::OpeningChoices, (bits / plies as f64).exp2()));
        }
        self.has_unbalanced_opening = study_game.opening_score.abs() > MAX_OPENING_SHIFT;
    }

    fn record_keys(&mut self, study_game: &StudyGame, game: &Game) {
        let plies = study_game.choices.len();
        // The move counters are removed, so that transposed openings have the same key.
        let fen = game.positions()[plies].fen();
        let opening = fen.rsplitn(3, ' ').last().unwrap_or_default();
        self.opening_key = compute_checksum(opening);
        // These strings are checksum input and must not change.
        let players = match study_game.series.kind {
            SeriesKind::Skill if is_deeper(study_game.number, true) => "Some(true)",
            SeriesKind::Skill => "Some(false)",
            _ => "None",
        };
        let moves = format_checksum_list(&game.moves()[plies..]);
        self.game_key = Some(compute_checksum(format!("{opening}{moves}{players}")));
    }

    fn record_moves(&mut self, game: &Game) {
        let (mut legal_move_count, mut escape_count, mut capture_count) = (0, 0, 0);
        let (mut balance, mut balance_plies) = (get_balance(game.start()), 0);
        for (position, mv) in game.history() {
            let moves = position.legal_moves();
            legal_move_count += moves.len();
            escape_count += count_escapes(position, &moves);

            balance_plies += 1;
            if balance_plies == 1 {
                balance = get_balance(position);
            } else if balance_plies == SETTLED_PLIES && balance != MaterialBalance::default() {
                self.balances.push(balance);
            }
            let is_capture = mv.to().is_some_and(|to| position.piece_at(to).is_some());
            if is_capture || mv.promotion().is_some() {
                balance_plies = 0;
            }

            let mover = mv.from().and_then(|from| position.piece_at(from));
            let activity =
                &mut self.activity[mover.expect("a legal move has a piece").kind.index()];
            activity.moves += 1;
            activity.captures += u32::from(is_capture);
            capture_count += u32::from(is_capture);
        }
        let plies = game.moves().len() as f64;
        self.values.extend([
            (Measure::Branching, legal_move_count as f64 / plies),
            (Measure::OrdinaryBranching, (legal_move_count - escape_count) as f64 / plies),
            (Measure::Captures, capture_count.into()),
        ]);
    }

    fn record_escapes(&mut self, game: &Game) {
        let count_unused = |position: &Position| {
            Side::ALL.iter().filter(|&&side| position.has_escape(side)).count()
        };
        let (before, after) = (count_unused(game.start()), count_unused(game.position()));
        if before == 0 {
            return;
        }
        self.values.push((Measure::EscapeRate, (before - after) as f64 / before as f64));
        let first =
            (1u32..).zip(game.history()).find(|(_, (position, mv))| position.is_escape(*mv));
        if let Some((ply, (position, _))) = first {
            let is_attacked = position.attacked_royal(position.side_to_move()).is_some();
            self.values.push((Measure::EscapePly, ply.into()));
            self.values.push((Measure::EscapeUnderAttack, is_attacked.into()));
        }
    }
}

fn get_points(study_game: &StudyGame, side: Side) -> f64 {
    study_game.winner().map_or(0.5, |winner| f64::from(winner == side))
}

fn get_balance(position: &Position) -> MaterialBalance {
    let mut balance = MaterialBalance::default();
    for piece in position.pieces().map(|placed| placed.piece) {
        balance[piece.kind.index()] += if piece.side() == Side::South { 1 } else { -1 };
    }
    balance
}

fn count_escapes(position: &Position, moves: &[Move]) -> usize {
    if !position.has_escape(position.side_to_move()) {
        return 0;
    }
    moves.iter().filter(|&&mv| position.is_escape(mv)).count()
}
