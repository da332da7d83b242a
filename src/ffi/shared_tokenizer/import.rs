//! The digest object's side.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::sql::masks::for_digests::{QueryRules, QueryStretch};
use crate::sql::{Dialect, Mode};

unsafe extern "C" {
    safe fn lsimd_private_query_new(backend: Backend, dialect: Dialect) -> Option<NonNull<c_void>>;
    fn lsimd_private_query_read<'a>(
        tokenizer: NonNull<c_void>,
        restart: Option<&QueryRules>,
        query: &'a [u8],
        out: &mut MaybeUninit<QueryStretch<'a>>,
    ) -> Status;
    fn lsimd_private_query_free(tokenizer: NonNull<c_void>);
    #[link_name = "lsimd_private_table_named"]
    pub(crate) fn name_table(
        dialect: Dialect,
        mode: Mode,
        text: &[u8],
        out: &mut [MaybeUninit<u8>],
        table: *mut LsimdTable,
    ) -> Status;
}

/// The digest's object only passes it on.
pub(crate) type LsimdTable = c_void;

/// Stands in for `sql::masks::for_digests::QueryTokenizer`, and owns one.
pub(crate) struct QueryTokenizer(NonNull<c_void>);

// SAFETY: the tokenizer that it owns is `Send`.
unsafe impl Send for QueryTokenizer {}

impl QueryTokenizer {
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        lsimd_private_query_new(backend, dialect).map(Self).ok_or_else(Error::out_of_memory)
    }

    #[inline(always)]
    pub fn read<'a>(
        &'a mut self,
        restart: Option<&QueryRules>,
        query: &'a [u8],
    ) -> Result<QueryStretch<'a>> {
        let mut stretch = MaybeUninit::uninit();
        // SAFETY: the tokenizer is live, and stays borrowed as long as the stretch.
        match unsafe { lsimd_private_query_read(self.0, restart, query, &mut stretch) } {
            // SAFETY: with this status it has been written.
            Status::Ok => Ok(unsafe { stretch.assume_init() }),
            Status::OutOfMemory => Err(Error::out_of_memory()),
            status => Err(Error::new(status, "a bug in lime-simd's tokenizer")),
        }
    }
}

impl Drop for QueryTokenizer {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { lsimd_private_query_free(self.0) }
    }
}
