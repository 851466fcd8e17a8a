//! Boards and status text for the terminal.
//!
//! The text may contain ANSI styles. [`print_styled`] strips them where the output has no colour.

mod board;
pub mod rules_guide;
pub mod status;
mod style;

pub use self::board::BoardView;
pub use self::style::{
    apply_style, bold, format_count, format_item, format_paragraph, has_colour, print_styled,
};
