//! WebAssembly cannot choose at run time, so these are called only in a build with `simd128`.

use std::arch::wasm32::*;
use std::mem::transmute;

use crate::network::block::{Block, ONE};

type Vectors = [v128; 4];

#[inline(always)]
fn load(block: &Block) -> Vectors {
    // SAFETY: both types are 64 bytes, of which any pattern is valid.
    unsafe { transmute(*block) }
}

#[inline(always)]
pub fn weighted_sum<'a>(start: &Block, rows: impl IntoIterator<Item = (&'a Block, i16)>) -> Block {
    let mut sums = load(start);
    for (row, factor) in rows {
        for (sum, lanes) in sums.iter_mut().zip(load(row)) {
            *sum = i16x8_add(*sum, i16x8_mul(lanes, i16x8_splat(factor)));
        }
    }
    // SAFETY: the vectors are the same bytes as a block.
    unsafe { transmute::<Vectors, Block>(sums) }
}

#[inline(always)]
pub fn output(layers: [(&[Block], &[[Block; 2]]); 3]) -> [i32; 2] {
    let (floor, ceiling) = (i16x8_splat(0), i16x8_splat(ONE - 1));
    let mut totals = [floor; 2];
    for (sums, weights) in layers {
        for (sums, weights) in sums.iter().zip(weights) {
            for (quarter, sums) in load(sums).into_iter().enumerate() {
                let clipped = i16x8_shl(i16x8_min(i16x8_max(sums, floor), ceiling), 5);
                let low = i32x4_extmul_low_i16x8(clipped, clipped);
                let high = i32x4_extmul_high_i16x8(clipped, clipped);
                let squared = i16x8_narrow_i32x4(i32x4_shr(low, 16), i32x4_shr(high, 16));
                for (total, weights) in totals.iter_mut().zip(weights) {
                    *total = i32x4_add(*total, i32x4_dot_i16x8(squared, load(weights)[quarter]));
                }
            }
        }
    }
    // SAFETY: a vector is the same 16 bytes as four `i32`.
    let totals = unsafe { transmute::<[v128; 2], [[i32; 4]; 2]>(totals) };
    totals.map(|lanes| lanes.into_iter().fold(0, i32::wrapping_add))
}
