//! What a process has once: its choice of backend, and each thread's last failure.
//!
//! The C libraries are several builds of this crate. With `export-state`, a build gives this state
//! private link names, and with `import-state` it uses those. This file also compiles by itself.

#![cfg_attr(
    not(feature = "c-boundary"),
    allow(dead_code, unused_imports, reason = "only C asks for the message")
)]

pub(crate) use home::*;

/// A C string.
pub(crate) type Message = [u8; 1024];

#[cfg(any(feature = "export-state", not(feature = "import-state")))]
mod home {
    use core::sync::atomic::AtomicU8;

    /// The backend in use, or 0 before the first choice. It guards no other data, so it needs no
    /// ordering.
    #[cfg_attr(feature = "export-state", unsafe(export_name = "lsimd_private_backend"))]
    pub(crate) static BACKEND: AtomicU8 = AtomicU8::new(0);

    /// This thread's message, which it may write to.
    #[cfg(not(freestanding))]
    #[cfg_attr(feature = "export-state", unsafe(export_name = "lsimd_private_message"))]
    pub(crate) extern "C" fn message() -> *mut super::Message {
        use std::cell::Cell;
        thread_local! {
            // A plain array needs no allocation and no destructor, so the library can be unloaded.
            static MESSAGE: Cell<super::Message> = const { Cell::new([0; _]) };
        }
        MESSAGE.with(Cell::as_ptr)
    }

    // No shared library that holds these exports them, or takes another's in their place.
    #[cfg(all(feature = "export-state", unix, not(target_vendor = "apple")))]
    core::arch::global_asm!(".hidden lsimd_private_backend", ".hidden lsimd_private_message");
}

#[cfg(all(feature = "import-state", not(feature = "export-state")))]
mod home {
    unsafe extern "C" {
        #[link_name = "lsimd_private_backend"]
        pub(crate) safe static BACKEND: core::sync::atomic::AtomicU8;
        #[link_name = "lsimd_private_message"]
        pub(crate) safe fn message() -> *mut super::Message;
    }
}
