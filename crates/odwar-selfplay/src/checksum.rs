//! Checksums that are stored or compared between releases.

use std::fmt::Display;

/// 64-bit FNV-1a. The standard library's hasher may change between releases.
pub(crate) fn compute_checksum(bytes: impl AsRef<[u8]>) -> u64 {
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// Formats `items` as `[a, b]`. The text is checksum input, so its format must not change.
pub(crate) fn format_checksum_list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(", "))
}
