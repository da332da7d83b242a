//! A step's masks, and the passes that fill them in.

use std::ops::Range;

use super::blocks::Blocks;
use super::boundaries::Boundaries;
use super::claims::{claimed, go_lines, maybe_go_or_dashes};
use super::classes::Classes;
use super::emit::Marks;
use super::enclosed::{Enclosed, Openers, Quoting, Scene};
use super::watched::{BY_CLASSES, in_words, search_by_classes};
use crate::arch::{BLOCK, Kernel, Planes, Routine, Wide, Words};
use crate::dispatch::Backend;
use crate::sql::client::{Claims, Marker};
use crate::sql::dialect::Syntax;
use crate::sql::dialect::classes::Class;
use crate::sql::lexer::Lexer;
use crate::sql::server::Watched;
use crate::support::bits::{below, below_any, take_first, through_first};

/// All that a step's masks depend on, besides its text.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    syntax: &'static Syntax,
    claims: Claims,
    watched: Watched,
    delimiter: Option<Marker>,
    wants_comments: bool,
    /// Whether the step starts between statements.
    is_fresh: bool,
}

impl Setting {
    pub fn new(lexer: &Lexer, wants_comments: bool) -> Self {
        let Lexer { syntax, ref script, .. } = *lexer;
        Self {
            syntax,
            claims: lexer.claims(),
            watched: lexer.session.watched,
            delimiter: script.delimiter,
            wants_comments,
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

#[derive(Default)]
pub(super) struct Layout {
    code_bits: Planes,
    openers: Openers<Words>,
    enclosed: Enclosed<Words>,

    // As in `Bounds`.
    starts: Words,
    ends: Words,
    sure: Words,
    fresh: Words,
    retyped: Words,
    checks: Words,
    suspects: Words,
    /// The bytes that may be in a watched word.
    maybe_watched: Words,
    occupied: Occupied,
}

/// For the masks that are mostly zero, a bit for each block where one is not. Bits past the step's
/// end are meaningless.
#[derive(Clone, Copy, Default)]
struct Occupied {
    tokens: u32,
    heads: u32,
    retyped: u32,
    checks: u32,
    suspects: u32,
    maybe_watched: u32,
}

impl Layout {
    /// True if the step leaves a quote or a comment open.
    pub fn make(&mut self, backend: Backend, blocks: Blocks<'_>, setting: &Setting) -> bool {
        backend.run::<Classify, _, _>((&blocks, setting.syntax), &mut *self);
        let Quoted { is_open, has_escapes } =
            backend.run::<Enclose, _, _>((&blocks, setting), &mut *self);
        backend.run::<Bound, _, _>((setting, has_escapes), (&mut *self, blocks.count()));
        if setting.claims.are_any() {
            self.suspect_claimed(blocks, setting.claims);
        }
        is_open
    }

    /// Their starts are not sure, since the plain path must see what is before them on their line.
    fn suspect_claimed(&mut self, blocks: Blocks<'_>, claims: Claims) {
        let mut with_heads = u64::from(self.occupied.heads) & below(blocks.count() as u32);
        while with_heads != 0 {
            let block = take_first(&mut with_heads) as usize;
            let heads = self.heads(block) & below_any(blocks.length - block * BLOCK);
            let claimed = claimed(claims, blocks.text, block * BLOCK, heads);
            *self.suspects.at_mut(block) |= claimed;
            *self.sure.at_mut(block) &= !claimed;
            self.occupied.suspects |= u32::from(claimed != 0) << block;
        }
        let mut with_words = u64::from(self.occupied.maybe_watched) & below(blocks.count() as u32);
        while with_words != 0 {
            let block = take_first(&mut with_words) as usize;
            let (candidates, enclosed) =
                (self.maybe_watched.at(block), self.enclosed.bytes.at(block));
            let watched = in_words(blocks.text, block * BLOCK, candidates, enclosed, BY_CLASSES);
            *self.suspects.at_mut(block) |= watched;
            self.occupied.suspects |= u32::from(watched != 0) << block;
        }
    }

    /// The first bytes of statements.
    #[inline]
    fn heads(&self, block: usize) -> u64 {
        self.fresh.at(block) & self.starts.at(block) & !self.enclosed.comments.at(block)
    }

    /// The last statement's start among some places, whose first has been given to `marks_from`.
    pub fn last_head(&self, places: Range<usize>) -> Option<usize> {
        let wanted =
            below(places.end.div_ceil(BLOCK) as u32) & !below((places.start / BLOCK) as u32);
        let mut blocks = u64::from(self.occupied.heads) & wanted;
        while let Some(block) = blocks.checked_ilog2() {
            let base = block as usize * BLOCK;
            if let Some(bit) =
                (self.heads(block as usize) & below_any(places.end - base)).checked_ilog2()
            {
                return Some(base + bit as usize);
            }
            blocks ^= 1 << block;
        }
        None
    }

    /// Those of the tokens from a place on. Earlier ones cannot be asked for after that.
    pub fn marks_from(&mut self, place: usize) -> Marks<'_> {
        let wanted = !below((place % BLOCK) as u32);
        *self.starts.at_mut(place / BLOCK) &= wanted;
        *self.ends.at_mut(place / BLOCK) &= wanted << 1;
        Marks {
            starts: &self.starts.0,
            ends: &self.ends.0,
            retyped: &self.retyped.0,
            checks: &self.checks.0,
            with_tokens: self.occupied.tokens,
            with_retyped: self.occupied.retyped,
            with_checks: self.occupied.checks,
        }
    }

    #[inline]
    pub fn is_sure(&self, place: usize) -> bool {
        self.sure.at(place / BLOCK) >> (place % BLOCK) & 1 == 1
    }

    #[inline]
    pub fn is_fresh(&self, place: usize) -> bool {
        self.fresh.at(place / BLOCK) >> (place % BLOCK) & 1 == 1
    }

    /// It looks from `from` through the block of `last`.
    pub fn first_suspect(&self, from: usize, last: usize) -> Option<usize> {
        let wanted = below((last / BLOCK + 1) as u32) & !below((from / BLOCK) as u32);
        let mut blocks = u64::from(self.occupied.suspects) & wanted;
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
    pub fn last_sure(&self, from: usize, last: usize) -> usize {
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

/// Bytes to `code_bits` and `openers`.
struct Classify;

impl Routine<(&Blocks<'_>, &Syntax), &mut Layout> for Classify {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (&blocks, syntax): (&Blocks<'_>, &Syntax), layout: &mut Layout) {
        let forms = syntax.fast_forms();
        let codes = &forms.codes;
        for block in 0..blocks.count() {
            kernel.store_code_bits(codes, blocks.get(block), &mut layout.code_bits, block);
        }
        for first in (0..blocks.count()).step_by(K::Wide::BLOCKS) {
            let found = Classes::load(kernel, &layout.code_bits, first).openers(&forms.flags);
            let openers = &mut layout.openers;
            found.apostrophes.store(&mut openers.apostrophes, first);
            found.backslashes.store(&mut openers.backslashes, first);
            found.identifiers.store(&mut openers.identifiers, first);
            found.line_comments.store(&mut openers.line_comments, first);
            found.line_breaks.store(&mut openers.line_breaks, first);
            found.by_rule.store(&mut openers.by_rule, first);
        }
    }
}

/// `openers` to `enclosed`.
struct Enclose;

struct Quoted {
    is_open: bool,
    has_escapes: bool,
}

impl Routine<(&Blocks<'_>, &Setting), &mut Layout> for Enclose {
    type Output = Quoted;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (blocks, setting): (&Blocks<'_>, &Setting),
        layout: &mut Layout,
    ) -> Quoted {
        let count = blocks.count();
        let scene =
            Scene::new(setting.syntax, &blocks.text[..blocks.text.len().min(count * BLOCK)]);
        let (mut quoting, mut escaped, mut block) = (Quoting::default(), 0, 0);
        // Many steps have nothing but strings, which take half the work.
        while block < count
            && let Some(found) = quoting.next_of_strings(kernel, layout.openers.of_block(block))
        {
            layout.enclosed.set_block(block, found);
            (escaped, block) = (escaped | found.escaped, block + 1);
        }
        for block in block..count {
            let found = quoting.next(kernel, &scene, block * BLOCK, layout.openers.of_block(block));
            layout.enclosed.set_block(block, found);
            escaped |= found.escaped;
        }
        if let Some(delimiter) = &setting.delimiter {
            let Enclosed { bytes, opens, suspects, .. } = &mut layout.enclosed;
            for block in 0..count {
                let text = blocks.get(block);
                let ends = kernel.equal(text, delimiter.bytes()[0]) | kernel.equal(text, b';');
                *suspects.at_mut(block) |= ends & (opens.at(block) | !bytes.at(block));
            }
        }
        if setting.claims.takes_go_lines() {
            for block in 0..count {
                let candidates = maybe_go_or_dashes(kernel, blocks.get(block), None)
                    | layout.openers.by_rule.at(block);
                let bare = candidates & !layout.enclosed.bytes.at(block);
                *layout.enclosed.suspects.at_mut(block) |=
                    go_lines(blocks.text, block * BLOCK, bare);
            }
        }
        Quoted { is_open: quoting.is_open(blocks.length), has_escapes: escaped != 0 }
    }
}

impl Openers<Words> {
    #[inline(always)]
    fn of_block(&self, block: usize) -> Openers {
        Openers {
            apostrophes: self.apostrophes.at(block),
            backslashes: self.backslashes.at(block),
            identifiers: self.identifiers.at(block),
            line_comments: self.line_comments.at(block),
            line_breaks: self.line_breaks.at(block),
            by_rule: self.by_rule.at(block),
        }
    }
}

impl Enclosed<Words> {
    #[inline(always)]
    fn set_block(&mut self, block: usize, found: Enclosed) {
        *self.bytes.at_mut(block) = found.bytes;
        *self.opens.at_mut(block) = found.opens;
        *self.comments.at_mut(block) = found.comments;
        *self.apostrophes.at_mut(block) = found.apostrophes;
        *self.escaped.at_mut(block) = found.escaped;
        *self.suspects.at_mut(block) = found.suspects;
    }
}

/// `code_bits` and `enclosed` to all other masks, for some blocks rounded up to whole registers.
struct Bound;

impl Routine<(&Setting, bool), (&mut Layout, usize)> for Bound {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (setting, has_escapes): (&Setting, bool),
        (layout, count): (&mut Layout, usize),
    ) {
        let flags = &setting.syntax.fast_forms().flags;
        let none = kernel.wide(&layout.starts, 0).filled_with(0);
        let mut boundaries = Boundaries::new(none, setting.is_fresh, has_escapes);
        let mut occupied = Occupied::default();
        for first in (0..count).step_by(K::Wide::BLOCKS) {
            let enclosed = Enclosed {
                bytes: kernel.wide(&layout.enclosed.bytes, first),
                opens: kernel.wide(&layout.enclosed.opens, first),
                comments: kernel.wide(&layout.enclosed.comments, first),
                apostrophes: kernel.wide(&layout.enclosed.apostrophes, first),
                escaped: kernel.wide(&layout.enclosed.escaped, first),
                suspects: kernel.wide(&layout.enclosed.suspects, first),
            };
            let classes = Classes::load(kernel, &layout.code_bits, first);
            let mut bounds = boundaries.next(flags, classes, enclosed, setting.wants_comments);
            if setting.watched == Watched::Variables {
                bounds.suspects = bounds.suspects | classes.are(Class::Named) & !enclosed.bytes;
            }
            // A byte-order mark may stand before `go`, which depends on what the line has before it.
            if setting.claims.takes_go_lines() {
                bounds.sure = bounds.sure & !classes.high();
            }
            bounds.starts.store(&mut layout.starts, first);
            bounds.ends.store(&mut layout.ends, first);
            bounds.sure.store(&mut layout.sure, first);
            bounds.retyped.store(&mut layout.retyped, first);
            bounds.checks.store(&mut layout.checks, first);
            bounds.suspects.store(&mut layout.suspects, first);
            occupied.tokens |= (bounds.starts | bounds.ends).occupied() << first;
            occupied.retyped |= bounds.retyped.occupied() << first;
            occupied.checks |= bounds.checks.occupied() << first;
            occupied.suspects |= bounds.suspects.occupied() << first;
            if setting.claims.are_any() {
                let fresh = boundaries.fresh(classes, enclosed);
                fresh.store(&mut layout.fresh, first);
                occupied.heads |= (fresh & bounds.starts).occupied() << first;
            }
        }
        if setting.watched == Watched::Words {
            // The compiler vectorises this loop, whose shifts `Wide` lacks.
            for block in 0..Words::BLOCKS.min(count.next_multiple_of(8)) {
                let classes = Classes(layout.code_bits.each_ref().map(|plane| plane.0[block]));
                // A statement's first word is claimed, if need be.
                let starts = layout.starts.0[block] & !layout.fresh.0[block];
                layout.maybe_watched.0[block] =
                    search_by_classes(classes, starts, layout.ends.0[block]);
            }
            for first in (0..count).step_by(K::Wide::BLOCKS) {
                occupied.maybe_watched |=
                    kernel.wide(&layout.maybe_watched, first).occupied() << first;
            }
        }
        layout.occupied = occupied;
    }
}
