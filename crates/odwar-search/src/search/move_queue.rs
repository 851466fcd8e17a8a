//! A priority queue of moves that selects without sorting, because most nodes use only a few.

use arrayvec::ArrayVec;
use odwar_rules::board::{MAX_MOVES, PackedMove};

/// How many entries one vector instruction compares.
const LANES: usize = 8;
/// Pads the last vector, and is lower than every entry.
const END: i32 = i32::MIN;

pub struct MoveQueue {
    /// A rank in the upper half and a move in the lower, so that the best is simply the greatest.
    entries: ArrayVec<i32, { MAX_MOVES + LANES }>,
    last_popped: i32,
}

impl MoveQueue {
    #[inline(always)]
    pub fn new() -> MoveQueue {
        MoveQueue { entries: ArrayVec::new(), last_popped: END }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The rank must fit in 16 bits.
    #[inline(always)]
    pub fn push(&mut self, mv: PackedMove, rank: i32) {
        self.entries.push(rank << 16 | i32::from(mv.bits()));
    }

    /// Must come between the last `push` and the first `next`.
    #[inline(always)]
    pub fn finish_pushing(&mut self) {
        self.entries.try_extend_from_slice(&[END; LANES]).expect("there is room for one vector");
        self.last_popped = i32::MAX;
    }

    /// It must not be called again once it has given `None`.
    #[inline(always)]
    pub fn next(&mut self) -> Option<PackedMove> {
        // In wrapping subtraction from `last_popped`, the next lower entry has the largest
        // difference.
        let mut farthest = [0; LANES];
        for vector in self.entries.as_chunks::<LANES>().0 {
            for (farthest, entry) in farthest.iter_mut().zip(vector) {
                *farthest = (entry.wrapping_sub(self.last_popped) as u32).max(*farthest);
            }
        }
        self.last_popped =
            self.last_popped.wrapping_add_unsigned(farthest.into_iter().fold(0, u32::max));
        PackedMove::from_bits(self.last_popped as u16)
    }
}

#[test]
fn moves_are_popped_once_in_descending_rank() {
    use odwar_rules::board::splitmix64;

    for count in 0..40 {
        let rank = |from: usize| i32::from(splitmix64((count * from / 2) as u64) as i16);
        let mut queue = MoveQueue::new();
        (0..count).for_each(|from| queue.push(PackedMove::new(from, 99), rank(from)));
        queue.finish_pushing();
        let popped: Vec<_> = std::iter::from_fn(|| queue.next()).map(|mv| mv.from()).collect();
        let mut expected: Vec<_> = (0..count).collect();
        expected.sort_by_key(|&from| std::cmp::Reverse((rank(from), from)));
        assert_eq!(popped, expected);
    }
}
