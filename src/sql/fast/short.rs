//! A small input, block by block in general registers. A step's passes would spend longer on
//! starting, and on waiting for each other, than on the text.

use super::blocks::padded;
use super::boundaries::Boundaries;
use super::claims::{go_lines, has_claimed_statement, maybe_go_or_dashes};
use super::classes::Classes;
use super::emit::Tokens;
use super::enclosed::{Openers, Quoting, Scene};
use crate::arch::{BLOCK, Block, CodeTable, Index, Kernel, Routine};
use crate::dispatch::Backend;
use crate::scan::blocks::{Masker, mask_blocks};
use crate::sql::client::Claims;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::classes::{Class, Mark};
use crate::sql::language::Language;
use crate::sql::options::Options;
use crate::sql::token::TokenType;
use crate::support::bits::{before_first, below, take_first, through_first};

const BLOCKS: usize = 8;

/// A whole input, and the rules that it is read under.
struct ShortInput<'a> {
    text: &'a [u8],
    syntax: &'static Syntax,
    claims: Claims,
    wants_comments: bool,
}

/// What an input does to lines and columns.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Extent {
    /// Each byte takes the next column.
    OneLine,
    Any,
}

/// Adds all tokens of a whole input to an empty index, or none if the input needs the lexer.
/// Every condition for the short path is here, so that no result depends on who asks.
#[inline(always)]
pub(in crate::sql) fn index_short(
    backend: Backend,
    language: Language,
    options: &Options,
    text: &[u8],
    index: &mut Index,
) -> Option<Extent> {
    debug_assert_eq!(index.len(), 0);
    // Any byte-order mark starts with a byte from 0xEF up.
    let is_short = text.len() < BLOCKS * BLOCK && matches!(text.first(), Some(..0xEF));
    if !is_short || !options.allows_masks() || options.mode.needs_plain_path() {
        return None;
    }
    let input = ShortInput {
        text,
        syntax: language.syntax_in(options.mode),
        claims: options.claims(language),
        wants_comments: options.comments,
    };
    let extent = backend.run_in_general_registers::<Short, _, _>(&input, &mut *index);
    if extent.is_none() {
        index.truncate(0);
    }
    extent
}

struct Short;

/// The masks of a block that has tokens to mend.
#[derive(Clone, Copy, Default)]
struct Mending {
    first_token: usize,
    starts: u64,
    retyped: u64,
    checks: u64,
}

impl Routine<&ShortInput<'_>, &mut Index> for Short {
    type Output = Option<Extent>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, input: &ShortInput<'_>, index: &mut Index) -> Option<Extent> {
        let ShortInput { text, syntax, claims, wants_comments } = *input;
        let forms = syntax.forms.as_ref()?;
        let mut codes = [[0; 6]; BLOCKS];
        mask_blocks(kernel, Codes(&forms.codes, &mut codes), text);
        let codes = codes.get_mut(..=text.len() / BLOCK)?;
        const { assert!(Class::Space as u8 == 1, "the padding gets that one bit") };
        codes[text.len() / BLOCK][0] |= !below((text.len() % BLOCK) as u32);

        let scene = Scene::new(syntax, text);
        let (mut quoting, mut boundaries) = (Quoting::default(), Boundaries::new(0, true, true));
        let mut appender = index.appender::<false>(&forms.types, TokenType::Illegal.byte(), 0);
        let (mut mendings, mut mending_count, mut irregular) = ([Mending::default(); BLOCKS], 0, 0);
        let (takes_go_lines, mut semicolons) = (claims.takes_go_lines(), 0);
        for (&codes, base) in codes.iter().zip((0..).step_by(BLOCK)) {
            let classes = Classes(codes);
            let only_strings =
                classes.only_apostrophes().filter(|_| quoting.has_only_strings(base));
            let found = match only_strings {
                Some(apostrophes) => quoting
                    .next_of_strings(kernel, Openers { apostrophes, ..Openers::default() })?,
                None => quoting.next(kernel, &scene, base, classes.openers(&forms.flags)),
            };
            let bounds = boundaries.next(&forms.flags, classes, found, wants_comments);
            if bounds.suspects != 0 {
                return None;
            }
            semicolons += (classes.are(Class::Semicolon) & !found.bytes).count_ones();
            irregular |= classes.irregular();
            // Only the first word of a text of one line can be alone on it.
            if takes_go_lines
                && (irregular != 0 || !text[0].is_ascii_alphabetic() || text[0] | 0x20 == b'g')
            {
                let candidates = maybe_go_or_dashes(kernel, &padded(text, base), None)
                    | classes.marked(Mark::Second);
                (go_lines(text, base, candidates & bounds.starts) == 0).then_some(())?;
            }
            let (starts, retyped, checks) = (bounds.starts, bounds.retyped, bounds.checks);
            mendings[mending_count % BLOCKS] =
                Mending { first_token: appender.next_token(), starts, retyped, checks };
            mending_count += usize::from(retyped | checks != 0);
            let is_added = appender.add(kernel, &text[base..], base as u16, [starts, bounds.ends]);
            debug_assert!(is_added, "the index has room for a token in each byte");
        }
        if quoting.is_open(text.len()) {
            return None;
        }
        let has_illegal = appender.finish(kernel, usize::MAX);
        let mut tokens = Tokens { syntax, text, base: 0, first: 0, rows: index.rows_mut() };
        if has_illegal {
            tokens.give_causes();
        }
        for mending in &mendings[..mending_count] {
            mending.apply(&mut tokens)?;
        }
        // Comments have their type only once they are mended.
        if claims.are_any() && has_claimed_statement(claims, text, index.rows(), semicolons) {
            return None;
        }
        Some(if irregular == 0 { Extent::OneLine } else { Extent::Any })
    }
}

impl Mending {
    /// `None` if a token fails its check.
    #[inline(always)]
    fn apply(mut self, tokens: &mut Tokens<'_>) -> Option<()> {
        let last_in =
            |bytes: u64| self.first_token + (self.starts & bytes).count_ones() as usize - 1;
        while self.retyped != 0 {
            tokens.retype(last_in(through_first(self.retyped)));
            take_first(&mut self.retyped);
        }
        while self.checks != 0 {
            tokens.passes_check(last_in(before_first(self.checks))).then_some(())?;
            take_first(&mut self.checks);
        }
        Some(())
    }
}

struct Codes<'a>(&'a CodeTable, &'a mut [[u64; 6]; BLOCKS]);

impl Masker<6> for Codes<'_> {
    #[inline(always)]
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; 6] {
        kernel.code_bits(self.0, block)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, masks: [u64; 6]) {
        self.1[index % BLOCKS] = masks;
    }

    #[inline(always)]
    fn room(&self) -> usize {
        BLOCKS
    }
}
