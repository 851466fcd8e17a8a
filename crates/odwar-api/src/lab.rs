//! A small study that streams its results to the page. It plays the same games as `odwar lab run`.

use odwar_rules::{Position, Rules};
use odwar_selfplay::{
    Conditions, Estimate, GameExporter, GameStats, Measure, MeasureSummary, MeasureSums, SelfPlay,
    Series, SeriesKind, format_csv_line, format_estimate_cells, get_engine_version,
};

use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem, check_range};

const MAX_RULESETS: usize = 4;
const MAX_GAMES: usize = 400;
const MAX_NODES: usize = 10_000;

pub(crate) fn run_comparison(
    params: ComparisonRequest,
    context: &RequestContext<ComparisonUpdate>,
) -> ApiResult<Comparison> {
    let ComparisonRequest { plan, engine, earlier } = params;
    let (rulesets, schedule) = (parse_rulesets(&plan)?, build_schedule(&plan));
    let mut sums = vec![MeasureSums::default(); rulesets.len()];
    let summarize = |sums: &[MeasureSums], played: usize| {
        let summaries: Vec<MeasureSummary> = sums.iter().map(MeasureSums::summarize).collect();
        Comparison {
            engine: get_engine_version().to_owned(),
            played: played as u32,
            planned: schedule.len() as u32,
            readings: summaries
                .iter()
                .map(|summary| view_estimates(summary, &summaries[0]))
                .collect(),
        }
    };
    if engine.is_some_and(|engine| engine != get_engine_version()) {
        return Ok(summarize(&sums, 0));
    }
    for (&(ruleset, ..), measures) in schedule.iter().zip(&earlier) {
        sums[ruleset].add(&parse_measures(measures)?);
    }

    let mut player = SelfPlay::default();
    for (done, &(ruleset, kind, number)) in schedule.iter().enumerate().skip(earlier.len()) {
        let (rules, conditions) = &rulesets[ruleset];
        let series =
            Series { kind, rules: *rules, nodes: plan.nodes, contempt: Series::DEFAULT_CONTEMPT };
        let Some(played) = player.play(conditions, series, number, &|| context.is_cancelled())
        else {
            return Ok(summarize(&sums, done));
        };
        let stats = GameStats::from_game(&played).expect("a game that was just played is valid");
        sums[ruleset].add(&stats);
        context.send_update(ComparisonUpdate {
            comparison: summarize(&sums, done + 1),
            measures: GameMeasures {
                key: stats.game_key.unwrap_or_default().to_string(),
                values: Measure::HEADLINE.map(|measure| stats.get(measure)).into(),
            },
            game: serde_json::to_string(&played).expect("a game has only string keys"),
        });
    }
    Ok(summarize(&sums, schedule.len()))
}

fn parse_rulesets(plan: &ComparisonPlan) -> ApiResult<Vec<(Rules, Conditions)>> {
    check_range("the number of rulesets", plan.readings.len(), MAX_RULESETS)?;
    check_range("games", plan.games as usize, MAX_GAMES)?;
    check_range("nodes", plan.nodes as usize, MAX_NODES)?;
    let parse = |ComparedRuleset { rules, fen }: &ComparedRuleset| {
        let rules = rules.parse::<Rules>()?.require_two_players()?;
        let start = fen.as_ref().map(|fen| Position::from_fen(rules, fen)).transpose()?;
        let start = start.as_ref().map(Position::fen);
        let conditions = Conditions { start, ..Conditions::new(plan.seed.into()) };
        conditions.get_start(rules).map_err(Problem::bad_request)?;
        Ok((rules, conditions))
    };
    plan.readings.iter().map(parse).collect()
}

/// Each game's ruleset, kind and number. They are interleaved, so that all estimates progress together.
fn build_schedule(plan: &ComparisonPlan) -> Vec<(usize, SeriesKind, u32)> {
    let skill_games = plan.games.div_ceil(2).next_multiple_of(2);
    let mut games: Vec<_> = (1..=plan.games).map(|number| (SeriesKind::Even, number)).collect();
    games.extend((1..=skill_games).map(|number| (SeriesKind::Skill, number)));
    games
        .sort_by_key(|&(kind, number)| if kind == SeriesKind::Skill { 2 * number } else { number });
    let for_each_ruleset =
        |(kind, number)| (0..plan.readings.len()).map(move |ruleset| (ruleset, kind, number));
    games.into_iter().flat_map(for_each_ruleset).collect()
}

fn parse_measures(GameMeasures { key, values }: &GameMeasures) -> ApiResult<GameStats> {
    let pairs = Measure::HEADLINE.into_iter().zip(values);
    let values: Vec<_> = pairs.filter_map(|(measure, value)| Some((measure, (*value)?))).collect();
    let get_max = |measure: Measure| if measure.is_share() { 1.0 } else { 1e6 };
    if let Some((measure, value)) =
        values.iter().find(|(measure, value)| !(0.0..=get_max(*measure)).contains(value))
    {
        return Err(Problem::bad_request(format!("no game has {value} for {}", measure.name())));
    }
    Ok(GameStats {
        values,
        game_key: Some(key.parse().map_err(Problem::bad_request)?),
        ..GameStats::default()
    })
}

fn view_estimates(summary: &MeasureSummary, baseline: &MeasureSummary) -> MeasuredReading {
    let differences = summary.find_differences(baseline);
    let figure = |measure: Measure| {
        summary.estimate(measure).map(|estimate| Figure {
            measure: measure.name().to_owned(),
            value: estimate.value,
            low: estimate.low,
            high: Some(estimate.high).filter(|high| high.is_finite()),
            differs: differences.contains(&measure),
        })
    };
    let score = summary.estimate(Measure::FirstMoverScore);
    MeasuredReading {
        games: summary.games as u32,
        repeated_games: summary.duplicate_games as u32,
        figures: Measure::HEADLINE.into_iter().filter_map(figure).collect(),
        verdict: list_findings(summary, baseline),
        favours: score.and_then(|score| {
            (score.low > 0.5)
                .then_some(Mover::First)
                .or((score.high < 0.5).then_some(Mover::Second))
        }),
    }
}

/// Draws and fairness are always reported, and other measures only if they differ significantly.
fn list_findings(summary: &MeasureSummary, baseline: &MeasureSummary) -> Vec<Finding> {
    use Finding::*;
    let differences = summary.find_differences(baseline);
    let finding = |measure: Measure| {
        let (more, less, same) = match measure {
            Measure::DrawRate => (DrawsMore, DrawsLess, Some(DrawsAsOften)),
            Measure::FirstMoverScore => (LessFair, Fairer, Some(AsFair)),
            Measure::SkillScore => (MoreSkill, LessSkill, None),
            Measure::MeanPlies => (Longer, Shorter, None),
            _ => (MoreLeadChanges, FewerLeadChanges, None),
        };
        // Fairness is the distance from an even score, to whichever side.
        let centre = if measure == Measure::FirstMoverScore { 0.5 } else { 0.0 };
        let get_magnitude = |summary: &MeasureSummary| {
            summary.estimate(measure).map(|estimate| (estimate.value - centre).abs())
        };
        if !differences.contains(&measure) || get_magnitude(summary) == get_magnitude(baseline) {
            return same;
        }
        Some(if get_magnitude(summary) > get_magnitude(baseline) { more } else { less })
    };
    Measure::HEADLINE.into_iter().filter(|_| !differences.is_empty()).filter_map(finding).collect()
}

pub(crate) fn export_comparison(params: ComparisonExport, _: &RequestContext) -> ApiResult<String> {
    let ComparisonExport { plan, comparison, part, games } = params;
    let exporter = GameExporter { engine: &comparison.engine, seed: plan.seed.into() };
    let played =
        games.iter().map(|line| serde_json::from_str(line).map_err(|error| error.to_string()));
    let text: Result<String, String> = match part {
        ExportPart::Pgn => {
            played.map(|game| Ok(exporter.build_record(&game?)?.to_string())).collect()
        }
        ExportPart::CsvHead => Ok(GameExporter::format_csv_header()),
        ExportPart::CsvRows => played.map(|game| exporter.format_csv_row(&game?)).collect(),
        ExportPart::Figures => return format_estimates_csv(&plan, &comparison),
    };
    text.map_err(Problem::bad_request)
}

/// The columns are named as in `odwar lab report --csv`.
fn format_estimates_csv(plan: &ComparisonPlan, comparison: &Comparison) -> ApiResult<String> {
    let mut text = String::new();
    for ((rules, conditions), ruleset) in parse_rulesets(plan)?.iter().zip(&comparison.readings) {
        let counts = [
            ("rules", rules.to_string()),
            ("start", conditions.get_start(*rules).map_err(Problem::bad_request)?.fen()),
            ("nodes", plan.nodes.to_string()),
            ("games", ruleset.games.to_string()),
            ("duplicate_games", ruleset.repeated_games.to_string()),
        ];
        let figures = Measure::HEADLINE.into_iter().flat_map(|measure| {
            let figure = ruleset.figures.iter().find(|figure| figure.measure == measure.name());
            format_estimate_cells(
                measure.name(),
                figure.map(|figure| Estimate::from((figure.value, figure.low, figure.high))),
            )
        });
        let counts = counts.map(|(name, cell)| (name.to_owned(), cell));
        let (names, cells): (Vec<_>, Vec<_>) = counts.into_iter().chain(figures).unzip();
        if text.is_empty() {
            text = format_csv_line(names);
        }
        text += &format_csv_line(cells);
    }
    Ok(text)
}
