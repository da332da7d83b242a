//! `Lexing` for the x86 kernels.

mod avx512;
mod vector;
mod wide;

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
