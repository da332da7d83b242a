//! A caller's array of records, which may start out uninitialised.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::{Lexing, Record, RecordParts};
use crate::support::rarely;

/// It is filled from the front. The records from `start` up to `next` are initialised.
pub(crate) struct Output<'a> {
    start: *mut Record,
    next: *mut Record,
    end: *mut Record,
    records: PhantomData<&'a mut [MaybeUninit<Record>]>,
}

impl<'a> Output<'a> {
    #[inline(always)]
    pub fn new(records: &'a mut [MaybeUninit<Record>]) -> Self {
        let std::ops::Range { start, end } = records.as_mut_ptr_range();
        Self { start: start.cast(), next: start.cast(), end: end.cast(), records: PhantomData }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.next == self.end
    }

    /// Adds `count` records, or as many as fit. False if that is fewer. Where there is room it writes four
    /// at a time, which saves mispredicted branches, and so `make` may be called up to three more times.
    #[inline(always)]
    pub fn extend(
        &mut self,
        kernel: impl Lexing,
        count: u32,
        mut make: impl FnMut() -> RecordParts,
    ) -> bool {
        let (mut record, room) = (self.next, self.end.addr() - self.next.addr());
        // SAFETY: each write is before `end`, and `next` moves only past records that are written.
        unsafe {
            if (u64::from(count) + 3) * size_of::<Record>() as u64 <= room as u64 {
                self.next = record.add(count as usize);
                while record < self.next {
                    for index in 0..4 {
                        kernel.write_record(record.add(index), make());
                    }
                    record = record.add(4);
                }
                return true;
            }
            rarely();
            for _ in 0..count {
                if self.is_full() {
                    return false;
                }
                kernel.write_record(self.next, make());
                self.next = self.next.add(1);
            }
        }
        true
    }

    /// Adds one record, if it fits.
    pub fn push(&mut self, new: Record) {
        if !self.is_full() {
            // SAFETY: `next` is before `end`.
            self.next = unsafe {
                self.next.write(new);
                self.next.add(1)
            };
        }
    }

    /// Lets `fill` add to an output of its own, which starts out empty, and whose fields can stay in
    /// registers.
    #[inline(always)]
    pub fn with_rest<R>(&mut self, fill: impl FnOnce(&mut Output<'_>) -> R) -> R {
        let mut rest = Output { start: self.next, ..*self };
        let result = fill(&mut rest);
        assert!(rest.start == self.next, "the output was not swapped for another");
        self.next = rest.next;
        result
    }

    #[inline(always)]
    pub fn filled(&mut self) -> &mut [Record] {
        // SAFETY: these records are initialised, and borrowed with `self`.
        unsafe {
            std::slice::from_raw_parts_mut(self.start, self.next.offset_from_unsigned(self.start))
        }
    }

    #[inline(always)]
    pub fn last_mut(&mut self) -> Option<&mut Record> {
        // SAFETY: as in `filled`.
        (self.next != self.start).then(|| unsafe { &mut *self.next.sub(1) })
    }
}
