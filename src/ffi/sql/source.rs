//! What the tokenizer's and the splitter's handles share: the caller's text, and their options.

use std::ffi::c_char;
use std::ptr::NonNull;

use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{items, null};
use crate::sql::{Mode, Options};

/// Options for reading SQL, to be joined with |.
#[repr(C)]
pub enum SqlFlag {
    /// Comments are tokens too. A splitter's pieces then cover every byte.
    Comments = 1,
    /// The text goes straight to a server, so nothing in it is a client's command or COPY data.
    NoClientRules = 2,
    /// For a splitter: the script is cut short on purpose, so a dump needs no closing line, and a
    /// last statement need not be whole.
    Excerpt = 4,
    /// For a splitter: a last statement with no terminator is an error.
    NeedTerminator = 8,
    /// For a tokenizer: a driver's ?, :name, %s and %(name)s are parameters.
    Placeholders = 16,
    /// For a splitter: lsimd_splitter_table says which table each piece's rows go to.
    Tables = 32,
}

/// The settings of a connection that change what its text means, to be joined with |. With none,
/// each server has its defaults, and the encoding keeps ASCII's bytes for ASCII, as UTF-8 does.
#[repr(C)]
pub enum SqlMode {
    /// PostgreSQL's standard_conforming_strings = off. It is MySQL's default.
    BackslashEscapes = 0x1,
    /// MySQL's mode of this name. It is PostgreSQL's default.
    NoBackslashEscapes = 0x2,
    /// MySQL's mode of this name. For SQLite, it tells a digester that "text" is always a name.
    AnsiQuotes = 0x4,
    /// Shift-JIS and its kin.
    Sjis = 0x10,
    /// Big5.
    Big5 = 0x20,
    /// GBK and GB18030.
    Gbk = 0x40,
    /// Johab.
    Johab = 0x80,
    /// The script has set backslash escapes in a way that its text does not settle.
    UnsureEscapes = 0x100,
    /// The script may or may not have set ANSI_QUOTES.
    UnsureQuotes = 0x200,
    /// The script has set an encoding that its text does not settle.
    UnsureEncoding = 0x400,
}

macro_rules! same_bits {
    ($($ours:ident $theirs:ident),+) => {
        const _: () = assert!($(SqlMode::$ours as u16 == Mode::$theirs.bits())&&+);
    };
}
same_bits!(BackslashEscapes BACKSLASH_ESCAPES, NoBackslashEscapes NO_BACKSLASH_ESCAPES, AnsiQuotes ANSI_QUOTES,
    Sjis SJIS, Big5 BIG5, Gbk GBK, Johab JOHAB, UnsureEscapes UNSURE_ESCAPES, UnsureQuotes UNSURE_QUOTES,
    UnsureEncoding UNSURE_ENCODING);

/// `own` has the flags that only this kind of handle takes.
pub(super) fn with_flags(flags: u32, own: u32) -> Result<impl FnOnce(&mut Options)> {
    if flags & !(SqlFlag::Comments as u32 | SqlFlag::NoClientRules as u32 | own) != 0 {
        return Err(Error::formatted(
            Status::InvalidArgument,
            format_args!("{flags:#x} has an unknown flag"),
            "unknown flag",
        ));
    }
    Ok(move |options: &mut Options| {
        let has = |flag: SqlFlag| flags & flag as u32 != 0;
        (options.comments, options.client_rules) =
            (has(SqlFlag::Comments), !has(SqlFlag::NoClientRules));
        (options.is_excerpt, options.needs_terminator) =
            (has(SqlFlag::Excerpt), has(SqlFlag::NeedTerminator));
        (options.placeholders, options.tables) = (has(SqlFlag::Placeholders), has(SqlFlag::Tables));
    })
}

/// The caller's input or last chunk. It is a pointer, since the caller may free the text while the
/// handle lives.
#[derive(Clone, Copy)]
pub(super) struct Chunk(NonNull<[u8]>);

impl Chunk {
    /// An address that may be passed to any C function.
    pub fn empty() -> Self {
        Self(NonNull::from_ref(&b"\0"[..0]))
    }

    /// # Safety
    /// `text` is NULL or has `length` bytes.
    #[inline(always)]
    pub unsafe fn new(text: *const c_char, length: usize) -> Result<Self> {
        // SAFETY: the caller's promise.
        let bytes = unsafe { items(text.cast(), length, null!("input"))? };
        Ok(if text.is_null() { Self::empty() } else { Self(NonNull::from_ref(bytes)) })
    }

    /// Takes the next chunk of a stream, or `None` at its end, if `accept` does.
    pub fn replace(
        &mut self,
        next: Option<Self>,
        accept: impl FnOnce(bool) -> Result<()>,
    ) -> Result<()> {
        accept(next.is_none())?;
        *self = next.unwrap_or_else(Self::empty);
        Ok(())
    }

    /// # Safety
    /// The text is still there.
    #[inline(always)]
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's promise.
        let bytes = unsafe { self.0.as_ref() };
        // A slice over freed memory is undefined even if it is never read. This lets tests see one.
        if cfg!(debug_assertions) {
            std::hint::black_box(bytes.last().copied());
        }
        bytes
    }

    /// The text may be gone.
    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.cast::<u8>().expose_provenance().get()
    }
}
