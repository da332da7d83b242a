//! Where a query's values and comments lay.

use super::kind::Kind;
use super::tokens::QueryToken;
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

/// For some tokens after the first, which may be one hidden value.
#[inline(never)]
pub(super) fn note_spans(
    query: &[u8],
    tokens: &[QueryToken],
    is_hidden: bool,
    spans: &mut Vec<Span>,
) -> Result<()> {
    spans.try_reserve(2)?;
    let (start, end) = (tokens[1].start, tokens[tokens.len() - 1].end);
    let from = if tokens[0].kind == Kind::Edge { 0 } else { tokens[0].end };
    let gap = &query[from as usize..start as usize];
    if let Some(skipped) = gap.iter().position(|byte| b"-/#*".contains(byte)) {
        let length = gap[skipped..].trim_ascii_end().len() as u32;
        spans.push(Span { offset: from + skipped as u32, length, kind: SpanKind::Comment });
    }
    if is_hidden {
        spans.push(Span { offset: start, length: end - start, kind: SpanKind::Value });
    }
    Ok(())
}
