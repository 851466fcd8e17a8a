//! The command-line arguments that configure the two players.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use odwar_match::{Limit, Player};

const DEFAULT_LIMIT: Limit =
    Limit::Clock { base: Duration::from_secs(10), increment: Duration::from_millis(100) };

/// Small enough to add to an `Instant` without overflow.
const MAX_SECONDS: f64 = 1e7;

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
pub struct PlayerArgs {
    /// The first player, from whose side results are told [default: odwar-engine]
    ///
    /// Its settings are a PROGRAM, arg=WORD (repeatable), name=NAME, option.NAME=VALUE (a UCI
    /// option; repeatable), variant=NAME (its own UCI_Variant for these rules), and a limit of its
    /// own: clock=, movetime=, nodes= or depth=.
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    first: Vec<Setting>,
    /// The second player, with settings as for --first [default: odwar-engine]
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    second: Vec<Setting>,
    /// A UCI option for both players (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_uci_option)]
    option: Vec<Setting>,
    /// Seconds for the game, plus seconds for each move [default: 10+0.1]
    #[arg(long, alias = "tc", value_name = "S+INC", value_parser = parse_clock, group = "limit")]
    clock: Option<Limit>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = parse_move_time, group = "limit")]
    movetime: Option<Limit>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = parse_nodes, group = "limit")]
    nodes: Option<Limit>,
    /// Plies of search for each move
    #[arg(long, value_name = "N", value_parser = parse_depth, group = "limit")]
    depth: Option<Limit>,
}

/// One word after `--first` or `--second`.
#[derive(Clone)]
enum Setting {
    Command(PathBuf),
    Argument(String),
    Name(String),
    Variant(String),
    Option(String, String),
    Limit(Limit),
}

impl PlayerArgs {
    pub fn build_players(&self) -> Result<[Player; 2], String> {
        Ok([
            self.build_player("--first", &self.first)?,
            self.build_player("--second", &self.second)?,
        ])
    }

    fn build_player(&self, flag: &str, settings: &[Setting]) -> Result<Player, String> {
        let count = |is_kind: fn(&&Setting) -> bool| settings.iter().filter(is_kind).count();
        if count(|setting| matches!(setting, Setting::Command(_))) > 1 {
            return Err(format!(
                "{flag} names two programs; give a program's argument as arg=WORD"
            ));
        }
        if count(|setting| matches!(setting, Setting::Limit(_))) > 1 {
            return Err(format!("{flag} takes only one of clock=, movetime=, nodes= and depth="));
        }
        let shared = self.clock.or(self.movetime).or(self.nodes).or(self.depth);
        let mut player = Player::new(find_own_engine(), shared.unwrap_or(DEFAULT_LIMIT));
        for setting in self.option.iter().chain(settings).cloned() {
            match setting {
                Setting::Command(command) => player.command = command,
                Setting::Argument(word) => player.arguments.push(word),
                Setting::Name(name) => player.name = Some(name),
                Setting::Variant(name) => player.variant = Some(name),
                Setting::Option(name, value) => player.options.push((name, value)),
                Setting::Limit(limit) => player.limit = limit,
            }
        }
        Ok(player)
    }
}

/// The `odwar-engine` in this program's directory, or else the one on the PATH.
fn find_own_engine() -> PathBuf {
    let name = format!("odwar-engine{}", std::env::consts::EXE_SUFFIX);
    let sibling = std::env::current_exe().map(|program| program.with_file_name(&name));
    sibling.ok().filter(|path| path.is_file()).unwrap_or_else(|| name.into())
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Setting, String> {
        if let Some(option) = text.strip_prefix("option.") {
            return parse_uci_option(option);
        }
        let (key, value) = text.split_once('=').unwrap_or(("cmd", text));
        match key {
            "arg" => Ok(Setting::Argument(value.to_owned())),
            _ if value.trim().is_empty() => Err(format!("{key}= needs a value")),
            "cmd" => Ok(Setting::Command(value.into())),
            "name" => Ok(Setting::Name(value.to_owned())),
            "variant" => Ok(Setting::Variant(value.to_owned())),
            "clock" | "tc" => parse_clock(value).map(Setting::Limit),
            "movetime" => parse_move_time(value).map(Setting::Limit),
            "nodes" => parse_nodes(value).map(Setting::Limit),
            "depth" => parse_depth(value).map(Setting::Limit),
            _ => Err(format!(
                "{key:?} is none of cmd, arg, name, variant, clock, movetime, nodes and depth. \
                 For a UCI option, write option.{text}"
            )),
        }
    }
}

fn parse_uci_option(text: &str) -> Result<Setting, String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let (name, value) = (name.trim().to_owned(), value.trim().to_owned());
    match name.to_lowercase().as_str() {
        "uci_variant" => Ok(Setting::Variant(value)),
        "rules" => Err("both engines play under the match's rules: give them as --rules".into()),
        _ => Ok(Setting::Option(name, value)),
    }
}

/// Parses decimal seconds, and rounds them to milliseconds.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse().ok().filter(|number| (0.0..=MAX_SECONDS).contains(number))?;
    Some(Duration::from_millis(f64::round(seconds * 1000.0) as u64))
}

fn parse_clock(text: &str) -> Result<Limit, String> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    (parse_seconds(base).filter(|base| !base.is_zero()).zip(parse_seconds(increment)))
        .map(|(base, increment)| Limit::Clock { base, increment })
        .ok_or_else(|| "a clock is seconds for the game plus seconds a move, such as 10+0.1".into())
}

fn parse_move_time(text: &str) -> Result<Limit, String> {
    parse_positive::<u32>(text).map(|millis| Limit::MoveTime(Duration::from_millis(millis.into())))
}

fn parse_nodes(text: &str) -> Result<Limit, String> {
    parse_positive(text).map(Limit::Nodes)
}

fn parse_depth(text: &str) -> Result<Limit, String> {
    parse_positive(text).map(Limit::Depth)
}

fn parse_positive<T: FromStr + Default + PartialOrd>(text: &str) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| *number > T::default());
    number.ok_or_else(|| "it must be a whole number above 0".into())
}
