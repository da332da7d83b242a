//! A stretch's masks, and the passes that fill them in.

use std::ops::Range;

use super::boundaries::Boundaries;
use super::claims::{GoLineSearch, claimed, go_lines};
use super::classes::Classes;
use super::enclosed::{Enclosed, Quoting, Scene};
use super::placeholders::Blanks;
use super::stretch::{Extent, LongBuffer, STRETCH_BYTES};
use super::watched::{BY_CLASSES, in_words, search_by_classes};
use crate::arch::{
    Aligned, BLOCK, Block, CodeTable, Kernel, Planes, Routine, Scratch, Wide, Words,
};
use crate::dispatch::Backend;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::classes::Class;
use crate::sql::input::View;
use crate::sql::lexer::Lexer;
use crate::sql::scanner::Purpose;
use crate::sql::script::client::{Claims, Marker};
use crate::sql::script::server::Watched;
use crate::support::bits::{below, below_any, take_first, through_first};

/// All that a stretch's masks depend on, besides its text.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    backend: Backend,
    syntax: &'static Syntax,
    claims: Claims,
    watched: Watched,
    delimiter: Option<Marker>,
    wants_comments: bool,
    has_placeholders: bool,
    /// Whether the stretch starts between statements.
    is_fresh: bool,
}

impl Setting {
    pub fn new(lexer: &Lexer, wants_comments: bool) -> Self {
        let Lexer { backend, syntax, ref script, .. } = *lexer;
        Self {
            backend,
            syntax,
            claims: lexer.claims(),
            watched: lexer.session.watched,
            delimiter: script.delimiter,
            wants_comments,
            has_placeholders: lexer.purpose == Purpose::TokensAndPlaceholders,
            is_fresh: script.is_fresh,
        }
    }

    /// False once a script has changed its rules.
    #[inline]
    pub fn is_that_of(&self, lexer: &Lexer) -> bool {
        std::ptr::eq(self.syntax, lexer.syntax)
            && self.delimiter == lexer.script.delimiter
            && self.watched == lexer.session.watched
    }
}

/// What the lexer needs to know of a stretch's masks, to take over from them and to hand back.
pub(super) struct Layout {
    // As in `Bounds`.
    sure: Words,
    suspects: Words,
    /// The bytes from each statement's end through the next one's first.
    fresh: Words,
    /// The first bytes of statements.
    heads: Words,
    /// A bit for each block that has a suspect, and for each that has a head.
    with_suspects: u32,
    with_heads: u32,
    /// The stretch ends with the input, and leaves nothing open.
    is_closed: bool,
}

/// What one pass hands to the next, for the first `count` blocks.
struct Passes<'a> {
    setting: &'a Setting,
    /// From the stretch's start to the view's end.
    text: &'a [u8],
    count: usize,
    buffer: &'a mut LongBuffer,
    code_bits: &'a Planes,
    enclosed: &'a mut Planes,
}

/// The most blocks that any kernel's register holds the masks of.
const WIDEST: usize = 8;

impl Layout {
    pub const EMPTY: Self = Self {
        sure: Words::ZERO,
        suspects: Words::ZERO,
        fresh: Words::ZERO,
        heads: Words::ZERO,
        with_suspects: 0,
        with_heads: 0,
        is_closed: false,
    };

    /// Makes the masks of the stretch that a view starts with.
    #[inline(never)]
    pub fn make(&mut self, setting: &Setting, view: View<'_>, buffer: &mut LongBuffer) {
        let (backend, text, mut planes) =
            (setting.backend, view.text, Aligned(Scratch::<[Planes; 2]>::new()));
        let [code_bits, enclosed] = planes.0.get_mut();
        // There is always a byte past the text, for the end of a last token.
        let count = text.len().min(STRETCH_BYTES - 1) / BLOCK + 1;
        if !count.is_multiple_of(WIDEST) {
            for plane in code_bits.iter_mut().chain(&mut *enclosed) {
                plane.0.as_chunks_mut().0[count / WIDEST] = [0; WIDEST];
            }
        }
        buffer.load(text);
        // The lexer must look for a script's delimiter first.
        let limit = if setting.delimiter.is_some() { 0 } else { text.len().min(STRETCH_BYTES - 1) };
        let mut blanks = Blanks::none();
        if setting.has_placeholders {
            buffer.blank_placeholders(backend, text, limit, &mut blanks);
        }
        let codes = &setting.syntax.fast_forms().codes;
        backend.run::<Classify, _, _>((codes, &buffer.blocks()[..count]), &mut *code_bits);
        let mut passes = Passes { setting, text, count, buffer, code_bits, enclosed };
        let is_open = backend.run::<Enclose, _, _>((), &mut passes);
        self.is_closed = !is_open && view.is_final && text.len() < STRETCH_BYTES;
        backend.run::<Bound, _, _>(self, &mut passes);
        buffer.restore_placeholders(text, &blanks);
    }

    #[inline(always)]
    fn suspect(&mut self, block: usize, bytes: u64) {
        *self.suspects.at_mut(block) |= bytes;
        self.with_suspects |= u32::from(bytes != 0) << block;
    }

    /// For what may be a client's command. The lexer must also see what is before that on its line.
    #[inline(always)]
    fn claim(&mut self, block: usize, bytes: u64) {
        self.suspect(block, bytes);
        *self.sure.at_mut(block) &= !bytes;
    }

    /// The last statement that starts in a range.
    pub fn last_head(&self, Range { start, end }: Range<usize>) -> Option<usize> {
        let mut blocks = u64::from(self.with_heads) & below(end.div_ceil(BLOCK) as u32);
        while let Some(block) = blocks.checked_ilog2() {
            let base = block as usize * BLOCK;
            if let Some(bit) =
                (self.heads.at(block as usize) & below_any(end - base)).checked_ilog2()
            {
                return Some(base + bit as usize).filter(|&head| head >= start);
            }
            blocks ^= 1 << block;
        }
        None
    }

    #[inline]
    pub fn is_sure(&self, at: usize) -> bool {
        self.sure.at(at / BLOCK) >> (at % BLOCK) & 1 == 1
    }

    #[inline]
    pub fn is_fresh(&self, at: usize) -> bool {
        self.fresh.at(at / BLOCK) >> (at % BLOCK) & 1 == 1
    }

    /// How far the masks of `length` bytes can be trusted from a sure start on, and any suspect that
    /// ends that. A statement that is claimed is no suspect if `takes_head` takes it.
    #[inline]
    pub fn trusted_end(
        &self,
        from: usize,
        length: usize,
        mut takes_head: impl FnMut(usize) -> bool,
    ) -> (usize, Option<usize>) {
        let mut suspect = self.first_suspect(from);
        while let Some(at) = suspect
            && at < length
            && self.with_heads >> (at / BLOCK) & 1 == 1
            && self.heads.at(at / BLOCK) >> (at % BLOCK) & 1 == 1
            && takes_head(at)
        {
            suspect = self.first_suspect(at + 1);
        }
        // Past the text, a suspect says only that a token was cut, unless the input ends there.
        match suspect.filter(|&at| at < length || self.is_closed) {
            Some(at) => (self.last_sure(from, at.min(length - 1)), Some(at.min(length - 1))),
            None if self.is_closed => (length, None),
            // Not the last byte: a `-` there may open a comment that a string goes on after.
            None => (self.last_sure(from, length.saturating_sub(2)), None),
        }
    }

    fn first_suspect(&self, from: usize) -> Option<usize> {
        let mut blocks = u64::from(self.with_suspects) & !below((from / BLOCK) as u32);
        while blocks != 0 {
            let block = take_first(&mut blocks) as usize;
            let suspects =
                self.suspects.at(block) & !below(from.saturating_sub(block * BLOCK) as u32);
            if suspects != 0 {
                return Some(block * BLOCK + suspects.trailing_zeros() as usize);
            }
        }
        None
    }

    /// The last sure start up to `last`, or `from` if there is none after that.
    fn last_sure(&self, from: usize, last: usize) -> usize {
        let mut wanted = through_first(1 << (last % BLOCK));
        for block in (from / BLOCK..=last / BLOCK).rev() {
            if let Some(bit) = (self.sure.at(block) & wanted).checked_ilog2() {
                return from.max(block * BLOCK + bit as usize);
            }
            wanted = !0;
        }
        from
    }
}

/// The masks of a register's worth of blocks, from each plane.
#[inline(always)]
fn load<K: Kernel>(kernel: K, planes: &Planes, first: usize) -> [K::Wide; 6] {
    let mut masks = [kernel.wide(&planes[0], first); 6];
    for (mask, plane) in masks.iter_mut().zip(planes) {
        *mask = kernel.wide(plane, first);
    }
    masks
}

#[inline(always)]
fn store<W: Wide>(masks: [W; 6], planes: &mut Planes, first: usize) {
    for (mask, plane) in masks.into_iter().zip(planes) {
        mask.store(plane, first);
    }
}

/// Bytes to `code_bits`.
struct Classify;

impl Routine<(&CodeTable, &[Block]), &mut Planes> for Classify {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (codes, blocks): (&CodeTable, &[Block]), code_bits: &mut Planes) {
        for (block, index) in blocks.iter().zip(0..Words::BLOCKS) {
            kernel.store_code_bits(codes, block, code_bits, index);
        }
    }
}

/// `code_bits` to `enclosed`. True if the stretch leaves a quote or a comment open.
struct Enclose;

impl Routine<(), &mut Passes<'_>> for Enclose {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (): (), passes: &mut Passes<'_>) -> bool {
        let Passes { setting, text, count, .. } = *passes;
        let (code_bits, enclosed) = (passes.code_bits, &mut *passes.enclosed);
        let (forms, blocks) = (setting.syntax.fast_forms(), &passes.buffer.blocks()[..count]);
        let scene = Scene {
            backend: setting.backend,
            syntax: setting.syntax,
            text: &text[..text.len().min(count * BLOCK)],
        };
        let none = kernel.wide(&Words::ZERO, 0);
        let (mut quoting, mut irregular, mut but_for_lf) = (Quoting::new(none), none, none);
        for first in (0..count).step_by(K::Wide::BLOCKS) {
            let classes = Classes(load(kernel, code_bits, first));
            irregular = irregular | classes.irregular();
            but_for_lf = but_for_lf | classes.irregular_but_for_lf();
            let found = quoting.next(kernel, &scene, first * BLOCK, classes.openers(&forms.flags));
            store(found.into_array(), enclosed, first);
        }
        let Enclosed { bytes, opens, suspects, .. } = Enclosed::of_array(enclosed.each_mut());
        let delimiters = setting.delimiter.map(|delimiter| [delimiter.bytes()[0], b';']);
        for byte in delimiters.into_iter().flatten() {
            for (index, block) in blocks.iter().enumerate() {
                *suspects.at_mut(index) |=
                    kernel.equal(block, byte) & (opens.at(index) | !bytes.at(index));
            }
        }
        passes.buffer.facts.extent = Extent::of(irregular, but_for_lf);
        quoting.is_open(text.len().min(STRETCH_BYTES - 1))
    }
}

/// `code_bits` and `enclosed` to all other masks.
struct Bound;

impl Routine<&mut Layout, &mut Passes<'_>> for Bound {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, layout: &mut Layout, passes: &mut Passes<'_>) {
        let Passes { setting, text, count, .. } = *passes;
        let (buffer, code_bits, enclosed) =
            (&mut *passes.buffer, passes.code_bits, &*passes.enclosed);
        let mut scratch = Aligned(Scratch::<[Words; 4]>::new());
        let [retyped, checks, maybe_watched, maybe_go_lines] = scratch.0.get_mut();
        let flags = &setting.syntax.fast_forms().flags;
        let mut boundaries = Boundaries::new(kernel.wide(&Words::ZERO, 0), setting.is_fresh);
        let (mut go_line_search, mut with_go_lines) =
            (GoLineSearch::new(kernel.wide(&Words::ZERO, 0)), 0);
        let [mut with_tokens, mut with_retyped, mut with_checks, mut with_suspects, mut with_heads] =
            [0; 5];
        for first in (0..count).step_by(K::Wide::BLOCKS) {
            let classes = Classes(load(kernel, code_bits, first));
            let enclosed = Enclosed::of_array(load(kernel, enclosed, first));
            let mut bounds =
                boundaries.next::<true>(flags, classes, enclosed, setting.wants_comments);
            if setting.watched == Watched::Variables {
                bounds.suspects = bounds.suspects | classes.are(Class::Named) & !enclosed.bytes;
            }
            // A byte-order mark may stand before `go`, which depends on what the line has before it.
            if setting.claims.takes_go_lines() {
                bounds.sure = bounds.sure & !classes.high();
                let candidates = go_line_search.next(classes) & !enclosed.bytes;
                candidates.store(maybe_go_lines, first);
                with_go_lines |= candidates.occupied() << first;
            }
            classes.line_breaks()[0].store(&mut buffer.line_feeds, first);
            bounds.starts.store(&mut buffer.starts, first);
            bounds.ends.store(&mut buffer.ends, first);
            bounds.sure.store(&mut layout.sure, first);
            bounds.suspects.store(&mut layout.suspects, first);
            bounds.retyped.store(retyped, first);
            bounds.checks.store(checks, first);
            with_tokens |= (bounds.starts | bounds.ends).occupied() << first;
            with_retyped |= bounds.retyped.occupied() << first;
            with_checks |= bounds.checks.occupied() << first;
            with_suspects |= bounds.suspects.occupied() << first;
            if setting.claims.are_any() {
                let fresh = boundaries.fresh(classes, enclosed);
                let heads = fresh & bounds.starts & !enclosed.comments;
                fresh.store(&mut layout.fresh, first);
                heads.store(&mut layout.heads, first);
                with_heads |= heads.occupied() << first;
            }
        }
        let real = below(count as u32) as u32;
        (layout.with_suspects, layout.with_heads) = (with_suspects & real, with_heads & real);
        buffer.facts.occupied = with_tokens & real;

        for block in each_bit(with_retyped & real) {
            buffer.retype(text, block, retyped.at(block));
        }
        for block in each_bit(with_checks & real) {
            buffer.check(text, block, checks.at(block), |start| {
                layout.suspect(start / BLOCK, 1 << (start % BLOCK))
            });
        }
        for block in each_bit(with_go_lines & real) {
            layout.claim(block, go_lines(text, block * BLOCK, maybe_go_lines.at(block)));
        }
        for block in each_bit(layout.with_heads) {
            let heads = layout.heads.at(block) & below_any(text.len() - block * BLOCK);
            layout.claim(block, claimed(setting.claims, text, block * BLOCK, heads));
        }
        if setting.watched == Watched::Words {
            // The compiler vectorises this loop, whose shifts `Wide` lacks.
            for block in 0..Words::BLOCKS.min(count.next_multiple_of(WIDEST)) {
                let classes = Classes(std::array::from_fn(|bit| code_bits[bit].0[block]));
                // A statement's first word is claimed, if need be.
                let starts = buffer.starts.0[block] & !layout.fresh.0[block];
                maybe_watched.0[block] = search_by_classes(classes, starts, buffer.ends.0[block]);
            }
            let mut with_words = 0;
            for first in (0..count).step_by(K::Wide::BLOCKS) {
                with_words |= kernel.wide(maybe_watched, first).occupied() << first;
            }
            let enclosed = Enclosed::of_array(enclosed.each_ref()).bytes;
            for block in each_bit(with_words & real) {
                let (candidates, enclosed) = (maybe_watched.at(block), enclosed.at(block));
                let found = in_words(text, block * BLOCK, candidates, enclosed, BY_CLASSES);
                layout.suspect(block, found);
            }
        }
    }
}

#[inline(always)]
fn each_bit(bits: u32) -> impl Iterator<Item = usize> {
    let mut bits = u64::from(bits);
    std::iter::from_fn(move || (bits != 0).then(|| take_first(&mut bits) as usize % Words::BLOCKS))
}
