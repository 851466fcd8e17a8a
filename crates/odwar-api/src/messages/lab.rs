//! Messages of the lab.

messages! {
    /// What a comparison plays. The same plan always gives the same games.
    struct ComparisonPlan {
        /// The others are compared with the first.
        readings: Vec<ComparedRuleset>,
        /// Games between equal players, for each. Half as many skill games are also played.
        games: u32,
        nodes: u32,
        seed: u32,
    }

    struct ComparedRuleset {
        rules: String,
        /// Null for the start position.
        fen: Option<String>,
    }

    struct ComparisonRequest {
        plan: ComparisonPlan,
        /// The engine that played `earlier`. If it is not this one, nothing is played.
        engine: Option<String>,
        /// The games of earlier updates, in order, from which to resume.
        earlier: Vec<GameMeasures>,
    }

    /// The measures of one game, from which a comparison is resumed.
    struct GameMeasures {
        /// Equal for games that repeat each other.
        key: String,
        /// One for each main measure.
        values: Vec<Option<f64>>,
    }

    struct ComparisonUpdate {
        comparison: Comparison,
        measures: GameMeasures,
        /// The game that has just ended, as a line of a study's game file.
        game: String,
    }

    struct Comparison {
        engine: String,
        /// Games of both kinds, over all rulesets.
        played: u32,
        planned: u32,
        readings: Vec<MeasuredReading>,
    }

    struct MeasuredReading {
        /// The games between equal players so far.
        games: u32,
        /// Those of them that repeat another, and so narrow no interval.
        repeated_games: u32,
        /// The main measures that some game has given a value.
        figures: Vec<Figure>,
        /// Its differences from the first ruleset; empty if no difference is clear.
        verdict: Vec<Finding>,
        /// Null unless one side clearly scores more.
        favours: Option<Mover>,
    }

    /// A measure and its 95% interval.
    struct Figure {
        /// Its name in `odwar lab report --json`.
        measure: String,
        value: f64,
        low: f64,
        /// Null while there is no bound.
        high: Option<f64>,
        /// Whether it clearly differs from the first ruleset's.
        differs: bool,
    }

    struct ComparisonExport {
        plan: ComparisonPlan,
        comparison: Comparison,
        part: ExportPart,
        /// Some of the games, from the updates.
        games: Vec<String>,
    }
}

message_enums! {
    pub(crate) enum Finding {
        DrawsLess,
        DrawsAsOften,
        DrawsMore,
        Fairer,
        AsFair,
        LessFair,
        MoreSkill,
        LessSkill,
        Longer,
        Shorter,
        MoreLeadChanges,
        FewerLeadChanges,
    }

    pub(crate) enum Mover {
        First,
        Second,
    }

    pub(crate) enum ExportPart {
        Pgn,
        /// The line of CSV that names the games' columns.
        CsvHead,
        CsvRows,
        /// A CSV file with a row for each ruleset.
        Figures,
    }
}
