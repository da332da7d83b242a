//! The values of literals.

use std::ffi::c_char;

use crate::error::Status;
use crate::ffi::boundary::{guarded, items, null, output, outputs};
use crate::ffi::dialect::{CDialect, checked_mode};
use crate::sql::tokens::value::{write_copy_field, write_value};

/// One field of a row of COPY data.
#[repr(C)]
pub struct LsimdField {
    /// The length of the field's value.
    pub length: usize,
    /// The bytes of data that the field takes up, with the tab or the line end after it.
    pub used: usize,
    /// The field is NULL, and not an empty string.
    pub is_null: bool,
    /// The row ends with this field.
    pub is_last: bool,
    /// The data ends before any tab or line end, so this may be only a field's start. A splitter's
    /// data does that only in a part that ends_in_row.
    pub is_cut: bool,
    /// Room to grow.
    pub reserved: [u64; 2],
}

/// Writes the value of one string, blob or quoted name to out, with no NUL after it, and sets
/// length. A capacity of len is always enough. mode is the token's. A UESCAPE clause counts as part
/// of its token. It fails with LSIMD_BAD_SQL for a malformed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_value(
    dialect: CDialect,
    mode: u32,
    token: *const c_char,
    len: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (token, out) = (
            items(token.cast(), len, null!("token"))?,
            outputs(out.cast::<u8>(), capacity, null!("out"))?,
        );
        let length = output(length, null!("length"))?;
        length.write(write_value(dialect.checked()?, checked_mode(mode)?, token, out)?);
        Ok(())
    })
}

/// Writes the value of the first field of some COPY data in text format to out, with no NUL after
/// it. A capacity of len is always enough. The next field starts field->used bytes further on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_copy_field(
    mode: u32,
    data: *const c_char,
    len: usize,
    out: *mut c_char,
    capacity: usize,
    field: *mut LsimdField,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (data, out) = (
            items(data.cast(), len, null!("data"))?,
            outputs(out.cast::<u8>(), capacity, null!("out"))?,
        );
        let (field, found) =
            (output(field, null!("field"))?, write_copy_field(checked_mode(mode)?, data, out)?);
        field.write(LsimdField {
            length: found.length.unwrap_or(0),
            used: found.used,
            is_null: found.length.is_none(),
            is_last: found.is_last,
            is_cut: found.is_cut,
            reserved: [0; _],
        });
        Ok(())
    })
}
