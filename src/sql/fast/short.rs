//! A small input, block by block in general registers. A step's passes would spend longer on
//! starting, and on waiting for each other, than on the text.

use std::marker::PhantomData;

use super::boundaries::{Boundaries, Bounds};
use super::classes::{Class, Classes, code_table};
use super::enclosed::{Openers, Quoting};
use super::layout::commands;
use super::mend::{change_type, passes_check};
use crate::arch::{BLOCK, Block, BlockSpans, CodeTable, Kernel, Output, Routine, Span};
use crate::scan::blocks::{Masker, mask_blocks};
use crate::scan::position::{Lines, Position, split_line_end};
use crate::sql::client::Script;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::sql::keywords::{CodeNames, Keywords};
use crate::support::bits::{before_first, below, take_first, through_first};

const BLOCKS: usize = 8;

/// A whole input, of under `ShortInput::BYTES`.
pub(in crate::sql) struct ShortInput<'a> {
    pub text: &'a [u8],
    pub keywords: Option<&'a Keywords>,
    pub wants_comments: bool,
    pub script: &'a Script,
    /// It gets the position after the text.
    pub end: &'a mut Position,
}

impl ShortInput<'_> {
    pub const BYTES: usize = BLOCKS * BLOCK;
}

/// Writes all of the tokens to an empty output. It gives false if
/// there is a suspect or too little room, and then what it wrote is meaningless.
pub(in crate::sql) struct Short<D>(PhantomData<D>);

impl<D: Description> Routine<&mut ShortInput<'_>, &mut Output<'_, Span>> for Short<D> {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        input: &mut ShortInput<'_>,
        output: &mut Output<'_, Span>,
    ) -> Self::Output {
        if !K::HAS_VECTOR_SETS {
            return false;
        }
        let mut out = output.take();
        let end = write::<K, D>(kernel, input, &mut out);
        *output = out;
        let Some(end) = end else { return false };
        *input.end = end;
        if let Some(keywords) = input.keywords {
            CodeNames::<D>::run(kernel, (keywords, input.text), output.filled());
        }
        true
    }
}

#[inline(always)]
fn write<K: Kernel, D: Description>(
    kernel: K,
    input: &ShortInput<'_>,
    out: &mut Output<'_, Span>,
) -> Option<Position> {
    let ShortInput { text, wants_comments, script, .. } = *input;
    let mut codes = [[0; 6]; BLOCKS];
    kernel.run_apart::<Classify, _, _>(Codes(code_table::<D>(), &mut codes), text);
    let (codes, padding) = (codes.get_mut(..=text.len() / BLOCK)?, BLOCK - text.len() % BLOCK);
    const { assert!(Class::Space as u8 == 1, "the padding gets that one bit") };
    codes[text.len() / BLOCK][0] |= !below((BLOCK - padding) as u32);

    let (mut quoting, mut boundaries) = (Quoting::default(), Boundaries::new(0, true, true));
    let (mut position, mut is_open) = (Position::START, false);
    for (&codes, base) in codes.iter().zip((0..).step_by(BLOCK)) {
        let classes = Classes(codes);
        let enclosed = match classes.only_apostrophes() {
            Some(apostrophes) if quoting.has_only_strings(base) => quoting.next::<K, D, true>(
                kernel,
                (text, base),
                Openers { apostrophes, ..Openers::default() },
            ),
            _ => quoting.next::<K, D, false>(kernel, (text, base), classes.openers::<D>()),
        };
        let bounds = boundaries.next::<D>(classes, enclosed, wants_comments);
        let (starts, first) = (bounds.starts, out.len());
        if bounds.suspects != 0 || starts.count_ones() as usize >= out.room() {
            return None;
        }
        let heads = bounds.fresh & starts & !enclosed.comments;
        if !matches!(D::RULES.client, Client::None) && commands::<D>(script, text, base, heads) != 0
        {
            return None;
        }

        let [lf, cr] = classes.line_breaks();
        let mut lines = Lines { ends: lf, continuations: classes.continuations() };
        if cr != 0 {
            lines.ends = Lines::ends(lf, cr) & !split_line_end(text, base);
        }
        if let Some(last) = out.filled().last_mut() {
            last.length += usize::from(is_open) * bounds.ends.trailing_zeros() as usize;
        }
        let spans = BlockSpans {
            bytes: &text[base..],
            starts,
            ends: bounds.ends,
            line_ends: lines.ends,
            address: text.as_ptr().expose_provenance() + base,
            line: position.line as u32,
            column: position.column as u32,
        };
        is_open = spans.write(&D::TABLES.tags, out) | is_open & (bounds.ends == 0);

        mend::<D>(text, (out.filled(), first), &bounds, (position, lines))?;
        position = position.after(lines, !0);
    }
    (!quoting.is_open(text.len()))
        .then_some(Position { column: position.column - padding as u64, ..position })
}

/// As `Written::mend`, for a block whose tokens start at `first`, and which itself starts at `position`.
#[inline(always)]
fn mend<D: Description>(
    text: &[u8],
    (tokens, first): (&mut [Span], usize),
    bounds: &Bounds<u64>,
    (position, lines): (Position, Lines),
) -> Option<()> {
    let Bounds { starts, mut others, mut checks, .. } = *bounds;
    let index = |bytes: u64| first + (starts & bytes).count_ones() as usize - 1;
    let mut moved = if lines.continuations == 0 { 0 } else { starts };
    while moved != 0 {
        tokens[index(through_first(moved))].column =
            position.after(lines, before_first(moved)).column as u32;
        take_first(&mut moved);
    }
    while others != 0 {
        change_type(text, &mut tokens[index(through_first(others))]);
        take_first(&mut others);
    }
    while checks != 0 {
        passes_check::<D>(text, &mut tokens[index(before_first(checks))]).then_some(())?;
        take_first(&mut checks);
    }
    Some(())
}

/// One for all dialects, since it is long.
struct Classify;

impl Routine<Codes<'_>, &[u8]> for Classify {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, codes: Codes<'_>, text: &[u8]) {
        mask_blocks(kernel, codes, text);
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
