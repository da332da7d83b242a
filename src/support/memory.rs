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

/// A large object on the heap, made when it is first needed.
pub(crate) struct Lazy<T>(Vec<T>);

impl<T> Default for Lazy<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Lazy<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.0.first()
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.first_mut()
    }

    #[inline(always)]
    pub fn get_or_make(&mut self, make: impl FnOnce() -> T) -> Result<&mut T> {
        if self.0.is_empty() {
            self.0 = reserved(1)?;
            // Unlike `push`, this lets the object be made in place.
            self.0.extend(std::iter::once_with(make));
        }
        Ok(&mut self.0[0])
    }
}
