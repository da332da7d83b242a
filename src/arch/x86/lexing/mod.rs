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

/// `Lexing::write_record` for a kernel that has AVX2. Stores limit its speed, and this takes two where
/// general registers take four.
macro_rules! write_record_256 {
    () => {
        #[cfg(all(feature = "c-sql", target_arch = "x86_64", target_pointer_width = "64"))]
        #[inline(always)]
        unsafe fn write_record(
            self,
            record: *mut crate::arch::Record,
            parts: crate::arch::RecordParts,
        ) {
            // SAFETY: the kernel proves the instructions, and a register fills the caller's record.
            unsafe {
                let address = _mm256_set_epi64x(0, 0, parts.address as i64, 0);
                let block =
                    _mm256_blend_epi32::<0xC0>(address, _mm256_set1_epi64x(parts.position as i64));
                let start = _mm256_loadu_si256(super::STARTS.0[parts.start].as_ptr().cast());
                let tag = _mm256_zextsi128_si256(_mm_cvtsi64_si128(parts.tag as i64));
                _mm256_storeu_si256(
                    record.cast(),
                    _mm256_add_epi64(_mm256_add_epi64(block, start), tag),
                );
                (&raw mut (*record).length).write_volatile(parts.length);
            }
        }
    };
}
use write_record_256;

/// What each start adds to a record's address and column.
#[cfg(all(feature = "c-sql", target_arch = "x86_64", target_pointer_width = "64"))]
static STARTS: crate::arch::Aligned<[[u64; 4]; 65]> = crate::arch::Aligned(
    crate::support::const_table!(start in ..65 => [0, start as u64, 0, (start as u64) << 32]),
);
