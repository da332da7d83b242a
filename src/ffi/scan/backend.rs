//! The version and the choice of backend.

use core::ffi::c_char;

use crate::dispatch::Backend;
use crate::error::{Error, Status};
use crate::ffi::boundary::{c_string, null, to_status};

/// The version of the library in use. LSIMD_VERSION is that of this header.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The backend in use: "scalar", "ssse3", "avx2", "avx512", "neon" or "rvv". The environment
/// variable LIME_SIMD_BACKEND, read once, picks another; one that this CPU lacks is never used.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_backend() -> *const c_char {
    Backend::active().c_name().as_ptr()
}

/// Lists the backends that can run here, fastest first. NULL past the last one.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_usable_backend(index: usize) -> *const c_char {
    Backend::usable().nth(index).map_or(core::ptr::null(), |backend| backend.c_name().as_ptr())
}

/// Changes the backend for the whole process. Safe at any time: all give the same results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_set_backend(name: *const c_char) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        let name = c_string(name, null!("name"))?;
        let backend = Backend::named(name).ok_or_else(|| {
            Error::new(Status::Unsupported, "this CPU has no backend of that name")
        })?;
        backend.activate();
        Ok(())
    })
}
