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

/// A large object on the heap.
#[cfg(feature = "sql")]
pub(crate) struct Boxed<T>(Box<[T; 1]>);

#[cfg(feature = "sql")]
impl<T> Boxed<T> {
    #[inline(always)]
    pub fn new(make: impl FnOnce() -> T) -> Result<Self> {
        let mut place = reserved(1)?;
        // Unlike `push`, this lets the object be made in place.
        place.extend(std::iter::once_with(make));
        Ok(Self::of(place))
    }

    /// From a vector of one, with no more room.
    #[inline(always)]
    pub fn of(one: Vec<T>) -> Self {
        Self(one.try_into().unwrap_or_else(|_| unreachable!("there is one")))
    }

    /// For an object that is made when it is first needed.
    #[inline(always)]
    pub fn get_or_make(
        place: &mut Option<Self>,
        make: impl FnOnce() -> Result<Self>,
    ) -> Result<&mut T> {
        match place {
            Some(made) => Ok(made),
            None => Ok(place.insert(make()?)),
        }
    }
}

#[cfg(feature = "sql")]
impl<T> std::ops::Deref for Boxed<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0[0]
    }
}

#[cfg(feature = "sql")]
impl<T> std::ops::DerefMut for Boxed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

/// Adds zeros to a buffer that is shorter than this.
#[cfg(feature = "digest")]
#[inline]
pub(crate) fn lengthen<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> Result<()> {
    if buffer.len() < length {
        buffer.try_reserve(length - buffer.len())?;
        buffer.resize(length, T::default());
    }
    Ok(())
}
