//! A move's arrows and rings. They are kept in its comment, as lichess writes them in PGN.

use odwar_diagram::{Brush, Shape};

use crate::messages::{self, Drawn};

/// A comment, with the commands `[%csl Gd4]` and `[%cal Ge2e4,Rd7d5]` apart from the rest.
pub struct Comment {
    pub text: String,
    pub shapes: Vec<Shape>,
}

impl Comment {
    /// A malformed command stays in the text.
    pub fn parse(comment: &str) -> Comment {
        let (mut text, mut shapes) = (String::new(), Vec::new());
        let mut rest = comment;
        while let Some((before, opened)) = rest.split_once("[%") {
            text += before;
            rest = opened;
            // Stopping at the next bracket keeps parsing linear.
            let end = opened.find(['[', ']']).filter(|&end| opened[end..].starts_with(']'));
            match end.and_then(|end| Some((parse_command(&opened[..end])?, end))) {
                Some((parsed, end)) => {
                    shapes.extend(parsed);
                    rest = &opened[end + 1..];
                    if text.ends_with(char::is_whitespace) {
                        rest = rest.trim_start();
                    }
                }
                None => text += "[%",
            }
        }
        Comment { text: (text + rest).trim().to_owned(), shapes }
    }

    /// Removes the shapes on the squares of `erased` and of `drawn`, and adds the latter.
    pub fn update_shapes(&mut self, drawn: &[Drawn], erased: &[Drawn]) {
        for old in erased {
            self.shapes.retain(|shape| (shape.from, shape.to) != (old.from, old.to));
        }
        for new in drawn {
            self.shapes.retain(|shape| (shape.from, shape.to) != (new.from, new.to));
            self.shapes.push(new.into());
        }
    }

    pub fn format(&self) -> String {
        let format_command = |name: &str, is_ring: bool| {
            let shapes = self.shapes.iter().filter(|shape| shape.is_ring() == is_ring);
            let list = shapes.map(Shape::to_string).collect::<Vec<_>>().join(",");
            if list.is_empty() { list } else { format!("[%{name} {list}]") }
        };
        format!("{} {}{}", self.text, format_command("csl", true), format_command("cal", false))
            .trim()
            .to_owned()
    }
}

fn parse_command(command: &str) -> Option<Vec<Shape>> {
    let (name, list) = command.split_once(char::is_whitespace)?;
    let shapes = list.split(',').map(|shape| shape.trim().parse().ok());
    matches!(name, "csl" | "cal").then(|| shapes.collect())?
}

impl From<&Drawn> for Shape {
    fn from(drawn: &Drawn) -> Shape {
        let brush = match drawn.brush {
            messages::Brush::Green => Brush::Green,
            messages::Brush::Red => Brush::Red,
            messages::Brush::Blue => Brush::Blue,
            messages::Brush::Yellow => Brush::Yellow,
        };
        Shape::new(drawn.from, drawn.to, brush)
    }
}

impl From<Shape> for Drawn {
    fn from(shape: Shape) -> Drawn {
        let brush = match shape.brush {
            Brush::Red => messages::Brush::Red,
            Brush::Blue => messages::Brush::Blue,
            Brush::Yellow => messages::Brush::Yellow,
            Brush::Green => messages::Brush::Green,
        };
        Drawn { from: shape.from, to: shape.to, brush }
    }
}
