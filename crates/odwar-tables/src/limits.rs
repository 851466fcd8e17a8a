//! Bounds that decide without a search whether the countdown or the quiet limit precedes a win.

use odwar_rules::board::jetan::COUNTDOWN_PLIES;
use odwar_rules::options::Countdown;

use crate::material::{Material, PAWN, SideMaterial};
use crate::rules::TablebaseRules;

/// The bounds for one table.
#[derive(Clone, Copy)]
pub struct LimitBounds {
    /// The plies of the table's longest win.
    max_plies: u16,
    countdown_runs: bool,
    /// Whether the countdown runs, or a promotion can start it without resetting the quiet plies.
    countdown_may_run: bool,
    /// Whether a capture can start the countdown in an ending with a win that outlasts it.
    countdown_may_follow: bool,
    /// The maximum plies of a win after the quiet plies are reset, if that is known.
    max_plies_after_reset: Option<u16>,
}

impl LimitBounds {
    /// `find_bounds` returns the bounds of a loaded table. The worst case is assumed for any other.
    pub fn new(
        rules: &TablebaseRules,
        material: Material,
        max_plies: u16,
        find_bounds: &dyn Fn(Material) -> Option<LimitBounds>,
    ) -> LimitBounds {
        let pawns_affect_limits = material.count(PAWN) > 0
            && (rules.has_chess_pawns || rules.pieces[PAWN].promotes.is_some());
        let countdown_runs = is_countdown_running(rules, material);
        let mut bounds = LimitBounds {
            max_plies,
            countdown_runs,
            countdown_may_run: countdown_runs,
            countdown_may_follow: false,
            max_plies_after_reset: (!pawns_affect_limits).then_some(0),
        };
        for successor in rules.list_successors(material) {
            let next = find_bounds(successor)
                .unwrap_or_else(|| LimitBounds::new(rules, successor, u16::MAX, find_bounds));
            bounds.countdown_may_follow |= next.countdown_may_follow;
            let remaining = if successor.piece_count() < material.piece_count() {
                bounds.countdown_may_follow |=
                    next.countdown_may_run && u32::from(next.max_plies) > COUNTDOWN_PLIES;
                Some(next.max_plies)
            } else {
                bounds.countdown_may_run |= next.countdown_may_run;
                next.max_plies_after_reset
            };
            bounds.max_plies_after_reset =
                bounds.max_plies_after_reset.zip(remaining).map(|(old, new)| old.max(new));
        }
        bounds
    }

    /// Whether no line of a win in `plies` can reach a limit.
    #[inline]
    pub fn proves_in_time(&self, quiet_plies: u32, quiet_limit: Option<u32>, plies: u16) -> bool {
        let (plies, end) = (u32::from(plies), quiet_plies.saturating_add(plies.into()));
        quiet_limit.is_none_or(|limit| end <= limit)
            && (!self.countdown_may_run || end <= COUNTDOWN_PLIES)
            && (!self.countdown_may_follow || plies <= COUNTDOWN_PLIES + 1)
    }

    /// Whether a limit must precede both a win in `plies` and any capture that preserves it.
    pub fn proves_too_late(&self, quiet_plies: u32, quiet_limit: Option<u32>, plies: u16) -> bool {
        let countdown = self.countdown_runs.then_some(COUNTDOWN_PLIES);
        self.max_plies_after_reset.is_some_and(|after_reset| {
            let reset_ply = quiet_plies.saturating_add(plies.saturating_sub(after_reset).into());
            [countdown, quiet_limit].into_iter().flatten().any(|limit| reset_ply > limit)
        })
    }
}

fn is_countdown_running(rules: &TablebaseRules, material: Material) -> bool {
    let sum_values = |side: SideMaterial| -> u32 {
        let get_value = |kind: usize| u32::from(rules.pieces[kind].value.unwrap_or(0));
        side.kinds().map(|kind| side.count(kind) * get_value(kind)).sum()
    };
    let [south, north] = material.sides.map(|side| side.with_escape(false));
    south.piece_count().max(north.piece_count()) < 3
        && match rules.ruleset.countdown() {
            Some(Countdown::SameValue) => sum_values(south) == sum_values(north),
            Some(Countdown::SamePieces) => south == north,
            Some(Countdown::Off) | None => false,
        }
}
