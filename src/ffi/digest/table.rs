//! The tables of a digest. The SQL object names them, so that a program holds one lexer.

use super::digester::LsimdDigester;
use crate::error::Status;
use crate::ffi::boundary::{guarded, null, object_mut};
#[cfg(feature = "import-tokenizer")]
use crate::ffi::shared_tokenizer::{LsimdTable, name_table};
#[cfg(not(feature = "import-tokenizer"))]
use crate::ffi::sql::table::{LsimdTable, name_table};

/// Writes one of the last digest's tables, unquoted and with its schema apart, as lsimd_table_named
/// would. The index is below the digest's table_count. The names last until the digester's next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_table(
    digester: *mut LsimdDigester,
    index: usize,
    table: *mut LsimdTable,
) -> Status {
    let mut named = Status::Ok;
    // SAFETY: the header's contract.
    let status = guarded(|| unsafe {
        let LsimdDigester { digester, names, .. } = object_mut(digester, null!("digester"))?;
        let tables = digester.last_tables();
        let text = tables.spelling(index)?;
        names.try_reserve(text.len() + 3)?;
        named = name_table(tables.dialect, tables.mode, text, names.spare_capacity_mut(), table);
        Ok(())
    });
    if status == Status::Ok { named } else { status }
}
