//! Passes over the middle of a statement. It needs only the quotes and comments, and no tokens.

use std::marker::PhantomData;

use super::enclosed::{Openers, Quoting};
use crate::arch::{BLOCK, Kernel, Routine};
use crate::byteset::ByteSet;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Bodies, Client, Rules, Sigil, Tail};
use crate::sql::dialect::tables::Lead;
use crate::sql::plain::BYTE_ORDER_MARK;
use crate::support::bits::{before_first, below_any};

const BLOCKS: usize = 64;

/// The masks of the last skim.
pub(in crate::sql) struct Skimmer {
    enclosed: [u64; BLOCKS],
    comments: [u64; BLOCKS],
}

/// What a skim passed. Places count from its start.
pub(in crate::sql) struct Skimmed {
    /// A place between tokens, on which nothing before it bears.
    pub end: usize,
    /// The end of the last token before that, or 0.
    pub token_end: usize,
    /// Opening parentheses less closing ones, where the dialect cares.
    pub parentheses: i64,
    /// The plain path must get this far before the next skim.
    pub plain_until: usize,
}

impl Rules {
    /// The bytes that the plain path must see, when they are outside quotes and comments.
    const fn stops(&self) -> ByteSet {
        let (mut stops, mut byte) = (ByteSet::new(b";"), 0);
        while byte < 0x80 {
            let may_hide_quotes = matches!(self.sigil(byte), Some(Sigil::Named))
                || byte == b'&'
                    && matches!(self.quote(b"u&'"), Some(quote) if matches!(quote.tail, Tail::Uescape));
            if may_hide_quotes
                || byte == b'\\' && matches!(self.client, Client::Psql | Client::Mysql)
            {
                stops.add(byte);
            }
            if self.may_be_space(byte) {
                stops.add(byte);
            }
            byte += 1;
        }
        stops
    }
}

/// Takes the text from a place between tokens, and the first byte of the script's delimiter.
pub(in crate::sql) struct Skim<D>(PhantomData<D>);

impl<D: Description> Routine<&mut Skimmer, (&[u8], Option<u8>)> for Skim<D> {
    type Output = Skimmed;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        skimmer: &mut Skimmer,
        (text, delimiter): (&[u8], Option<u8>),
    ) -> Skimmed {
        let text = &text[..text.len().min(BLOCKS * BLOCK) / BLOCK * BLOCK];
        let (mut quoting, mut parentheses) = (Quoting::default(), 0);
        for (index, block) in text.as_chunks::<BLOCK>().0.iter().enumerate() {
            let found = quoting.next::<K, D, true>(
                kernel,
                (text, index * BLOCK),
                Openers::few::<K, D>(kernel, block),
            );
            (skimmer.enclosed[index % BLOCKS], skimmer.comments[index % BLOCKS]) =
                (found.bytes, found.comments);
            let mut stops = kernel.ascii_members(&const { D::RULES.stops() }, block) & !found.bytes
                | found.suspects;
            if let (Client::Mysql, Some(first)) = (D::RULES.client, delimiter) {
                stops |= kernel.equal(block, first) & (found.opens | !found.bytes);
            }
            if !D::RULES.quotes[0].backslashes {
                stops |= found.escaped & !found.comments;
            }
            if let Bodies::AtomicAndParentheses = D::RULES.bodies {
                let passed = before_first(stops) & !found.bytes;
                parentheses += i64::from((kernel.equal(block, b'(') & passed).count_ones());
                parentheses -= i64::from((kernel.equal(block, b')') & passed).count_ones());
            }
            if stops != 0 {
                let stop = index * BLOCK + stops.trailing_zeros() as usize;
                let is_semicolon = text[stop] == b';' && delimiter.is_none();
                let end = if is_semicolon { stop } else { skimmer.last_break::<D>(text, stop) };
                return skimmer.passed::<D>(&text[..end], parentheses, stop + 1);
            }
        }
        let end = skimmer.last_break::<D>(text, text.len());
        let plain_until = if end == 0 { text.len().max(BLOCK) } else { end };
        skimmer.passed::<D>(&text[..end], parentheses, plain_until)
    }
}

impl Skimmer {
    pub fn new() -> Self {
        Self { enclosed: [0; BLOCKS], comments: [0; BLOCKS] }
    }

    #[inline(always)]
    fn passed<D: Description>(&self, text: &[u8], parentheses: i64, plain_until: usize) -> Skimmed {
        let token_end = self.token_end::<D>(text, text.len());
        if D::RULES.marks_are_spaces && text[..token_end].ends_with(BYTE_ORDER_MARK) {
            return Skimmed { end: 0, token_end: 0, parentheses: 0, plain_until };
        }
        Skimmed { end: text.len(), token_end, parentheses, plain_until }
    }

    /// The last place up to `end` that follows a comma or a parenthesis, or a word and one space.
    /// A space alone may lie within a string that goes on in the next line.
    #[inline(always)]
    fn last_break<D: Description>(&self, text: &[u8], mut end: usize) -> usize {
        while let Some(at) = last_clear(&self.enclosed, end) {
            let is_after_word = || {
                at > 0
                    && text[at - 1].is_ascii_alphanumeric()
                    && last_clear(&self.enclosed, at) == Some(at - 1)
            };
            if matches!(text[at], b',' | b'(' | b')') {
                return at + 1;
            }
            if is_space::<D>(text[at]) && is_after_word() {
                return at;
            }
            end = at;
        }
        0
    }

    #[inline(always)]
    fn token_end<D: Description>(&self, text: &[u8], mut end: usize) -> usize {
        while let Some(at) = last_clear(&self.comments, end) {
            if !is_space::<D>(text[at]) {
                return at + 1;
            }
            end = at;
        }
        0
    }
}

#[inline(always)]
fn is_space<D: Description>(byte: u8) -> bool {
    matches!(D::TABLES.leads[usize::from(byte)], Lead::Space)
}

/// The last byte before `end` that is not in the masks.
#[inline(always)]
fn last_clear(masks: &[u64; BLOCKS], end: usize) -> Option<usize> {
    let last_in = |index: usize| {
        Some(
            index * BLOCK
                + (!masks[index] & below_any(end - index * BLOCK)).checked_ilog2()? as usize,
        )
    };
    (0..end.div_ceil(BLOCK)).rev().find_map(last_in)
}
