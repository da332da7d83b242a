//! Finds statements without their tokens. It needs only quotes, comments and semicolons.

use std::ops::Range;

use super::blocks::Blocks;
use super::classes::Classes;
use super::enclosed::{Openers, Quoting, Scene, maybe_doubled};
use super::layout::Setting;
use crate::arch::swar::in_words8;
use crate::arch::{BLOCK, Kernel, Routine};
use crate::sql::dialect::Syntax;
use crate::sql::dialect::classes::Class;
use crate::sql::dialect::rules::Bodies;
use crate::sql::lexer::Lexer;
use crate::sql::plain::{Reader, View};
use crate::support::bits::{below, below_any};
use crate::support::work;

const BLOCKS: usize = 63;

/// A mask for each block of a window, and one more for the place after it.
type Masks = [u64; BLOCKS + 1];

/// A window of the view that starts between tokens, and its masks. Places count from its start.
pub(in crate::sql) struct Skimmer {
    pub start: u64,
    /// It ends before any byte that the plain path must see.
    pub length: usize,
    /// No new window starts before this offset.
    plain_until: u64,
    setting: Option<Setting>,
    enclosed: Masks,
    comments: Masks,
    semicolons: Masks,
    /// A bit for each block that has a semicolon.
    with_semicolons: u64,
    /// The parentheses that open and close, and their balance before each block. They are found
    /// only where the dialect cares.
    parentheses: [Masks; 2],
    depths: [i32; BLOCKS + 1],
}

struct Skim;

impl Routine<(&mut Skimmer, &Lexer), &[u8]> for Skim {
    /// The first byte that the plain path must see, or the text's length.
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (skimmer, lexer): (&mut Skimmer, &Lexer), text: &[u8]) -> usize {
        let (scene, forms) = (Scene::new(lexer.syntax, text), lexer.syntax.fast_forms());
        let delimiter = lexer.script.delimiter.map(|delimiter| delimiter.bytes()[0]);
        let counts_parentheses = matches!(lexer.syntax.rules.bodies, Bodies::AtomicAndParentheses);
        let doubtful_escapes = if forms.flags.all_strings_have_backslashes { 0 } else { !0 };
        let (mut quoting, mut depth, mut is_quiet) = (Quoting::default(), 0, false);
        let mut buffer = [0; BLOCK];
        let blocks = Blocks::new(text, text.len(), &mut buffer);
        skimmer.with_semicolons = 0;
        for index in 0..BLOCKS.min(text.len().div_ceil(BLOCK)) {
            let (block, mut stops) = (blocks.get(index), 0);
            // The rows of a dump have nothing but strings, which take a third of the work.
            let found = if is_quiet
                && let others = kernel.ascii_members(&forms.openers_and_stops, block)
                && let Some(found) = quoting.next_of_strings(
                    kernel,
                    Openers {
                        apostrophes: kernel.equal(block, b'\''),
                        backslashes: if forms.flags.has_backslashes {
                            kernel.equal(block, b'\\')
                        } else {
                            0
                        },
                        by_rule: others | maybe_doubled(kernel.equal(block, b'-')),
                        ..Openers::default()
                    },
                ) {
                found
            } else {
                let classes = Classes(kernel.code_bits(&forms.codes, block));
                let found =
                    quoting.next(kernel, &scene, index * BLOCK, classes.openers(&forms.flags));
                let semicolons = classes.are(Class::Semicolon) & !found.bytes;
                stops = kernel.ascii_members(&forms.stops, block) & !found.bytes | found.suspects;
                if let Some(first) = delimiter {
                    stops |= kernel.equal(block, first) & (found.opens | !found.bytes);
                } else {
                    skimmer.semicolons[index] = semicolons;
                    skimmer.with_semicolons |= u64::from(semicolons != 0) << index;
                    is_quiet = (semicolons | found.comments | found.opens & !found.apostrophes
                        == 0)
                        & quoting.has_only_strings((index + 1) * BLOCK);
                }
                found
            };
            (skimmer.enclosed[index], skimmer.comments[index]) = (found.bytes, found.comments);
            if counts_parentheses {
                let opening = kernel.equal(block, b'(') & !found.bytes;
                let closing = kernel.equal(block, b')') & !found.bytes;
                (skimmer.parentheses[0][index], skimmer.parentheses[1][index]) = (opening, closing);
                depth += opening.count_ones() as i32 - closing.count_ones() as i32;
                skimmer.depths[index + 1] = depth;
            }
            stops |= found.escaped & !found.comments & doubtful_escapes;
            if stops != 0 {
                return text.len().min(index * BLOCK + stops.trailing_zeros() as usize);
            }
        }
        text.len()
    }
}

impl Skimmer {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            start: 0,
            length: 0,
            plain_until: 0,
            setting: None,
            enclosed: [0; _],
            comments: [0; _],
            semicolons: [0; _],
            with_semicolons: 0,
            parentheses: [[0; _]; 2],
            depths: [0; _],
        }
    }

    pub fn forget(&mut self) {
        (self.length, self.plain_until) = (0, 0);
    }

    /// The place of an offset that is between tokens, in a new window if need be. `None` if the
    /// plain path must go on from there.
    #[inline]
    pub fn place_of(&mut self, lexer: &Lexer, view: View<'_>, offset: u64) -> Option<usize> {
        let place = offset.wrapping_sub(self.start);
        if place < self.length as u64
            && self.setting.is_some_and(|setting| setting.is_that_of(lexer))
        {
            // Masks may have misread what the plain path has taken since, but not if they too are
            // outside all quotes here.
            let place = place as usize;
            return (place == 0 || !is_set(&self.enclosed, place - 1)).then_some(place);
        }
        (offset >= self.plain_until && self.move_to(lexer, view, offset)).then_some(0)
    }

    /// False if the new window is empty.
    #[inline(never)]
    pub fn move_to(&mut self, lexer: &Lexer, view: View<'_>, offset: u64) -> bool {
        let text = &view.text[view.index(offset)..];
        let text = &text[..text.len().min(BLOCKS * BLOCK)];
        (self.start, self.setting) = (offset, Some(Setting::new(lexer, false)));
        self.length = lexer.backend.run::<Skim, _, _>((self, lexer), text);
        work::count(self.length);
        let has_stopped = self.length < text.len();
        self.plain_until = if has_stopped { offset + self.length as u64 + 1 } else { 0 };
        self.length > 0
    }

    /// Whether a window that started further on would reach further.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.length == BLOCKS * BLOCK
    }

    /// The next token, if it is surely a name. Here and below, `text` starts at `from`.
    #[inline]
    pub fn next_word(&self, syntax: &Syntax, text: &[u8], from: usize) -> Option<Range<usize>> {
        let (text, mut start) = (&text[..self.length - from], from);
        loop {
            start += text[start - from..].iter().position(|&byte| !syntax.is_space(byte))?;
            if !is_set(&self.comments, start) {
                break;
            }
            start = first_clear(&self.comments, start, self.length)?;
        }
        let word = &text[start - from..];
        let length = Reader::new(word).leap(0, in_words8);
        let is_whole = matches!(word.get(length)?, b' ' | b'\n' | b'\r' | b'(' | b';');
        (word[0].is_ascii_alphabetic() && is_whole).then_some(start..start + length)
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
    pub fn balance(&self, places: Range<usize>) -> i64 {
        let [before, after] = [places.start, places.end].map(|place| {
            let (block, bytes) = (place / BLOCK % (BLOCKS + 1), below(place as u32));
            let [opening, closing] =
                self.parentheses.each_ref().map(|masks| (masks[block] & bytes).count_ones());
            self.depths[block] + opening as i32 - closing as i32
        });
        (after - before).into()
    }

    /// The window's last place that follows a comma or a parenthesis, or a word and comes before a
    /// space. A space alone may lie within a string that goes on in the next line.
    pub fn last_break(&self, syntax: &Syntax, text: &[u8], from: usize) -> usize {
        let mut end = self.length;
        while let Some(at) = last_clear(&self.enclosed, from..end) {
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

    /// The end of the last token among some places, or else their start.
    #[inline]
    pub fn token_end(&self, syntax: &Syntax, text: &[u8], mut places: Range<usize>) -> usize {
        let last = text[..places.len()].last();
        if last
            .is_some_and(|&last| !syntax.is_space(last) && !is_set(&self.comments, places.end - 1))
        {
            return places.end;
        }
        while let Some(at) = last_clear(&self.comments, places.clone()) {
            if !syntax.is_space(text[at - places.start]) {
                return at + 1;
            }
            places.end = at;
        }
        places.start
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
