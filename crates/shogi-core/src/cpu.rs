//! One binary for every CPU. This is public for Narigoma's other crates alone, and may change.
//!
//! Hot code is written once, generic over a [`Cpu`] token and marked `#[inline(always)]`.
//! [`Cpu::enter`] compiles it with that CPU's instructions, and [`dispatch!`](crate::dispatch)
//! picks the copy to run. A token can only come from detection, so holding one proves that its
//! instructions exist. The tokens are those of the `fearless_simd` crate.
//!
//! ```
//! use shogi_core::{Position, cpu::{Cpu, CpuLevel}, dispatch};
//!
//! let position = Position::start();
//! let pieces = dispatch!(CpuLevel::active(), cpu => cpu.enter(
//!     #[inline(always)]
//!     || position.occupied().len()
//! ));
//! assert_eq!(pieces, 40);
//! ```
//!
//! A callee that is not inlined silently falls back to the baseline instructions, so a recursive or
//! large function enters again at its own start.

use std::fmt;

#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};
use once_cell::sync::Lazy;

/// The environment variable that forces a lower level, for tests and bug reports.
const OVERRIDE: &str = "NARIGOMA_CPU";

/// A set of instructions that this machine has.
#[derive(Clone, Copy, Debug)]
pub enum CpuLevel {
    /// Only what every CPU of the architecture has.
    Portable(Portable),
    /// AVX2 with BMI and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512 with VNNI and VBMI2, as from Ice Lake and Zen 4 on.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// ARM's NEON.
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl CpuLevel {
    /// Every level this machine can run, from the lowest.
    pub fn available() -> Vec<Self> {
        let levels = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::new().as_neon().map(Self::Neon),
        ];
        levels.into_iter().flatten().collect()
    }

    /// The level to use: the one that `NARIGOMA_CPU` names if this machine has it, else the best.
    pub fn active() -> Self {
        static ACTIVE: Lazy<CpuLevel> = Lazy::new(|| {
            let wanted = std::env::var(OVERRIDE).unwrap_or_default();
            let levels = CpuLevel::available();
            let forced = levels.iter().find(|level| level.name().eq_ignore_ascii_case(&wanted));
            *forced.or(levels.last()).unwrap_or(&CpuLevel::Portable(Portable))
        });
        *ACTIVE
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

impl fmt::Display for CpuLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A zero-sized proof that the CPU has some level's instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// The level. A `match` on it in generic code is decided by the compiler.
    fn level(self) -> CpuLevel;

    /// Runs `work`, which should be `#[inline(always)]`, compiled for this level.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The token that every machine has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn level(self) -> CpuLevel {
        CpuLevel::Portable(self)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

macro_rules! simd_token {
    ($architecture:literal, $token:ident) => {
        #[cfg(target_arch = $architecture)]
        impl Cpu for $token {
            #[inline(always)]
            fn level(self) -> CpuLevel {
                CpuLevel::$token(self)
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                fearless_simd::Simd::vectorize(self, work)
            }
        }
    };
}

simd_token!("x86_64", Avx2);
simd_token!("x86_64", Avx512);
simd_token!("aarch64", Neon);

/// Evaluates an expression with the [`Cpu`](crate::cpu::Cpu) token of a
/// [`CpuLevel`](crate::cpu::CpuLevel). The [`cpu`](crate::cpu) module has an example.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $cpu:ident => $work:expr) => {
        match $level {
            $crate::cpu::CpuLevel::Portable($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::CpuLevel::Avx2($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::CpuLevel::Avx512($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::CpuLevel::Neon($cpu) => $work,
        }
    };
}
