//! The x86 kernels.

// Every `unsafe fn` below this module needs a CPU that has its instructions. One that needs more
// says so.
#![allow(unsafe_op_in_unsafe_fn)]

#[cfg(target_arch = "x86")]
use core::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as intrinsics;

/// Defines a kernel, its CPU check and its entry point from one list of features, so that code is
/// never compiled for more than is checked.
macro_rules! kernel {
    ($name:ident requires $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name(());

        pub(crate) fn is_usable() -> bool {
            super::cpu::has_all(const { super::cpu::features(&[$($feature),+]) })
        }

        #[inline(never)]
        $(#[target_feature(enable = $feature)])+
        pub(crate) fn run<R: crate::arch::Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
            R::run($name(()), a, b)
        }
    };
}

pub(crate) mod avx2;
pub(crate) mod avx512;
mod cpu;
#[cfg(feature = "sql")]
mod lexing;
#[cfg(feature = "digest")]
mod rewriting;
pub(crate) mod ssse3;
mod vector;
