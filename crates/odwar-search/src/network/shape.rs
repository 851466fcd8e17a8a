//! The sizes of a network's layers, and the layout of its weights.

use std::ops::Range;

use odwar_rules::{Rules, Variant};

use super::inputs::{COUNTS, count_piece_inputs};
use super::pairs::count_pair_inputs;

/// The output weights are chosen among this many sets by the number of pieces on the board.
pub const OUTPUT_BUCKETS: usize = 4;
/// The output weight that represents one centipawn.
pub const OUTPUT_STEPS: i32 = 8;
/// A damping weight of this much adds 1 to the damping. The score is divided by its square.
pub const DAMPING_STEPS: i32 = 1024;
/// The lower bound of the damping, in `DAMPING_STEPS`. It at most doubles the score.
pub const MIN_DAMPING: i32 = 724;

/// A table of weights. A file holds them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// What each piece on each square adds to the piece layer.
    Pieces,
    /// What each rule row adds to the piece layer.
    PieceBiases,
    /// What one more of each count adds to the count layer.
    Counts,
    /// What each rule row adds to the count layer.
    CountBiases,
    /// What each rule row adds to the output weights: the mover's perspective, the other, and
    /// then the count layer.
    RuleOutputs,
    /// What each output bucket adds to them.
    BucketOutputs,
    /// What each pair of pieces adds to the count layer.
    Pairs,
    /// What each rule row adds to the damping weights, which lie as the output weights do.
    RuleDampings,
    /// What each output bucket adds to them.
    BucketDampings,
}

impl Section {
    /// Every section, in order.
    pub const ALL: [Section; 9] = [
        Section::Pieces,
        Section::PieceBiases,
        Section::Counts,
        Section::CountBiases,
        Section::RuleOutputs,
        Section::BucketOutputs,
        Section::Pairs,
        Section::RuleDampings,
        Section::BucketDampings,
    ];
}

/// The architecture of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub variant: Variant,
    /// The width of the piece layer for each perspective, in blocks.
    pub blocks: usize,
    /// Whether a side whose Raja or Princess is in the eastern half sees the board mirrored. The
    /// trainer makes only such networks.
    pub mirrors: bool,
    /// The settings, such as `thoat=knight`, that have a rule row. Row 0 serves all rules, and the
    /// others follow. The file names them, so a new option needs no new network.
    pub settings: Vec<String>,
}

impl Shape {
    /// A shape with a rule row for each named value that the game's first preset does not have.
    pub fn new(variant: Variant, blocks: usize) -> Shape {
        let named = variant.options().iter().filter(|option| option.numbers.is_none());
        let settings = named.flat_map(|option| {
            option.values[1..].iter().map(|value| format!("{}={}", option.name, value.name))
        });
        Shape { variant, blocks, mirrors: true, settings: settings.collect() }
    }

    /// The indices of the rule rows that `rules` activate.
    pub fn find_rule_rows(&self, rules: Rules) -> Vec<usize> {
        let holds = |setting: &str| {
            let named = setting.split_once('=');
            named.is_some_and(|(option, value)| {
                rules.get(option).is_some_and(|actual| actual == value)
            })
        };
        let own = self.settings.iter().zip(1..).filter(|(setting, _)| holds(setting));
        std::iter::once(0).chain(own.map(|(_, row)| row)).collect()
    }

    /// A section's rows, and the blocks in each.
    #[inline]
    pub fn size(&self, section: Section) -> (usize, usize) {
        let rules = 1 + self.settings.len();
        match section {
            Section::Pieces => (count_piece_inputs(self.variant.board_kind()), self.blocks),
            Section::PieceBiases => (rules, self.blocks),
            Section::Counts => (COUNTS, 1),
            Section::CountBiases => (rules, 1),
            Section::RuleOutputs | Section::RuleDampings => (rules, 2 * self.blocks + 1),
            Section::BucketOutputs | Section::BucketDampings => {
                (OUTPUT_BUCKETS, 2 * self.blocks + 1)
            }
            Section::Pairs => (count_pair_inputs(self.variant.board_kind()), 1),
        }
    }

    /// The block indices of `section`.
    #[inline]
    pub fn span(&self, section: Section) -> Range<usize> {
        let length = |&section: &Section| self.size(section).0 * self.size(section).1;
        let start = Section::ALL[..section as usize].iter().map(length).sum();
        start..start + length(&section)
    }

    /// The block indices of one `row` of `section`.
    #[inline]
    pub fn row(&self, section: Section, row: usize) -> Range<usize> {
        let width = self.size(section).1;
        let start = self.span(section).start + row * width;
        start..start + width
    }

    /// The blocks of all sections.
    pub fn total_blocks(&self) -> usize {
        self.span(Section::BucketDampings).end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_activate_only_known_rows() {
        let settings = ["elephant=silver", "elephant=dabbaba", "setup=corner", "later=on"];
        let settings = settings.map(str::to_owned).to_vec();
        let shape = Shape { variant: Variant::Chaturanga, blocks: 2, mirrors: true, settings };
        let rows = |text: &str| shape.find_rule_rows(text.parse().unwrap());
        assert_eq!(rows("shatranj"), [0]);
        assert_eq!(rows("chaturanga-adli"), [0, 2, 3]);
    }
}
