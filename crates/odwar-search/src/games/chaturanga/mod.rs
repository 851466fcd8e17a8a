//! [`Playable`] for every game on the 8×8 board.

mod counts;
mod eval;
mod pawn_structure;

use odwar_rules::Side;
use odwar_rules::board::chaturanga::{ASHVA, GAJA, MANTRI, PADATI, RAJA, RATHA, attacks};
use odwar_rules::board::{Bitboard, Board, ChaturangaBoard, MoveSink, PackedMove, SpecialRules};
use odwar_rules::options::{BareKing, Elephant, Promotion};

use super::{
    AttackMap, Balance, CountSink, ForcedResult, OfficerOrder, Playable, ROYAL_VALUE, Weights,
};

impl<S: SpecialRules> Playable for ChaturangaBoard<S> {
    const ROYAL: usize = RAJA;

    fn compute_weights(&self) -> Weights {
        let padati = match self.options().promotion {
            Promotion::Mantri => 100,
            Promotion::Lost => 110,
            Promotion::Square => 120,
        };
        // The alfil can ever reach 8 squares, the dabbaba 16, and the silver general all of them.
        let gaja = match self.options().elephant {
            Elephant::Alfil => 135,
            Elephant::Dabbaba => 155,
            Elephant::Silver => 300,
        };
        let material = [padati, 185, gaja, 430, 700, 0, 0, 0];
        let mut exchange = material;
        exchange[RAJA] = ROYAL_VALUE;
        Weights::new(material, exchange)
    }

    #[inline(always)]
    fn compute_attack_map(&self) -> AttackMap<u64> {
        let mut attack_map = AttackMap::empty();
        for side in Side::ALL {
            attack_map.add(side, PADATI, attacks::padatis(side, self.pieces(side, PADATI)));
            attack_map.add(side, RAJA, attacks::raja(self.raja(side)));
        }
        for side in Side::ALL {
            add_pieces::<MANTRI>(self, side, &mut attack_map);
            add_pieces::<GAJA>(self, side, &mut attack_map);
            add_pieces::<ASHVA>(self, side, &mut attack_map);
            add_pieces::<RATHA>(self, side, &mut attack_map);
        }
        attack_map.in_check = self.in_check();
        attack_map
    }

    #[inline(always)]
    fn compute_balance(&self, weights: &Weights) -> Balance {
        eval::compute_balance(self, weights)
    }

    #[inline(always)]
    fn evaluate(&self, attack_map: &AttackMap<u64>, _: &Weights, balance: Balance) -> i32 {
        eval::evaluate(self, attack_map, balance)
    }

    #[inline(always)]
    fn add_side_counts(&self, attack_map: &AttackMap<u64>, side: Side, sink: &mut impl CountSink) {
        counts::add_side_counts(self, attack_map, side, sink);
    }

    #[inline(always)]
    fn hash_structure(&self, side: Side) -> u64 {
        counts::hash_structure(self, side)
    }

    #[inline(always)]
    fn add_endgame_counts(&self, sink: &mut impl CountSink) {
        counts::add_endgame_counts(self, sink);
    }

    /// The three elephants move differently, so each has its own network kind.
    #[inline(always)]
    fn get_network_kind(&self, kind: usize) -> usize {
        let elephant_kind = match self.options().elephant {
            Elephant::Alfil => GAJA,
            Elephant::Dabbaba => 6,
            Elephant::Silver => 7,
        };
        if kind == GAJA { elephant_kind } else { kind }
    }

    #[inline(always)]
    fn find_forced_result(&self, attack_map: &AttackMap<u64>) -> Option<ForcedResult> {
        let us = self.side_to_move();
        if self.army(us).rest().any() {
            return None;
        }
        if !self.has_move() {
            return Some(ForcedResult::NoMoves);
        }
        // A bare Raja has one move in which to take the enemy's last piece.
        let victims =
            self.army(!us) & attack_map.once[us.index()] & !attack_map.by_kind[(!us).index()][RAJA];
        (!victims.any() && self.options().bare_king == BareKing::Reply)
            .then_some(ForcedResult::Loss)
    }

    #[inline(always)]
    fn generate_candidates(
        &self,
        attack_map: &AttackMap<u64>,
        targets: u64,
        sink: &mut impl MoveSink<u64>,
    ) {
        let attacked = attack_map.once[(!self.side_to_move()).index()];
        self.generate_legal(targets, Some(attacked), sink);
    }

    #[inline(always)]
    fn find_least_valuable_attacker(
        &self,
        side: Side,
        target: usize,
        occupied: u64,
        order: &OfficerOrder,
    ) -> Option<(usize, usize)> {
        let attackers = self.attackers(target, side, occupied) & occupied;
        if !attackers.any() {
            return None;
        }
        let [a, b, c, d, e] = order.map(usize::from);
        for kind in [PADATI, a, b, c, d, e] {
            let found = attackers & self.of_kind(kind % 6);
            if found.any() {
                return Some((kind, found.first()));
            }
        }
        None
    }

    #[inline(always)]
    fn capture_may_end_game(&self, _victim: usize) -> bool {
        self.army(!self.side_to_move()).count() <= 3
    }

    #[inline(always)]
    fn was_threatened_by(&self, _mv: PackedMove) -> bool {
        self.in_check()
    }

    #[inline(always)]
    fn get_check_squares(&self, kind: usize) -> u64 {
        let raja = self.raja(!self.side_to_move());
        match kind {
            RATHA => attacks::ratha(raja, self.occupied()),
            ASHVA => attacks::ashva(raja),
            _ => 0,
        }
    }

    #[inline(always)]
    fn get_threat_squares(&self, kind: usize) -> u64 {
        let them = !self.side_to_move();
        let major_pieces = match kind {
            PADATI => return attacks::padatis(them, self.army(them) & !self.of_kind(PADATI)),
            MANTRI | GAJA => self.of_kind(RATHA) | self.of_kind(ASHVA),
            ASHVA => self.of_kind(RATHA),
            _ => 0,
        };
        let mut squares = 0;
        for victim in (major_pieces & self.army(them)).squares() {
            squares |= self.attacks(them, kind, victim, 0);
        }
        squares
    }

    #[inline(always)]
    fn has_quiet_reset(&self, side: Side) -> bool {
        let padatis = self.pieces(side, PADATI);
        let targets = if side == Side::South { padatis << 8 } else { padatis >> 8 };
        (targets & !self.occupied()).any()
    }

    #[inline(always)]
    fn allows_null_move(&self) -> bool {
        let ours = self.army(self.side_to_move());
        (ours & self.of_kind(RATHA)).any() || (ours & !self.of_kind(PADATI)).count() > 2
    }

    #[inline(always)]
    fn get_word(squares: u64, _index: usize) -> u64 {
        squares
    }

    #[inline(always)]
    fn to_bitboard(squares: u128) -> u64 {
        squares as u64
    }

    #[inline(always)]
    fn fold_to_word(squares: u64) -> u64 {
        squares
    }
}

#[inline(always)]
fn add_pieces<const KIND: usize>(
    board: &ChaturangaBoard<impl SpecialRules>,
    side: Side,
    attack_map: &mut AttackMap<u64>,
) {
    let usable = !(board.pieces(side, PADATI) | attack_map.by_kind[(!side).index()][PADATI]);
    for from in board.pieces(side, KIND).squares() {
        let reach = board.attacks(side, KIND, from, board.occupied());
        attack_map.add(side, KIND, reach);
        attack_map.mobility[side.index()] += eval::MOBILITY[KIND] * (reach & usable).count() as i32;
    }
}
