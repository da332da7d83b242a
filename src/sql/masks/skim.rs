//! Finds statements without their tokens. It needs only quotes, comments and semicolons.

use std::ops::Range;

use super::blocks::with_block;
use super::claims::{go_lines, maybe_go_or_dashes};
use super::classes::Classes;
use super::enclosed::{Enclosed, Openers, Quoting, Scene, maybe_doubled};
use super::layout::Setting;
use super::watched::{BY_LETTER, in_words, search_by_letter};
use crate::arch::swar::in_words8;
use crate::arch::{BLOCK, Block, Kernel, Routine, Scratch};
use crate::sql::dialect::classes::Class;
use crate::sql::dialect::{Forms, Syntax};
use crate::sql::input::View;
use crate::sql::lexer::Lexer;
use crate::sql::scanner::Reader;
use crate::sql::script::server::Watched;
use crate::support::bits::{below, below_any, take_first};
use crate::support::work;

const BLOCKS: usize = 63;

/// A mask for each block of a window, and one more for the offset after it.
type Masks = [u64; BLOCKS + 1];

/// A window of the view that starts between tokens, and its masks. Offsets of type `usize` count
/// from its start.
pub(in crate::sql) struct Skimmer {
    pub start: u64,
    /// The window ends before any byte that the lexer must see.
    pub length: usize,
    /// The masks reach this far, which is further if `length` ends at a watched word.
    masked: usize,
    /// Use the lexer up to this offset.
    lexer_until: u64,
    setting: Option<Setting>,
    enclosed: Masks,
    comments: Masks,
    semicolons: Masks,
    /// A bit for each block that has a semicolon.
    with_semicolons: u64,
    /// The bytes that may be in a watched word, and a bit for each block that has one.
    maybe_watched: Masks,
    with_watched: u64,
    pub counts_parentheses: bool,
    /// Opening and closing parentheses, and their balance before each block.
    parentheses: [Masks; 2],
    depths: [i32; BLOCKS + 1],
}

/// Makes a window's masks. It is compiled for each set of things that it looks for, which leaves its loop more registers.
struct Skim<const GO_LINES: bool, const WORDS: bool>;

impl<const GO_LINES: bool, const WORDS: bool> Routine<(&mut Skimmer, &Lexer), &[u8]>
    for Skim<GO_LINES, WORDS>
{
    /// The first byte that the lexer must see, or the text's length.
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (skimmer, lexer): (&mut Skimmer, &Lexer), text: &[u8]) -> usize {
        let (scene, forms) = (
            Scene { backend: lexer.backend, syntax: lexer.syntax, text },
            lexer.syntax.fast_forms(),
        );
        // Only MySQL's client has a delimiter.
        let delimiter = lexer.script.delimiter.filter(|_| !(GO_LINES | WORDS));
        let delimiter = delimiter.map(|delimiter| delimiter.bytes()[0]);
        let count = BLOCKS.min(text.len().div_ceil(BLOCK));
        let mut buffer = Scratch::new();
        let (mut quoting, mut index, mut may_be_rows) = (Quoting::new(0), 0, true);
        let unwatched =
            lexer.syntax.rules.watched_byte.filter(|_| lexer.session.watched == Watched::Nothing);
        (skimmer.with_semicolons, skimmer.with_watched) = (0, 0);
        loop {
            if may_be_rows & quoting.has_only_strings(index * BLOCK) & delimiter.is_none() {
                let mut rows = Rows { forms, text, index, quoting };
                kernel.run_apart::<PassRows<GO_LINES, WORDS>, _, _>(&mut *skimmer, &mut rows);
                (index, quoting) = (rows.index, rows.quoting);
            }
            if index >= count {
                return text.len();
            }
            let block = with_block(text, index * BLOCK, &mut buffer);
            let classes = Classes(kernel.code_bits(&forms.codes, block));
            let found = quoting.next(kernel, &scene, index * BLOCK, classes.openers(&forms.flags));
            let (bare, [lf, cr]) = (!found.bytes, classes.line_breaks());
            let mut stops = kernel.ascii_members(&forms.stops, block);
            // A watched word may be a quoted name, and so need not be bare.
            if WORDS && stops != 0 {
                stops &= !skimmer.note_letters(kernel, index, block, stops);
            } else if stops & bare != 0
                && let Some(byte) = unwatched
            {
                stops &= !kernel.equal(block, byte);
            }
            stops = stops & bare | found.suspects;
            // A comment may run on past a CR with no LF.
            stops |= cr & !(lf >> 1) & found.comments;
            stops |= found.escaped & !found.comments & forms.doubtful_escapes();
            if GO_LINES {
                let candidates =
                    maybe_go_or_dashes(kernel, block, None) | kernel.equal(block, b'/');
                stops |= go_lines(text, index * BLOCK, candidates & bare);
            }
            let mut semicolons = classes.are(Class::Semicolon) & bare;
            if let Some(first) = delimiter {
                stops |= std::mem::take(&mut semicolons)
                    | kernel.equal(block, first) & (found.opens | bare);
            }
            skimmer.semicolons[index] = semicolons;
            skimmer.with_semicolons |= u64::from(semicolons != 0) << index;
            skimmer.note(kernel, index, block, found);
            if stops != 0 {
                return text.len().min(index * BLOCK + stops.trailing_zeros() as usize);
            }
            index += 1;
            may_be_rows = semicolons | found.comments | found.opens & !found.apostrophes == 0;
        }
    }
}

/// Where a skim has come to.
struct Rows<'a> {
    forms: &'a Forms,
    text: &'a [u8],
    index: usize,
    quoting: Quoting,
}

/// The rows of a dump have nothing but strings, which take a third of the work. This moves on to the
/// first block that may have more. It is compiled apart, so that its state stays in registers.
struct PassRows<const GO_LINES: bool, const WORDS: bool>;

impl<const GO_LINES: bool, const WORDS: bool> Routine<&mut Skimmer, &mut Rows<'_>>
    for PassRows<GO_LINES, WORDS>
{
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, skimmer: &mut Skimmer, place: &mut Rows<'_>) {
        let Rows { forms, text, mut index, mut quoting } = *place;
        let (has_backslashes, doubtful_escapes) =
            (forms.flags.has_backslashes, forms.doubtful_escapes());
        // Only blocks with a byte after them are taken.
        let blocks = text[..text.len().saturating_sub(1)].as_chunks::<BLOCK>().0;
        let blocks = &blocks[..blocks.len().min(BLOCKS)];
        while let Some(block) = blocks.get(index) {
            let pairs = match GO_LINES {
                true => maybe_go_or_dashes(kernel, block, text.get((index + 1) * BLOCK).copied()),
                false => maybe_doubled(kernel.equal(block, b'-')),
            };
            let openers = Openers {
                apostrophes: kernel.equal(block, b'\''),
                backslashes: if has_backslashes { kernel.equal(block, b'\\') } else { 0 },
                by_rule: kernel.ascii_members(&forms.openers_and_stops, block) | pairs,
                ..Openers::default()
            };
            let mut moved_on = quoting;
            let found = match moved_on.next_of_strings(kernel, openers) {
                Some(found) => found,
                None if WORDS => {
                    let by_rule = openers.by_rule
                        & !skimmer.note_letters(kernel, index, block, openers.by_rule);
                    let found = moved_on.next_of_strings(kernel, Openers { by_rule, ..openers });
                    let Some(found) = found else { break };
                    found
                }
                None => break,
            };
            if found.escaped & doubtful_escapes != 0 {
                break;
            }
            skimmer.note(kernel, index, block, found);
            (quoting, index) = (moved_on, index + 1);
        }
        (place.index, place.quoting) = (index, quoting);
    }
}

impl Skimmer {
    /// Gives the watched letters, which are among the `stops` only so that they are noticed.
    #[inline(always)]
    fn note_letters<K: Kernel>(
        &mut self,
        kernel: K,
        index: usize,
        block: &Block,
        stops: u64,
    ) -> u64 {
        let [letters, candidates] = search_by_letter(kernel, block, stops);
        self.maybe_watched[index] = candidates;
        self.with_watched |= u64::from(candidates != 0) << index;
        letters
    }

    #[inline(always)]
    fn note<K: Kernel>(&mut self, kernel: K, index: usize, block: &Block, found: Enclosed) {
        (self.enclosed[index], self.comments[index]) = (found.bytes, found.comments);
        if self.counts_parentheses {
            let opening = kernel.equal(block, b'(') & !found.bytes;
            let closing = kernel.equal(block, b')') & !found.bytes;
            (self.parentheses[0][index], self.parentheses[1][index]) = (opening, closing);
            self.depths[index + 1] =
                self.depths[index] + opening.count_ones() as i32 - closing.count_ones() as i32;
        }
    }

    #[inline(always)]
    pub fn new(counts_parentheses: bool) -> Self {
        Self {
            counts_parentheses,
            start: 0,
            length: 0,
            masked: 0,
            lexer_until: 0,
            setting: None,
            enclosed: [0; _],
            comments: [0; _],
            semicolons: [0; _],
            with_semicolons: 0,
            maybe_watched: [0; _],
            with_watched: 0,
            parentheses: [[0; _]; 2],
            depths: [0; _],
        }
    }

    pub fn forget(&mut self) {
        (self.length, self.masked, self.lexer_until) = (0, 0, 0);
    }

    /// Leaves the text through an offset to the lexer. Otherwise each of its tokens would bring another
    /// search of the same bytes.
    #[inline]
    pub fn give_up_through(&mut self, place: usize) {
        self.lexer_until = self.start + self.length.min(place) as u64 + 1;
    }

    /// Where an offset of the input that is between tokens lies in the window, which is moved if need be.
    /// `None` if the lexer must go on from there.
    #[inline]
    pub fn window_offset(&mut self, lexer: &Lexer, view: View<'_>, offset: u64) -> Option<usize> {
        if offset < self.lexer_until {
            return None;
        }
        let place = offset.wrapping_sub(self.start);
        if place < self.masked as u64
            && self.setting.is_some_and(|setting| setting.is_that_of(lexer))
        {
            // Masks may have misread what the lexer has taken since, but not if they too are
            // outside all quotes here.
            let place = place as usize;
            if place >= self.length {
                self.end_at_watched_word(view, place);
            }
            return (place == 0 || !is_set(&self.enclosed, place - 1)).then_some(place);
        }
        self.move_to(lexer, view, offset).then_some(0)
    }

    /// False if the new window is empty.
    #[inline(never)]
    fn move_to(&mut self, lexer: &Lexer, view: View<'_>, offset: u64) -> bool {
        let text = &view.text[view.index(offset)..];
        let text = &text[..text.len().min(BLOCKS * BLOCK)];
        // A dump has many conditional comments in a row, and a window would end at each.
        if text.trim_ascii_start().starts_with(b"/*!") {
            return false;
        }
        (self.start, self.setting) = (offset, Some(Setting::new(lexer, false)));
        self.masked = match (lexer.claims().takes_go_lines(), lexer.session.watched) {
            (true, _) => lexer.backend.run::<Skim<true, false>, _, _>((self, lexer), text),
            (_, Watched::Words) => {
                lexer.backend.run::<Skim<false, true>, _, _>((self, lexer), text)
            }
            _ => lexer.backend.run::<Skim<false, false>, _, _>((self, lexer), text),
        };
        work::count(self.masked);
        self.end_at_watched_word(view, 0);
        self.length > 0
    }

    /// Makes the window end at the first watched word from an offset on, if there is any.
    #[inline(never)]
    fn end_at_watched_word(&mut self, view: View<'_>, from: usize) {
        let text = &view.text[view.index(self.start)..];
        let mut blocks = self.with_watched & !below((from / BLOCK) as u32);
        self.length = self.masked;
        while blocks != 0 {
            let block = take_first(&mut blocks) as usize;
            let candidates =
                self.maybe_watched[block] & !below(from.saturating_sub(block * BLOCK) as u32);
            let found = in_words(text, block * BLOCK, candidates, self.enclosed[block], BY_LETTER);
            if found != 0 {
                self.length = self.masked.min(block * BLOCK + found.trailing_zeros() as usize);
                break;
            }
        }
    }

    /// Whether a window that started further on would reach further.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.length == BLOCKS * BLOCK
    }

    /// The next token, if it is surely a name and no comment before it `may_matter`. Otherwise the
    /// offset that it has looked as far as. Here and below, `text` starts at `from`.
    #[inline]
    pub fn next_word(
        &self,
        syntax: &Syntax,
        text: &[u8],
        from: usize,
        may_matter: impl Fn(&[u8]) -> bool,
    ) -> Result<Range<usize>, usize> {
        let (text, mut start) = (&text[..self.length - from], from);
        loop {
            work::count(1);
            let spaces = text[start - from..].iter().position(|&byte| !syntax.is_space(byte));
            start += spaces.ok_or(self.length)?;
            if !is_set(&self.comments, start) {
                break;
            }
            if may_matter(&text[start - from..]) {
                return Err(start);
            }
            start = first_clear(&self.comments, start, self.length).ok_or(self.length)?;
        }
        let word = &text[start - from..];
        let length = Reader::new(word).leap(0, in_words8);
        let is_whole = matches!(word.get(length), Some(b' ' | b'\n' | b'\r' | b'(' | b';'));
        if word[0].is_ascii_alphabetic() && is_whole {
            Ok(start..start + length)
        } else {
            Err(start)
        }
    }

    #[inline]
    pub fn next_semicolon(&self, from: usize) -> Option<usize> {
        let mut blocks = self.with_semicolons & !below((from / BLOCK) as u32);
        while blocks != 0 {
            let block = blocks.trailing_zeros() as usize;
            let found = self.semicolons[block] & !below(from.saturating_sub(block * BLOCK) as u32);
            if found != 0 {
                let place = block * BLOCK + found.trailing_zeros() as usize;
                return (place < self.length).then_some(place);
            }
            blocks &= blocks - 1;
        }
        None
    }

    /// Opening parentheses less closing ones.
    #[inline]
    pub fn balance(&self, range: Range<usize>) -> i64 {
        let [before, after] = [range.start, range.end].map(|place| {
            let (block, bytes) = (place / BLOCK % (BLOCKS + 1), below(place as u32));
            let [opening, closing] =
                self.parentheses.each_ref().map(|masks| (masks[block] & bytes).count_ones());
            self.depths[block] + opening as i32 - closing as i32
        });
        (after - before).into()
    }

    /// The window's last offset that follows a comma or a parenthesis, or a word and comes before a
    /// space. A space alone may lie within a string that goes on in the next line.
    pub fn last_break(&self, syntax: &Syntax, text: &[u8], from: usize) -> usize {
        let mut end = self.length;
        while let Some(at) = last_clear(&self.enclosed, from..end) {
            work::count(1);
            if matches!(text[at - from], b',' | b'(' | b')') {
                return at + 1;
            }
            if syntax.is_space(text[at - from])
                && text[..at - from].last().is_some_and(u8::is_ascii_alphanumeric)
                && !is_set(&self.enclosed, at - 1)
            {
                return at;
            }
            end = at;
        }
        from
    }

    /// The end of the last token in a range, or else the range's start.
    #[inline]
    pub fn token_end(&self, syntax: &Syntax, text: &[u8], mut range: Range<usize>) -> usize {
        let last = text[..range.len()].last();
        if last
            .is_some_and(|&last| !syntax.is_space(last) && !is_set(&self.comments, range.end - 1))
        {
            return range.end;
        }
        while let Some(at) = last_clear(&self.comments, range.clone()) {
            work::count(1);
            if !syntax.is_space(text[at - range.start]) {
                return at + 1;
            }
            range.end = at;
        }
        range.start
    }
}

#[inline(always)]
fn is_set(masks: &Masks, place: usize) -> bool {
    masks[place / BLOCK % masks.len()] >> (place % BLOCK) & 1 == 1
}

#[inline]
fn first_clear(masks: &Masks, from: usize, end: usize) -> Option<usize> {
    let first_in = |block: usize| {
        let clear = !masks[block] & !below(from.saturating_sub(block * BLOCK) as u32);
        (clear != 0).then(|| block * BLOCK + clear.trailing_zeros() as usize)
    };
    (from / BLOCK..end.div_ceil(BLOCK)).find_map(first_in).filter(|&place| place < end)
}

#[inline]
fn last_clear(masks: &Masks, Range { start, end }: Range<usize>) -> Option<usize> {
    let last_in = |block: usize| {
        let clear = !masks[block] & below_any(end - block * BLOCK);
        Some(block * BLOCK + clear.checked_ilog2()? as usize)
    };
    (start / BLOCK..end.div_ceil(BLOCK)).rev().find_map(last_in).filter(|&place| place >= start)
}
