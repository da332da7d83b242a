//! The tokenizer as C drives it, where a caller also chooses capacities, limits and resets.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Mutex;

use lime_simd::sql::Dialect;
use lime_simd::{Backend, Status};

use super::sql::Plain;

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Token {
    code: c_int,
    cause: u16,
    mode: u16,
    start: usize,
    length: usize,
    line: u32,
    column: u32,
}

type Handle = *mut c_void;

unsafe extern "C" {
    fn lsimd_tokenizer_new(
        dialect: Dialect,
        keywords: Handle,
        text: *const u8,
        len: usize,
    ) -> Handle;
    fn lsimd_tokenizer_new_stream(dialect: Dialect, keywords: Handle) -> Handle;
    fn lsimd_tokenizer_set_flags(tokenizer: Handle, flags: u32) -> Status;
    fn lsimd_tokenizer_set_limit(tokenizer: Handle, bytes: u64) -> Status;
    fn lsimd_tokenizer_reset(tokenizer: Handle, text: *const u8, len: usize) -> Status;
    fn lsimd_tokenizer_push(tokenizer: Handle, text: *const u8, len: usize) -> Status;
    fn lsimd_tokenizer_finish(tokenizer: Handle) -> Status;
    fn lsimd_tokenizer_read(tokenizer: Handle, out: *mut Token, capacity: usize) -> usize;
    fn lsimd_tokenizer_offset(tokenizer: Handle, token: *const Token) -> u64;
    fn lsimd_tokenizer_end(tokenizer: Handle, out: *mut Token) -> Status;
    fn lsimd_tokenizer_locate(
        tokenizer: Handle,
        token: usize,
        line: *mut u64,
        column: *mut u64,
    ) -> Status;
    fn lsimd_splitter_new(dialect: Dialect, text: *const u8, len: usize) -> Handle;
    fn lsimd_splitter_next(splitter: Handle, piece: *mut [u64; 16]) -> Status;
    fn lsimd_splitter_pending(splitter: Handle) -> c_int;
    fn lsimd_splitter_free(splitter: Handle);
    fn lsimd_tokenizer_status(tokenizer: Handle) -> Status;
    fn lsimd_tokenizer_free(tokenizer: Handle);
    fn lsimd_last_error() -> *const c_char;
}

/// One way to read an input.
#[derive(Clone, Copy, Debug)]
pub struct Reading<'a> {
    pub dialect: Dialect,
    pub flags: u32,
    pub limit: u64,
    /// Taken in turn. With chunks, a 0 makes the caller give up its chunk early.
    pub capacities: &'a [usize],
    /// None for a whole input.
    pub chunks: &'a [usize],
    /// A whole input comes by a reset, after one batch of this many of its own bytes.
    pub reset_after: usize,
}

impl Reading<'_> {
    /// The tokens, and any failure's message.
    pub fn tokens(self, backend: Backend, input: &[u8]) -> (Vec<Plain>, Option<String>) {
        // SAFETY: each text outlives its reading, and each array has the capacity given.
        unsafe {
            let tokenizer = self.start(backend, input);
            let (mut found, mut capacities) = (Vec::new(), self.capacities.iter().cycle());
            let mut read_until_0 = |may_stop: bool| {
                while let Some(&capacity) = capacities.find(|&&capacity| capacity > 0 || may_stop) {
                    let mut batch = vec![Token::default(); capacity];
                    let count = lsimd_tokenizer_read(tokenizer, batch.as_mut_ptr(), capacity);
                    found.extend(batch[..count].iter().map(|token| plain(tokenizer, token, input)));
                    if count == 0 {
                        break;
                    }
                }
            };
            let mut rest = input;
            for &size in self.chunks.iter().cycle() {
                let mut chunk = rest.split_off(..size.min(rest.len())).unwrap().to_vec();
                lsimd_tokenizer_push(tokenizer, chunk.as_ptr(), chunk.len());
                read_until_0(true);
                std::hint::black_box(&mut chunk).fill(b'\'');
                if rest.is_empty() {
                    lsimd_tokenizer_finish(tokenizer);
                    break;
                }
            }
            read_until_0(false);
            let failure = (lsimd_tokenizer_status(tokenizer) != Status::End)
                .then(|| CStr::from_ptr(lsimd_last_error()).to_str().unwrap().to_owned());
            lsimd_tokenizer_free(tokenizer);
            (found, failure)
        }
    }

    /// # Safety
    /// The input outlives the tokenizer.
    unsafe fn start(self, backend: Backend, input: &[u8]) -> Handle {
        // C has one backend for the whole process, which a tokenizer takes as it is made.
        static CHOICE: Mutex<()> = Mutex::new(());
        let (_choice, none) = (CHOICE.lock().unwrap(), std::ptr::null_mut());
        backend.activate();
        // SAFETY: the caller's promise.
        unsafe {
            let tokenizer = match self.chunks {
                [] => lsimd_tokenizer_new(
                    self.dialect,
                    none,
                    input.as_ptr(),
                    self.reset_after.min(input.len()),
                ),
                _ => lsimd_tokenizer_new_stream(self.dialect, none),
            };
            assert_eq!(lsimd_tokenizer_set_flags(tokenizer, self.flags), Status::Ok);
            assert_eq!(lsimd_tokenizer_set_limit(tokenizer, self.limit), Status::Ok);
            if self.chunks.is_empty() {
                lsimd_tokenizer_read(tokenizer, [Token::default(); 40].as_mut_ptr(), 40);
                assert_eq!(
                    lsimd_tokenizer_reset(tokenizer, input.as_ptr(), input.len()),
                    Status::Ok
                );
            }
            tokenizer
        }
    }
}

/// Reads a text to its end, calls `free`, and then makes each call that a handle still takes. Gives
/// the offset and the line of the end.
///
/// # Safety
/// The text is there until `free` is called.
pub unsafe fn calls_after_the_end(text: *const [u8], free: impl FnOnce()) -> (u64, u32) {
    let (dialect, start, none) = (Dialect::Postgresql, text.cast(), std::ptr::null_mut());
    let (mut tokens, mut piece, mut end) = ([Token::default(); 64], [0; 16], Token::default());
    // SAFETY: the caller's promise, and each array has the capacity given.
    unsafe {
        let tokenizer = lsimd_tokenizer_new(dialect, none, start, text.len());
        let splitter = lsimd_splitter_new(dialect, start, text.len());
        while lsimd_tokenizer_read(tokenizer, tokens.as_mut_ptr(), tokens.len()) > 0 {}
        while lsimd_splitter_next(splitter, &mut piece) == Status::Ok {}
        free();
        for capacity in [0, 0, 1] {
            assert_eq!(lsimd_tokenizer_read(tokenizer, tokens.as_mut_ptr(), capacity), 0);
            assert_ne!(lsimd_tokenizer_locate(tokenizer, 0, &mut 0, &mut 0), Status::Ok);
            assert_ne!(lsimd_splitter_next(splitter, &mut piece), Status::Ok);
            assert_eq!(lsimd_splitter_pending(splitter), 0);
        }
        assert_eq!(lsimd_tokenizer_end(tokenizer, &mut end), Status::Ok);
        let offset = lsimd_tokenizer_offset(tokenizer, &end);
        lsimd_tokenizer_free(tokenizer);
        lsimd_splitter_free(splitter);
        (offset, end.line)
    }
}

/// # Safety
/// The token is from the tokenizer's last read.
unsafe fn plain(tokenizer: Handle, token: &Token, input: &[u8]) -> Plain {
    let Token { code, cause, mode, start, length, line, column } = *token;
    // SAFETY: the caller's promise.
    let (offset, text) = unsafe {
        let text =
            std::slice::from_raw_parts(std::ptr::with_exposed_provenance::<u8>(start), length);
        (lsimd_tokenizer_offset(tokenizer, token) as usize, text)
    };
    assert!(text == &input[offset..][..length]);
    Plain { code, cause: cause.into(), offset, length, line, column, mode }
}
