//! Run-time choice of the instruction set, and the elementary functions on vectors.

pub mod math;
pub(crate) mod wide;

pub use fearless_simd::Level;

/// The levels that this machine can run, best first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        levels.extend(best.as_avx2().and(best.as_sse2()).map(Level::Sse2));
    }
    levels
}

/// Evaluates an expression with the token of a [`Level`]: `dispatch!(level, simd => kernel(simd))`.
///
/// On x86-64 it compiles AVX-512, AVX2 and SSE2. SSE4.2 would add a third to the code for little.
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $call:expr) => {{
        let level: $crate::simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx512() {
            $call
        } else if let Some($simd) = level.as_avx2() {
            $call
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $call
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = ::fearless_simd::dispatch!(level, $simd => $call);
        result
    }};
}
