//! What a group leaves out of names: the quotes of a plain one, and a table's generated suffix.

use std::ops::Range;

use crate::arch::{BLOCK, Kernel};
use crate::byteset::ByteSet;
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::digest::blocks::Carry;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::query::Query;
use crate::sql::digest::summary::Item;
use crate::sql::digest::token::QueryToken;
use crate::sql::words::is_in_word;
use crate::support::bits::take_first;

/// A stem is a name without its generated suffix, such as those of `log_2024_01`, `t123` and `tmp_3fa9c1`. The
/// suffix is made of numbers and hexadecimal hashes, with `_` between them.
#[inline(always)]
fn length_of_stem(name: &[u8]) -> usize {
    // Most names are let go by their last bytes.
    let may_have_suffix = match name {
        [.., b'0'..=b'9' | b'_', b'0'..=b'9'] => true,
        _ => {
            name.last_chunk::<6>().is_some_and(|last| last.iter().rev().all(u8::is_ascii_hexdigit))
        }
    };
    if may_have_suffix { start_of_suffix(name) } else { name.len() }
}

#[inline(never)]
fn start_of_suffix(name: &[u8]) -> usize {
    // The end of the next part, and the start of what has been taken for the suffix so far.
    let (mut end, mut start, mut is_generated, mut follows_hash) =
        (name.len(), name.len(), false, false);
    for part in name.rsplit(|&byte| byte == b'_') {
        let digits = part.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        // The shorter parts of a UUID come before its longest.
        let is_hash = part.len() < end
            && part.iter().all(u8::is_ascii_hexdigit)
            && (follows_hash && part.len() >= 4 || looks_random(part, digits));
        let length = if is_hash { part.len() } else { digits };
        // One digit is too often part of a real name, as in `address2` or `ipv4`.
        is_generated |= length >= 2;
        if length == part.len() && length > 0 || length >= 2 {
            start = end - length;
        }
        if length < part.len() || length == 0 {
            break;
        }
        (end, follows_hash) =
            (end.saturating_sub(length + 1), follows_hash || is_hash && length == 12);
    }
    if is_generated && start > 0 { start } else { name.len() }
}

/// Tells a hash from a name that has only the letters a to f, such as `b2b2024` or `facade1`. The part ends
/// in this many digits.
fn looks_random(part: &[u8], digits: usize) -> bool {
    let (head, number) = part.split_at(part.len() - digits);
    let is_date_or_counter =
        matches!(number, [b'1', b'9', _, _, ..] | [b'2' | b'0', b'0', _, _, ..]);
    match part.len() {
        ..6 => false,
        6..8 => head.len() > 3 && head.iter().any(u8::is_ascii_digit),
        _ => head.is_empty() || head.len() > 6 || !is_date_or_counter,
    }
}

/// Puts a `?` in place of each table's suffix, also where the table qualifies a column. True if there is any.
/// `stems` gets what is left of each table's name.
#[inline(always)]
pub(super) fn mark_suffixes<'a>(
    query: &Query<'_>,
    tables: impl Iterator<Item = &'a Item> + Clone,
    stems: &mut Vec<Range<usize>>,
) -> Result<bool> {
    let mut has_any = false;
    stems.clear();
    for table in tables.clone() {
        let (stem, has_suffix) = mark_suffix(query, table.last_part());
        stems.try_reserve(1)?;
        stems.push(stem);
        has_any |= has_suffix;
    }
    if has_any {
        let mut tables = tables.map(|table| table.place()).peekable();
        for name in query.tokens().filter(|token| token.rough_kind().is_name()) {
            while tables.next_if(|table| table.end <= name.start).is_some() {}
            let is_in_table = tables.peek().is_some_and(|table| table.start <= name.start);
            if !is_in_table && name.next().is_a(Kind::Dot) {
                mark_suffix(query, name.start..name.end());
            }
        }
    }
    Ok(has_any)
}

/// Gives the name without its quotes and its suffix, and whether it has a suffix.
#[inline(always)]
fn mark_suffix(query: &Query<'_>, name: Range<usize>) -> (Range<usize>, bool) {
    let name = query.without_quotes(name);
    let end = name.start + length_of_stem(&query.bytes[name.clone()]);
    if end < name.end {
        // A mark runs to its token's end, from any byte.
        query.token(end).edit(|block, bit| block.marks.add(bit));
    }
    (name.start..end, end < name.end)
}

/// A plain name has only letters, digits, `_` and `$`. Without its quotes, it keeps its case only in PostgreSQL.
#[inline(always)]
pub(super) fn drop_quotes(kernel: impl Kernel, query: &Query<'_>) {
    static NOT_IN_PLAIN_NAMES: ByteSet = {
        let (mut set, mut byte) = (ByteSet::new(b""), 0);
        while byte < 0x80 {
            if !is_in_word(byte) && byte != b'$' {
                set.add(byte);
            }
            byte += 1;
        }
        set
    };
    let ([mut in_token, mut in_name], mut odd_until) = (<[Carry; 2]>::default(), 0);
    let folded = if query.dialect == Dialect::Postgresql { 0 } else { !0 };
    for (index, (block, bytes)) in
        query.blocks.iter().zip(query.padded.as_chunks::<BLOCK>().0).enumerate()
    {
        let (firsts, later_bytes) =
            (block.quoted_names.get(), in_token.token_bytes(block) & !block.starts.get());
        let names = firsts | in_name.later_bytes_of(firsts, later_bytes);
        let next_ends = query.blocks.get(index + 1).map_or(0, |next| next.ends.get());
        let quotes = firsts | names & (block.ends.get() >> 1 | next_ends << 63);
        block.dropped_quotes.set(quotes & !block.dropped_quotes.get());
        block.quoted_names.remove(folded);
        let mut odd = kernel.ascii_members(&NOT_IN_PLAIN_NAMES, bytes) & names & !quotes;
        while odd != 0 {
            let offset = index * BLOCK + take_first(&mut odd) as usize;
            if offset >= odd_until {
                odd_until = keep_quotes(query.token(offset).previous(), index);
            }
        }
    }
}

/// For a name that is not plain, from the block of this index. Gives the name's end.
#[inline(never)]
fn keep_quotes(name: QueryToken<'_>, index: usize) -> usize {
    let closer = name.query.token(name.end() - 1);
    name.edit(|block, bit| {
        block.dropped_quotes.remove(bit);
        block.quoted_names.add(bit);
    });
    // In a block that is still to come, the bit says that its quote stays.
    let is_to_come = closer.start / BLOCK > index;
    closer.edit(|block, bit| {
        if is_to_come { block.dropped_quotes.add(bit) } else { block.dropped_quotes.remove(bit) }
    });
    closer.past_start()
}
