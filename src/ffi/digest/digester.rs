//! Digesters.

use std::ffi::c_char;
use std::ptr::null_mut;

use crate::error::{Error, Status};
use crate::ffi::boundary::{
    free_handle, guarded, guarded_or, into_handle, items, null, object_mut, output,
};
use crate::ffi::dialect::{CDialect, checked_mode};
use crate::sql::{DigestOptions, Digester, Span};

/// What a digester is told, and what it gives, to be joined with |.
#[repr(C)]
pub enum DigestFlag {
    /// The text may have a driver's ?, :name, %s and %(name)s.
    Placeholders = 1,
    /// Find the operation, the tables and the summary.
    Summary = 2,
    /// Say where each value and comment lay.
    Spans = 4,
    /// Find the group.
    Group = 8,
}

/// What is safe to log of a query. All that it points to lasts until the digester's next call.
#[repr(C)]
pub struct LsimdDigest {
    /// The query with every value hidden: one line of UTF-8, with a NUL after it.
    pub text: *const c_char,
    /// In bytes, without that NUL.
    pub length: usize,
    /// Of the query's shape. It is the same on every CPU, and in every later release unless the query
    /// was misread.
    pub fingerprint: u64,
    /// The query is cut short, or has an illegal token or a quote out of place.
    pub is_broken: bool,
    /// The limit has cut the text.
    pub is_shortened: bool,
    /// Such as "SELECT". This and the next three are empty without LSIMD_DIGEST_SUMMARY.
    pub operation: *const c_char,
    /// OpenTelemetry's db.query.summary: the operations and their tables, in at most 255 bytes.
    pub summary: *const c_char,
    /// Each once, as the query spells it. lsimd_digester_table gives one unquoted.
    pub tables: *const *const c_char,
    /// The number of `tables`, which is at most 256.
    pub table_count: usize,
    /// With LSIMD_DIGEST_SPANS, the values and comments in the query's order.
    pub spans: *const Span,
    /// The number of `spans`.
    pub span_count: usize,
    /// With LSIMD_DIGEST_GROUP, the hash of a looser shape than the fingerprint's, for counting. Otherwise 0.
    pub group: u64,
    /// The number of statements. The semicolons within a routine's or a trigger's body end none.
    pub statement_count: u64,
    /// Room to grow.
    pub reserved: [u64; 4],
}

/// Makes digests. It keeps its memory from one to the next.
pub struct LsimdDigester {
    pub(super) digester: Digester,
    tables: Vec<*const c_char>,
    /// `lsimd_digester_table` writes to its spare capacity.
    pub(super) names: Vec<u8>,
}

/// A digester, or NULL on failure.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_digester_new(dialect: CDialect) -> *mut LsimdDigester {
    guarded_or(null_mut(), || {
        into_handle(LsimdDigester {
            digester: Digester::new(dialect.checked()?, DigestOptions::default())?,
            tables: Vec::new(),
            names: Vec::new(),
        })
    })
}

/// # Safety
/// The digester is NULL, or live.
unsafe fn change(
    digester: *mut LsimdDigester,
    change: impl FnOnce(&mut DigestOptions),
) -> crate::Result<()> {
    // SAFETY: the caller's promise.
    unsafe { object_mut(digester, null!("digester")) }?.digester.change_options(change)
}

/// Sets a digester's LsimdDigestFlag options, at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_set_flags(
    digester: *mut LsimdDigester,
    flags: u32,
) -> Status {
    guarded(|| {
        if flags >= 2 * DigestFlag::Group as u32 {
            return Err(Error::invalid("a flag is unknown"));
        }
        let [placeholders, summary, spans, group] =
            [DigestFlag::Placeholders, DigestFlag::Summary, DigestFlag::Spans, DigestFlag::Group]
                .map(|flag| flags & flag as u32 != 0);
        // SAFETY: the header's contract.
        unsafe {
            change(digester, |options| {
                *options = DigestOptions { placeholders, summary, spans, group, ..*options }
            })
        }
    })
}

/// Sets the connection's LsimdMode bits, at any time. Where they leave backslash escapes or the
/// encoding open, the query is read each way. For SQLite, LSIMD_MODE_ANSI_QUOTES says that "text" is
/// always a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_set_mode(
    digester: *mut LsimdDigester,
    mode: u32,
) -> Status {
    guarded(|| {
        let mode = checked_mode(mode)?;
        // SAFETY: the header's contract.
        unsafe { change(digester, |options| options.mode = mode) }
    })
}

/// Sets the most bytes of a digest's text. It is cut after hiding, and the fingerprint stays the
/// same. By default there is no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_set_limit(
    digester: *mut LsimdDigester,
    bytes: usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { change(digester, |options| options.limit = bytes) })
}

/// Digests one query. Any bytes are one, so it fails only past 1 GiB or for lack of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digest(
    digester: *mut LsimdDigester,
    query: *const c_char,
    len: usize,
    out: *mut LsimdDigest,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (LsimdDigester { digester, tables, .. }, out) =
            (object_mut(digester, null!("digester"))?, output(out, null!("out"))?);
        let digest = digester.digest(items(query.cast(), len, null!("query"))?)?;
        tables.clear();
        for table in digest.tables.with_nuls() {
            tables.try_reserve(1)?;
            tables.push(table.as_ptr().cast());
        }
        out.write(LsimdDigest {
            text: digest.text.as_ptr().cast(),
            length: digest.text.len() - 1,
            fingerprint: digest.fingerprint,
            is_broken: digest.is_broken,
            is_shortened: digest.is_shortened,
            operation: digest.operation.as_ptr().cast(),
            summary: digest.summary.as_ptr().cast(),
            tables: tables.as_ptr(),
            table_count: tables.len(),
            spans: digest.spans.as_ptr(),
            span_count: digest.spans.len(),
            group: digest.group,
            statement_count: digest.statement_count as u64,
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Frees a digester.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_digester_free(digester: *mut LsimdDigester) {
    // SAFETY: the header's contract.
    unsafe { free_handle(digester) };
}
