//! Writes the text and the form that is hashed, from masks that the rules have edited. It knows no rule.

use super::blocks::Carry;
use super::one_line;
use super::query::Query;
use crate::arch::{BLOCK, Block, Kernel, Routine, Squeezed};
use crate::error::{Error, Result};
use crate::support::memory::lengthen;

/// Bytes are written past `length`, and then counted in.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

/// The room after the first `length` bytes, or `None` if memory runs out.
#[inline(always)]
fn room(bytes: &mut Vec<u8>, length: usize) -> Option<&mut Squeezed> {
    lengthen(bytes, length + size_of::<Squeezed>()).ok()?;
    bytes[length..].first_chunk_mut()
}

#[derive(Default)]
pub(super) struct Writer {
    text: Buffer,
    /// With a space before each token.
    form: Buffer,
    escaped: Vec<u8>,
}

impl Writer {
    #[inline(always)]
    pub fn write_text_and_form(&mut self, query: &Query<'_>) -> Result<()> {
        query.backend.run::<Write<false>, _, _>(query, self).ok_or_else(Error::out_of_memory)
    }

    /// Replaces the form, and leaves the text.
    #[inline(always)]
    pub fn write_group_form(&mut self, query: &Query<'_>) -> Result<()> {
        query.backend.run::<Write<true>, _, _>(query, self).ok_or_else(Error::out_of_memory)
    }

    /// Adds a space and a word, in lower case.
    #[inline(always)]
    pub fn add_to_form(&mut self, word: &[u8]) -> Result<()> {
        let Buffer { bytes, length } = &mut self.form;
        lengthen(bytes, *length + 1 + word.len())?;
        bytes[*length] = b' ';
        for (to, from) in bytes[*length + 1..].iter_mut().zip(word) {
            *to = from.to_ascii_lowercase();
        }
        *length += 1 + word.len();
        Ok(())
    }

    #[inline(always)]
    pub fn hash_of_form(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.form.bytes.get(1..self.form.length).unwrap_or_default())
    }

    /// Makes the text safe, cuts it to the limit, and ends it with a NUL. True if it was cut.
    #[inline(always)]
    pub fn finish_text(&mut self, query: &Query<'_>, limit: usize) -> Result<bool> {
        let Buffer { bytes, length } = &mut self.text;
        if !query.findings.bytes.are_printable() && !one_line::is_plain(&bytes[..*length]) {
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
        &self.text.bytes[..=self.text.length]
    }
}

/// Gives `None` if memory runs out.
///
/// ```text
/// query       A  >  =  1  2  \n .  "  B  "
/// text        A  >  =  ?     _     "  B  "      a gap's first byte is kept, as a space
/// form     _  a _>  = _?          _"  B  "      each token gets a space before it
/// ```
struct Write<const IS_FOR_GROUP: bool>;

impl<const IS_FOR_GROUP: bool> Routine<&Query<'_>, &mut Writer> for Write<IS_FOR_GROUP> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, query: &Query<'_>, writer: &mut Writer) -> Option<()> {
        let [mut in_token, mut in_value, mut in_mark, mut in_quotes] = <[Carry; 4]>::default();
        let (mut text_length, mut form_length) = (0, 0);
        for (block, bytes) in query.blocks.iter().zip(query.padded.as_chunks::<BLOCK>().0) {
            let (starts, ends, kept) = (block.starts.get(), block.ends.get(), !block.dropped.get());
            let tokens = in_token.token_bytes(block);
            let later_bytes = tokens & !starts;
            let (values, marks) = (block.values.get(), block.values.get() | block.marks.get());
            let later_in_values = in_value.bytes_of(values, later_bytes) & !values;
            let later_in_marks = in_mark.bytes_of(marks, later_bytes) & !marks;
            let quoted = in_quotes.bytes_of(block.quoted_names.get(), later_bytes);
            if kept == 0 {
                continue;
            }
            if !IS_FOR_GROUP {
                let shown = with_byte(
                    kernel,
                    &with_byte(kernel, bytes, ends & !starts, b' '),
                    values,
                    b'?',
                );
                let (kept, out) = (
                    (tokens | ends) & kept & !later_in_values,
                    room(&mut writer.text.bytes, text_length)?,
                );
                text_length += kernel.squeeze(&shown, kept, None, out);
            }
            let hashed = with_byte(kernel, &in_lower_case(kernel, bytes, !quoted), marks, b'?');
            let quotes = if IS_FOR_GROUP { block.dropped_quotes.get() } else { 0 };
            let out = room(&mut writer.form.bytes, form_length)?;
            form_length += kernel.squeeze(
                &hashed,
                tokens & kept & !later_in_marks & !quotes,
                Some(starts & kept),
                out,
            );
        }
        writer.form.length = form_length;
        if !IS_FOR_GROUP {
            writer.text.length = text_length;
            room(&mut writer.text.bytes, text_length)?;
        }
        Some(())
    }
}

#[inline(always)]
fn with_byte(kernel: impl Kernel, block: &Block, mask: u64, byte: u8) -> Block {
    let mut result = kernel.bytes_of(mask);
    for (is_chosen, &old) in result.iter_mut().zip(block) {
        *is_chosen = *is_chosen & byte | !*is_chosen & old;
    }
    result
}

#[inline(always)]
fn in_lower_case(kernel: impl Kernel, block: &Block, mask: u64) -> Block {
    let mut result = kernel.bytes_of(mask);
    for (is_chosen, &old) in result.iter_mut().zip(block) {
        *is_chosen = old | *is_chosen & 0x20 * u8::from(old.is_ascii_uppercase());
    }
    result
}
