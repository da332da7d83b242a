//! The length of the leading run of bytes that are, or are not, in a set.

use crate::arch::{BLOCK, Block, Kernel, Routine};
use crate::byteset::ByteSet;
use crate::dispatch::Backend;

impl ByteSet {
    /// The number of leading bytes that are in the set, as `strspn`.
    #[inline]
    pub fn span(&self, input: &[u8]) -> usize {
        Backend::run_active::<Run<true>, _, _>(self, input)
    }

    /// The number of leading bytes that are not in the set, as `strcspn`.
    #[inline]
    pub fn cspan(&self, input: &[u8]) -> usize {
        Backend::run_active::<Run<false>, _, _>(self, input)
    }
}

impl Backend {
    /// `ByteSet::span` on this backend.
    pub fn span(self, set: &ByteSet, input: &[u8]) -> usize {
        self.run::<Run<true>, _, _>(set, input)
    }

    /// `ByteSet::cspan` on this backend.
    pub fn cspan(self, set: &ByteSet, input: &[u8]) -> usize {
        self.run::<Run<false>, _, _>(set, input)
    }
}

struct Run<const OF_MEMBERS: bool>;

impl<const OF_MEMBERS: bool> Routine<&ByteSet, &[u8]> for Run<OF_MEMBERS> {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, set: &ByteSet, input: &[u8]) -> usize {
        // Most runs in real text end within 16 bytes.
        let Some(head) = input.first_chunk().filter(|_| K::HAS_VECTOR_SETS) else {
            return Self::bytewise(set, input);
        };
        let stops = Self::stops16(kernel, set, head);
        if stops != 0 {
            return stops.trailing_zeros() as usize;
        }
        match (input.first_chunk(), input.last_chunk()) {
            (Some(first), Some(last)) if set.is_ascii() => {
                Self::by_blocks::<K, true>(kernel, set, input, [first, last])
            }
            (Some(first), Some(last)) => {
                Self::by_blocks::<K, false>(kernel, set, input, [first, last])
            }
            _ => Self::by_sixteens(kernel, set, input),
        }
    }
}

impl<const OF_MEMBERS: bool> Run<OF_MEMBERS> {
    #[inline(always)]
    fn stops<K: Kernel, const IS_ASCII: bool>(kernel: K, set: &ByteSet, block: &Block) -> u64 {
        let members =
            if IS_ASCII { kernel.ascii_members(set, block) } else { kernel.members(set, block) };
        if OF_MEMBERS { !members } else { members }
    }

    #[inline(always)]
    fn stops16<K: Kernel>(kernel: K, set: &ByteSet, bytes: &[u8; 16]) -> u32 {
        let members = kernel.members16(set, bytes);
        u32::from(if OF_MEMBERS { !members } else { members })
    }

    #[inline(always)]
    fn bytewise(set: &ByteSet, input: &[u8]) -> usize {
        let is_stop = |&byte: &u8| set.contains(byte) != OF_MEMBERS;
        // Groups of eight spread the cost of checking for the end.
        let (groups, tail) = input.as_chunks::<8>();
        for (index, group) in groups.iter().enumerate() {
            if let Some(at) = group.iter().position(is_stop) {
                return index * 8 + at;
            }
        }
        groups.len() * 8 + tail.iter().position(is_stop).unwrap_or(tail.len())
    }

    /// For 16 to 63 bytes whose first 16 are in the run. The last step overlaps the one before.
    #[inline(always)]
    fn by_sixteens<K: Kernel>(kernel: K, set: &ByteSet, input: &[u8]) -> usize {
        let mut end = 16;
        while end < input.len() {
            end = input.len().min(end + 16);
            let Some(bytes) = input[..end].last_chunk() else { break };
            let stops = Self::stops16(kernel, set, bytes);
            if stops != 0 {
                return end - 16 + stops.trailing_zeros() as usize;
            }
        }
        input.len()
    }

    /// The first and last block overlap the aligned ones between them.
    #[inline(always)]
    fn by_blocks<K: Kernel, const IS_ASCII: bool>(
        kernel: K,
        set: &ByteSet,
        input: &[u8],
        [first, last]: [&Block; 2],
    ) -> usize {
        let stops = Self::stops::<K, IS_ASCII>(kernel, set, first);
        if stops != 0 {
            return stops.trailing_zeros() as usize;
        }
        let mut at = BLOCK - input.as_ptr().addr() % BLOCK;
        for block in input.get(at..).unwrap_or_default().as_chunks().0 {
            let stops = Self::stops::<K, IS_ASCII>(kernel, set, block);
            if stops != 0 {
                return at + stops.trailing_zeros() as usize;
            }
            at += BLOCK;
        }
        input.len() - BLOCK
            + Self::stops::<K, IS_ASCII>(kernel, set, last).trailing_zeros() as usize
    }
}
