//! Which backends this CPU can run, and which one is in use.
//!
//! Nothing here allocates or can panic, so a program that only classifies stays small.

use std::ffi::CStr;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[cfg(kernels = "x86")]
use crate::arch::x86;
use crate::arch::{self, Routine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    Scalar = 1,
    #[cfg(kernels = "x86")]
    Ssse3,
    #[cfg(kernels = "x86")]
    Avx2,
    #[cfg(kernels = "x86")]
    Avx512,
    #[cfg(kernels = "neon")]
    Neon,
    #[cfg(kernels = "rvv")]
    Rvv,
}

type CpuCheck = fn() -> bool;

/// The backends of this build, fastest first, each with its CPU check.
const CATALOGUE: &[(Kind, CpuCheck)] = &[
    #[cfg(kernels = "neon")]
    (Kind::Neon, arch::neon::is_usable),
    #[cfg(kernels = "rvv")]
    (Kind::Rvv, arch::rvv::is_usable),
    #[cfg(kernels = "x86")]
    (Kind::Avx512, x86::avx512::is_usable),
    #[cfg(kernels = "x86")]
    (Kind::Avx2, x86::avx2::is_usable),
    #[cfg(kernels = "x86")]
    (Kind::Ssse3, x86::ssse3::is_usable),
    (Kind::Scalar, || true),
];

/// A C string in a section of its own. Literals share one, which a static link takes whole.
macro_rules! lone_c_str {
    ($text:literal) => {{
        static BYTES: [u8; $text.len() + 1] =
            *concat!($text, "\0").as_bytes().first_chunk().unwrap();
        const {
            match CStr::from_bytes_with_nul(&BYTES) {
                Ok(text) => text,
                Err(_) => panic!("the text holds a NUL"),
            }
        }
    }};
}

const VARIABLE: &CStr = lone_c_str!("LIME_SIMD_BACKEND");

/// The `Kind` in use, or 0 before the first choice. It guards no other data, so it needs no
/// ordering.
static ACTIVE: AtomicU8 = AtomicU8::new(0);

/// An instruction set that this CPU and OS can run. Only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

impl Backend {
    /// The backends that can run here, fastest first. The last one is scalar.
    pub fn usable() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().filter(|(_, is_usable)| is_usable()).map(|&(kind, _)| Self(kind))
    }

    /// The usable backend of this name.
    pub fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::usable().find(|backend| backend.c_name().to_bytes() == name.as_ref())
    }

    /// The backend in use: the fastest, unless `LIME_SIMD_BACKEND` or `activate` chose another.
    #[inline]
    pub fn active() -> Self {
        Self::chosen().unwrap_or_else(Self::choose)
    }

    /// Makes this the backend in use, for the whole process.
    pub fn activate(self) {
        ACTIVE.store(self.0 as u8, Relaxed);
    }

    /// "scalar", "ssse3", "avx2", "avx512", "neon" or "rvv".
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// Runs a routine as compiled for this backend.
    #[inline(always)]
    pub(crate) fn run<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        match self.0 {
            Kind::Scalar => arch::scalar::run::<R, A, B>(a, b),
            // SAFETY: detection made this backend, by the features that this `run` needs.
            #[cfg(kernels = "x86")]
            Kind::Ssse3 => unsafe { x86::ssse3::run::<R, A, B>(a, b) },
            // SAFETY: as above.
            #[cfg(kernels = "x86")]
            Kind::Avx2 => unsafe { x86::avx2::run::<R, A, B>(a, b) },
            // SAFETY: as above.
            #[cfg(kernels = "x86")]
            Kind::Avx512 => unsafe { x86::avx512::run::<R, A, B>(a, b) },
            // SAFETY: as above.
            #[cfg(kernels = "neon")]
            Kind::Neon => unsafe { arch::neon::run::<R, A, B>(a, b) },
            // SAFETY: as above.
            #[cfg(kernels = "rvv")]
            Kind::Rvv => unsafe { arch::rvv::run::<R, A, B>(a, b) },
        }
    }

    /// `Backend::active().run(a, b)`. The first call takes its own way, so that all later ones
    /// are a bare jump with no registers to save.
    #[inline(always)]
    pub(crate) fn run_active<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
        #[cold]
        #[inline(never)]
        fn first_call<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
            Backend::choose().run::<R, A, B>(a, b)
        }
        match Self::chosen() {
            Some(backend) => backend.run::<R, A, B>(a, b),
            None => first_call::<R, A, B>(a, b),
        }
    }

    /// The kernel's `HAS_VECTOR_SETS`.
    #[inline(always)]
    pub(crate) fn has_vector_sets(self) -> bool {
        #[cfg(kernels = "rvv")]
        if self.0 == Kind::Rvv {
            return false;
        }
        self.0 != Kind::Scalar
    }

    pub(crate) fn kind(self) -> Kind {
        self.0
    }

    pub(crate) fn c_name(self) -> &'static CStr {
        match self.0 {
            Kind::Scalar => lone_c_str!("scalar"),
            #[cfg(kernels = "x86")]
            Kind::Ssse3 => lone_c_str!("ssse3"),
            #[cfg(kernels = "x86")]
            Kind::Avx2 => lone_c_str!("avx2"),
            #[cfg(kernels = "x86")]
            Kind::Avx512 => lone_c_str!("avx512"),
            #[cfg(kernels = "neon")]
            Kind::Neon => lone_c_str!("neon"),
            #[cfg(kernels = "rvv")]
            Kind::Rvv => lone_c_str!("rvv"),
        }
    }

    /// The other parts of the C libraries ask the first, so that a process has one choice.
    #[cfg(all(is_part, not(part = "scan")))]
    #[inline(always)]
    fn chosen() -> Option<Self> {
        unsafe extern "C" {
            safe fn lsimd_backend() -> *const [u8; 4];
        }
        // SAFETY: with its NUL, every name has four bytes, and those tell it from the others.
        let name = unsafe { *lsimd_backend() };
        let backends = CATALOGUE.iter().map(|&(kind, _)| Self(kind));
        backends.into_iter().find(|backend| backend.c_name().to_bytes_with_nul().starts_with(&name))
    }

    #[cfg(any(part = "scan", not(is_part)))]
    #[inline(always)]
    fn chosen() -> Option<Self> {
        // SAFETY: ACTIVE holds 0 or a usable backend's Kind, and Option<Kind> keeps None in the
        // free value 0, which the assertion below checks.
        unsafe { std::mem::transmute::<u8, Option<Kind>>(ACTIVE.load(Relaxed)) }.map(Self)
    }

    /// Threads may race here. The first to finish decides for all.
    #[cold]
    #[inline(never)]
    fn choose() -> Self {
        let best = Self::from_environment().or_else(|| Self::usable().next());
        let best = best.unwrap_or(Self(Kind::Scalar));
        let _ = ACTIVE.compare_exchange(0, best.0 as u8, Relaxed, Relaxed);
        Self::chosen().unwrap_or(best)
    }

    /// `std::env` would allocate, and link the panic machinery into every caller.
    fn from_environment() -> Option<Self> {
        // SAFETY: the name is a C string, and so is any value that getenv returns.
        let name =
            unsafe { CStr::from_ptr(NonNull::new(libc::getenv(VARIABLE.as_ptr()))?.as_ptr()) };
        Self::named(name.to_bytes())
    }
}

// SAFETY: both types are one byte, and any byte is a valid u8.
const _: () = assert!(unsafe { std::mem::transmute::<Option<Kind>, u8>(None) } == 0);
