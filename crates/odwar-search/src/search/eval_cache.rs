//! A cache of static evaluations, which re-searches and transpositions request again.

/// At eight bytes each, few enough to stay in the second-level cache.
const SLOTS: usize = 1 << 15;

/// Each slot holds a key's upper 48 bits above an evaluation.
pub struct EvalCache(Box<[u64; SLOTS]>);

impl EvalCache {
    pub fn new() -> EvalCache {
        EvalCache(vec![0; SLOTS].try_into().expect("the length is right"))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        super::transposition_table::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let slot = self.0[key as usize % SLOTS];
        ((slot ^ key) >> 16 == 0).then_some((slot as i16).into())
    }

    /// The evaluation must fit in 16 bits.
    #[inline(always)]
    pub fn set(&mut self, key: u64, eval: i32) {
        self.0[key as usize % SLOTS] = key & !0xffff | u64::from(eval as u16);
    }
}
