//! Which features the CPU has and the OS saves the registers for. Rust's own check is in its
//! runtime, which the classifier does without.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::intrinsics::{__cpuid_count, _xgetbv};

/// The answers of CPUID that tell of features.
#[derive(Clone, Copy)]
enum Register {
    Leaf1Ecx,
    Leaf7Ebx,
    Leaf7Ecx,
    ExtendedEcx,
}
use Register::*;

// The bits of XCR0 that the OS sets if it saves these registers.
const YMM: u8 = 0b0000_0110;
const ZMM: u8 = 0b1110_0110;

/// Each feature's name, its place in CPUID's answers, and the registers that it needs.
const FEATURES: [(&str, Register, u8, u8); 16] = [
    ("pclmulqdq", Leaf1Ecx, 1, 0),
    ("ssse3", Leaf1Ecx, 9, 0),
    ("fma", Leaf1Ecx, 12, YMM),
    ("popcnt", Leaf1Ecx, 23, 0),
    ("f16c", Leaf1Ecx, 29, YMM),
    ("bmi1", Leaf7Ebx, 3, 0),
    ("avx2", Leaf7Ebx, 5, YMM),
    ("bmi2", Leaf7Ebx, 8, 0),
    ("avx512f", Leaf7Ebx, 16, ZMM),
    ("avx512cd", Leaf7Ebx, 28, ZMM),
    ("avx512bw", Leaf7Ebx, 30, ZMM),
    ("avx512vl", Leaf7Ebx, 31, ZMM),
    ("avx512vbmi", Leaf7Ecx, 1, ZMM),
    ("avx512vbmi2", Leaf7Ecx, 6, ZMM),
    ("avx512vpopcntdq", Leaf7Ecx, 14, ZMM),
    ("lzcnt", ExtendedEcx, 5, 0),
];

/// The set of these features: bit n stands for `FEATURES[n]`. An unknown name does not compile.
pub(super) const fn features(names: &[&str]) -> u32 {
    let [name, others @ ..] = names else { return 0 };
    let mut index = 0;
    while !FEATURES[index].0.eq_ignore_ascii_case(name) {
        index += 1;
    }
    1 << index | features(others)
}

pub(super) fn has_all(wanted: u32) -> bool {
    const UNKNOWN: u32 = u32::MAX;
    // A virtual machine traps CPUID, so it is asked once.
    static PRESENT: AtomicU32 = AtomicU32::new(UNKNOWN);
    if PRESENT.load(Relaxed) == UNKNOWN {
        PRESENT.store(detect(), Relaxed);
    }
    PRESENT.load(Relaxed) & wanted == wanted
}

#[cold]
#[inline(never)]
fn detect() -> u32 {
    const OSXSAVE_AND_AVX: u32 = 1 << 27 | 1 << 28;
    #[allow(unused_unsafe, reason = "it is unsafe in Rust 1.93")]
    // SAFETY: every CPU that Rust supports has CPUID.
    let cpuid = |leaf| unsafe { __cpuid_count(leaf, 0) };
    // The first leaf of each range gives its last. One past that would give another leaf's answer.
    let leaf = |leaf: u32| (leaf <= cpuid(leaf & 1 << 31).eax).then(|| cpuid(leaf));
    let basic = leaf(1).map_or(0, |answer| answer.ecx);
    let (ebx, ecx) = leaf(7).map_or((0, 0), |answer| (answer.ebx, answer.ecx));
    let answers = [basic, ebx, ecx, leaf(0x8000_0001).map_or(0, |answer| answer.ecx)];
    let has_avx = basic & OSXSAVE_AND_AVX == OSXSAVE_AND_AVX;
    // SAFETY: OSXSAVE says that the OS has turned this instruction on.
    let saved = if has_avx { unsafe { _xgetbv(0) as u8 } } else { 0 };
    FEATURES.iter().rev().fold(0, |present, &(_, register, bit, needed)| {
        present << 1 | answers[register as usize] >> bit & u32::from(saved & needed == needed)
    })
}

#[test]
fn it_agrees_with_the_standard_library() {
    macro_rules! check {
        ($($name:tt)+) => {
            $(assert_eq!(has_all(features(&[$name])), is_x86_feature_detected!($name), $name);)+
            assert_eq!(features(&[$($name),+]).count_ones() as usize, FEATURES.len());
        };
    }
    check!("pclmulqdq" "ssse3" "fma" "popcnt" "f16c" "bmi1" "avx2" "bmi2" "avx512f" "avx512cd"
        "avx512bw" "avx512vl" "avx512vbmi" "avx512vbmi2" "avx512vpopcntdq" "lzcnt");
}
