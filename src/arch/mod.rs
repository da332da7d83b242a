//! The per-CPU kernels: bytes in, masks out.

pub(crate) mod scalar;
#[cfg(kernels = "x86")]
pub(crate) mod x86;
