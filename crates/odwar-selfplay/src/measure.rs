//! The quantities that a study estimates for each ruleset.

/// The range of a measure's value in one game, which selects its confidence interval.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueRange {
    Binary,
    UnitInterval,
    NonNegative,
}

macro_rules! measures {
    ($($variant:ident, $name:literal, $range:ident, $title:literal, $meaning:literal;)*) => {
        /// A quantity that is averaged over games. The declaration order is stored in
        /// `published.json`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Measure {
            $(#[doc = $meaning] $variant,)*
        }

        impl Measure {
            pub const ALL: &'static [Measure] = &[$(Measure::$variant),*];

            /// The name in JSON and CSV.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub const fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }

            pub const fn meaning(self) -> &'static str {
                [$($meaning),*][self as usize]
            }

            pub(crate) const fn range(self) -> ValueRange {
                [$(ValueRange::$range),*][self as usize]
            }
        }
    };
}

measures! {
    DrawRate, "draw_rate", Binary, "Draws", "The share of games that are drawn.";
    FirstMoverScore, "first_mover_score", UnitInterval, "First mover's score",
        "The first mover's share of the points, with a draw as half.";
    FirstMoverWins, "first_mover_wins", Binary, "First mover's wins",
        "The share of decisive games that the first mover wins.";
    SkillScore, "skill_score", UnitInterval, "Skill",
        "The engine's score against a copy of itself that searches a quarter as many positions.";
    MeanPlies, "mean_plies", NonNegative, "Plies", "The length of a game, counting each side's moves.";
    Branching, "branching", NonNegative, "Branching", "The number of legal moves in a position.";
    OrdinaryBranching, "ordinary_branching", NonNegative, "Without escapes",
        "The number of legal moves in a position, leaving out the Princess's escapes.";
    OpeningChoices, "opening_choices", NonNegative, "Opening choices",
        "How many moves are nearly as good as the best (within a quarter of a foot soldier), in the first eight plies.";
    LeadChanges, "lead_changes", NonNegative, "Lead changes",
        "How often in a game a lead of one foot soldier passes to the other side.";
    ComebackRate, "comeback_rate", Binary, "Comebacks",
        "The share of decisive games whose winner had been two foot soldiers behind.";
    SettledAt, "settled_at", UnitInterval, "Settled at",
        "How much of a decisive game has been played when its winner takes the lead for good.";
    Captures, "captures", NonNegative, "Captures", "The number of captures in a game.";
    EscapeRate, "escape_rate", UnitInterval, "Escapes used", "The share of Princesses who use the escape.";
    EscapePly, "escape_ply", NonNegative, "At ply", "The ply of a game's first escape.";
    EscapeUnderAttack, "escape_under_attack", Binary, "Under attack",
        "The share of first escapes that are made from an attacked square.";
}

impl Measure {
    /// The measures on which two rulesets are tested for a difference.
    pub const HEADLINE: [Measure; 5] = [
        Measure::DrawRate,
        Measure::FirstMoverScore,
        Measure::SkillScore,
        Measure::MeanPlies,
        Measure::LeadChanges,
    ];

    /// Whether the values are from 0 to 1.
    pub fn is_share(self) -> bool {
        self.range() != ValueRange::NonNegative
    }
}
