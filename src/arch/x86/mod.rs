//! The x86 kernels.

// One precondition covers every `unsafe fn` below this module: the CPU has the instructions.
#![allow(unsafe_op_in_unsafe_fn)]

#[cfg(target_arch = "x86")]
use std::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as intrinsics;

/// Defines a kernel, its CPU check and its entry point from one list of features, so that code is
/// never compiled for more than is checked. The standard library's check also asks the OS whether
/// it saves the registers.
macro_rules! kernel {
    ($name:ident requires $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        struct $name;

        pub(crate) fn is_usable() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        #[inline(never)]
        $(#[target_feature(enable = $feature)])+
        pub(crate) fn run<R: crate::arch::Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
            R::run($name, a, b)
        }

        impl $name {
            /// The compiler inlines `run` into itself, whatever it is told, so the callee is hidden.
            #[inline(always)]
            fn call<R: crate::arch::Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
                let run = std::hint::black_box(run::<R, A, B> as unsafe fn(A, B) -> R::Output);
                // SAFETY: only `run` makes this kernel.
                unsafe { run(a, b) }
            }
        }
    };
}

pub(crate) mod avx2;
pub(crate) mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512_spans;
#[cfg(target_arch = "x86_64")]
mod lanes;
pub(crate) mod ssse3;
mod vector;
mod wide;
