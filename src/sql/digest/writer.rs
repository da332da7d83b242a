//! Writes the text and the form that is hashed, from masks that the rules have edited. It knows no rule.

use super::blocks::Carry;
use super::buffer::{Buffer, Padded};
use super::one_line;
use super::query::Query;
use crate::arch::{BLOCK, HALF, Kernel, Squeezed};
use crate::error::Result;
use crate::support::memory::lengthen;
use crate::support::rarely;

#[derive(Default)]
pub(super) struct Writer {
    text: Buffer,
    /// With a space before each token.
    form: Buffer,
    /// Whether the text has only printable ASCII.
    is_plain: bool,
    escaped: Vec<u8>,
}

impl Writer {
    /// For a group it replaces the form, and leaves the text.
    ///
    /// ```text
    /// query       A  >  =  1  2  \n .  "  B  "
    /// text        A  >  =  ?     _     "  B  "      a gap's first byte is kept, as a space
    /// form     _  a _>  = _?          _"  B  "      each token gets a space before it
    /// ```
    #[inline(always)]
    pub fn write<const IS_FOR_GROUP: bool>(
        &mut self,
        kernel: impl Kernel,
        query: &Query<'_>,
    ) -> Result<()> {
        let (text, form) = self.make_room(query)?;
        let [mut in_token, mut in_value, mut in_mark, mut in_quotes] = <[Carry; 4]>::default();
        let (mut text_length, mut form_length) = (0, 0);
        for (block, bytes) in query.blocks.iter().zip(query.padded.as_chunks::<BLOCK>().0) {
            let (starts, ends, kept) = (block.starts.get(), block.ends.get(), !block.dropped.get());
            let tokens = in_token.token_bytes(block);
            if kept == 0 {
                continue;
            }
            let later_bytes = tokens & !starts;
            let (values, marks) = (block.values.get(), block.values.get() | block.marks.get());
            let in_text = (tokens | ends) & kept & !in_value.later_bytes_of(values, later_bytes);
            let mut in_form = tokens & kept & !in_mark.later_bytes_of(marks, later_bytes);
            if IS_FOR_GROUP {
                // A mark may stand within a name.
                in_form = (in_form | marks & kept) & !block.dropped_quotes.get();
            }
            let quoted = block.quoted_names.get()
                | in_quotes.later_bytes_of(block.quoted_names.get(), later_bytes);
            let (gaps, spaced) = (ends & !starts, starts & kept);
            let mut write_half = {
                #[inline(always)]
                |first: usize| {
                    let bytes = bytes[first..].first_chunk().expect("a block has two halves");
                    let half = |mask: u64| (mask >> first) as u32;
                    if half(if IS_FOR_GROUP { in_form | spaced } else { in_text }) == 0 {
                        return;
                    }
                    if !IS_FOR_GROUP {
                        let shown = kernel.with_byte(
                            &kernel.with_byte(bytes, half(gaps), b' '),
                            half(values),
                            b'?',
                        );
                        text_length +=
                            kernel.squeeze(&shown, half(in_text), None, room(text, text_length));
                    }
                    let hashed = kernel.with_byte(
                        &kernel.in_lower_case(bytes, half(quoted)),
                        half(marks),
                        b'?',
                    );
                    form_length += kernel.squeeze(
                        &hashed,
                        half(in_form),
                        Some(half(spaced)),
                        room(form, form_length),
                    );
                }
            };
            write_half(0);
            write_half(HALF);
        }
        if !IS_FOR_GROUP {
            // The gap after the last token is no part of the text.
            let text = text[..text_length].strip_suffix(b" ").unwrap_or(&text[..text_length]);
            let is_plain = query.findings.bytes.are_printable() || one_line::is_plain(text);
            (self.text.length, self.is_plain) = (text.len(), is_plain);
        }
        self.form.length = form_length;
        Ok(())
    }

    /// A long list of repeats takes no room.
    #[inline(always)]
    fn make_room(&mut self, query: &Query<'_>) -> Result<(&mut [u8], &mut [u8])> {
        let room_for = |blocks: usize| blocks * BLOCK + size_of::<Squeezed>();
        if self.text.bytes.len() < room_for(query.blocks.len())
            || self.form.bytes.len() < 2 * room_for(query.blocks.len())
        {
            rarely();
            let room =
                room_for(query.blocks.iter().filter(|block| block.dropped.get() != !0).count());
            lengthen(&mut self.text.bytes, room)?;
            lengthen(&mut self.form.bytes, 2 * room)?;
        }
        Ok((&mut self.text.bytes, &mut self.form.bytes))
    }

    /// Adds a space and a word, in lower case.
    #[inline(always)]
    pub fn add_to_form(&mut self, word: Padded<'_>) -> Result<()> {
        // The form is written with room to spare, and so is each word.
        self.form.bytes[self.form.length] = b' ';
        self.form.length += 1;
        self.form.add_changed(word, b' ', |byte| byte.to_ascii_lowercase())?;
        self.form.length -= 1;
        Ok(())
    }

    #[inline(always)]
    pub fn hash_of_form(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.form.bytes.get(1..self.form.length).unwrap_or_default())
    }

    /// Makes the text safe, cuts it to the limit, and ends it with a NUL. True if it was cut.
    #[inline(always)]
    pub fn finish_text(&mut self, limit: usize) -> Result<bool> {
        let Buffer { bytes, length } = &mut self.text;
        if !self.is_plain {
            self.escaped.clear();
            one_line::append(&bytes[..*length], &mut self.escaped)?;
            *length = self.escaped.len();
            lengthen(bytes, *length + 1)?;
            bytes[..*length].copy_from_slice(&self.escaped);
        }
        let is_cut = *length > limit;
        if is_cut {
            *length = one_line::length_within(&bytes[..*length], limit);
        }
        bytes[*length] = 0;
        Ok(is_cut)
    }

    /// With its NUL.
    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.text.bytes[..self.text.length + 1]
    }
}

#[inline(always)]
fn room(bytes: &mut [u8], length: usize) -> &mut Squeezed {
    // With 32 bits the sum cannot overflow, which halves the checks.
    let length = length as u32 as usize;
    (&mut bytes[length..length + size_of::<Squeezed>()]).try_into().expect("that is its size")
}
