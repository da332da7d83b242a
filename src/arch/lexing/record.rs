//! A token as C's `LsimdToken` has it.

/// Small fields are joined, so that they take one store.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Record {
    /// The code, the cause and the mode.
    tag: [u8; 8],
    /// A number, since entries past the last token point nowhere.
    pub address: usize,
    pub length: usize,
    /// The line and the column.
    position: [u8; 8],
}

/// A token in a block.
#[derive(Clone, Copy)]
pub(crate) struct RecordParts {
    /// The code, and above its 32 bits the cause.
    pub tag: u64,
    /// The block's address.
    pub address: usize,
    /// The token's line, and above its 32 bits the column that the block's first byte would have there.
    pub position: u64,
    /// The token's offset in the block, up to 64.
    pub start: usize,
    pub length: usize,
}

impl Record {
    #[inline(always)]
    pub fn new(RecordParts { tag, address, position, start, length }: RecordParts) -> Self {
        let tag = if cfg!(target_endian = "big") { tag << 32 | tag >> 32 << 16 } else { tag };
        let mut record =
            Self { tag: tag.to_ne_bytes(), address: address + start, length, position: [0; 8] };
        record.set_position(position.wrapping_add((start as u64) << 32));
        record
    }

    #[inline(always)]
    pub fn code(&self) -> i32 {
        bytemuck::pod_read_unaligned(&self.tag[..4])
    }

    #[inline(always)]
    pub fn set_code(&mut self, code: i32) {
        self.tag[..4].copy_from_slice(&code.to_ne_bytes());
    }

    #[inline(always)]
    pub fn set_mode(&mut self, mode: u16) {
        self.tag[6..].copy_from_slice(&mode.to_ne_bytes());
    }

    /// The line, and above its 32 bits the column.
    #[inline(always)]
    pub fn set_position(&mut self, position: u64) {
        self.position =
            position.rotate_left(if cfg!(target_endian = "big") { 32 } else { 0 }).to_ne_bytes();
    }
}
