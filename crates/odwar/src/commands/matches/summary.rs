//! Formats a match's results as text and as JSON.

use std::fmt;

use odwar_match::stats::{Estimate, Hypothesis, Sprt};
use odwar_match::{ForfeitReason, Match, Standings};
use serde_json::{Map, Value, json};

pub struct Summary<'a> {
    pub settings: &'a Match,
    pub names: &'a [String; 2],
    pub standings: &'a Standings,
}

impl Summary<'_> {
    /// A one-line summary for the progress bar.
    pub fn format_progress(&self) -> String {
        let Standings { players: [first, second], draws, independent_pairs: pairs, .. } =
            self.standings;
        let mut text = format!("+{} ={draws} -{}", first.wins, second.wins);
        text.extend(pairs.elo().map(|elo| format!("  Elo {}", self.format_interval(elo))));
        text.extend(self.settings.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(pairs))));
        text
    }

    /// An infinite or unknown number is `null`.
    pub fn to_json(&self) -> Value {
        let Standings { players: [first, second], draws, pairs, endings, .. } = self.standings;
        let independent = &self.standings.independent_pairs;
        let estimate = |Estimate { value, low, high }| {
            let (low, high) = self.has_interval().then_some((low, high)).unzip();
            json!({ "value": value, "low": low, "high": high })
        };
        json!({
            "rules": self.settings.rules.to_string(),
            "finished": self.settings.is_over(self.standings),
            "games": self.standings.game_count(),
            "wins": first.wins,
            "draws": draws,
            "losses": second.wins,
            "score": self.score(),
            "pentanomial": pairs.0,
            "repeated_pairs": self.standings.repeated_pairs(),
            "elo": independent.elo().map(estimate),
            "normalised_elo": independent.normalised_elo().map(estimate),
            "sprt": self.settings.sprt.map(|sprt| self.format_sprt_json(sprt)),
            "endings": endings,
            "mean_plies": self.mean_plies(),
            "distinct_openings": self.standings.distinct_openings(),
            "players": [self.format_player_json(0), self.format_player_json(1)],
        })
    }

    fn format_sprt_json(&self, sprt: Sprt) -> Value {
        let ([elo0, elo1], [lower, upper]) = (sprt.hypotheses(), sprt.llr_bounds());
        let accepted =
            sprt.decide(&self.standings.independent_pairs).map(|hypothesis| match hypothesis {
                Hypothesis::H0 => "H0",
                Hypothesis::H1 => "H1",
            });
        json!({
            "elo0": elo0,
            "elo1": elo1,
            "llr": sprt.llr(&self.standings.independent_pairs),
            "lower": lower,
            "upper": upper,
            "accepted": accepted,
        })
    }

    fn format_player_json(&self, player: usize) -> Value {
        let totals = &self.standings.players[player];
        let count = |reason| json!(totals.forfeits.get(reason).unwrap_or(&0));
        let forfeits: Map<String, Value> = ForfeitReason::ALL
            .iter()
            .map(|reason| (reason.name().to_owned(), count(reason)))
            .collect();
        let (millis, nodes) = self.get_move_means(player);
        json!({
            "name": self.names[player],
            "limit": self.settings.players[player].limit.to_string(),
            "wins": totals.wins,
            "forfeits": forfeits,
            "ms_per_move": millis,
            "nodes_per_move": nodes,
        })
    }

    /// The variance cannot be estimated from one distinct pair.
    fn has_interval(&self) -> bool {
        self.standings.independent_pairs.pair_count() > 1
    }

    fn format_interval(&self, Estimate { value, low, high }: Estimate) -> String {
        if self.has_interval() {
            format!("{value:+.1} [{low:+.1}, {high:+.1}]")
        } else {
            format!("{value:+.1}, with no interval")
        }
    }

    /// A warning if the games are less independent than their number suggests.
    fn format_caution(&self) -> Option<String> {
        let (pairs, openings) =
            (self.standings.pairs.pair_count(), self.standings.distinct_openings());
        match self.standings.repeated_pairs() {
            0 if openings as u64 >= pairs => None,
            0 => {
                Some("Openings were used again, so the figures hold only for those few.".to_owned())
            }
            repeated => Some(format!(
                "{repeated} of the {pairs} pairs repeated another move for move, and are left out \
                 of the statistics. Use more openings."
            )),
        }
    }

    fn score(&self) -> f64 {
        let points = self.standings.players[0].wins as f64 + self.standings.draws as f64 / 2.0;
        points / self.standings.game_count() as f64
    }

    fn mean_plies(&self) -> f64 {
        self.standings.plies as f64 / self.standings.game_count() as f64
    }

    /// The mean milliseconds and nodes of a move by `player`.
    fn get_move_means(&self, player: usize) -> (f64, f64) {
        let totals = &self.standings.players[player];
        let moves = totals.moves.max(1) as f64;
        (totals.time.as_secs_f64() * 1000.0 / moves, totals.nodes as f64 / moves)
    }

    fn format_sprt_text(&self, sprt: Sprt) -> String {
        let ([elo0, elo1], [lower, upper]) = (sprt.hypotheses(), sprt.llr_bounds());
        let decision = match sprt.decide(&self.standings.independent_pairs) {
            Some(Hypothesis::H0) => format!("H0 accepted (nElo {elo0} rather than {elo1})"),
            Some(Hypothesis::H1) => format!("H1 accepted (nElo {elo1} rather than {elo0})"),
            None => format!("no verdict between nElo {elo0} and {elo1}"),
        };
        format!(
            "LLR {:.2} ({lower:.2}, {upper:.2}): {decision}",
            sprt.llr(&self.standings.independent_pairs)
        )
    }

    fn format_player_text(&self, player: usize) -> String {
        let forfeits = &self.standings.players[player].forfeits;
        let forfeits = if forfeits.is_empty() {
            "no forfeits or time losses".to_owned()
        } else {
            format!(
                "forfeits: {}",
                format_counts(forfeits.iter().map(|(reason, count)| (reason.name(), *count)))
            )
        };
        let (name, limit) = (&self.names[player], self.settings.players[player].limit);
        let (millis, nodes) = self.get_move_means(player);
        format!("{name}, {limit}: {millis:.1} ms and {nodes:.0} nodes a move; {forfeits}")
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standings { players: [first, second], draws, pairs, endings, .. } = self.standings;
        let games = self.standings.game_count();
        writeln!(f, "{} against {}, under {}", self.names[0], self.names[1], self.settings.rules)?;
        if games == 0 {
            return writeln!(f, "No game was finished.");
        }
        let mut row = |label: &str, text: String| writeln!(f, "{label:<9}{text}");
        row("Games", format!("{games}: {} won, {draws} drawn, {} lost", first.wins, second.wins))?;
        row("Score", format!("{:.1}%", self.score() * 100.0))?;
        row("Pairs", format!("{:?} with 0, 0.5, 1, 1.5 and 2 points", pairs.0))?;
        let independent = &self.standings.independent_pairs;
        for (label, estimate) in
            [("Elo", independent.elo()), ("nElo", independent.normalised_elo())]
        {
            if let Some(estimate) = estimate {
                let level = if self.has_interval() { " at 95%" } else { "" };
                row(label, self.format_interval(estimate) + level)?;
            }
        }
        if let Some(sprt) = self.settings.sprt {
            row("SPRT", self.format_sprt_text(sprt))?;
        }
        row("Endings", format_counts(endings.iter().map(|(name, count)| (*name, *count))))?;
        let (plies, openings) = (self.mean_plies(), self.standings.distinct_openings());
        row("Length", format!("{plies:.0} plies on average; different openings: {openings}"))?;
        row("First", self.format_player_text(0))?;
        row("Second", self.format_player_text(1))?;
        self.format_caution().map_or(Ok(()), |text| row("Caution", text))
    }
}

/// Such as `checkmate 12, repetition 3`, by descending count.
fn format_counts(counts: impl Iterator<Item = (&'static str, u64)>) -> String {
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}
