//! Every 64-bit Arm processor that Rust's usual targets run on has NEON, so there is no choice to
//! make at run time.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::network::block::{Block, ONE};

type Vectors = [int16x8_t; 4];

#[inline(always)]
fn load(block: &Block) -> Vectors {
    // SAFETY: both types are 64 bytes, of which any pattern is valid.
    unsafe { transmute(*block) }
}

#[inline(always)]
pub fn weighted_sum<'a>(start: &Block, rows: impl IntoIterator<Item = (&'a Block, i16)>) -> Block {
    let mut sums = load(start);
    // SAFETY: this module is compiled only with NEON, and the vectors are the same bytes as a block.
    unsafe {
        for (row, factor) in rows {
            for (sum, lanes) in sums.iter_mut().zip(load(row)) {
                *sum = vmlaq_n_s16(*sum, lanes, factor);
            }
        }
        transmute::<Vectors, Block>(sums)
    }
}

#[inline(always)]
pub fn output(layers: [(&[Block], &[[Block; 2]]); 3]) -> [i32; 2] {
    // SAFETY: this module is compiled only with NEON.
    unsafe {
        let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ONE - 1));
        let mut totals = [(vdupq_n_s32(0), vdupq_n_s32(0)); 2];
        for (sums, weights) in layers {
            for (sums, weights) in sums.iter().zip(weights) {
                for (quarter, sums) in load(sums).into_iter().enumerate() {
                    let clipped = vminq_s16(vmaxq_s16(sums, floor), ceiling);
                    // This multiplication doubles its product, so one factor is raised less.
                    let squared =
                        vqdmulhq_s16(vshlq_n_s16::<5>(clipped), vshlq_n_s16::<4>(clipped));
                    for ((low, high), weights) in totals.iter_mut().zip(weights) {
                        let weights = load(weights)[quarter];
                        *low = vmlal_s16(*low, vget_low_s16(squared), vget_low_s16(weights));
                        *high = vmlal_high_s16(*high, squared, weights);
                    }
                }
            }
        }
        totals.map(|(low, high)| vaddvq_s32(vaddq_s32(low, high)))
    }
}
