//! The network's two inner loops: in plain Rust, AVX2, NEON and WebAssembly's SIMD, with the same
//! results.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(target_arch = "wasm32")]
mod simd128;

use odwar_rules::board::Cpu;

use super::block::{Block, ONE};

/// A fully active unit gives this many times its weight.
pub const ACTIVE_UNIT: i32 = 1 << 14;

/// `start` plus each row times its factor.
#[inline(always)]
pub fn weighted_sum<'a, C: Cpu>(
    _cpu: C,
    start: &Block,
    rows: impl IntoIterator<Item = (&'a Block, i16)>,
) -> Block {
    #[cfg(target_arch = "x86_64")]
    if C::HAS_AVX2 {
        // SAFETY: such a `Cpu` exists only where AVX2 was found.
        return unsafe { avx2::weighted_sum(start, rows) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if cfg!(target_endian = "little") {
        return neon::weighted_sum(start, rows);
    }
    #[cfg(target_arch = "wasm32")]
    if cfg!(target_feature = "simd128") {
        return simd128::weighted_sum(start, rows);
    }
    let mut sums = start.0;
    for (Block(row), factor) in rows {
        sums = std::array::from_fn(|unit| sums[unit].wrapping_add(row[unit].wrapping_mul(factor)));
    }
    Block(sums)
}

/// SCReLU: clamps each sum to [0, 1] and squares it. Returns the dot products with both sets of
/// weights.
#[inline(always)]
pub fn output<C: Cpu>(_cpu: C, layers: [&[Block]; 3], weights: &[[Block; 2]]) -> [i32; 2] {
    let (first, rest) = weights.split_at(layers[0].len());
    let (second, third) = rest.split_at(layers[1].len());
    let layers = [(layers[0], first), (layers[1], second), (layers[2], third)];
    #[cfg(target_arch = "x86_64")]
    if C::HAS_AVX2 {
        // SAFETY: such a `Cpu` exists only where AVX2 was found.
        return unsafe { avx2::output(layers) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if cfg!(target_endian = "little") {
        return neon::output(layers);
    }
    #[cfg(target_arch = "wasm32")]
    if cfg!(target_feature = "simd128") {
        return simd128::output(layers);
    }
    let mut totals = [0i32; 2];
    for (sums, weights) in layers.into_iter().flat_map(|(sums, weights)| sums.iter().zip(weights)) {
        let squares = sums.0.map(|sum| {
            let clipped = i32::from(sum.clamp(0, ONE - 1) << 5);
            ((clipped * clipped) >> 16) as i16
        });
        for (total, weights) in totals.iter_mut().zip(weights) {
            for (square, weight) in squares.into_iter().zip(weights.0) {
                *total = total.wrapping_add(i32::from(square) * i32::from(weight));
            }
        }
    }
    totals
}
