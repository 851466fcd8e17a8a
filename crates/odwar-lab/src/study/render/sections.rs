//! The sections of the report.

use odwar_rules::{PieceKind, Variant};
use odwar_selfplay::Measure::{self, *};

use super::document::{Block, NumberFormat, TextTable, format_code, format_thousands};
use super::findings::{self, format_rules_list};
use super::grids::{VariantResults, build_effect_grid};
use crate::study::report::Report;
use crate::study::report::marks::CRITERIA;
use crate::study::report::ranking::{Entry, Ranking};
use crate::study::report::ruleset::RulesetStats;
use crate::study::ruleset_list::find_list_names;

pub(super) const TITLE: &str = "Which reading makes the best game?";

fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph(text.into())
}

fn subheading(text: &str) -> Block {
    Block::Subheading(text.to_owned())
}

fn build_table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> TextTable {
    TextTable { head: head.iter().map(ToString::to_string).collect(), rows: rows.collect() }
}

impl Report {
    pub(super) fn build_document(&self) -> Vec<Block> {
        let mut blocks = vec![
            paragraph(
                "These are measures of engine play, not of human taste. They show how each reading \
                 plays between two copies of one program, and people may find otherwise. Ranges are \
                 95% intervals.",
            ),
            paragraph(findings::describe_size(self).join(" ")),
        ];
        blocks.extend(
            self.about.adjudication.iter().map(findings::describe_adjudication).map(paragraph),
        );
        blocks.extend(self.completeness.warnings.iter().cloned().map(Block::Warning));
        for variant in Variant::ALL {
            let mut section = Vec::new();
            let ranking = self.rankings.iter().find(|ranking| ranking.variant == variant);
            let entries = ranking.iter().flat_map(|ranking| &ranking.entries);
            let rulesets = entries.map(|entry| &self.rulesets[entry.ruleset_index]).collect();
            let results = VariantResults { variant, rulesets };
            if let Some(ranking) = ranking {
                section.extend(self.build_comparison(&results, ranking));
            }
            section.extend(self.build_sweep_sections(variant));
            section.extend(self.build_robustness_section(&results));
            if ranking.is_some() {
                section.extend(self.build_details(&results));
            }
            if !section.is_empty() {
                let name = variant.name();
                blocks.push(Block::Heading(name[..1].to_uppercase() + &name[1..]));
                blocks.extend(section);
            }
        }
        blocks.push(Block::Detail(build_glossary()));
        blocks
    }

    fn build_comparison(&self, results: &VariantResults, ranking: &Ranking) -> Vec<Block> {
        let has_multiple_rulesets = results.rulesets.len() > 1;
        let mut blocks = Vec::new();
        if has_multiple_rulesets {
            blocks.push(Block::Detail(vec![Block::List(findings::describe_extremes(results))]));
        }
        let measures = [DrawRate, FirstMoverScore, SkillScore, MeanPlies];
        blocks.extend(results.build_measure_grid("results", "Results", &measures));
        blocks.push(paragraph(findings::describe_duplicates(results)));
        if has_multiple_rulesets {
            blocks.push(subheading("Ranking"));
            blocks.push(Block::Ranking(results.variant, self.build_ranking_table(ranking)));
            blocks.push(Block::Detail(vec![paragraph(
                "Merit is a weighted mean of marks from 0 to 100, and the weights are a matter of \
                 taste. \"May be first\" marks the readings whose merit cannot be told from the \
                 highest.",
            )]));
        }
        blocks
    }

    fn build_details(&self, results: &VariantResults) -> Vec<Block> {
        let mut blocks = Vec::new();
        if results.rulesets.len() > 1 {
            blocks.extend(self.build_pair_comparison(results));
        }
        let choice = [Branching, OrdinaryBranching, OpeningChoices, Captures];
        let has_escapes = |measure: &Measure| {
            results.variant.capabilities().escape || *measure != OrdinaryBranching
        };
        let choice: Vec<Measure> = choice.into_iter().filter(has_escapes).collect();
        let lead = [LeadChanges, ComebackRate, SettledAt, FirstMoverWins];
        let escape = [EscapeRate, EscapePly, EscapeUnderAttack];
        let details = [
            results.build_ending_grid(),
            results.build_measure_grid("drama", "Drama", &lead),
            results.build_measure_grid("choice", "Choice and action", &choice),
            results.build_measure_grid("escape", "The escape", &escape),
            results.build_piece_grid(
                "moves",
                "Each piece's share of the moves",
                NumberFormat::PERCENT,
                0,
                |piece| piece.share,
            ),
            results.build_piece_grid(
                "captures",
                "Each piece's captures in a game",
                NumberFormat::plain(2),
                0,
                |piece| piece.captures,
            ),
        ];
        blocks.push(Block::Detail(
            details.into_iter().flatten().chain(build_piece_values(results)).collect(),
        ));
        blocks.push(Block::Detail(vec![
            subheading("The readings"),
            Block::Table(build_ruleset_table(results)),
        ]));
        blocks
    }

    fn build_ranking_table(&self, ranking: &Ranking) -> TextTable {
        let row = |(index, entry): (usize, &Entry)| {
            let lead = if ranking.may_lead(entry) { "yes" } else { "no" };
            let rules = format_code(self.rulesets[entry.ruleset_index].rules);
            let merit = NumberFormat::MERIT.format_interval(entry.merit);
            vec![rules, (index + 1).to_string(), merit, lead.to_owned()]
        };
        let rows = ranking.entries.iter().enumerate().map(row);
        build_table(&["Rules", "Rank", "Merit", "May be first"], rows)
    }

    fn build_pair_comparison(&self, results: &VariantResults) -> Vec<Block> {
        // Each pair is listed once, under the ruleset that ranks higher.
        let line = |(index, ruleset): (usize, &&RulesetStats)| {
            let later = results.rulesets[index + 1..].iter();
            let indistinguishable =
                later.filter(|other| other.summary.find_differences(&ruleset.summary).is_empty());
            let others = format_rules_list(indistinguishable.map(|other| other.rules));
            (!others.is_empty()).then(|| format!("{} and {others}", format_code(ruleset.rules)))
        };
        let lines: Vec<String> = results.rulesets.iter().enumerate().filter_map(line).collect();
        let measures = "draws, the first mover's score, skill, length and lead changes";
        let mut blocks =
            vec![subheading("Readings that cannot be told apart"), Block::Pairs(results.variant)];
        if lines.is_empty() {
            blocks.push(paragraph(format!(
                "Every two readings differ in one or more of {measures}."
            )));
        } else {
            blocks
                .push(paragraph(format!("These games show no difference in {measures} between:")));
            blocks.push(Block::List(lines));
        }
        blocks
    }

    fn build_sweep_sections(&self, variant: Variant) -> Vec<Block> {
        let mut blocks = Vec::new();
        for sweep in self.sweeps.iter().filter(|sweep| sweep.series.rules.variant() == variant) {
            let grid = build_effect_grid(sweep);
            let note = match grid {
                None => "The sweep has too few games to estimate the options' effects.",
                Some(_) => {
                    "In the sweep, each game has every option drawn at random. \
                     A figure is the change that one value makes, on average over all the other \
                     options. Among so many, some intervals miss 0 by chance: those that are clear \
                     even so have a ★ in the table, and are solid in the plot."
                }
            };
            blocks.extend(grid.into_iter().chain([paragraph(note)]));
        }
        blocks
    }

    fn build_robustness_section(&self, results: &VariantResults) -> Vec<Block> {
        let Some(draws) = results.build_robustness_grid(&self.robustness, DrawRate) else {
            return Vec::new();
        };
        let others = [FirstMoverScore, SkillScore, MeanPlies, LeadChanges].into_iter();
        vec![
            draws,
            paragraph(
                "Contempt is how far behind a player must be to prefer a draw, in hundredths of a \
                 foot soldier. The first column is the main study.",
            ),
            Block::List(findings::describe_robustness(&self.robustness, results.variant)),
            Block::Detail(
                others
                    .filter_map(|measure| results.build_robustness_grid(&self.robustness, measure))
                    .collect(),
            ),
        ]
    }
}

fn build_piece_values(results: &VariantResults) -> Vec<Block> {
    let unit: PieceKind = results.variant.pawn_kind();
    let Some(elo) = results.build_piece_grid(
        "elo",
        "What one more piece is worth, in Elo",
        NumberFormat::plain(0),
        0,
        |piece| piece.piece_value.elo,
    ) else {
        return vec![
            subheading("Piece values"),
            paragraph("There are too few games to estimate them."),
        ];
    };
    let title = format!("Piece values, with the {unit} as 1");
    let values = results.build_piece_grid("values", &title, NumberFormat::plain(1), 1, |piece| {
        piece.piece_value.value
    });
    let note = paragraph(format!(
        "Both come from the results of games in which material was uneven. A reading has no values \
         if the {unit}'s own worth cannot be told from nothing, as where the side behind can \
         usually force a draw."
    ));
    std::iter::once(elo).chain(values).chain([note]).collect()
}

fn build_ruleset_table(results: &VariantResults) -> TextTable {
    let row = |ruleset: &&RulesetStats| {
        let counts = [
            ruleset.summary.games,
            ruleset.distinct_openings,
            ruleset.summary.duplicate_games,
            ruleset.max_unconverted_lead.into(),
        ];
        let names = find_list_names(ruleset.rules).join("; ");
        std::iter::once(format_code(ruleset.rules))
            .chain(counts.map(format_thousands))
            .chain([names])
            .collect()
    };
    build_table(
        &[
            "Rules",
            "Games",
            "Different openings",
            "Repeated games",
            "Greatest lead not won",
            "Known as",
        ],
        results.rulesets.iter().map(row),
    )
}

fn build_glossary() -> Vec<Block> {
    let measures =
        Measure::ALL.iter().map(|measure| format!("{}: {}", measure.title(), measure.meaning()));
    let marks = CRITERIA.iter().map(|criterion| {
        format!("{} (usual weight {}): {}.", criterion.title, criterion.weight, criterion.scale)
    });
    vec![
        Block::Heading("What the figures mean".to_owned()),
        subheading("Measures"),
        paragraph(
            "A ply is one side's move, and a node is a position that the engine looks at. A foot soldier \
             is a Panthan or a Padati. Skill is measured in the games against a weaker player. Piece \
             values also use the games with pieces missing. All else comes from the games between \
             equal players.",
        ),
        Block::List(measures.collect()),
        subheading("Marks in the ranking"),
        Block::List(marks.collect()),
    ]
}
