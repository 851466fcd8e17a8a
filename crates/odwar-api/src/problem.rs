//! The error type of every request, and its conversions from the core's errors.

use std::fmt::{self, Display};

use odwar_pgn::{ParseWarning, ReadError, ReadErrorKind};
use odwar_play::PlayError;
use odwar_rules::{
    FenError, FenErrorKind, IllegalMove, MoveError, MoveErrorKind, PieceKind, RulesError,
    SetupError, Variant,
};
use serde::Serialize;
use serde_json::{Map, Value, json};

pub(crate) type ApiResult<T> = Result<T, Problem>;

/// JSON pointers to the details that may hold a piece kind's id.
const PIECE_KIND_POINTERS: [&str; 5] =
    ["/piece/kind", "/piece", "/named", "/target/piece/kind", "/attackers/0/piece/kind"];

/// An error in a form that a page can translate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    /// The translation key.
    kind: String,
    /// The values for the translation's placeholders. With a piece or a seat, it has `family`.
    #[cfg_attr(test, ts(type = "{ [key in string]: any }"))]
    details: Map<String, Value>,
    pub(crate) causes: Vec<Problem>,
    /// The English text, including the causes.
    message: String,
}

impl Problem {
    pub fn new(kind: &str, message: impl Display) -> Problem {
        let (kind, message) = (kind.to_owned(), message.to_string());
        Problem { kind, details: Map::new(), causes: Vec::new(), message }
    }

    /// A request that Odwar's pages never send.
    pub fn bad_request(cause: impl Display) -> Problem {
        Problem::new("bad-request", format!("bad request: {cause}"))
            .with("cause", cause.to_string())
    }

    /// Converts an error that serializes as its fields and a `kind` tag.
    pub(crate) fn from_tagged(group: &str, error: &(impl Serialize + Display)) -> Problem {
        let value = json!(error);
        let piece_kind = (PIECE_KIND_POINTERS.iter())
            .find_map(|pointer| PieceKind::from_id(value.pointer(pointer)?.as_str()?));
        let Value::Object(mut details) = value else { return Problem::new(group, error) };
        let tag = details.remove("kind").unwrap_or_default();
        details.extend(piece_kind.map(|kind| ("family".to_owned(), json!(kind.variant()))));
        let kind = format!("{group}.{}", tag.as_str().unwrap_or_default());
        Problem { details, ..Problem::new(&kind, error) }
    }

    #[must_use]
    pub fn with(mut self, name: &str, detail: impl Serialize) -> Problem {
        self.details.insert(name.to_owned(), json!(detail));
        self
    }

    pub(crate) fn with_causes(mut self, causes: impl IntoIterator<Item = Problem>) -> Problem {
        self.causes.extend(causes);
        self
    }

    /// Adds `family` to this problem and its causes where they have a seat, whose name depends on it.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Problem {
        self.causes = self.causes.into_iter().map(|cause| cause.with_variant(variant)).collect();
        let has_seat = ["turn", "seat"].iter().any(|&name| self.details.contains_key(name));
        if has_seat { self.with("family", variant) } else { self }
    }

    /// Wraps this problem in one that names a `line` of a file.
    pub(crate) fn at_line(self, line: u64) -> Problem {
        Problem::new("on-line", format!("line {line}: {self}"))
            .with("line", line)
            .with_causes([self])
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Problem {
        Problem::from_tagged("rules", &error).with("allowed", error.allowed())
    }
}

impl From<SetupError> for Problem {
    fn from(error: SetupError) -> Problem {
        Problem::from_tagged("setup", &error)
    }
}

impl From<FenError> for Problem {
    fn from(error: FenError) -> Problem {
        let problem = Problem::new("bad-fen", &error).with("fen", &error.fen);
        match error.kind {
            FenErrorKind::Invalid { errors } => {
                problem.with_causes(errors.into_iter().map(Problem::from))
            }
            kind => problem.with_causes([Problem::from_tagged("fen", &kind)]),
        }
    }
}

impl From<IllegalMove> for Problem {
    fn from(error: IllegalMove) -> Problem {
        Problem::from_tagged("illegal", &error)
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Problem {
        let problem = Problem::new("bad-move", &error).with("text", &error.text);
        let cause = match error.kind {
            MoveErrorKind::Illegal { cause } => cause.into(),
            kind => Problem::from_tagged("move", &kind),
        };
        problem.with("suggestion", error.suggestion).with_causes([cause])
    }
}

impl From<ReadErrorKind> for Problem {
    fn from(kind: ReadErrorKind) -> Problem {
        let problem = Problem::from_tagged("pgn", &kind);
        match kind {
            ReadErrorKind::Rules { cause, .. } => problem.with_causes([cause.into()]),
            ReadErrorKind::Fen { cause } => problem.with_causes([(*cause).into()]),
            ReadErrorKind::Move { bad, .. } => {
                let (variant, warning) = (bad.rules.variant(), ParseWarning::RanksFromZero);
                problem
                    .with("number", bad.number)
                    .with("side", bad.seat)
                    .with("rules", bad.rules)
                    .with("family", variant)
                    .with_causes([Problem::from(bad.cause).with_variant(variant)])
                    .with_causes(
                        bad.ranks_from_zero.then(|| Problem::from_tagged("remark", &warning)),
                    )
            }
            ReadErrorKind::WrongRoll { .. } => {
                let has_dice = |variant: &Variant| variant.capabilities().dice;
                problem.with("family", Variant::ALL.into_iter().find(has_dice))
            }
            ReadErrorKind::WrongResult { outcome, .. } => problem.with("result", outcome.result()),
            ReadErrorKind::TooLarge { limit } => problem.with("most", limit.maximum()),
            _ => problem,
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        let suggestion = error.suggested_rules.map(|rules| {
            let message = format!("the whole game is legal under {rules}");
            Problem::new("suggested-rules", message).with("rules", rules)
        });
        Problem::from(error.kind).with_causes(suggestion)
    }
}

impl From<PlayError> for Problem {
    fn from(error: PlayError) -> Problem {
        let kind = match error {
            PlayError::Illegal(cause) => return cause.into(),
            PlayError::TooLarge(limit) => {
                let cause = ReadErrorKind::TooLarge { limit }.into();
                return Problem::new("play.too-large", &error).with_causes([cause]);
            }
            PlayError::DrawNotAllowed | PlayError::Corrupt(_) => {
                return Problem::bad_request(error);
            }
            PlayError::Tag(_) => "play.bad-tag",
            PlayError::GameOver => "play.game-over",
            PlayError::Paused => "play.paused",
            PlayError::NotYourTurn => "play.not-your-turn",
            PlayError::NothingToTakeBack => "play.nothing-to-take-back",
            PlayError::PlayedMove => "play.played-move",
            // A change in another tab can cause these.
            PlayError::NotInPlay | PlayError::NotPlaying(_) | PlayError::NoRollDue => {
                "play.out-of-date"
            }
        };
        Problem::new(kind, error)
    }
}

/// Fails unless `value`, the parameter `name` of a request, is from 1 to `max`.
pub(crate) fn check_range(name: &str, value: usize, max: usize) -> ApiResult<()> {
    if (1..=max).contains(&value) {
        return Ok(());
    }
    Err(Problem::bad_request(format!("{name} is {value}, not from 1 to {max}")))
}
