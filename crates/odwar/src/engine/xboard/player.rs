//! The engine's side of a game: it tracks the position, runs the search for its mode, and moves.

use std::time::{Duration, Instant};

use odwar_rules::{Game, Move, Side};
use odwar_search::{Engine, Report, Request, Stopwatch};

use super::notation;
use super::time_control::TimeControl;
use crate::gui_compatibility::clear_unclaimed_ending;
use crate::output::send_line;
use crate::search_thread::{SearchEvent, SearchThread, SearchUpdate};
use crate::settings::Settings;
use crate::tablebases::TablebaseLoader;

/// The time for a hint or a draw offer, when no search result is available.
const QUICK_SEARCH_TIME: Duration = Duration::from_millis(200);

pub struct Player {
    pub settings: Settings,
    pub time_control: TimeControl,
    /// Whether thinking output is sent during a game.
    pub is_posting: bool,
    tablebases: TablebaseLoader,
    search_thread: SearchThread,
    search: Option<Search>,
    /// `None` after an invalid `setboard` or `variant`.
    game: Option<Game>,
    /// `None` in force mode.
    engine_side: Option<Side>,
    is_analysing: bool,
    /// The moves that the analysis skips.
    excluded_moves: Vec<Move>,
    is_ponder_enabled: bool,
    /// The expected reply to the engine's last move.
    ponder_move: Option<Move>,
}

struct Search {
    kind: SearchKind,
    /// While pondering, it includes the ponder move.
    game: Game,
    start_time: Instant,
    last_report: Report,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchKind {
    Move,
    /// Fills the hash table on the opponent's time.
    Ponder,
    Analysis,
}

impl Player {
    pub fn new(search_thread: SearchThread, game: Game) -> Player {
        Player {
            settings: Settings::new(),
            time_control: TimeControl::new(),
            is_posting: false,
            tablebases: TablebaseLoader::default(),
            search_thread,
            search: None,
            game: Some(game),
            engine_side: Some(Side::North),
            is_analysing: false,
            excluded_moves: Vec::new(),
            is_ponder_enabled: false,
            ponder_move: None,
        }
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn side_to_move(&self) -> Option<Side> {
        self.game().map(|game| game.position().side_to_move())
    }

    /// Aborts any search.
    pub fn acquire_engine(&mut self) -> &mut Engine {
        self.abort_search();
        self.search_thread.acquire_engine()
    }

    pub fn set_tablebase_directory(&mut self, path: &str) -> Result<(), String> {
        self.abort_search();
        self.tablebases.set_directory(self.search_thread.acquire_engine(), path)
    }

    pub fn set_mode(&mut self, engine_side: Option<Side>, is_analysing: bool) {
        self.abort_search();
        (self.engine_side, self.is_analysing) = (engine_side, is_analysing);
    }

    pub fn set_ponder_enabled(&mut self, is_enabled: bool) {
        self.is_ponder_enabled = is_enabled;
        if !self.has_pending_move() && !self.is_analysing {
            self.abort_search();
        }
    }

    pub fn new_game(&mut self, game: Game) {
        self.engine_side = (!self.is_analysing).then_some(Side::North);
        self.set_start_position(game);
        self.acquire_engine().new_game();
        self.settings.new_game();
        self.time_control.new_game();
    }

    /// Unless it is in force mode, the engine takes the side that is not to move.
    pub fn set_start_position(&mut self, game: Game) {
        self.engine_side = self.engine_side.map(|_| !game.position().side_to_move());
        self.replace_game(game).into_iter().for_each(notation::send_note);
    }

    /// Prevents moves until the next valid position, so that none is sent for the previous one.
    pub fn clear_game(&mut self) {
        self.abort_search();
        (self.game, self.ponder_move) = (None, None);
    }

    /// Returns the note of [`clear_unclaimed_ending`].
    fn replace_game(&mut self, mut game: Game) -> Option<&'static str> {
        self.abort_search();
        let note = clear_unclaimed_ending(&mut game);
        (self.game, self.ponder_move) = (Some(game), None);
        self.excluded_moves.clear();
        note
    }

    /// `mv` must be legal.
    pub fn play_user_move(&mut self, mv: Move) {
        let Some(mut game) = self.game.take() else { return };
        game.play(mv).expect("the move was checked");
        let claim = notation::format_result_claim(game.position()).filter(|_| !self.is_analysing);
        let is_decisive = game.outcome().is_some_and(|outcome| outcome.winner.is_some());
        match self.replace_game(game) {
            Some(note) if !is_decisive => return notation::send_note(note),
            // XBoard has no way to claim a win at the quiet limit, so the engine adjudicates it.
            Some(_) => self.engine_side = None,
            None => {}
        }
        claim.into_iter().for_each(send_line);
    }

    pub fn undo_moves(&mut self, ply_count: usize) -> Result<(), &'static str> {
        let game = self.game.take_if(|game| game.moves().len() >= ply_count);
        let mut game = game.ok_or("no move to take back")?;
        for _ in 0..ply_count {
            game.undo();
        }
        self.replace_game(game).into_iter().for_each(notation::send_note);
        Ok(())
    }

    pub fn set_excluded(&mut self, moves: Vec<Move>, is_excluded: bool) {
        self.excluded_moves.retain(|mv| !moves.contains(mv));
        self.excluded_moves.extend(moves.into_iter().filter(|_| is_excluded));
        if self.is_analysing {
            self.abort_search();
        }
    }

    /// Starts the search that the mode requires, unless it is running or complete.
    pub fn start_search_if_due(&mut self) {
        let Some((kind, game, request)) = self.plan_search() else { return };
        if let Err(cause) = self.tablebases.load(self.search_thread.acquire_engine(), game.rules())
        {
            send_line(format!("tellusererror {cause}"));
        }
        self.search_thread.start(game.clone(), request, false);
        let (start_time, last_report) = (Instant::now(), Report::default());
        self.search = Some(Search { kind, game, start_time, last_report });
    }

    fn plan_search(&self) -> Option<(SearchKind, Game, Request)> {
        let game = self.game().filter(|game| self.search.is_none() && game.outcome().is_none())?;
        if self.is_analysing {
            let mut request = self.settings.build_analysis_request();
            if !self.excluded_moves.is_empty() {
                request.only_moves = game.legal_moves();
                request.only_moves.retain(|mv| !self.excluded_moves.contains(mv));
                request.only_moves.first()?;
            }
            return Some((SearchKind::Analysis, game.clone(), request));
        }
        let request = self.settings.build_play_request(game.rules());
        if self.engine_side? == game.position().side_to_move() {
            let request = self.time_control.apply_limits(request, game.moves().len());
            return Some((SearchKind::Move, game.clone(), request));
        }
        let ponder_move = self.ponder_move.filter(|_| self.is_ponder_enabled)?;
        let mut game = game.clone();
        game.play(ponder_move).ok()?;
        Some((SearchKind::Ponder, game, request))
    }

    pub fn handle_search_event(&mut self, event: SearchEvent) {
        if let Some(update) = self.search_thread.receive(event) {
            self.apply_update(update);
        }
    }

    fn report_table_errors(&mut self) {
        for error in self.tablebases.take_read_errors() {
            send_line(format!("tellusererror {error}"));
        }
    }

    fn apply_update(&mut self, update: SearchUpdate) {
        self.report_table_errors();
        let Some(Search { kind, game, last_report, .. }) = &mut self.search else { return };
        let is_finished = matches!(update, SearchUpdate::Finished(_));
        let (SearchUpdate::Progress(report) | SearchUpdate::Finished(report)) = update;
        let has_changed = (report.depth, &report.lines) != (last_report.depth, &last_report.lines);
        if has_changed && (*kind == SearchKind::Analysis || self.is_posting) {
            notation::format_thinking_output(game.position(), &report).iter().for_each(send_line);
        }
        *last_report = report;
        if is_finished && *kind == SearchKind::Move {
            self.play_best_move();
        }
    }

    pub fn move_now(&mut self) {
        if self.has_pending_move()
            && let Some(report) = self.search_thread.stop()
        {
            self.apply_update(SearchUpdate::Finished(report));
        }
    }

    pub fn has_pending_move(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.kind == SearchKind::Move)
    }

    /// Stops the search without sending a move.
    pub fn abort_search(&mut self) {
        self.search_thread.stop();
        self.search = None;
        self.report_table_errors();
    }

    fn play_best_move(&mut self) {
        let Some(Search { mut game, start_time, last_report, .. }) = self.search.take() else {
            return;
        };
        let Some(mv) = last_report.best_move() else { return };
        self.time_control.record_move(game.moves().len(), start_time.elapsed());
        let mut text = format!("move {}", notation::format_move(game.position(), mv));
        game.play(mv).expect("the search returns legal moves");
        // The claim is in the same write, so that the opponent's reply cannot precede it.
        text.extend(
            notation::format_result_claim(game.position()).map(|claim| format!("\n{claim}")),
        );
        send_line(text);
        self.replace_game(game);
        self.ponder_move = last_report.ponder_move();
        if self.is_ponder_enabled && self.is_posting {
            // XBoard prefixes this move to the pondered lines.
            self.send_hint(self.ponder_move);
        }
    }

    pub fn suggest_move(&mut self) {
        let search = self.search.as_ref().filter(|search| search.kind != SearchKind::Ponder);
        let mv = search.and_then(|search| search.last_report.best_move()).or(self.ponder_move);
        let mv = mv.or_else(|| self.run_quick_search().best_move());
        self.send_hint(mv);
    }

    fn send_hint(&self, mv: Option<Move>) {
        if let (Some(game), Some(mv)) = (&self.game, mv) {
            send_line(format!("Hint: {}", notation::format_move(game.position(), mv)));
        }
    }

    pub fn handle_draw_offer(&mut self) {
        let (Some(game), Some(side)) = (self.game(), self.engine_side) else { return };
        let is_to_move = game.position().side_to_move() == side;
        let request = self.settings.build_play_request(game.rules());
        let score =
            self.run_quick_search().score().map(|score| if is_to_move { score } else { -score });
        if score.is_some_and(|score| request.accepts_draw(score)) {
            send_line("offer draw");
        }
    }

    /// A short, blocking search at full strength.
    fn run_quick_search(&mut self) -> Report {
        self.abort_search();
        let Some(game) = &self.game else { return Report::default() };
        let mut request = Request::analysis().with_move_time(QUICK_SEARCH_TIME);
        request.depth = self.time_control.depth;
        let report =
            self.search_thread.acquire_engine().search(game, &request, &Stopwatch::start());
        self.report_table_errors();
        report
    }

    /// The response to `.` in analysis mode.
    pub fn send_status(&self) {
        if let Some(Search { game, start_time, last_report: Report { nodes, depth, .. }, .. }) =
            &self.search
        {
            let centiseconds = start_time.elapsed().as_millis() / 10;
            send_line(format!(
                "stat01: {centiseconds} {nodes} {depth} 0 {}",
                game.legal_moves().len()
            ));
        }
    }
}
