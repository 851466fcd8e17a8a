//! [`Playable`] for the 10×10 board.
//!
//! Jetan has no check, but a player who leaves the Princess attacked loses on the next move. So an
//! attacked Princess is treated as check, and a position in which she can be taken as won.

mod counts;
mod eval;
mod piece_values;

use odwar_rules::board::jetan::geometry::{WITHIN_THREE, WITHIN_TWO};
use odwar_rules::board::jetan::{CHIEF, PANTHAN, PRINCESS};
use odwar_rules::board::{Bitboard, Board, JetanBoard, MoveSink, PackedMove};
use odwar_rules::options::{Baring, ChiefLoss, PrincessRule};
use odwar_rules::{Side, for_each_officer};

use self::eval::find_flight_squares;
use super::{AttackMap, Balance, CountSink, ForcedResult, OfficerOrder, Playable, Weights};

/// The order to use when any attacker will do.
const ANY_ORDER: OfficerOrder = [1, 2, 3, 4, 5];

impl Playable for JetanBoard {
    const ROYAL: usize = PRINCESS;

    fn compute_weights(&self) -> Weights {
        piece_values::compute_weights(self)
    }

    #[inline(always)]
    fn compute_attack_map(&self) -> AttackMap<u128> {
        let mut attack_map = AttackMap::empty();
        for side in Side::ALL {
            attack_map.add(side, PANTHAN, self.panthan_reach(side));
        }
        add_officers(self, Side::South, &mut attack_map);
        add_officers(self, Side::North, &mut attack_map);
        let us = self.side_to_move();
        attack_map.in_check = (get_royal_pieces(self, us) & attack_map.once[(!us).index()]).any();
        attack_map
    }

    #[inline(always)]
    fn compute_balance(&self, weights: &Weights) -> Balance {
        eval::compute_balance(self, weights)
    }

    #[inline(always)]
    fn evaluate(&self, attack_map: &AttackMap<u128>, weights: &Weights, balance: Balance) -> i32 {
        eval::evaluate(self, attack_map, weights, balance)
    }

    #[inline(always)]
    fn add_side_counts(&self, attack_map: &AttackMap<u128>, side: Side, sink: &mut impl CountSink) {
        counts::add_side_counts(self, attack_map, side, sink);
    }

    #[inline(always)]
    fn hash_structure(&self, side: Side) -> u64 {
        counts::hash_structure(self, side)
    }

    #[inline(always)]
    fn find_forced_result(&self, attack_map: &AttackMap<u128>) -> Option<ForcedResult> {
        let us = self.side_to_move();
        let enemy_chief = self.pieces(!us, CHIEF) & attack_map.by_kind[us.index()][CHIEF];
        if enemy_chief.any() {
            return Some(ForcedResult::Win(PackedMove::new(
                self.pieces(us, CHIEF).first(),
                enemy_chief.first(),
            )));
        }
        let mut victims = get_royal_pieces(self, !us);
        if self.options().baring != Baring::Off {
            let (ours, theirs) = (self.troops(us), self.troops(!us));
            let reply_captures = self.army(!us) & attack_map.once[us.index()];
            if !ours.any() && theirs.any() && !reply_captures.any() && self.has_move() {
                return Some(ForcedResult::Loss);
            }
            // Capturing the last troop wins, unless the enemy can bare us in reply.
            let safe = if self.options().baring == Baring::Reply { ours.rest() } else { ours };
            if safe.any() && !theirs.rest().any() {
                victims |= theirs;
            }
        }
        victims &= attack_map.once[us.index()];
        if !victims.any() {
            // Only a lone Princess is tested for having no move.
            return (!self.army(us).rest().any() && !self.has_move())
                .then_some(ForcedResult::NoMoves);
        }
        let to = victims.first();
        let (_, from) = self.find_least_valuable_attacker(us, to, self.occupied(), &ANY_ORDER)?;
        Some(ForcedResult::Win(PackedMove::new(from, to)))
    }

    #[inline(always)]
    fn generate_candidates(
        &self,
        attack_map: &AttackMap<u128>,
        targets: u128,
        sink: &mut impl MoveSink<u128>,
    ) {
        let (us, them) = (self.side_to_move(), !self.side_to_move());
        // On the last ply before a limit a quiet move ends the game, so no threat rules it out.
        let threat_mask = if self.count_plies_to_limit() <= 1 { 0 } else { u128::ALL };
        let threats = attack_map.once[them.index()] & threat_mask;
        let chief = self.pieces(us, CHIEF);
        let chief_must_live = self.options().chief_loss == ChiefLoss::Lose;
        let fatal_to_chief = if chief_must_live {
            threats
        } else {
            attack_map.by_kind[them.index()][CHIEF] & threat_mask
        };

        let mut evasions = u128::ALL;
        for attacked in (get_royal_pieces(self, us) & threats).squares() {
            evasions &= find_evasion_squares(self, attacked);
        }
        let chief_evasions =
            if attack_map.in_check && chief_must_live { u128::ALL } else { evasions };
        let mut filter = ChiefFilter {
            sink,
            chief: chief.first(),
            for_chief: chief_evasions & !fatal_to_chief,
            for_others: evasions,
        };
        self.generate_army(targets, &mut filter);

        // A fighting Princess may end the game by capturing the Chief, even if he is defended.
        let allowed = !threats | self.pieces(them, CHIEF);
        let walks = self.princess_walks() & targets & allowed;
        sink.add_piece_moves(self.pieces(us, PRINCESS).first(), filter_legal(self, walks));
    }

    #[inline(always)]
    fn generate_escapes(
        &self,
        attack_map: &AttackMap<u128>,
        mut visit: impl FnMut(PackedMove, i32),
    ) {
        let (us, them) = (self.side_to_move(), !self.side_to_move());
        let (from, threats) = (self.pieces(us, PRINCESS).first(), attack_map.once[them.index()]);
        let safe_targets = self.escape_squares() & !self.princess_walks() & !threats;
        let free = !(threats | self.occupied());
        for to in filter_legal(self, safe_targets).squares() {
            let mobility = (self.walk(us, PRINCESS).open_reach(to) & free).count() as i32;
            let near = |side| (WITHIN_THREE[to % 128] & self.army(side)).count() as i32;
            visit(PackedMove::new(from, to), 2 * mobility + 3 * near(us) - 6 * near(them));
        }
    }

    #[inline(always)]
    fn uses_escape(&self, mv: PackedMove) -> bool {
        self.is_escape(mv)
    }

    #[inline(always)]
    fn find_least_valuable_attacker(
        &self,
        side: Side,
        target: usize,
        occupied: u128,
        order: &OfficerOrder,
    ) -> Option<(usize, usize)> {
        let near = self.army(side) & occupied & WITHIN_THREE[target % 128];
        let panthans = near & self.of_kind(PANTHAN) & self.walk(!side, PANTHAN).open_reach(target);
        if panthans.any() {
            return Some((PANTHAN, panthans.first()));
        }
        if !(near & !self.of_kind(PANTHAN)).any() {
            return None;
        }
        // On an open board every walk can be taken backward, which finds the few pieces to test.
        for index in 0..=order.len() {
            let kind = order.get(index).map_or(CHIEF, |&kind| usize::from(kind % 8));
            let walk = self.walk(side, kind);
            for from in (near & self.of_kind(kind) & walk.open_reach(target)).squares() {
                if walk.reach(from, occupied).has(target) {
                    return Some((kind, from));
                }
            }
        }
        let princess = near & self.of_kind(PRINCESS) & self.walk(side, PRINCESS).open_reach(target);
        (can_princess_capture(self) && princess.any()).then(|| (PRINCESS, princess.first()))
    }

    #[inline(always)]
    fn capture_may_end_game(&self, victim: usize) -> bool {
        if victim == CHIEF {
            return self.options().chief_loss != ChiefLoss::Retire;
        }
        self.options().baring != Baring::Off && self.troops(!self.side_to_move()).count() <= 2
    }

    #[inline(always)]
    fn was_threatened_by(&self, mv: PackedMove) -> bool {
        let us = self.side_to_move();
        let royals = self.army(us) & (self.of_kind(PRINCESS) | self.of_kind(CHIEF));
        match self.kind_at(mv.to()) {
            None | Some(PRINCESS) => false,
            Some(kind) => (self.walk(!us, kind).reach(mv.to(), self.occupied()) & royals).any(),
        }
    }

    #[inline(always)]
    fn get_check_squares(&self, kind: usize) -> u128 {
        let us = self.side_to_move();
        let princess = self.pieces(!us, PRINCESS).first();
        if kind == PRINCESS { 0 } else { self.walk(us, kind).open_reach(princess) }
    }

    #[inline(always)]
    fn get_threat_squares(&self, kind: usize) -> u128 {
        let us = self.side_to_move();
        let chief = self.pieces(!us, CHIEF);
        if chief.any() && kind < CHIEF { self.walk(!us, kind).open_reach(chief.first()) } else { 0 }
    }

    #[inline(always)]
    fn should_search_quiet_checks(&self, attack_map: &AttackMap<u128>) -> bool {
        let them = !self.side_to_move();
        find_flight_squares(self, attack_map, them).count()
            <= if self.has_escape(them) { 1 } else { 5 }
    }

    #[inline(always)]
    fn is_countdown_running(&self) -> bool {
        self.countdown_runs()
    }

    #[inline(always)]
    fn allows_null_move(&self) -> bool {
        self.army(self.side_to_move()).count() > 2
    }

    #[inline(always)]
    fn get_word(squares: u128, index: usize) -> u64 {
        if index == 0 { squares as u64 } else { (squares >> 64) as u64 }
    }

    #[inline(always)]
    fn to_bitboard(squares: u128) -> u128 {
        squares
    }

    #[inline(always)]
    fn fold_to_word(squares: u128) -> u64 {
        squares as u64 ^ ((squares >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

#[inline(always)]
fn can_princess_capture(board: &JetanBoard) -> bool {
    board.options().princess == PrincessRule::Fighting
}

/// The pieces whose capture by any enemy loses the game.
#[inline(always)]
fn get_royal_pieces(board: &JetanBoard, side: Side) -> u128 {
    let chiefs =
        if board.options().chief_loss == ChiefLoss::Lose { board.of_kind(CHIEF) } else { 0 };
    board.army(side) & (board.of_kind(PRINCESS) | chiefs)
}

/// The destinations that may protect the piece on `attacked`: the attacker, the squares between,
/// and the enemy Chief, whose capture may end the game first.
#[inline(always)]
fn find_evasion_squares(board: &JetanBoard, attacked: usize) -> u128 {
    let them = !board.side_to_move();
    let Some((kind, from)) =
        board.find_least_valuable_attacker(them, attacked, board.occupied(), &ANY_ORDER)
    else {
        return u128::ALL;
    };
    let between = WITHIN_TWO[attacked % 128] & WITHIN_TWO[from % 128] & !board.occupied();
    let blocks = if board.walk(them, kind).jumps() { 0 } else { between };
    u128::only(from) | blocks | board.pieces(them, CHIEF)
}

#[inline(always)]
fn add_officers(board: &JetanBoard, side: Side, attack_map: &mut AttackMap<u128>) {
    let occupied = board.occupied();
    let usable = !(board.army(side) | attack_map.by_kind[(!side).index()][PANTHAN]);
    for_each_officer!(kind => {
        for from in board.pieces(side, kind).squares() {
            let reach = board.walk(side, kind).reach(from, occupied);
            attack_map.add(side, kind, reach);
            attack_map.mobility[side.index()] += eval::MOBILITY[kind] * (reach & usable).count() as i32;
        }
    });
    if can_princess_capture(board) {
        let from = board.pieces(side, PRINCESS).first();
        attack_map.add(side, PRINCESS, board.walk(side, PRINCESS).open_reach(from));
    }
}

/// Removes from the unattacked `squares` those attacked through the Princess, and those that
/// `princess=frightened` forbids. She can only block an attacker within two steps.
#[inline(always)]
fn filter_legal(board: &JetanBoard, squares: u128) -> u128 {
    let us = board.side_to_move();
    let near = WITHIN_TWO[board.pieces(us, PRINCESS).first() % 128] & board.army(!us);
    let is_frightened = board.options().princess == PrincessRule::Frightened;
    if near.any() || is_frightened { board.filter_safe(squares) } else { squares }
}

/// Masks the Chief's destinations with `for_chief`, and all others with `for_others`.
struct ChiefFilter<'a, K> {
    sink: &'a mut K,
    chief: usize,
    for_chief: u128,
    for_others: u128,
}

impl<K: MoveSink<u128>> MoveSink<u128> for ChiefFilter<'_, K> {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: usize, targets: u128) {
        let allowed = if from == self.chief { self.for_chief } else { self.for_others };
        self.sink.add_piece_moves(from, targets & allowed);
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, step: isize, targets: u128) {
        self.sink.add_pawn_moves(step, targets & self.for_others);
    }
}
