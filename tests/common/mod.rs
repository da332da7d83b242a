//! What the tests share.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod c_api;
pub mod fragments;
pub mod guard;
pub mod lime_reference;
mod random;
pub mod sql;

use lime_simd::Backend;
#[allow(unused_imports, reason = "each test binary uses a part")]
pub use random::Random;

/// Every usable backend. CI names those that it expects, so that none is passed over in silence.
/// `LSIMD_ONLY_BEST` leaves only the first, for a slow emulator.
pub fn backends() -> Vec<Backend> {
    let mut backends: Vec<_> = Backend::usable().collect();
    if let Ok(expected) = std::env::var("LSIMD_EXPECT_BACKENDS") {
        let names: Vec<_> = backends.iter().map(|backend| backend.name()).collect();
        assert_eq!(names.join(","), expected, "the usable backends");
    }
    if std::env::var_os("LSIMD_ONLY_BEST").is_some() {
        backends.truncate(1);
    }
    backends
}

/// Alpha, digit, space and high, written apart from the library's own definitions.
pub fn classes_of(byte: u8) -> [bool; 4] {
    [
        matches!(byte, 65..=90 | 97..=122 | 95),
        matches!(byte, 48..=57),
        matches!(byte, 32 | 9 | 10 | 13),
        byte >= 128,
    ]
}

pub fn mask_of(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> u64 {
    bytes.iter().enumerate().map(|(at, &byte)| u64::from(is_wanted(byte)) << at).sum()
}

pub fn class_masks(bytes: &[u8]) -> [u64; 4] {
    [0, 1, 2, 3].map(|class| mask_of(bytes, |byte| classes_of(byte)[class]))
}
