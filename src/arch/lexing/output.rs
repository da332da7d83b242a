//! An array of records, which may start out uninitialised when it is C's.

use std::mem::MaybeUninit;

use super::{Fields, Lanes, Record, groups};

/// It is filled from the front.
pub(crate) struct Output<'a> {
    records: &'a mut [MaybeUninit<Record>],
    /// This many are initialised. It is at most their number.
    filled: usize,
}

impl<'a> Output<'a> {
    #[inline(always)]
    pub fn new(records: &'a mut [MaybeUninit<Record>]) -> Self {
        Self { records, filled: 0 }
    }

    /// Over records that are initialised already.
    #[inline(always)]
    pub fn over(records: &'a mut [Record]) -> Self {
        // SAFETY: `MaybeUninit` has the same layout, and only whole records are ever written.
        Self::new(unsafe { &mut *(std::ptr::from_mut(records) as *mut [MaybeUninit<Record>]) })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.filled
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.records.len() - self.filled
    }

    /// There must be room.
    #[inline(always)]
    pub fn push(&mut self, record: Record) {
        self.records[self.filled].write(record);
        self.filled += 1;
    }

    /// Adds a record for each of `count` tokens, which is at least `L::COUNT`. There must be room.
    /// `fields` gives those of a register's worth, from some token on.
    #[inline(always)]
    pub fn extend<L: Lanes>(
        &mut self,
        count: usize,
        address: usize,
        fields: impl Fn(usize) -> Fields<L>,
    ) {
        let out = &mut self.records[self.filled..][..count];
        for first in groups::<L>(count) {
            L::write(fields(first), address, &mut out[first..]);
        }
        self.filled += count;
    }

    #[inline(always)]
    pub fn filled(&mut self) -> &mut [Record] {
        // SAFETY: the first `filled` records are there, and initialised.
        unsafe { std::slice::from_raw_parts_mut(self.records.as_mut_ptr().cast(), self.filled) }
    }
}
