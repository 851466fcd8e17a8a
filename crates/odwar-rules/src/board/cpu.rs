//! Chooses the instruction set at run time.
//!
//! Hot code is written once, generic over [`Cpu`] and marked `#[inline(always)]`. Wherever it is
//! inlined into [`Cpu::run`], the compiler may use that processor's instructions.

use std::sync::OnceLock;

/// Proof that the processor has a set of instructions.
pub trait Cpu: Copy + Send + Sync {
    /// Whether AVX2 intrinsics may be used.
    const HAS_AVX2: bool = false;

    /// Calls `work` as a function of its own, compiled for these instructions. The closure, and
    /// all that it calls, must be `#[inline(always)]` to gain by it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// An x86-64 processor with AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    const HAS_AVX2: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes an `Avx2`, after finding each of these features.
        unsafe { with_avx2(work) }
    }
}

/// One of the instruction sets that the hot code is compiled for.
#[derive(Clone, Copy)]
pub enum CodePath {
    /// Runs anywhere.
    Portable(Portable),
    /// For x86-64 processors since about 2013.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl CodePath {
    /// The fastest path that this processor has, unless `ODWAR_PORTABLE` is set to 1.
    pub fn best() -> CodePath {
        static BEST: OnceLock<CodePath> = OnceLock::new();
        *BEST.get_or_init(|| {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = Avx2::detect()
                && std::env::var_os("ODWAR_PORTABLE").is_none_or(|value| value != "1")
            {
                return CodePath::Avx2(avx2);
            }
            CodePath::Portable(Portable)
        })
    }

    /// The name that `odwar bench` prints.
    pub fn name(self) -> &'static str {
        match self {
            CodePath::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            CodePath::Avx2(_) => "avx2+bmi2+popcnt",
        }
    }
}

/// Evaluates an expression with the [`Cpu`] inside a [`CodePath`].
#[macro_export]
macro_rules! with_cpu {
    ($path:expr, $cpu:ident => $body:expr) => {
        match $path {
            $crate::board::CodePath::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::board::CodePath::Avx2($cpu) => $body,
        }
    };
}
