//! A ruleset in the form that the solver reads, and the dependencies between its endings.

use odwar_rules::options::{ChiefLoss, Stalemate};
use odwar_rules::{Movement, PieceRules, Promotes, Role, Rules, Setup, Side, Square, Variant};

use crate::error::{Error, check_support};
use crate::grid::{Grid, Symmetry};
use crate::material::{Material, PAWN, SideMaterial};
use crate::value::Value;

/// Piece kinds are [`odwar_rules::PieceKind::index`] values.
pub struct TablebaseRules {
    pub ruleset: Rules,
    pub variant: Variant,
    pub grid: Grid,
    /// By piece kind.
    pub pieces: Vec<PieceRules>,
    pub royal_kind: usize,
    /// Maps a position to the equivalent one with the colours exchanged.
    pub colour_flip: Symmetry,
    /// By side and file, the kind to which a pawn may promote.
    pub promotions: [[Option<usize>; 10]; 2],
    /// `None` in a game without check, where a side that has no move loses.
    pub stalemate: Option<Stalemate>,
    /// Whether pawns move as in chess. Such a pawn never stands on its own first rank.
    pub has_chess_pawns: bool,
    /// By piece kind, the number that each side starts with.
    start_counts: [u32; 8],
    chief_kind: Option<usize>,
    chief_loss: Option<ChiefLoss>,
    baring_reply: Option<bool>,
}

impl TablebaseRules {
    pub fn new(ruleset: Rules) -> Result<TablebaseRules, Error> {
        check_support(ruleset)?;
        let (variant, start) = (ruleset.variant(), Setup::start(ruleset));
        let (width, royal_kind) = (variant.board_size(), variant.royal_kind().index());
        let pieces: Vec<_> = ruleset.pieces().map(|(_, piece)| piece).collect();
        let promotions = match pieces[PAWN].promotes {
            None => [[None; 10]; 2],
            Some(Promotes::To { piece }) => [[Some(piece.index()); 10]; 2],
            Some(Promotes::ByFile { .. }) => [width - 1, 0].map(|far_rank| {
                std::array::from_fn(|file| {
                    let piece = start.piece_at(Square::new(file as u8, far_rank)?)?;
                    Some(piece.kind.index()).filter(|&kind| kind != royal_kind)
                })
            }),
            // The solver promotes only on the far rank.
            Some(Promotes::OnRank { .. }) => return Err(Error::Unsupported { variant }),
        };
        let mut start_counts = [0; 8];
        for placed in start.pieces().filter(|placed| placed.piece.side() == Side::South) {
            start_counts[placed.piece.kind.index()] += 1;
        }
        let is_mirrored = promotions[0] == promotions[1];
        Ok(TablebaseRules {
            ruleset,
            variant,
            grid: Grid::new(width.into()),
            royal_kind,
            colour_flip: if is_mirrored { Symmetry::MIRROR_RANKS } else { Symmetry::HALF_TURN },
            promotions,
            stalemate: ruleset.stalemate(),
            has_chess_pawns: pieces[PAWN].movement == Movement::Pawn,
            pieces,
            start_counts,
            chief_kind: variant
                .piece_kinds()
                .iter()
                .position(|kind| kind.role() == Role::Commander),
            chief_loss: ruleset.chief_loss(),
            baring_reply: ruleset.baring_reply(),
        })
    }

    pub fn royal(&self) -> &PieceRules {
        &self.pieces[self.royal_kind]
    }

    /// The number of board symmetries that preserve the values of `material`: 8, 2 or 1.
    pub fn count_symmetries(&self, material: Material) -> u8 {
        let count_for_kind = |kind: usize| match self.pieces[kind] {
            PieceRules { promotes: Some(Promotes::ByFile { .. }), .. } => 1,
            PieceRules { movement: Movement::Silver, .. } => 2,
            _ if kind == PAWN => 2,
            _ => 8,
        };
        material.sides.iter().flat_map(|side| side.kinds()).map(count_for_kind).min().unwrap_or(8)
    }

    /// The kind to which a pawn of `side` promotes on the far rank of `file`.
    pub fn get_promotion(&self, side: Side, material: SideMaterial, file: usize) -> Option<usize> {
        let must_be_lost =
            self.pieces[PAWN].promotes == Some(Promotes::ByFile { only_if_lost: true });
        let is_lost = |kind: usize| material.count(kind) < self.start_counts[kind];
        self.promotions[side.index()][file].filter(|&kind| !must_be_lost || is_lost(kind))
    }

    pub fn is_chief(&self, kind: usize) -> bool {
        self.chief_kind == Some(kind)
    }

    /// The value for the capturer, if `victim` is a Chief whose capture ends the game.
    pub fn get_capture_value(&self, capturer: usize, victim: usize) -> Option<Value> {
        match self.chief_loss.filter(|_| self.is_chief(victim))? {
            _ if self.is_chief(capturer) => Some(Value::Win(1)),
            ChiefLoss::Lose => Some(Value::Win(1)),
            ChiefLoss::Draw => Some(Value::Draw),
            ChiefLoss::Retire => None,
        }
    }

    /// Counts the pieces other than the royal piece and the Chief. A side with none is bare.
    pub fn count_troops(&self, side: SideMaterial) -> u32 {
        side.kinds().filter(|&kind| !self.is_chief(kind)).map(|kind| side.count(kind)).sum()
    }

    /// The value for `mover`, if baring has ended the game.
    pub fn get_baring_value(&self, material: Material, mover: Side) -> Option<Value> {
        let may_reply = self.baring_reply?;
        match [mover, !mover].map(|side| self.count_troops(material.side(side))) {
            [0, 1] if may_reply => None,
            [0, (1..)] => Some(Value::Loss(0)),
            [(1..), 0] => Some(Value::Win(0)),
            _ => None,
        }
    }

    /// The kinds of `side` that can capture.
    pub fn list_capturers(&self, side: SideMaterial) -> impl Iterator<Item = usize> {
        side.kinds().chain(self.royal().captures.then_some(self.royal_kind))
    }

    /// The tables that one capture, promotion or escape leads to.
    pub fn list_successors(&self, material: Material) -> Vec<Material> {
        let mut successors = Vec::new();
        let can_move = |&side: &Side| self.get_baring_value(material, side).is_none();
        for mover in Side::ALL.into_iter().filter(can_move) {
            let (ours, theirs) = (material.side(mover), material.side(!mover));
            let mut add = |ours, theirs| {
                let next = material.with_side(mover, ours).with_side(!mover, theirs).canonical();
                if next != material.canonical() && !successors.contains(&next) {
                    successors.push(next);
                }
            };
            add(ours.with_escape(false), theirs);
            let victims = theirs.kinds().filter(|&victim| {
                let mut capturers = self.list_capturers(ours);
                capturers.any(|capturer| self.get_capture_value(capturer, victim).is_none())
            });
            victims.clone().for_each(|victim| add(ours, theirs.without(victim)));
            for file in (0..self.grid.width).filter(|_| ours.count(PAWN) > 0) {
                if let Some(kind) = self.get_promotion(mover, ours, file) {
                    let promoted = ours.without(PAWN).with(kind);
                    add(promoted, theirs);
                    victims.clone().for_each(|victim| add(promoted, theirs.without(victim)));
                }
            }
        }
        successors
    }

    /// The tables of `endings` and their transitive successors, each after its successors.
    pub fn list_dependencies(&self, endings: &[Material]) -> Vec<Material> {
        let mut order = Vec::new();
        for ending in endings {
            // Baring may end the game before an escape is used, but a set-up can still lack it.
            let [south, north] = ending.sides.map(SideMaterial::has_escape);
            for escapes in [[false, false], [south, false], [false, north], [south, north]] {
                self.add_dependencies(ending.with_escapes(escapes).canonical(), &mut order);
            }
        }
        order
    }

    fn add_dependencies(&self, material: Material, order: &mut Vec<Material>) {
        if !order.contains(&material) {
            for next in self.list_successors(material) {
                self.add_dependencies(next, order);
            }
            order.push(material);
        }
    }
}
