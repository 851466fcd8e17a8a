//! The reader's warnings.

use std::fmt;

use odwar_rules::{FenWarning, Reason, Rules, Variant};

use crate::result::GameResult;

/// An assumption or a correction that the reader made, which the user should see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "kebab-case")
)]
pub enum ParseWarning {
    /// The game is illegal under its `Variant`, but legal with another starting array.
    #[cfg_attr(feature = "serde", serde(rename = "relative-fitted"))]
    OtherSetup {
        named: Rules,
        #[cfg_attr(feature = "serde", serde(rename = "fitted"))]
        detected: Rules,
    },
    /// No tag names the rules. `detected` is the first preset under which the game is legal.
    RulesGuessed {
        #[cfg_attr(feature = "serde", serde(rename = "fitted"))]
        detected: Rules,
    },
    /// The ranks are numbered from 0 to 9, as XBoard does.
    RanksFromZero,
    /// XBoard, which lacks the rules' endings, changed the result to `given`. The rules' applies.
    ResultRestored { given: GameResult },
    /// Text outside the game, such as a title, was retained as a comment.
    #[cfg_attr(feature = "serde", serde(rename = "text-kept"))]
    TextRetained {
        line: u64,
        /// Its first line.
        text: String,
    },
    /// There is no `Rules` tag, and programs differ on the meaning of the `Variant`.
    VariantAssumed {
        #[cfg_attr(feature = "serde", serde(rename = "fitted"))]
        detected: Rules,
    },
    /// The record continues with move `number`, after a draw by repetition or the quiet limit.
    PlayedOn { number: u32, reason: Reason },
    /// The `FEN` tag has castling rights, in a game without castling.
    CastlingIgnored {
        #[cfg_attr(feature = "serde", serde(skip))]
        variant: Variant,
        text: String,
    },
    /// The `FEN` tag is an EPD line. Its operations were retained as a comment.
    #[cfg_attr(feature = "serde", serde(rename = "operations-kept"))]
    OperationsRetained { text: String },
}

impl fmt::Display for ParseWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParseWarning::OtherSetup { named, detected } => {
                write!(f, "the game does not fit {named}, but fits {detected}")
            }
            ParseWarning::RulesGuessed { detected } => {
                write!(f, "no tag names the rules; the game fits {detected}")
            }
            ParseWarning::RanksFromZero => {
                f.write_str("the ranks are numbered 0 to 9, as XBoard does")
            }
            ParseWarning::ResultRestored { given } => {
                write!(f, "XBoard made the result {given}, against the rules; theirs stands")
            }
            ParseWarning::TextRetained { line, text } => {
                write!(f, "the text {text:?} on line {line} is not PGN; it is kept as a comment")
            }
            ParseWarning::VariantAssumed { detected } => write!(
                f,
                "there is no Rules tag, and programs differ on chaturanga; it is read as {detected}"
            ),
            ParseWarning::CastlingIgnored { variant, text } => {
                FenWarning::CastlingIgnored { variant: *variant, text: text.clone() }.fmt(f)
            }
            ParseWarning::OperationsRetained { text } => {
                write!(f, "the FEN tag has the EPD operations {text:?}; they are kept as a comment")
            }
            ParseWarning::PlayedOn { number, reason } => write!(
                f,
                "the rules end the game at move {number} ({reason}), but the record plays on, as \
                 other programs allow"
            ),
        }
    }
}
