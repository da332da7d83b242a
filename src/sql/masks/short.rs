//! A small, whole input, block by block in general registers. It needs no lexer and no allocation, and
//! the passes of `layout` would spend longer on waiting for each other than on the text.

use super::boundaries::Boundaries;
use super::claims::{GoLineSearch, go_lines};
use super::classes::Classes;
use super::enclosed::{Enclosed, Quoting, Scene};
use super::placeholders::Blanks;
use super::stretch::{Extent, Facts, StretchBuffer};
use crate::arch::{BLOCK, Kernel, Routine, Scratch};
use crate::dispatch::Backend;
use crate::sql::dialect::classes::Class;
use crate::sql::mode::Mode;
use crate::sql::options::Options;
use crate::sql::script::language::Language;
use crate::sql::token::TokenType;
use crate::support::rarely;

/// With more blocks, a tokenizer's handle would pass the 1 KiB that glibc allocates fastest.
const BLOCKS: usize = 8;

pub(super) type ShortBuffer = StretchBuffer<BLOCKS, { BLOCKS * BLOCK + 1 }>;

impl ShortBuffer {
    /// Makes one stretch of a whole input. False if the input is too long, or needs the lexer.
    #[inline(always)]
    pub fn fill(
        &mut self,
        backend: Backend,
        language: &Language,
        options: &Options,
        text: &[u8],
    ) -> bool {
        // Any byte-order mark starts with a byte from 0xEF up.
        let is_short = text.len() < BLOCKS * BLOCK && matches!(text.first(), Some(..0xEF));
        if !is_short || !language.allows_masks(options) {
            return false;
        }
        self.facts = Facts::new(0, language.syntax, Mode::DEFAULT);
        if options.mode != Mode::DEFAULT {
            rarely();
            if options.mode.needs_lexer() || language.dialect.check(options.mode).is_err() {
                return false;
            }
            let mode = options.mode.only(language.dialect.modes());
            self.facts = Facts::new(0, language.syntax_in(mode), mode);
        }
        (self.facts.length, self.facts.occupied) = (text.len(), !0);
        self.load(text);
        let (claims, wants_comments) = (language.claims(options), options.comments);
        let takes_go_lines = claims.takes_go_lines();
        let input = ShortInput { backend, text, takes_go_lines, wants_comments };
        let finding = match options.placeholders {
            true => self.find_with_placeholders(&input),
            false => self.find(&input),
        };
        match finding {
            Finding::Suspect | Finding::Unsettled => false,
            _ if !claims.are_any() => true,
            Finding::OneStatement => {
                self.head(text).is_none_or(|head| !claims.may_claim_alone(head))
            }
            Finding::Statements => false,
        }
    }

    /// Most queries have only the commonest forms, so all rules are used only once those have failed.
    #[inline(always)]
    fn find(&mut self, input: &ShortInput<'_>) -> Finding {
        match input.backend.run_in_general_registers::<Short<false>, _, _>(input, &mut *self) {
            Finding::Suspect => {
                input.backend.run_in_general_registers::<Short<true>, _, _>(input, self)
            }
            finding => finding,
        }
    }

    #[inline(never)]
    fn find_with_placeholders(&mut self, input: &ShortInput<'_>) -> Finding {
        let mut blanks = Blanks::none();
        self.blank_placeholders(input.backend, input.text, usize::MAX, &mut blanks);
        let finding = self.find(input);
        if finding != Finding::Suspect {
            self.restore_placeholders(input.text, &blanks);
        }
        finding
    }

    /// The text from its first token on, past any comments.
    #[inline(always)]
    fn head<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (stretch, mut from) = (self.stretch(text), 0);
        loop {
            let start = stretch.start_from(from)?;
            if stretch.initials[start] != TokenType::Comment.byte() {
                return text.get(start..);
            }
            from = start + 1;
        }
    }
}

struct ShortInput<'a> {
    backend: Backend,
    text: &'a [u8],
    takes_go_lines: bool,
    wants_comments: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Suspect,
    /// A token has failed its check, or something is left open. Initials may have been written.
    Unsettled,
    /// No token follows a semicolon. Such a text may also be called `Statements`.
    OneStatement,
    Statements,
}

/// Without `ALL`, it knows only ASCII with no CR, and the commonest forms.
struct Short<const ALL: bool>;

impl<const ALL: bool> Routine<&ShortInput<'_>, &mut ShortBuffer> for Short<ALL> {
    type Output = Finding;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, input: &ShortInput<'_>, buffer: &mut ShortBuffer) -> Finding {
        let (text, syntax) = (input.text, buffer.facts.syntax);
        let Some(forms) = &syntax.forms else { return Finding::Suspect };
        // In a text of one line, only the first word can be alone on its line.
        let may_start_with_go =
            input.takes_go_lines && (!text[0].is_ascii_alphabetic() || text[0] | 0x20 == b'g');
        if !ALL && may_start_with_go {
            return Finding::Suspect;
        }
        let (mut quoting, mut boundaries) = (Quoting::new(0), Boundaries::new(0, true));
        let mut go_line_search = GoLineSearch::new(0);
        let (mut retyped, mut checks) =
            (Scratch::<[u64; BLOCKS]>::new(), Scratch::<[u64; BLOCKS]>::new());
        let (retyped, checks, mut to_mend) = (retyped.get_mut(), checks.get_mut(), 0);
        let (mut line_feeds, mut but_for_lf, mut semicolons, mut is_terminated) = (0, 0, 0, false);
        let (count, blocks) =
            (text.len() / BLOCK % BLOCKS + 1, buffer.initials.get().as_chunks().0);
        for (index, block) in blocks[..count].iter().enumerate() {
            let (base, classes) = (index * BLOCK, Classes(kernel.code_bits(&forms.codes, block)));
            let has_marks = ALL || !classes.have_no_mark();
            buffer.line_feeds.0[index] = if has_marks { classes.line_breaks()[0] } else { 0 };
            line_feeds |= buffer.line_feeds.0[index];
            let found = if ALL {
                but_for_lf |= classes.irregular_but_for_lf();
                let scene = Scene { backend: input.backend, syntax, text };
                quoting.next(kernel, &scene, base, classes.openers(&forms.flags))
            } else if !has_marks && !quoting.is_open(base) {
                quoting = Quoting::new(0);
                Enclosed::default()
            } else if classes.irregular_but_for_lf() | classes.backslashes() == 0
                && let Some(found) = quoting.next_if_sure(kernel, classes.common_openers())
            {
                found
            } else {
                return Finding::Suspect;
            };
            let bounds = boundaries.next::<ALL>(&forms.flags, classes, found, input.wants_comments);
            if bounds.suspects != 0 {
                return Finding::Suspect;
            }
            if input.takes_go_lines {
                let candidates = if ALL { go_line_search.next(classes) & bounds.starts } else { 0 };
                if !ALL && line_feeds != 0 || go_lines(text, base, candidates) != 0 {
                    return Finding::Suspect;
                }
            }
            let terminators = classes.are(Class::Semicolon) & !found.bytes;
            semicolons += terminators.count_ones();
            // The last start is a semicolon if its bit outweighs all others.
            is_terminated = terminators > bounds.starts ^ terminators;
            (buffer.starts.0[index], buffer.ends.0[index], checks[index]) =
                (bounds.starts, bounds.ends, bounds.checks);
            to_mend |= bounds.checks;
            if ALL {
                (retyped[index], to_mend) = (bounds.retyped, to_mend | bounds.retyped);
            }
        }
        let mut is_settled = !quoting.is_open(text.len());
        for index in 0..if to_mend == 0 { 0 } else { count } {
            buffer.retype(text, index, if ALL { retyped[index] } else { 0 });
            buffer.check(text, index, checks[index], |_| is_settled = false);
        }
        buffer.facts.extent = Extent::of(line_feeds | but_for_lf, but_for_lf);
        match is_settled {
            false => Finding::Unsettled,
            true if semicolons == u32::from(is_terminated) => Finding::OneStatement,
            true => Finding::Statements,
        }
    }
}
