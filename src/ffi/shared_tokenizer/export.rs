//! The SQL object's side.

use std::ptr::null_mut;

use crate::dispatch::Backend;
use crate::error::Status;
use crate::ffi::boundary::{free_handle, guarded, guarded_or, new_handle};
use crate::sql::Dialect;
use crate::sql::masks::for_digests::{QueryRules, QueryStretch, QueryTokenizer};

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
    out: &mut std::mem::MaybeUninit<QueryStretch<'a>>,
) -> Status {
    guarded(|| tokenizer.read(restart, query).map(|stretch| _ = out.write(stretch)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lsimd_private_query_free(tokenizer: *mut QueryTokenizer) {
    // SAFETY: the digest's object frees each tokenizer once.
    unsafe { free_handle(tokenizer) };
}

// No shared library that holds these exports them, or takes another's in their place.
#[cfg(all(unix, not(target_vendor = "apple")))]
core::arch::global_asm!(
    ".hidden lsimd_private_query_new",
    ".hidden lsimd_private_query_read",
    ".hidden lsimd_private_query_free"
);
