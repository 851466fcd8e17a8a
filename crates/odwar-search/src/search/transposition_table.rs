//! The transposition table, shared by all threads without locks.
//!
//! An entry is one atomic word, so no thread ever sees half of another's write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use odwar_rules::board::PackedMove;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub mv: Option<PackedMove>,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the entry proves that the true score is on the same side of `threshold` as `score`.
    #[inline(always)]
    pub fn is_bound_for(&self, threshold: i32) -> bool {
        self.bound != if self.score >= threshold { Bound::Upper } else { Bound::Lower }
    }

    /// From the lowest bit: key 16, move 16, score 16, depth 8, bound 2, was_pv 1, age 5.
    #[inline(always)]
    fn pack(&self, key: u64, age: u64) -> u64 {
        key & 0xffff
            | u64::from(self.mv.map_or(0, PackedMove::bits)) << 16
            | u64::from(self.score as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | age << 59
    }

    #[inline(always)]
    fn unpack(word: u64) -> Option<Entry> {
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        Some(Entry {
            bound: bound[(word >> 56) as usize % 4]?,
            mv: PackedMove::from_bits((word >> 16) as u16),
            score: ((word >> 32) as i16).into(),
            depth: ((word >> 48) as u8).into(),
            was_pv: word >> 58 & 1 == 1,
        })
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

const AGES: u64 = 32;

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// The search generation, which makes older entries replaceable.
    age: u64,
}

impl TranspositionTable {
    /// Returns `None` if the allocation fails.
    pub fn new(megabytes: usize) -> Option<TranspositionTable> {
        let count = megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?;
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        request_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Some(TranspositionTable { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// About one probe in 16,000 is a collision, so the caller must validate the move.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        // Picking the match without a branch for each slot saves mispredictions.
        let mut found = 0;
        for slot in self.bucket(key).0.iter().rev() {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable(word as u16 == key as u16, word, found);
        }
        Entry::unpack(found)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let get_age = |word: u64| ((self.age + AGES - (word >> 59)) % AGES) as i32;
        let (mut victim, mut min_priority) = (&slots[0], i32::MAX);
        for slot in slots {
            let word = slot.load(Relaxed);
            let Some(old) = Entry::unpack(word) else {
                victim = slot;
                break;
            };
            if word as u16 == key as u16 {
                let deeper = old.depth >= entry.depth + 4 + 2 * i32::from(entry.was_pv);
                if deeper && entry.bound != Bound::Exact && get_age(word) == 0 {
                    return;
                }
                entry.mv = entry.mv.or(old.mv);
                victim = slot;
                break;
            }
            let value = old.depth - 4 * get_age(word);
            if value < min_priority {
                (victim, min_priority) = (slot, value);
            }
        }
        victim.store(entry.pack(key, self.age), Relaxed);
    }

    /// The thousandths of a sample of slots that this search has written.
    pub fn get_hash_full(&self) -> u32 {
        let sample = self.buckets.iter().take(250).flat_map(|bucket| &bucket.0);
        let words = sample.map(|slot| slot.load(Relaxed));
        words.filter(|&word| word != 0 && word >> 59 == self.age).count() as u32
    }
}

#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// Probes are random accesses, so with small pages most of them also miss the TLB.
#[cfg(target_os = "linux")]
fn request_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    if let Some(length) = size_of_val(memory).checked_sub(skipped) {
        // SAFETY: the range lies within `memory`, and this advice changes none of its content.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn request_huge_pages<T>(_memory: &mut [T]) {}
