//! Repeatable disorder for scenery: the same number always gives the same scatter.

/// Numbers from 0 up to 1 that look unrelated to each other and to those of any other `seed`.
pub(crate) fn scatter<const N: usize>(seed: u32) -> [f32; N] {
    std::array::from_fn(|n| {
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), n as u64);
        (bits >> 40) as f32 / (1 << 24) as f32
    })
}
