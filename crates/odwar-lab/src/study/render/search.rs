//! Formats the results of a search as text and as JSON.

use odwar_selfplay::{Measure, round_decimals};
use serde_json::{Value, json};

use super::document::{
    Block, NumberFormat, TextTable, escape_untrusted, format_code, format_thousands,
};
use super::json::{add_measures, format_by_criterion, format_estimate};
use super::{findings, text};
use crate::study::search::{Candidate, SearchProgress};

const MEASURES: [Measure; 4] =
    [Measure::DrawRate, Measure::FirstMoverScore, Measure::SkillScore, Measure::MeanPlies];

fn build_table<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Block {
    let row = |candidate: &Candidate| {
        let format_measure = |measure| {
            candidate.summary.estimate(measure).map_or("–".to_owned(), |estimate| {
                NumberFormat::for_measure(measure).format_interval(estimate)
            })
        };
        let (net_merit, merit) = (
            NumberFormat::MERIT.format_value(candidate.net_merit),
            NumberFormat::MERIT.format_interval(candidate.merit),
        );
        let own =
            [format_code(candidate.rules), candidate.departures.to_string(), net_merit, merit];
        own.into_iter()
            .chain([format_thousands(candidate.summary.games)])
            .chain(MEASURES.map(format_measure))
            .collect()
    };
    let head = ["Rules", "Departures", "Worth", "Merit", "Games"];
    let head = head.into_iter().chain(MEASURES.map(Measure::title)).map(str::to_owned).collect();
    Block::Table(TextTable { head, rows: candidates.into_iter().map(row).collect() })
}

impl SearchProgress {
    /// Text for a terminal of `width` columns. It lists the survivors or, if `full`, every
    /// candidate.
    pub fn to_text(&self, width: usize, full: bool) -> String {
        let (search, pool) = (&self.search, &self.pool);
        let mut blocks = vec![Block::Paragraph(format!(
            "Rounds finished: {} of {}. Readings tried: {}. Games: {}, at {} nodes a move and \
             contempt {}. Seed {}, engine {}.",
            pool.rounds,
            search.rounds,
            pool.candidates.len(),
            format_thousands(self.games),
            format_thousands(search.base_study.nodes),
            search.base_study.contempt,
            search.base_study.conditions.seed,
            escape_untrusted(&search.base_study.engine),
        ))];
        blocks.extend(
            self.adjudication
                .iter()
                .map(|check| Block::Paragraph(findings::describe_adjudication(check))),
        );
        if pool.rounds > 0 {
            blocks.extend([
                Block::Subheading("The leaders".to_owned()),
                build_table(if full { &pool.candidates } else { pool.survivors() }),
                Block::Paragraph(format!(
                    "A departure is an option that differs from the standard rules. Worth is merit \
                     less {} for each. Luck helped to pick the leaders, so measure your choice \
                     again with `odwar lab run`.",
                    search.objective.cost
                )),
                Block::Subheading("What each further departure buys".to_owned()),
                build_table(pool.find_pareto_front()),
            ]);
        }
        text::format_for_terminal(&blocks, width, full)
    }

    /// Every statistic. `docs/lab.md` in the repository lists the fields.
    pub fn to_json(&self) -> Value {
        let (search, pool) = (&self.search, &self.pool);
        let candidates = if pool.rounds == 0 { &[][..] } else { &pool.candidates };
        let format_candidate = |candidate: &Candidate| {
            let row = json!({
                "rules": candidate.rules,
                "departures": candidate.departures,
                "rounds": candidate.rounds,
                "merit": format_estimate(Some(candidate.merit)),
                "worth": round_decimals(candidate.net_merit),
            });
            add_measures(row, &candidate.summary)
        };
        let pareto_front = pool
            .find_pareto_front()
            .into_iter()
            .filter(|candidate| candidate.rounds > 0)
            .map(|candidate| candidate.rules);
        json!({
            "format": 1,
            "engine": search.base_study.engine,
            "seed": search.base_study.conditions.seed,
            "nodes": search.base_study.nodes,
            "contempt": search.base_study.contempt,
            "weights": format_by_criterion(&search.objective.weights),
            "cost": search.objective.cost,
            "rounds": pool.rounds,
            "complete": self.current_round().is_none(),
            "games": self.games,
            "warnings": self.warnings,
            "shortcuts": self.adjudication,
            "readings": candidates.iter().map(format_candidate).collect::<Value>(),
            "trade_off": pareto_front.collect::<Vec<_>>(),
        })
    }
}
