//! Which backends this CPU can run, and which one is in use.
//!
//! Nothing here allocates or can panic, so a program that only classifies stays small.

use core::ffi::{CStr, c_char};
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;

use crate::arch::{self, Routine};
use crate::state::BACKEND;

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

/// Makes `Kind` from one list of the vector backends, fastest first.
macro_rules! backends {
    ($(#[$on:meta] $kind:ident = $number:literal, $name:literal in $($module:ident)::+;)+) => {
        /// `state::BACKEND` holds these numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Kind {
            Scalar = 1,
            $(#[$on] $kind = $number,)+
        }

        impl Kind {
            const ALL: &[Self] = &[$(#[$on] Self::$kind,)+ Self::Scalar];

            fn is_usable(self) -> bool {
                match self {
                    Self::Scalar => true,
                    $(#[$on] Self::$kind => $($module)::+::is_usable(),)+
                }
            }

            fn name(self) -> &'static CStr {
                match self {
                    Self::Scalar => lone_c_str!("scalar"),
                    $(#[$on] Self::$kind => lone_c_str!($name),)+
                }
            }
        }

        impl Backend {
            /// Runs a routine as compiled for this backend.
            #[inline(always)]
            pub(crate) fn run<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
                match self.0 {
                    Kind::Scalar => arch::scalar::run::<R, A, B>(a, b),
                    // SAFETY: detection made this backend, by the features that this `run` needs.
                    $(#[$on] Kind::$kind => unsafe { $($module)::+::run::<R, A, B>(a, b) },)+
                }
            }
        }
    };
}

backends! {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512 = 4, "avx512" in arch::x86::avx512;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2 = 3, "avx2" in arch::x86::avx2;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Ssse3 = 2, "ssse3" in arch::x86::ssse3;
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon = 2, "neon" in arch::neon;
    #[cfg(all(target_arch = "riscv64", target_os = "linux"))]
    Rvv = 2, "rvv" in arch::rvv;
}

/// An instruction set that this CPU and OS can run. Only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Backend(Kind);

impl Backend {
    /// The backends that can run here, fastest first. The last one is scalar.
    pub fn usable() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().filter(|kind| kind.is_usable()).map(|&kind| Self(kind))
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
        BACKEND.store(self.0 as u8, Relaxed);
    }

    /// "scalar", "ssse3", "avx2", "avx512", "neon" or "rvv".
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// `run` for a long routine that works mostly in general registers. Two copies of it serve x86's
    /// four backends.
    #[cfg(feature = "sql")]
    #[inline(always)]
    pub(crate) fn run_in_general_registers<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match self.0 {
            // SAFETY: detection made this backend, and AVX-512's features include AVX2's.
            Kind::Avx512 | Kind::Avx2 => unsafe { arch::x86::avx2::run::<R, A, B>(a, b) },
            Kind::Ssse3 | Kind::Scalar => arch::scalar::run::<R, A, B>(a, b),
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        self.run::<R, A, B>(a, b)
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

    #[cfg(feature = "c-classifier")]
    pub(crate) fn kind(self) -> Kind {
        self.0
    }

    pub(crate) fn c_name(self) -> &'static CStr {
        self.0.name()
    }

    #[inline(always)]
    fn chosen() -> Option<Self> {
        // SAFETY: BACKEND holds 0 or a usable backend's Kind, and Option<Kind> keeps None in the
        // free value 0, which the assertion below checks.
        unsafe { core::mem::transmute::<u8, Option<Kind>>(BACKEND.load(Relaxed)) }.map(Self)
    }

    /// Threads may race here. The first to finish decides for all.
    #[cold]
    #[inline(never)]
    fn choose() -> Self {
        let best = Self::from_environment().or_else(|| Self::usable().next());
        let best = best.unwrap_or(Self(Kind::Scalar));
        let _ = BACKEND.compare_exchange(0, best.0 as u8, Relaxed, Relaxed);
        Self::chosen().unwrap_or(best)
    }

    /// `std::env` would allocate, and link the panic machinery into every caller.
    fn from_environment() -> Option<Self> {
        unsafe extern "C" {
            fn getenv(name: *const c_char) -> *mut c_char;
        }
        // SAFETY: the name is a C string, and so is any value that getenv returns.
        let name = unsafe { CStr::from_ptr(NonNull::new(getenv(VARIABLE.as_ptr()))?.as_ptr()) };
        Self::named(name.to_bytes())
    }
}

// SAFETY: both types are one byte, and any byte is a valid u8.
const _: () = assert!(unsafe { core::mem::transmute::<Option<Kind>, u8>(None) } == 0);
