//! An array of records, which may start out uninitialised when it is C's.

use std::mem::MaybeUninit;

use super::{Fields, Lanes, Record};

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

    /// Writes a record for each lane from `at` on, and drops any after them. `at` is at most `len`.
    #[inline(always)]
    pub fn put<L: Lanes>(&mut self, at: usize, fields: Fields<L>, address: usize) {
        assert!(at <= self.filled);
        L::write(fields, address, &mut self.records[at..][..L::COUNT]);
        self.filled = at + L::COUNT;
    }

    #[inline(always)]
    pub fn filled(&mut self) -> &mut [Record] {
        // SAFETY: the first `filled` records are there, and initialised.
        unsafe { std::slice::from_raw_parts_mut(self.records.as_mut_ptr().cast(), self.filled) }
    }

    /// Moves the array into a local, whose count a hot loop can then keep in a register.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(&mut []))
    }
}
