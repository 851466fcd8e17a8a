//! The prompts before a game. Each returns `None` if the player quits.

use std::io;

use clap::ValueEnum;
use odwar_rules::text_format::format_list;
use odwar_rules::{Position, Rules, Variant};
use odwar_search::Level;

use super::console::Console;
use super::seats::{DEFAULT_LEVEL, SideChoice, parse_level};
use crate::terminal::{bold, format_item};

pub fn prompt_rules(console: &mut Console) -> io::Result<Option<Rules>> {
    let rows = Variant::ALL.map(|variant| (variant.name(), variant.summary()));
    let parse_rules = |text: &str| text.parse::<Rules>().map_err(|error| error.to_string());
    let variant = prompt_choice(console, "Which game?", &rows, |text| {
        let variant = Variant::ALL.into_iter().find(|variant| variant.name() == text);
        (variant.or_else(|| Some(parse_rules(text).ok()?.variant())))
            .ok_or_else(|| format!("Type {}.", format_list(1..=rows.len(), "or")))
    })?;
    let Some(variant) = variant else { return Ok(None) };
    if variant.presets().len() == 1 && variant.options().is_empty() {
        return Ok(Some(variant.default_rules()));
    }
    let rows: Vec<_> =
        variant.presets().iter().map(|preset| (preset.name, preset.summary)).collect();
    let question = "Which reading of the rules? Type a number or any rule string.";
    prompt_choice(console, question, &rows, parse_rules)
}

pub fn prompt_side(console: &mut Console, start: &Position) -> io::Result<Option<SideChoice>> {
    let variant = start.variant();
    let rows: &[_] = if variant.is_two_player() {
        &[
            (variant.seat_name(start.side_to_move()), "You move first."),
            (variant.seat_name(!start.side_to_move()), "The engine moves first."),
            ("random", "Either."),
            ("both", "Two people at this keyboard."),
        ]
    } else {
        &[
            ("south", "From a1 to d1. It begins the game."),
            ("west", "From a8 to a5."),
            ("north", "From h8 to e8."),
            ("east", "From h1 to h4."),
            ("random", "Any of them."),
            ("all", "Four people at this keyboard. For two or three, start with --seats."),
        ]
    };
    prompt_choice(console, "Which side?", rows, |text| {
        let side = SideChoice::from_str(text, true).ok();
        let side = side.filter(|side| side.assign_players(start, DEFAULT_LEVEL, 0).is_ok());
        side.ok_or_else(|| format!("Type a number from 1 to {}.", rows.len()))
    })
}

pub fn prompt_level(console: &mut Console) -> io::Result<Option<Level>> {
    let question = bold("Which level?");
    console.print_paragraph(format!(
        "\n{question} From 1, which a child can beat, to 8, full strength."
    ))?;
    prompt_until_valid(console, &DEFAULT_LEVEL.to_string(), |text| {
        parse_level(text).map_err(|_| "Type a number from 1 to 8.".to_owned())
    })
}

/// Lists numbered `rows` of names and descriptions. For a row's number, `parse` receives its name.
fn prompt_choice<T>(
    console: &mut Console,
    question: &str,
    rows: &[(&str, &str)],
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    console.print_paragraph(format!("\n{}", bold(question)))?;
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 6;
    for ((name, description), number) in rows.iter().zip(1..) {
        console.print(&format_item(
            1,
            &format!("{number:>2}  {}", bold(name)),
            width,
            description,
        ))?;
    }
    prompt_until_valid(console, "1", |text| match text.parse::<usize>() {
        Ok(number) if (1..=rows.len()).contains(&number) => parse(rows[number - 1].0),
        Ok(_) => Err(format!("Type a number from 1 to {}.", rows.len())),
        Err(_) => parse(text),
    })
}

/// An empty answer selects `default`.
fn prompt_until_valid<T>(
    console: &mut Console,
    default: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    while let Some(answer) = console.prompt_keyword(&format!("[{default}]>"))?
        && answer != "quit"
    {
        match parse(if answer.is_empty() { default } else { &answer }) {
            Ok(choice) => return Ok(Some(choice)),
            Err(message) => console.print_paragraph(message)?,
        }
    }
    Ok(None)
}

/// The prompts appear only at a terminal, which the black-box tests do not have.
#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the prompt's result and its output.
    fn run_prompt<T>(input: &str, prompt: impl Fn(&mut Console) -> io::Result<T>) -> (T, String) {
        let mut output = Vec::new();
        let result = prompt(&mut Console::new(input.as_bytes(), &mut output, true)).unwrap();
        (result, String::from_utf8(output).unwrap())
    }

    fn choose_side(rules: &str, input: &str) -> Option<SideChoice> {
        let start = Position::start(rules.parse().unwrap());
        run_prompt(input, |console| prompt_side(console, &start)).0
    }

    #[test]
    fn prompts_accept_the_default_a_number_or_a_name() {
        let choose_rules =
            |input: &str| run_prompt(input, prompt_rules).0.map(|rules| rules.to_string());
        assert_eq!(choose_rules("\n\n").unwrap(), "jetan");
        assert_eq!(choose_rules("2\n5\n").unwrap(), "shatranj");
        assert_eq!(
            choose_rules("Jetan\njetan-free, thoat=wild\n").unwrap(),
            "jetan-free,thoat=wild"
        );
        assert_eq!(choose_rules("Ｃｈａｔｕｒａｊｉ\n２\n").unwrap(), "chaturaji-bengal");
        for (variant, number) in Variant::ALL.iter().zip(1..) {
            assert_eq!(choose_rules(&format!("{number}\n\n")).unwrap(), variant.presets()[0].name);
        }
        assert_eq!(choose_side("chaturaji", "black\nWest\n"), Some(SideChoice::West));
        assert_eq!([choose_rules("1\n"), choose_rules("quit\n1\n1\n")], [None, None]);
    }

    #[test]
    fn invalid_answer_prints_an_error_and_repeats_the_prompt() {
        let (rules, output) = run_prompt("0\n1\n99\njetna\n2\n", prompt_rules);
        assert_eq!(rules.unwrap().to_string(), "jetan-modern");
        let range = format!("from 1 to {}", Rules::default().variant().presets().len());
        assert!(output.contains(&range) && output.contains("\"jetna\""), "{output}");

        assert_eq!(run_prompt("9\n8\n", prompt_level).0, Some(Level::FULL));
        assert_eq!(run_prompt("\n", prompt_level).0, Some(DEFAULT_LEVEL));
        for input in ["white\nOrange\n", "2\n"] {
            assert_eq!(choose_side("jetan", input), Some(SideChoice::Orange));
        }
    }
}
