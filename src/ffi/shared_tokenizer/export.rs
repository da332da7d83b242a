//! The SQL object's side.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use crate::dispatch::Backend;
use crate::error::Status;
use crate::ffi::boundary::{free_handle, guarded, guarded_or, new_handle};
use crate::ffi::sql::table::{LsimdTable, name_table};
use crate::sql::masks::for_digests::{QueryRules, QueryStretch, QueryTokenizer};
use crate::sql::{Dialect, Mode};

#[unsafe(no_mangle)]
extern "C" fn lsimd_private_query_new(backend: Backend, dialect: Dialect) -> *mut QueryTokenizer {
    guarded_or(null_mut(), || {
        let tokenizer = QueryTokenizer::new(backend, dialect)?;
        new_handle(|| tokenizer)
    })
}

#[unsafe(no_mangle)]
extern "C" fn lsimd_private_query_read<'a>(
    tokenizer: &'a mut QueryTokenizer,
    restart: Option<&QueryRules>,
    query: &'a [u8],
    out: &mut MaybeUninit<QueryStretch<'a>>,
) -> Status {
    guarded(|| tokenizer.read(restart, query).map(|stretch| _ = out.write(stretch)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lsimd_private_query_free(tokenizer: *mut QueryTokenizer) {
    // SAFETY: the digest's object frees each tokenizer once.
    unsafe { free_handle(tokenizer) };
}

/// A program may define a public name itself, so no object calls another by one.
#[unsafe(no_mangle)]
unsafe extern "C" fn lsimd_private_table_named(
    dialect: Dialect,
    mode: Mode,
    text: &[u8],
    out: &mut [MaybeUninit<u8>],
    table: *mut LsimdTable,
) -> Status {
    // SAFETY: the digest's object passes on its caller's `table`.
    unsafe { name_table(dialect, mode, text, out, table) }
}

// No shared library that holds these exports them, or takes another's in their place.
#[cfg(all(unix, not(target_vendor = "apple")))]
core::arch::global_asm!(
    ".hidden lsimd_private_query_new",
    ".hidden lsimd_private_query_read",
    ".hidden lsimd_private_query_free",
    ".hidden lsimd_private_table_named"
);
