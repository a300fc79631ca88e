//! Runs a job on the widest vectors that pay on this processor.

use fearless_simd::{Simd, u16x16};

use super::{InstructionSet, vector::Vector};

/// Work that is written once for every instruction set and width.
pub trait Job {
    type Output;

    /// It must be inlined, to be compiled with the instructions of its caller.
    fn run<S: Simd, V: Vector<S>, const LANES: usize>(self, simd: S) -> Self::Output;
}

/// `is_large` is whether the job has enough work for 32 lanes.
pub fn run<J: Job>(set: InstructionSet, job: J, is_large: bool) -> J::Output {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(simd) = set.as_avx512()
        && is_large
        && !is_zen_4()
    {
        return simd.vectorize(
            #[inline(always)]
            || job.run::<_, fearless_simd::u16x32<_>, 32>(simd),
        );
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let _ = is_large;
    fearless_simd::dispatch!(set, simd => job.run::<_, u16x16<_>, 16>(simd))
}

/// Whether a CPU with AVX-512 is AMD's Zen 4. It runs a 512-bit instruction in two halves, and is a
/// tenth slower with 32 lanes than with 16. Only AMD has SSE4a, and VP2INTERSECT came with Zen 5.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn is_zen_4() -> bool {
    is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("avx512vp2intersect")
}
