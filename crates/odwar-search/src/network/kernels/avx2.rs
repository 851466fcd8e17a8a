//! These functions require AVX2. They lack `target_feature`, because it conflicts with
//! `inline(always)`.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::network::block::{Block, ONE};

type Vectors = [__m256i; 2];

#[inline(always)]
fn load(block: &Block) -> Vectors {
    // SAFETY: both types are 64 bytes, of which any pattern is valid.
    unsafe { transmute(*block) }
}

#[inline(always)]
pub unsafe fn weighted_sum<'a>(
    start: &Block,
    rows: impl IntoIterator<Item = (&'a Block, i16)>,
) -> Block {
    let mut sums = load(start);
    // SAFETY: the caller vouches for AVX2, and the vectors are the same bytes as a block.
    unsafe {
        for (row, factor) in rows {
            for (sum, lanes) in sums.iter_mut().zip(load(row)) {
                *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(lanes, _mm256_set1_epi16(factor)));
            }
        }
        transmute::<Vectors, Block>(sums)
    }
}

#[inline(always)]
pub unsafe fn output(layers: [(&[Block], &[[Block; 2]]); 3]) -> [i32; 2] {
    // SAFETY: the caller vouches for AVX2, and a vector is the same 32 bytes as eight `i32`.
    unsafe {
        let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE - 1));
        let mut totals = [floor; 2];
        for (sums, weights) in layers {
            for (sums, weights) in sums.iter().zip(weights) {
                let (sums, weights) = (load(sums), [load(&weights[0]), load(&weights[1])]);
                for half in 0..2 {
                    let clipped = _mm256_min_epi16(_mm256_max_epi16(sums[half], floor), ceiling);
                    let raised = _mm256_slli_epi16::<5>(clipped);
                    let squared = _mm256_mulhi_epi16(raised, raised);
                    for (total, weights) in totals.iter_mut().zip(&weights) {
                        *total =
                            _mm256_add_epi32(*total, _mm256_madd_epi16(squared, weights[half]));
                    }
                }
            }
        }
        let [one, other] = transmute::<Vectors, [[i32; 8]; 2]>(totals);
        [one.into_iter().fold(0, i32::wrapping_add), other.into_iter().fold(0, i32::wrapping_add)]
    }
}
