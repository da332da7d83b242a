//! A small, whole input, block by block in general registers. It needs no lexer and no allocation, and
//! the passes of `layout` would spend longer on waiting for each other than on the text.

use super::boundaries::Boundaries;
use super::claims::{go_lines, maybe_go_or_dashes, needs_lexer};
use super::classes::Classes;
use super::enclosed::{Openers, Quoting, Scene};
use super::stretch::{Facts, StretchBuffer};
use crate::arch::{BLOCK, Kernel, Routine};
use crate::dispatch::Backend;
use crate::sql::dialect::classes::{Class, Mark};
use crate::sql::options::Options;
use crate::sql::script::client::Claims;
use crate::sql::script::language::Language;
use crate::support::bits::{below, take_first};

/// With more, a tokenizer's handle would pass the 1 KiB that glibc allocates fastest.
const BLOCKS: usize = 8;

pub(super) type ShortBuffer = StretchBuffer<BLOCKS, { (BLOCKS + 1) * BLOCK }>;

impl ShortBuffer {
    /// Makes one stretch of a whole input. False if the input is too long, or needs the lexer.
    #[inline(always)]
    pub fn fill(
        &mut self,
        backend: Backend,
        language: Language,
        options: &Options,
        text: &[u8],
    ) -> bool {
        // Any byte-order mark starts with a byte from 0xEF up.
        let is_short = text.len() < BLOCKS * BLOCK && matches!(text.first(), Some(..0xEF));
        if !is_short || !options.allows_masks() || options.mode.needs_lexer() {
            return false;
        }
        self.load(text);
        self.facts = Facts {
            length: text.len(),
            occupied: below((text.len() / BLOCK + 1) as u32) as u32,
            ..Facts::new(0, language.syntax_in(options.mode), options.mode.only(language.modes()))
        };
        let input =
            ShortInput { text, claims: language.claims(options), wants_comments: options.comments };
        backend.run_in_general_registers::<Short, _, _>(&input, self)
    }
}

#[derive(Clone, Copy)]
struct ShortInput<'a> {
    text: &'a [u8],
    claims: Claims,
    wants_comments: bool,
}

struct Short;

impl Routine<&ShortInput<'_>, &mut ShortBuffer> for Short {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, input: &ShortInput<'_>, buffer: &mut ShortBuffer) -> bool {
        let (ShortInput { text, claims, wants_comments }, syntax) = (*input, buffer.facts.syntax);
        let Some(forms) = &syntax.forms else { return false };
        let scene = Scene::new(syntax, text);
        let (mut quoting, mut boundaries) = (Quoting::default(), Boundaries::new(0, true, true));
        let (mut mendings, mut to_mend) = ([[0; 2]; BLOCKS], 0_u64);
        let (takes_go_lines, mut semicolons, mut irregular) = (claims.takes_go_lines(), 0, 0);
        for index in 0..text.len() / BLOCK % BLOCKS + 1 {
            let (block, base) = (&buffer.blocks()[index], index * BLOCK);
            let classes = Classes(kernel.code_bits(&forms.codes, block));
            let only_strings =
                classes.only_apostrophes().filter(|_| quoting.has_only_strings(base));
            let found = only_strings.and_then(|apostrophes| {
                quoting.next_of_strings(kernel, Openers { apostrophes, ..Openers::default() })
            });
            let found = match found {
                Some(found) => found,
                None => quoting.next(kernel, &scene, (block, base), classes.openers(&forms.flags)),
            };
            let bounds = boundaries.next(&forms.flags, classes, found, wants_comments);
            if bounds.suspects != 0 {
                return false;
            }
            semicolons += (classes.are(Class::Semicolon) & !found.bytes).count_ones();
            irregular |= classes.irregular();
            // In a text of one line, only the first word can be alone on its line.
            if takes_go_lines
                && (irregular != 0 || !text[0].is_ascii_alphabetic() || text[0] | 0x20 == b'g')
            {
                let candidates =
                    maybe_go_or_dashes(kernel, block, None) | classes.marked(Mark::Second);
                if go_lines(text, base, candidates & bounds.starts) != 0 {
                    return false;
                }
            }
            (buffer.starts.0[index], buffer.ends.0[index]) = (bounds.starts, bounds.ends);
            mendings[index] = [bounds.retyped, bounds.checks];
            to_mend |= u64::from(bounds.retyped | bounds.checks != 0) << index;
        }
        let mut is_settled = !quoting.is_open(text.len());
        while to_mend != 0 {
            let index = take_first(&mut to_mend) as usize % BLOCKS;
            buffer.retype(text, index, mendings[index][0]);
            buffer.check(text, index, mendings[index][1], |_| is_settled = false);
        }
        buffer.facts.is_one_line = irregular == 0;
        is_settled && !(claims.are_any() && needs_lexer(claims, buffer.stretch(text), semicolons))
    }
}
