//! `Lexing` for the x86 kernels.

mod avx512;
#[cfg(target_pointer_width = "64")]
mod lanes;
mod vector;
mod wide;

/// Gives a kernel its `Lanes`. Vectors write only the records of 64-bit systems.
macro_rules! with_lanes {
    ($lanes:ident) => {
        #[cfg(target_pointer_width = "64")]
        type Lanes = super::lanes::$lanes;
        #[cfg(not(target_pointer_width = "64"))]
        type Lanes = u32;

        #[inline(always)]
        fn lanes(self) -> Self::Lanes {
            #[cfg(target_pointer_width = "64")]
            // SAFETY: the kernel proves the instructions.
            return unsafe { Self::Lanes::new() };
            #[cfg(not(target_pointer_width = "64"))]
            0
        }
    };
}
use with_lanes;

/// The compiler inlines a kernel's `run` into itself, whatever it is told, so the callee is hidden.
///
/// # Safety
/// The CPU has the instructions that `run` is compiled for.
#[inline(always)]
unsafe fn call_apart<A, B, T>(run: unsafe fn(A, B) -> T, a: A, b: B) -> T {
    std::hint::black_box(run)(a, b)
}

/// Hides where a mask came from. The compiler would otherwise move the logic on it back into
/// vector registers, and pay for each result with another trip out of them.
#[inline(always)]
fn settled(mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let mut mask = mask;
    // SAFETY: no instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    mask
}
