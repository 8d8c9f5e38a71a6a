//! The vector instructions that this processor has.

/// An extension of x86-64 that some kernel is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CpuFeature {
    /// `popcnt`: the set bits of a word.
    Popcnt,
    /// `avx2`: integer vectors of 256 bits.
    Avx2,
    /// `avx512f`: vectors of 512 bits.
    Avx512F,
    /// `avx512bw`: their lanes of 8 and 16 bits.
    Avx512Bw,
    /// `avx512vl`: their instructions on shorter vectors.
    Avx512Vl,
    /// `avx512vpopcntdq`: the set bits of each lane.
    Avx512Vpopcntdq,
}

/// Whether this processor has all of `features`. Unsafe code relies on the answer.
#[inline]
pub fn cpu_has(features: &[CpuFeature]) -> bool {
    features.iter().all(|&feature| detected(feature))
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn detected(feature: CpuFeature) -> bool {
    use std::arch::is_x86_feature_detected as has;
    match feature {
        CpuFeature::Popcnt => has!("popcnt"),
        CpuFeature::Avx2 => has!("avx2"),
        CpuFeature::Avx512F => has!("avx512f"),
        CpuFeature::Avx512Bw => has!("avx512bw"),
        CpuFeature::Avx512Vl => has!("avx512vl"),
        CpuFeature::Avx512Vpopcntdq => has!("avx512vpopcntdq"),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn detected(_: CpuFeature) -> bool {
    false
}
