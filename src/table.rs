//! Look-up tables built at compile time.

/// `std::array::from_fn` for constants, where closures cannot yet be called.
macro_rules! const_table {
    ($index:ident in ..$length:expr => $entry:expr) => {{
        let mut $index = 0;
        let mut table = [$entry; $length];
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(crate) use const_table;
