//! Choosing vector instructions at run time.

#![allow(unsafe_code)]

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    /// Every usable set, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = std::iter::once(Level::Portable);
        #[cfg(target_arch = "x86_64")]
        let levels = {
            use trefoil_control::CpuFeature::{Avx2, Avx512Bw, Avx512Vl, Avx512Vpopcntdq, Popcnt};
            use trefoil_control::cpu_has;
            let avx2 = cpu_has(&[Avx2, Popcnt]);
            let avx512 = avx2 && cpu_has(&[Avx512Bw, Avx512Vl, Avx512Vpopcntdq]);
            levels.chain(avx2.then_some(Level::Avx2)).chain(avx512.then_some(Level::Avx512))
        };
        levels.map(Self)
    }

    /// The fastest usable set.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// Runs `kernel` compiled for this set. The closure and all that it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => kernel(),
            // SAFETY: only `available` makes this level, once it has detected the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vl,avx512vpopcntdq,popcnt")]
fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
