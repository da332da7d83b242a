//! The RISC-V vector extension 1.0, in assembly because its intrinsics are not stable.
//! It classifies. All else is the portable code.

use core::ffi::c_ulong;

use super::{Block, Kernel, Routine, halves, join};

#[derive(Clone, Copy)]
struct Rvv;

pub(crate) fn is_usable() -> bool {
    const AT_HWCAP: c_ulong = 16;
    unsafe extern "C" {
        safe fn getauxval(kind: c_ulong) -> c_ulong;
    }
    let has_vectors = getauxval(AT_HWCAP) & 1 << (b'V' - b'A') != 0;
    // SAFETY: the CPU has a vector unit.
    has_vectors && unsafe { is_version_1() }
}

/// Some vendors' kernels report draft 0.7.1 as the vector extension. The draft has the same
/// `vsetvli` but no `ta, ma`, and answers those by setting the top bit of `vtype`.
///
/// # Safety
/// The CPU has a vector unit, of either version.
unsafe fn is_version_1() -> bool {
    let vtype: i64;
    // SAFETY: it changes only `vl` and `vtype`, which `asm!` takes to be lost with the flags.
    unsafe {
        core::arch::asm!(
            ".option push",
            ".option arch, +v",
            "vsetvli {0}, zero, e8, m1, ta, ma",
            "csrr {0}, vtype",
            ".option pop",
            out(reg) vtype,
            options(nomem, nostack),
        );
    }
    vtype >= 0
}

/// # Safety
/// `is_usable` holds.
#[inline(never)]
pub(crate) unsafe fn run<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
    R::run(Rvv, a, b)
}

#[cfg(feature = "sql")]
impl super::Lexing for Rvv {
    const COMPRESSES: bool = false;
    type Wide = u64;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        // SAFETY: only `run` makes this kernel.
        unsafe { run::<R, A, B>(a, b) }
    }

    #[inline(always)]
    fn wide(self, words: &super::Words, first: usize) -> u64 {
        words.at(first)
    }
}

#[cfg(feature = "digest")]
impl super::Rewriting for Rvv {}

impl Kernel for Rvv {
    const HAS_VECTOR_SETS: bool = false;
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        let [low, high] = halves(block);
        // SAFETY: only `run` makes this kernel.
        unsafe { join(classify32(low), classify32(high)) }
    }
}

/// # Safety
/// `is_usable` holds.
#[inline(always)]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    let (alpha, digit, space, high): (u32, u32, u32, u32);
    // SAFETY: it reads these 32 bytes. A group of two registers holds them at every vector length,
    // since the extension's least is 128 bits.
    unsafe {
        core::arch::asm!(
            ".option push",
            ".option arch, +v",
            "li {n}, 32",
            "vsetvli zero, {n}, e8, m2, ta, ma",
            "vle8.v v8, ({bytes})",
            // Space: 32, 9, 10 or 13.
            "vmseq.vx v3, v8, {n}",
            "vadd.vi v10, v8, -9",
            "vmsleu.vi v5, v10, 1",
            "vmor.mm v3, v3, v5",
            "vmseq.vi v5, v8, 13",
            "vmor.mm v3, v3, v5",
            // Alpha: lower-cased and counted from 'a', at most 25; or the underscore.
            "vor.vx v10, v8, {n}",
            "li {n}, 97",
            "vsub.vx v10, v10, {n}",
            "li {n}, 25",
            "vmsleu.vx v1, v10, {n}",
            "li {n}, 95",
            "vmseq.vx v5, v8, {n}",
            "vmor.mm v1, v1, v5",
            // Digit: counted from '0', at most 9.
            "li {n}, 48",
            "vsub.vx v10, v8, {n}",
            "vmsleu.vi v2, v10, 9",
            // High: negative.
            "vmslt.vx v4, v8, zero",
            // A mask register's first 32 bits are the mask.
            "vsetivli zero, 1, e32, m1, ta, ma",
            "vmv.x.s {alpha}, v1",
            "vmv.x.s {digit}, v2",
            "vmv.x.s {space}, v3",
            "vmv.x.s {high}, v4",
            ".option pop",
            bytes = in(reg) bytes.as_ptr(),
            n = out(reg) _,
            alpha = lateout(reg) alpha,
            digit = lateout(reg) digit,
            space = lateout(reg) space,
            high = lateout(reg) high,
            out("v1") _, out("v2") _, out("v3") _, out("v4") _, out("v5") _,
            out("v8") _, out("v9") _, out("v10") _, out("v11") _,
            options(nostack, readonly),
        );
    }
    [alpha, digit, space, high]
}
