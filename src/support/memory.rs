//! Allocation that gives an error where `Vec` would abort the host.

use crate::error::Result;

/// An empty vector with room for exactly `capacity` items.
#[inline(always)]
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub(crate) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = reserved(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

pub(crate) fn append(text: &mut String, parts: &[&str]) -> Result<()> {
    text.try_reserve(parts.iter().map(|part| part.len()).sum())?;
    text.extend(parts.iter().copied());
    Ok(())
}
