//! The tables of a digest. The SQL object names them, so that a program holds one lexer.

use super::digester::LsimdDigester;
use crate::error::Status;
use crate::ffi::boundary::{guarded, null, object_mut};
use crate::ffi::dialect::CDialect;
#[cfg(feature = "import-tokenizer")]
use crate::ffi::shared_tokenizer::{LsimdTable, lsimd_table_named};
#[cfg(not(feature = "import-tokenizer"))]
use crate::ffi::sql::table::{LsimdTable, lsimd_table_named};
use crate::support::memory::lengthen;

/// Writes one of the last digest's tables, unquoted and with its schema apart, as lsimd_table_named
/// would. The index is below the digest's table_count. The names last until the digester's next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_table(
    digester: *mut LsimdDigester,
    index: usize,
    table: *mut LsimdTable,
) -> Status {
    let mut named = Status::Ok;
    // SAFETY: the header's contract, and each buffer has the length that is passed with it.
    let status = guarded(|| unsafe {
        let LsimdDigester { digester, names, .. } = object_mut(digester, null!("digester"))?;
        let tables = digester.last_tables();
        let (dialect, mode, text) = (tables.dialect, tables.mode, tables.spelling(index)?);
        lengthen(names, text.len() + 3)?;
        let (text, length) = (text.as_ptr().cast(), text.len());
        named = lsimd_table_named(
            CDialect(dialect as _),
            mode.bits().into(),
            text,
            length,
            names.as_mut_ptr(),
            names.len(),
            table,
        );
        Ok(())
    });
    if status == Status::Ok { named } else { status }
}
