//! Small helpers that know nothing of the rest.

pub(crate) mod bits;
#[cfg(any(feature = "sql", feature = "bench"))]
pub(crate) mod memory;
#[cfg(feature = "sql")]
pub(crate) mod perfect_hash;
#[cfg(feature = "sql")]
pub(crate) mod work;

/// Keeps the calling branch a branch, and out of the way.
#[cold]
pub(crate) fn rarely() {}

/// Keeps the compiler from gathering the values of an unrolled loop into a vector, where that takes longer
/// than it saves. It adds no instruction.
#[inline(always)]
pub(crate) fn no_vectors() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
}

/// `std::array::from_fn` for constants, where closures cannot yet be called.
macro_rules! const_table {
    ($index:ident in ..$length:expr => $entry:expr) => {{
        let mut $index: usize = 0;
        let mut table = [$entry; $length];
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(crate) use const_table;

/// `Iterator::any` on a slice, for constants.
macro_rules! const_any {
    ($item:pat in $items:expr => $test:expr) => {{
        let (mut index, mut is_found) = (0, false);
        while index < $items.len() {
            let $item = &$items[index];
            is_found |= $test;
            index += 1;
        }
        is_found
    }};
}
pub(crate) use const_any;

/// `Debug` for public types whose state would tell a user nothing.
macro_rules! opaque_debug {
    ($($name:ident $(<$($lifetime:lifetime),+>)?),+) => {$(
        impl core::fmt::Debug for $name $(<$($lifetime),+>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}
pub(crate) use opaque_debug;
