//! The tables that rows go to.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use super::splitter::LsimdSplitter;
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{guarded, items, null, object_mut, output, outputs};
use crate::ffi::dialect::{CDialect, checked_mode};
use crate::sql::{DataFormat, Dialect, Mode, Table, Target};

/// A table and some of its columns. Each name ends in a NUL, is unquoted, and is folded as the dialect
/// folds it, so that strcmp tells whether two are the same.
#[repr(C)]
pub struct LsimdTable {
    /// Where the rows go. The names are NULL unless this is LSIMD_TARGET_ONE.
    pub target: Target,
    /// The format of the data that the piece is, or that follows it.
    pub format: DataFormat,
    /// PostgreSQL's database, or NULL if neither the name nor an earlier \connect says it.
    pub database: *const c_char,
    /// The schema, which MySQL and SQLite call a database. NULL if neither the name nor an earlier USE
    /// says it.
    pub schema: *const c_char,
    /// The table's own name.
    pub name: *const c_char,
    /// The names in the statement's list of columns.
    pub columns: *const *const c_char,
    /// The number of columns, which is 0 if the statement has no list, or is a LOAD DATA.
    pub column_count: usize,
    /// The first row of the data names the columns.
    pub has_header: bool,
    /// Room to grow.
    pub reserved: [u64; 4],
}

impl LsimdTable {
    /// `start` is the address of the table's `all_names`, or of a copy of them. The columns' addresses
    /// are put into `columns`.
    fn new(
        table: &Table,
        mut start: *const c_char,
        columns: &mut Vec<*const c_char>,
    ) -> Result<Self> {
        let mut names = [null(); 3];
        columns.clear();
        for (index, name) in table.names().enumerate() {
            if index >= names.len() {
                columns.try_reserve(1)?;
                columns.push(start);
            } else if index == 2 || !name.is_empty() {
                names[index] = start;
            }
            start = start.wrapping_add(name.len() + 1);
        }
        let [database, schema, name] = names;
        Ok(Self {
            target: table.target,
            format: table.format,
            database,
            schema,
            name,
            columns: if columns.is_empty() { null() } else { columns.as_ptr() },
            column_count: columns.len(),
            has_header: table.has_header,
            reserved: [0; _],
        })
    }
}

/// Writes which table the rows of the last piece go to. The splitter needs LSIMD_SQL_TABLES. The
/// names last until its next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_table(
    splitter: *mut LsimdSplitter,
    table: *mut LsimdTable,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (splitter, out) =
            (object_mut(splitter, null!("splitter"))?, output(table, null!("table"))?);
        splitter.check_has_piece()?;
        let LsimdSplitter { splitter, columns, .. } = splitter;
        let table = splitter.table().ok_or(Error::invalid("LSIMD_SQL_TABLES is not set"))?;
        out.write(LsimdTable::new(table, table.all_names().as_ptr().cast(), columns)?);
        Ok(())
    })
}

/// Reads a table's name as SQL spells it, such as public."Logs", for comparing with a piece's. The
/// names are written to out, for which a capacity of len + 3 is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_table_named(
    dialect: CDialect,
    mode: u32,
    text: *const c_char,
    len: usize,
    out: *mut c_char,
    capacity: usize,
    table: *mut LsimdTable,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (text, slots) = (
            items(text.cast(), len, null!("text"))?,
            outputs(out.cast::<u8>(), capacity, null!("out"))?,
        );
        write_named(dialect.checked()?, checked_mode(mode)?, text, slots, table)
    })
}

/// `lsimd_table_named` for a digest's table.
///
/// # Safety
/// `table` is NULL, or may be written to.
#[cfg(any(all(feature = "c-digest", feature = "digest"), feature = "export-tokenizer"))]
pub(in crate::ffi) unsafe fn name_table(
    dialect: Dialect,
    mode: Mode,
    text: &[u8],
    out: &mut [MaybeUninit<u8>],
    table: *mut LsimdTable,
) -> Status {
    // SAFETY: the caller's promise.
    guarded(|| unsafe { write_named(dialect, mode, text, out, table) })
}

/// # Safety
/// As for `name_table`.
#[inline(never)]
unsafe fn write_named(
    dialect: Dialect,
    mode: Mode,
    text: &[u8],
    out: &mut [MaybeUninit<u8>],
    table: *mut LsimdTable,
) -> Result<()> {
    let (table, named) = (output(table, null!("table"))?, Table::named(dialect, mode, text)?);
    out.get_mut(..named.all_names().len())
        .ok_or(Error::new(Status::BufferTooSmall, "the names are longer than the buffer"))?
        .write_copy_of_slice(named.all_names());
    let names = LsimdTable::new(&named, out.as_ptr().cast(), &mut Vec::new())?;
    // SAFETY: the caller's promise.
    unsafe { table.write(names) };
    Ok(())
}
