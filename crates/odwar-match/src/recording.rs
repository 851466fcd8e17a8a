//! Converts between a match's games and PGN records.

use std::fs;
use std::time::{Duration, SystemTime};

use odwar_pgn::{Evaluation, GameResult, Notes, Record, TagError};
use odwar_rules::{Game, Side};

use crate::played::{ForfeitReason, PlayedGame, SearchInfo, Termination, get_player_index};
use crate::player::{Limit, Player, to_seconds};
use crate::settings::{Match, Openings};

pub(crate) const EVENT: &str = "odwar match";

/// The version of the tags, and of the sequence of random openings.
const FORMAT: &str = "1";

/// The settings that every game of a match records. A match resumes only from games with equal
/// values, so their format must not change.
pub(crate) struct MatchTags {
    rules: String,
    names: [String; 2],
    engines: [String; 2],
    openings: String,
    arbiter: String,
    /// Set if both players have the same clock.
    time_control: Option<String>,
}

impl MatchTags {
    pub fn new(settings: &Match, names: &[String; 2]) -> MatchTags {
        let Match { players, margin, timeout, max_plies, resign, .. } = settings;
        let openings = match &settings.openings {
            Openings::Random { plies, seed } => format!("seed={seed} plies={plies}"),
            Openings::Listed(games) => {
                let sum = compute_checksum(
                    games.iter().flat_map(|game| format_opening(game).into_bytes()),
                );
                format!("listed={} checksum={sum}", games.len())
            }
        };
        let margin =
            margin.map_or_else(String::new, |time| format!(" margin={}", time.as_millis()));
        let resign = resign.map_or_else(String::new, |lead| format!(" resign={lead}"));
        let time_control = match players[0].limit {
            Limit::Clock { base, increment } if players[0].limit == players[1].limit => {
                Some(format!("{}+{}", to_seconds(base), to_seconds(increment)))
            }
            _ => None,
        };
        MatchTags {
            rules: settings.rules.to_string(),
            names: names.clone(),
            engines: players.each_ref().map(describe_player),
            openings,
            arbiter: format!(
                "max-plies={max_plies} timeout={}{margin}{resign}",
                to_seconds(*timeout)
            ),
            time_control,
        }
    }

    fn tags(&self, number: u32) -> [(&'static str, &str); 6] {
        let [south, north] = Side::ALL.map(|side| get_player_index(number, side));
        [
            ("Event", EVENT),
            ("MatchFormat", FORMAT),
            ("MatchOpenings", &self.openings),
            ("MatchArbiter", &self.arbiter),
            ("WhiteEngine", &self.engines[south]),
            ("BlackEngine", &self.engines[north]),
        ]
    }

    pub fn build_record(&self, played: &PlayedGame) -> Result<Record, TagError> {
        let mut record = Record::from(&played.game);
        record.set_result(GameResult::from_winner(played.termination.winner()));
        record.set_date(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()));
        record.set_tag("Round", &(played.number + 1).to_string())?;
        record.set_tag("White", &self.names[played.get_player_index(Side::South)])?;
        record.set_tag("Black", &self.names[played.get_player_index(Side::North)])?;
        if let Some(time_control) = &self.time_control {
            record.set_tag("TimeControl", time_control)?;
        }
        record.set_tag("Termination", get_termination_tag(&played.termination))?;
        record.set_tag("Ending", played.termination.name())?;
        if let Termination::Forfeit { detail, .. } = &played.termination {
            record.set_tag("Forfeit", &detail.chars().take(1000).collect::<String>())?;
        }
        record.set_tag("OpeningPlies", &played.opening_plies().to_string())?;
        for (name, value) in self.tags(played.number) {
            record.set_tag(name, value)?;
        }
        let nodes: Vec<_> = record.main_line().enumerate().skip(played.opening_plies()).collect();
        for ((ply, node), search_info) in nodes.into_iter().zip(&played.searches) {
            write_search_info(record.notes_mut(node), search_info, played.mover(ply));
        }
        Ok(record)
    }

    /// Restores the parts of a game that the standings use, or describes why `record` is not from
    /// this match.
    pub fn parse_record(&self, record: &Record) -> Result<PlayedGame, String> {
        let parse_count = |name| record.tag(name).and_then(|value| value.parse::<u32>().ok());
        let number = parse_count("Round").and_then(|round| round.checked_sub(1));
        for (name, expected) in self.tags(number.unwrap_or(0)) {
            let actual = record.tag(name).unwrap_or_default();
            if actual != expected.replace(char::is_control, " ") {
                return Err(format!("its {name} is {actual:?}, and this match's is {expected:?}"));
            }
        }
        if self.rules.parse() != Ok(record.rules()) {
            return Err(format!(
                "its rules are {}, and this match's {}",
                record.rules(),
                self.rules
            ));
        }
        let parse_game = || {
            let own_moves = record.main_line().skip(parse_count("OpeningPlies")? as usize);
            let searches = own_moves.map(|node| read_search_info(record.notes(node))).collect();
            Some(PlayedGame {
                number: number?,
                game: record.game(),
                searches,
                termination: parse_termination(record)?,
            })
        };
        parse_game()
            .ok_or_else(|| "its Round, OpeningPlies, Ending or Result was changed".to_owned())
    }
}

/// The FEN followed by `[e2e3, e7e6]`, as input for the checksum of listed openings.
fn format_opening(game: &Game) -> String {
    let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
    format!("{}[{}]", game.start().fen(), moves.join(", "))
}

/// Every setting that affects the player's moves. The checksum distinguishes builds of a program.
fn describe_player(player: &Player) -> String {
    let program = player.command.file_name().unwrap_or_default().display();
    let mut words = vec![program.to_string()];
    let program_bytes = which::which(&player.command).ok().and_then(|path| fs::read(path).ok());
    words.extend(program_bytes.map(|bytes| format!("checksum={}", compute_checksum(bytes))));
    words.extend(player.arguments.iter().map(|word| format!("arg={word}")));
    words.extend(player.variant.iter().map(|name| format!("variant={name}")));
    words.extend(player.options.iter().map(|(name, value)| format!("option.{name}={value}")));
    words.push(player.limit.to_string());
    words.join(" ")
}

/// 32-bit FNV-1a. The standard library's hasher may change between releases.
fn compute_checksum(bytes: impl IntoIterator<Item = u8>) -> String {
    let mix = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.into_iter().fold(0x811c_9dc5, mix))
}

/// The value of the standard `Termination` tag.
fn get_termination_tag(termination: &Termination) -> &'static str {
    match termination {
        Termination::Rules(_) => "normal",
        Termination::Forfeit { reason: ForfeitReason::Time, .. } | Termination::DrawnOnTime => {
            "time forfeit"
        }
        Termination::Forfeit { reason: ForfeitReason::IllegalMove, .. } => "rules infraction",
        Termination::Forfeit { .. } => "abandoned",
        Termination::MaxPlies | Termination::Resigned { .. } => "adjudication",
    }
}

fn parse_termination(record: &Record) -> Option<Termination> {
    let name = record.tag("Ending")?;
    let termination = match (record.outcome_at(record.end()), record.result()) {
        (Some(outcome), _) => Termination::Rules(outcome),
        (None, GameResult::Draw) if name == Termination::DrawnOnTime.name() => {
            Termination::DrawnOnTime
        }
        (None, GameResult::Draw) => Termination::MaxPlies,
        (None, GameResult::Win(winner)) => {
            let (loser, detail) = (!winner, record.tag("Forfeit").unwrap_or_default().to_owned());
            match ForfeitReason::ALL.iter().find(|reason| reason.name() == name) {
                Some(&reason) => Termination::Forfeit { loser, reason, detail },
                None => Termination::Resigned { loser },
            }
        }
        (None, GameResult::Unfinished | GameResult::Scores(_)) => return None,
    };
    (termination.name() == name).then_some(termination)
}

fn write_search_info(notes: &mut Notes, search_info: &SearchInfo, mover: Side) {
    let to_south = |value: i32| if mover == Side::South { value } else { value.saturating_neg() };
    notes.evaluation = search_info.score.map(|score| match score {
        Evaluation::Centipawns(value) => Evaluation::Centipawns(to_south(value)),
        // The engine's distance includes the move that it has now played.
        Evaluation::Mate(moves) => Evaluation::Mate(to_south(moves - i32::from(moves > 0))),
    });
    notes.evaluation.take_if(|evaluation| *evaluation == Evaluation::Mate(0));
    (notes.depth, notes.clock) = (search_info.depth, search_info.clock);
    // A record truncates to milliseconds, so half of one is added to round instead.
    notes.elapsed = Some(search_info.time + Duration::from_micros(500));
    notes.comment = search_info.nodes.map_or_else(String::new, |nodes| format!("[%nodes {nodes}]"));
}

fn read_search_info(notes: &Notes) -> SearchInfo {
    let nodes = || notes.comment.split_once("[%nodes ")?.1.split_once(']')?.0.parse().ok();
    SearchInfo { time: notes.elapsed.unwrap_or_default(), nodes: nodes(), ..SearchInfo::default() }
}
