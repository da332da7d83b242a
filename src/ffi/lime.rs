//! Lime's ABI. These signatures never change.

use core::ffi::c_char;

use crate::arch;
use crate::class::CharClassVector;
use crate::dispatch::{Backend, Kind};

/// Classifies the 32 bytes at input + offset, at any alignment. It reads no others.
pub type ClassifyFunc =
    unsafe extern "C" fn(input: *const c_char, offset: usize) -> CharClassVector;

#[inline(always)]
unsafe fn block<'a>(input: *const c_char, offset: usize) -> &'a [u8; 32] {
    // SAFETY: Lime's ABI has the caller supply 32 bytes there.
    unsafe { &*input.add(offset).cast() }
}

/// The classifier of the backend in use. Equal to classify_scalar when that is scalar.
#[unsafe(no_mangle)]
pub extern "C" fn get_classify_func() -> ClassifyFunc {
    match Backend::active().kind() {
        Kind::Scalar => classify_scalar,
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Kind::Ssse3 => classify_ssse3,
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Kind::Avx2 | Kind::Avx512 => classify_simd_avx2,
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Kind::Neon => classify_simd_neon,
        #[cfg(all(target_arch = "riscv64", target_os = "linux"))]
        Kind::Rvv => classify_simd_rvv,
    }
}

/// The classifier for any CPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn classify_scalar(input: *const c_char, offset: usize) -> CharClassVector {
    // SAFETY: the caller supplies the bytes.
    CharClassVector::from_array(unsafe { arch::scalar::classify32(block(input, offset)) })
}

/// Needs AVX2. get_classify_func checks for it.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[unsafe(no_mangle)]
#[target_feature(enable = "avx2")]
pub unsafe extern "C" fn classify_simd_avx2(
    input: *const c_char,
    offset: usize,
) -> CharClassVector {
    // SAFETY: the caller supplies the bytes, and a CPU that has the instructions.
    CharClassVector::from_array(unsafe { arch::x86::avx2::classify32(block(input, offset)) })
}

// The kernel is just under two cache lines long. Straddling three costs a cycle on every call.
#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_os = "linux"))]
core::arch::global_asm!(
    r#".pushsection .text.classify_simd_avx2,"ax",@progbits"#,
    ".balign 64",
    ".popsection"
);

/// Lime has no such name, so only `get_classify_func` hands it out.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[target_feature(enable = "ssse3")]
unsafe extern "C" fn classify_ssse3(input: *const c_char, offset: usize) -> CharClassVector {
    // SAFETY: the caller supplies the bytes, and a CPU that has the instructions.
    CharClassVector::from_array(unsafe { arch::x86::ssse3::classify32(block(input, offset)) })
}

/// Needs NEON, which get_classify_func checks for.
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn classify_simd_neon(
    input: *const c_char,
    offset: usize,
) -> CharClassVector {
    // SAFETY: the caller supplies the bytes, and a CPU that has the instructions.
    CharClassVector::from_array(unsafe { arch::neon::classify32(block(input, offset)) })
}

/// Needs the vector extension 1.0, at any vector length. get_classify_func checks for it.
#[cfg(all(target_arch = "riscv64", target_os = "linux"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn classify_simd_rvv(input: *const c_char, offset: usize) -> CharClassVector {
    // SAFETY: the caller supplies the bytes, and a CPU that has the instructions.
    CharClassVector::from_array(unsafe { arch::rvv::classify32(block(input, offset)) })
}
