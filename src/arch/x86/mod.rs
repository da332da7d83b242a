//! The x86 kernels.

// One precondition covers every `unsafe fn` below this module: the CPU has the instructions.
#![allow(unsafe_op_in_unsafe_fn)]

#[cfg(target_arch = "x86")]
use std::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as intrinsics;

/// Defines a backend's CPU check from its list of features. The standard library's detection
/// also asks the OS whether it saves the registers.
macro_rules! requires {
    ($($feature:tt),+) => {
        pub(crate) fn is_usable() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }
    };
}

pub(crate) mod avx2;
pub(crate) mod ssse3;
mod vector;
