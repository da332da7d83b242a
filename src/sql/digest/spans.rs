//! Where a query's values and comments lay.

use super::query::Query;
use crate::error::Result;

/// What a stretch of a query was.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpanKind {
    /// A value that is hidden, with its prefix and its sign.
    Value = 1,
    /// Comments and hints, from the first to the last between two tokens.
    Comment = 2,
}

/// A stretch of a query that its digest leaves out.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// In bytes from the query's start.
    pub offset: u32,
    /// In bytes.
    pub length: u32,
    /// What it was.
    pub kind: SpanKind,
}

/// The values must have been joined. Dropped tokens count too.
#[inline(never)]
pub(super) fn find(query: &Query<'_>, spans: &mut Vec<Span>) -> Result<()> {
    let mut add = |start: usize, length: usize, kind| {
        spans
            .try_reserve(1)
            .map(|()| spans.push(Span { offset: start as u32, length: length as u32, kind }))
    };
    let mut gap_start = 0;
    for token in query.each(|block| block.starts.get()).chain([query.edge()]) {
        let gap = &query.bytes[gap_start..token.start];
        if let Some(skipped) = gap.iter().position(|byte| b"-/#*".contains(byte)) {
            add(gap_start + skipped, gap[skipped..].trim_ascii_end().len(), SpanKind::Comment)?;
        }
        gap_start = token.end();
        if token.is_in(|block| &block.values) {
            add(token.start, gap_start - token.start, SpanKind::Value)?;
        }
    }
    Ok(())
}
