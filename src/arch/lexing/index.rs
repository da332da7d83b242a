//! The index of tokens: one array for each thing that is known of them.
//!
//! It lies here because its arrays start out uninitialised, and kernels write past the last token.

use std::mem::MaybeUninit;
use std::slice;

use super::{ByteTable, Lexing};
use crate::arch::{BLOCK, Block};
use crate::error::Result;
use crate::support::bits::take_first;
use crate::support::memory::{Boxed, reserved};

/// Tokens are added only while there are fewer than this. A short input's index is on the stack.
const CAPACITY: usize = 896;
/// A last block may add 64 tokens, and 64 bytes of padding follow the types.
const SIZE: usize = CAPACITY + 2 * BLOCK;

type Column<T> = [MaybeUninit<T>; SIZE];

pub(crate) struct Index {
    /// The first `len` entries of each column but `codes` are initialised.
    len: usize,
    /// So many of `codes` are.
    coded: usize,
    starts: Column<u32>,
    ends: Column<u32>,
    codes: Column<i32>,
    types: Column<u8>,
    causes: Column<u8>,
    roles: Column<u8>,
}

/// One token. Types are negative numbers, kept as bytes.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub start: u32,
    pub end: u32,
    pub kind: u8,
    pub cause: u8,
    pub role: u8,
}

/// Some tokens. The columns have one length, but `codes` may be empty.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub starts: &'a [u32],
    pub ends: &'a [u32],
    pub types: &'a [u8],
    pub causes: &'a [u8],
    pub roles: &'a [u8],
    pub codes: &'a [i32],
}

/// All tokens, to be corrected.
pub(crate) struct RowsMut<'a> {
    pub starts: &'a [u32],
    pub ends: &'a [u32],
    pub types: &'a mut [u8],
    pub causes: &'a mut [u8],
    pub roles: &'a mut [u8],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    pub fn part(&self, from: usize, to: usize) -> Self {
        Self {
            starts: &self.starts[from..to],
            ends: &self.ends[from..to],
            types: &self.types[from..to],
            causes: &self.causes[from..to],
            roles: &self.roles[from..to],
            codes: self.codes.get(from..to).unwrap_or_default(),
        }
    }

    pub fn signed_types(&self) -> &'a [i8] {
        // SAFETY: both types are a byte with no invalid value.
        unsafe { slice::from_raw_parts(self.types.as_ptr().cast(), self.types.len()) }
    }
}

/// # Safety
/// The column's first `len` entries are initialised.
#[inline(always)]
unsafe fn filled<T>(column: &Column<T>, len: usize) -> &[T] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(column.as_ptr().cast(), len) }
}

/// # Safety
/// As for `filled`.
#[inline(always)]
unsafe fn filled_mut<T>(column: &mut Column<T>, len: usize) -> &mut [T] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(column.as_mut_ptr().cast(), len) }
}

/// Starts and ends come in by way of the codes' column. Half as wide, they take half as many stores
/// to compress.
#[inline(always)]
fn as_narrow(codes: &mut Column<i32>) -> &mut [Column<u16>; 2] {
    // SAFETY: both types have one size, and take any bytes. The narrow one needs less alignment.
    unsafe { &mut *codes.as_mut_ptr().cast() }
}

impl Index {
    /// No batch has more.
    #[cfg(feature = "digest")]
    pub const MOST_ROWS: usize = SIZE;

    #[inline(always)]
    pub fn new() -> Self {
        let mut index = MaybeUninit::<Self>::uninit();
        // SAFETY: all other fields may be uninitialised. A literal would have them cleared.
        unsafe {
            (&raw mut (*index.as_mut_ptr()).len).write(0);
            (&raw mut (*index.as_mut_ptr()).coded).write(0);
            index.assume_init()
        }
    }

    /// `Box::new` would copy the empty arrays, and could not fail.
    pub fn boxed() -> Result<Boxed<Self>> {
        let mut place = reserved::<Self>(1)?;
        // SAFETY: there is room for one, and as in `new`.
        unsafe {
            (&raw mut (*place.as_mut_ptr()).len).write(0);
            (&raw mut (*place.as_mut_ptr()).coded).write(0);
            place.set_len(1);
        }
        Ok(Boxed::of(place))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        (self.len, self.coded) = (self.len.min(len), 0);
    }

    #[inline(always)]
    pub fn push(&mut self, row: Row) {
        let at = self.len;
        assert!(at < CAPACITY);
        self.starts[at].write(row.start);
        self.ends[at].write(row.end);
        self.types[at].write(row.kind);
        self.causes[at].write(row.cause);
        self.roles[at].write(row.role);
        self.len += 1;
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        // SAFETY: see the fields `len` and `coded`.
        unsafe {
            Rows {
                starts: filled(&self.starts, self.len),
                ends: filled(&self.ends, self.len),
                types: filled(&self.types, self.len),
                causes: filled(&self.causes, self.len),
                roles: filled(&self.roles, self.len),
                codes: filled(&self.codes, self.coded),
            }
        }
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> RowsMut<'_> {
        // SAFETY: see the field `len`.
        unsafe {
            RowsMut {
                starts: filled(&self.starts, self.len),
                ends: filled(&self.ends, self.len),
                types: filled_mut(&mut self.types, self.len),
                causes: filled_mut(&mut self.causes, self.len),
                roles: filled_mut(&mut self.roles, self.len),
            }
        }
    }

    /// Gives each token its type as its code, for the caller to change. The types also come as
    /// whole blocks, padded with zeros.
    #[inline(always)]
    pub fn start_coding(&mut self) -> (Rows<'_>, &[Block], &mut [i32]) {
        let len = self.len;
        self.types[len..][..BLOCK].fill(MaybeUninit::new(0));
        // SAFETY: the types are initialised up to the end of that padding. The loop then
        // initialises at least `len` codes, and the other columns have as many.
        unsafe {
            let types = filled(&self.types, len.next_multiple_of(BLOCK));
            let groups = types[..len.next_multiple_of(16)].as_chunks::<16>().0;
            for (codes, types) in self.codes.as_chunks_mut().0.iter_mut().zip(groups) {
                *codes = types.map(|kind| MaybeUninit::new((kind as i8).into()));
            }
            self.coded = len;
            let rows = Rows {
                starts: filled(&self.starts, len),
                ends: filled(&self.ends, len),
                types: &types[..len],
                causes: filled(&self.causes, len),
                roles: filled(&self.roles, len),
                codes: &[],
            };
            (rows, types.as_chunks().0, filled_mut(&mut self.codes, len))
        }
    }

    /// `TRANSLATES_LAST` is for a kernel that `COMPRESSES`, on enough text to repay that. The text
    /// starts at `origin`, as the index counts.
    #[inline(always)]
    pub fn appender<'a, const TRANSLATES_LAST: bool>(
        &'a mut self,
        types: &'a ByteTable,
        watched: u8,
        origin: u32,
    ) -> Appender<'a, TRANSLATES_LAST> {
        self.coded = 0;
        Appender {
            origin,
            starts: self.len,
            ends: self.len,
            types,
            watched,
            has_watched: false,
            index: self,
        }
    }
}

/// Adds the tokens that masks mark, block by block. A token's type is that of its first byte.
pub(crate) struct Appender<'a, const TRANSLATES_LAST: bool> {
    index: &'a mut Index,
    types: &'a ByteTable,
    origin: u32,
    /// A type that the caller wants to hear of.
    watched: u8,
    has_watched: bool,
    /// How many starts and types are initialised.
    starts: usize,
    /// How many ends are. A token may end in a later block than it starts in.
    ends: usize,
}

impl<const TRANSLATES_LAST: bool> Appender<'_, TRANSLATES_LAST> {
    /// The number that the next token will have.
    #[inline(always)]
    pub fn next_token(&self) -> usize {
        self.starts
    }

    /// `text` starts with the block, which is `base` bytes from the origin. False if the index is
    /// full.
    #[inline(always)]
    pub fn add<K: Lexing>(&mut self, kernel: K, text: &[u8], base: u16, marks: [u64; 2]) -> bool {
        let [mut starts, mut ends] = marks;
        if self.starts.max(self.ends) >= CAPACITY {
            return false;
        }
        let Index { starts: all_starts, ends: all_ends, types, codes, .. } = self.index;
        let narrow = as_narrow(codes);
        // SAFETY: each column has 128 more entries than either count, and a block fills at most 65.
        // An assertion shows that each start is within the text.
        unsafe {
            let types = types.as_mut_ptr().cast::<u8>().add(self.starts);
            if TRANSLATES_LAST {
                let places = narrow[0].as_mut_ptr().cast::<u16>().add(self.starts);
                let end_places = narrow[1].as_mut_ptr().cast::<u16>().add(self.ends);
                let block = text.first_chunk().expect("a whole block");
                self.starts += kernel.compress(starts, base, places, Some((block, types)));
                self.ends += kernel.compress(ends, base, end_places, None);
                return true;
            }
            let places = all_starts.as_mut_ptr().cast::<u32>().add(self.starts);
            let end_places = all_ends.as_mut_ptr().cast::<u32>().add(self.ends);
            let base = self.origin.wrapping_add(base.into());
            assert!(starts.checked_ilog2().is_none_or(|last| (last as usize) < text.len()));
            (self.starts, self.ends) = (
                self.starts + starts.count_ones() as usize,
                self.ends + ends.count_ones() as usize,
            );
            let (mut count, mut has_watched) = (0, false);
            while starts != 0 {
                let at = take_first(&mut starts);
                let kind = self.types.of(*text.get_unchecked(at as usize));
                places.add(count).write(base.wrapping_add(at));
                types.add(count).write(kind);
                // This end may be meaningless, and is then written over or never counted.
                end_places.add(count).write(base.wrapping_add(take_first(&mut ends)));
                (count, has_watched) = (count + 1, has_watched | (kind == self.watched));
            }
            // Between two ends lies a start, so at most one is left.
            end_places.add(count).write(base.wrapping_add(take_first(&mut ends)));
            assert!(ends == 0);
            self.has_watched |= has_watched;
        }
        true
    }

    /// Keeps the whole tokens whose numbers are under `most`. Their causes and roles are 0. True if
    /// any of them may have the watched type.
    #[inline(always)]
    pub fn finish<K: Lexing>(self, kernel: K, most: usize) -> bool {
        let Index { len, starts, ends, types, causes, roles, codes, .. } = self.index;
        let narrow = as_narrow(codes);
        let new_len = self.starts.min(self.ends).min(most).max(*len).min(SIZE - BLOCK);
        const ZEROS: [MaybeUninit<u8>; BLOCK] = [MaybeUninit::new(0); BLOCK];
        if TRANSLATES_LAST {
            types[new_len..][..BLOCK].fill(MaybeUninit::new(b'a'));
            for narrow in &mut *narrow {
                narrow[new_len..][..BLOCK].fill(MaybeUninit::new(0));
            }
        }
        let mut has_watched = self.has_watched;
        for first in (*len..new_len).step_by(BLOCK) {
            causes[first..][..BLOCK].copy_from_slice(&ZEROS);
            roles[first..][..BLOCK].copy_from_slice(&ZEROS);
            if TRANSLATES_LAST {
                for (wide, narrow) in [&mut *starts, &mut *ends].into_iter().zip(&*narrow) {
                    for (wide, place) in
                        wide[first..][..BLOCK].iter_mut().zip(&narrow[first..][..BLOCK])
                    {
                        // SAFETY: the places are initialised up to the end of the padding.
                        wide.write(self.origin.wrapping_add(unsafe { place.assume_init() }.into()));
                    }
                }
                // SAFETY: so are the types.
                let block = unsafe { &mut *types[first..][..BLOCK].as_mut_ptr().cast::<Block>() };
                kernel.translate(self.types, block);
                has_watched |= kernel.equal(block, self.watched) != 0;
            }
        }
        *len = new_len;
        has_watched
    }
}
