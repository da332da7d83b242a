//! Passes over the middle of a statement. It needs only the quotes and comments, and no tokens.

use super::enclosed::{Openers, Quoting, Scene, maybe_doubled};
use crate::arch::{BLOCK, Kernel, Routine};
use crate::sql::dialect::Syntax;
use crate::sql::dialect::rules::Bodies;
use crate::sql::lexer::Lexer;
use crate::sql::plain::BYTE_ORDER_MARK;
use crate::support::bits::{before_first, below_any};
use crate::support::work;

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

/// Where the masks stopped.
struct Reach {
    /// A byte that the plain path must see, or the text's length.
    stop: usize,
    parentheses: i64,
}

struct Skim;

impl Routine<(&mut Skimmer, &Lexer), &[u8]> for Skim {
    type Output = Reach;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (skimmer, lexer): (&mut Skimmer, &Lexer), text: &[u8]) -> Reach {
        let (scene, forms) = (Scene::new(lexer.syntax, text), lexer.syntax.fast_forms());
        let delimiter = lexer.script.delimiter.map(|delimiter| delimiter.bytes()[0]);
        let counts_parentheses = matches!(lexer.syntax.rules.bodies, Bodies::AtomicAndParentheses);
        let has_backslashes = forms.flags.has_backslashes;
        let doubtful_escapes = if forms.flags.all_strings_have_backslashes { 0 } else { !0 };
        let (mut quoting, mut parentheses, mut has_only_strings) =
            (Quoting::default(), 0, delimiter.is_none());
        for (index, block) in text.as_chunks::<BLOCK>().0.iter().enumerate() {
            let dashes = maybe_doubled(kernel.equal(block, b'-'));
            let openers = Openers {
                apostrophes: kernel.equal(block, b'\''),
                backslashes: if has_backslashes { kernel.equal(block, b'\\') } else { 0 },
                by_rule: kernel.ascii_members(&forms.openers_and_stops, block) | dashes,
                ..Openers::default()
            };
            let mut stops = 0;
            let found = if has_only_strings
                && let Some(found) = quoting.next_of_strings(kernel, openers)
            {
                found
            } else {
                let by_rule = kernel.ascii_members(&forms.openers, block) | dashes;
                let identifiers = kernel.equal(block, lexer.syntax.rules.quotes[1].closer);
                let openers = Openers { identifiers, by_rule: by_rule & !identifiers, ..openers };
                let found = quoting.next(kernel, &scene, index * BLOCK, openers);
                stops = kernel.ascii_members(&forms.stops, block) & !found.bytes | found.suspects;
                if let Some(first) = delimiter {
                    stops |= kernel.equal(block, first) & (found.opens | !found.bytes);
                }
                has_only_strings =
                    delimiter.is_none() && quoting.has_only_strings((index + 1) * BLOCK);
                found
            };
            (skimmer.enclosed[index % BLOCKS], skimmer.comments[index % BLOCKS]) =
                (found.bytes, found.comments);
            stops |= found.escaped & !found.comments & doubtful_escapes;
            if counts_parentheses {
                let passed = before_first(stops) & !found.bytes;
                parentheses += i64::from((kernel.equal(block, b'(') & passed).count_ones());
                parentheses -= i64::from((kernel.equal(block, b')') & passed).count_ones());
            }
            if stops != 0 {
                return Reach {
                    stop: index * BLOCK + stops.trailing_zeros() as usize,
                    parentheses,
                };
            }
        }
        Reach { stop: text.len(), parentheses }
    }
}

impl Skimmer {
    pub fn new() -> Self {
        Self { enclosed: [0; BLOCKS], comments: [0; BLOCKS] }
    }

    /// The text starts between tokens, where the lexer is.
    pub fn skim(&mut self, lexer: &Lexer, text: &[u8]) -> Skimmed {
        let (text, syntax) =
            (&text[..text.len().min(BLOCKS * BLOCK) / BLOCK * BLOCK], lexer.syntax);
        let Reach { stop, parentheses } = lexer.backend.run::<Skim, _, _>((self, lexer), text);
        work::count(stop);
        let is_at_semicolon = text.get(stop) == Some(&b';') && lexer.script.delimiter.is_none();
        let end = if is_at_semicolon { stop } else { self.last_break(syntax, text, stop) };
        let plain_until = match end {
            _ if stop < text.len() => stop + 1,
            0 => text.len().max(BLOCK),
            _ => end,
        };
        let token_end = self.token_end(syntax, text, end);
        if syntax.rules.marks_are_spaces && text[..token_end].ends_with(BYTE_ORDER_MARK) {
            return Skimmed { end: 0, token_end: 0, parentheses: 0, plain_until };
        }
        Skimmed { end, token_end, parentheses, plain_until }
    }

    /// The last place up to `end` that follows a comma or a parenthesis, or a word and one space.
    /// A space alone may lie within a string that goes on in the next line.
    fn last_break(&self, syntax: &Syntax, text: &[u8], mut end: usize) -> usize {
        while let Some(at) = last_clear(&self.enclosed, end) {
            let is_after_word = || {
                at > 0
                    && text[at - 1].is_ascii_alphanumeric()
                    && last_clear(&self.enclosed, at) == Some(at - 1)
            };
            if matches!(text[at], b',' | b'(' | b')') {
                return at + 1;
            }
            if syntax.is_space(text[at]) && is_after_word() {
                return at;
            }
            end = at;
        }
        0
    }

    fn token_end(&self, syntax: &Syntax, text: &[u8], mut end: usize) -> usize {
        while let Some(at) = last_clear(&self.comments, end) {
            if !syntax.is_space(text[at]) {
                return at + 1;
            }
            end = at;
        }
        0
    }
}

/// The last byte before `end` that is not in the masks.
#[inline]
fn last_clear(masks: &[u64; BLOCKS], end: usize) -> Option<usize> {
    let last_in = |index: usize| {
        Some(
            index * BLOCK
                + (!masks[index] & below_any(end - index * BLOCK)).checked_ilog2()? as usize,
        )
    };
    (0..end.div_ceil(BLOCK)).rev().find_map(last_in)
}
