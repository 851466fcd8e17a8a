//! Reading a file and writing it again keeps all of its text.

use odwar_pgn::Reader;

fn format_file(text: &str) -> String {
    let games = Reader::new(text.as_bytes());
    games
        .map(|read| read.unwrap_or_else(|error| panic!("{error}:\n{text}")).record.to_string())
        .collect()
}

#[test]
fn escape_lines_keep_their_text_and_position() {
    let text = "%first  {line\n%\n[Rules \"shatranj\"]\n% tags\n\n1. e3\n% after e3\ne6 *\n\
                % between\n[Rules \"shatranj\"] d3\n% last";
    let output = format_file(text);
    let lines = output.lines().filter(|line| !line.is_empty());
    let lines = lines.filter(|line| !line.starts_with('[') || line.starts_with("[Rules"));
    assert_eq!(
        lines.collect::<Vec<_>>().join("|"),
        "%first  {line|%|[Rules \"shatranj\"]|% tags|1. e3|% after e3|1... e6 *|\
         % between|[Rules \"shatranj\"]|1. d3 *|% last"
    );
}

#[test]
fn text_inserted_between_any_two_tokens_survives() {
    let tokens = "[Event \"a\"]|[Rules \"shatranj\"]|{a}|1.|e3|$1|(|1.|d3|(|c3|)|--|)|(|)|{b}|e6|(=)|--|\
                  1-0|{c}|\n\n[Event \"b\"]|[Variant \"chaturaji\"]|1.|S:13|a3|(|Hc3|)|\
                  \n\n[Event \"c\"]|e2e3|*";
    let tokens: Vec<&str> = tokens.split('|').collect();
    for (insertion, expected) in [
        ("\n% MARK  é\n", "\n% MARK  é\n"),
        ("{MARK}", "MARK"),
        ("; MARK }\n", "MARK }"),
        ("{[%custom 1]}", "[%custom"),
    ] {
        for index in 0..=tokens.len() {
            let text =
                format!("{} {insertion} {}", tokens[..index].join(" "), tokens[index..].join(" "));
            let output = format_file(&text);
            assert_eq!(format!("\n{output}").matches(expected).count(), 1, "{text}\n{output}");
            assert_eq!(output.matches("[Event ").count(), 3, "{text}");
            assert_eq!(format_file(&output), output, "{text}");
        }
    }
}

#[test]
fn unknown_repeated_and_empty_tags_survive() {
    let tags = "[Source \"a\"]\n[Source \"b\"]\n[Note \"\"]\n[Seed \"x\"]\n";
    assert!(format_file(&format!("[Rules \"shatranj\"]\n{tags}e3 *")).contains(tags));
}
