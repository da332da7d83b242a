//! Steps: laying one out, and choosing how far its masks can be trusted.

use super::blocks::{Blocks, STEP_BYTES};
use super::emit::{Emit, Stretch};
use super::layout::{Layout, Setting};
use crate::arch::BLOCK;
use crate::sql::batch::Batch;
use crate::sql::lexer::Lexer;
use crate::sql::plain::View;
use crate::support::work;

/// Where suspects come closer together than this, changing paths costs more than it saves.
const CROWDED: usize = 16;

/// Where tokens are further apart than this, the text is long strings and comments. The plain path
/// needs only their ends, and so is quicker.
const SPARSE: usize = 64;

/// Which path takes the text after a step.
pub(in crate::sql) enum Next {
    Masks,
    PlainUntil(u64),
    PlainToViewEnd,
}

pub(in crate::sql) struct Job<'a> {
    pub view: View<'a>,
    pub lexer: &'a mut Lexer,
    pub batch: &'a mut Batch,
    pub wants_comments: bool,
}

/// The current step: a stretch of the view that starts between tokens, and its masks.
#[derive(Default)]
pub(in crate::sql) struct Steps {
    start: u64,
    /// 0 for no step.
    length: usize,
    /// The rules that it was laid out under.
    setting: Option<Setting>,
    /// It ends with the input, and leaves nothing open.
    is_closed: bool,
    /// How many steps' worth of text the plain path gets if the next step is sparse.
    sparse_steps: usize,
    layout: Layout,
}

impl Steps {
    pub fn forget(&mut self) {
        self.length = 0;
    }

    /// Whether masks can take over from a lexer that has come to `offset`. A new step always can.
    #[inline]
    pub fn agree_with(&mut self, lexer: &Lexer, offset: u64) -> bool {
        let Some(place) = self.place_of(offset) else { return true };
        if !self.setting.is_some_and(|setting| setting.is_that_of(lexer)) {
            self.forget();
            return true;
        }
        self.layout.is_sure(place)
            && (!lexer.claims().are_any() || self.layout.is_fresh(place) == lexer.script.is_fresh)
    }

    /// Adds the tokens from `offset` up to the next suspect or the step's end, and moves it on.
    pub fn advance(&mut self, mut job: Job<'_>, offset: &mut u64) -> Next {
        let is_new = self.place_of(*offset).is_none();
        if is_new {
            let rest = job.view.text.len() - job.view.index(*offset);
            if rest < BLOCK && !job.view.is_final {
                return Next::PlainToViewEnd;
            }
            // One byte is kept free, for the end of a last token.
            (self.start, self.length) = (*offset, rest.min(STEP_BYTES - 1));
        }
        let (text, mut buffer) = (&job.view.text[job.view.index(self.start)..], [0; BLOCK]);
        let (blocks, reaches_end) =
            (Blocks::new(text, self.length, &mut buffer), self.length == text.len());
        if is_new {
            work::count(self.length);
            let setting = *self.setting.insert(Setting::new(job.lexer, job.wants_comments));
            let is_open = self.layout.make(job.lexer.backend, blocks, &setting);
            self.is_closed = !is_open && reaches_end && job.view.is_final;
        }

        let (from, tokens_before) = ((*offset - self.start) as usize, job.batch.index.len());
        let (end, doubt) = self.take_tokens(&mut job, blocks, from);
        if end > from {
            if job.lexer.session.server.is_some()
                && let Some(head) = self.layout.last_head(from..end)
            {
                job.lexer.session.note_head(&text[head..]);
            }
            job.lexer.rejoin(self.layout.is_fresh(end), text[end - 1]);
            *offset = self.start + end as u64;
        }
        let is_sparse = is_new && (job.batch.index.len() - tokens_before) * SPARSE < self.length;
        match doubt {
            Some(place) => {
                let is_crowded = from > 0 && place < from + CROWDED;
                Next::PlainUntil(
                    self.start + (place + if is_crowded { 16 * CROWDED } else { 1 }) as u64,
                )
            }
            None if reaches_end => Next::PlainToViewEnd,
            // One token fills the step.
            None if end == 0 => Next::PlainUntil(self.start + self.length as u64),
            None => self.end_step(*offset, is_sparse),
        }
    }

    /// Gives the place that the tokens reach, and any place after it that the masks cannot settle.
    fn take_tokens(
        &mut self,
        job: &mut Job<'_>,
        blocks: Blocks<'_>,
        from: usize,
    ) -> (usize, Option<usize>) {
        let suspect = self.layout.first_suspect(from, self.length).and_then(|place| {
            // Past the step, that says only that a token was cut, unless the input ends there.
            (place < self.length || self.is_closed).then_some(place.min(self.length - 1))
        });
        let limit = match suspect {
            None if self.is_closed => self.length,
            Some(place) => self.layout.last_sure(from, place),
            // Not the last byte: a `-` there may open a comment that a string goes on after.
            None => self.layout.last_sure(from, self.length.saturating_sub(2)),
        };
        if limit <= from {
            return (from, suspect);
        }
        work::count(limit - from);
        // A step may have begun in an earlier batch, so this may wrap around.
        let base = self.start.wrapping_sub(job.batch.origin) as u32;
        let stretch = Stretch {
            syntax: job.lexer.syntax,
            blocks,
            marks: self.layout.marks_from(from),
            base,
            range: from..limit,
        };
        let index = &mut *job.batch.index;
        let Some(stop) = job.lexer.backend.run::<Emit, _, _>(&stretch, &mut *index) else {
            return (limit, suspect);
        };
        let end = self.layout.last_sure(from, stop);
        let kept =
            index.rows().starts.partition_point(|&start| start < base.wrapping_add(end as u32));
        index.truncate(kept);
        (end, Some(stop))
    }

    /// One sparse step may be only a file's heading, so the plain path gets more text with each
    /// further one in a row: 0 steps' worth, then 1, 3, 7 and 15.
    fn end_step(&mut self, offset: u64, is_sparse: bool) -> Next {
        let length = std::mem::take(&mut self.length);
        let steps = self.sparse_steps;
        self.sparse_steps = if is_sparse { 15.min(2 * steps + 1) } else { 0 };
        if is_sparse { Next::PlainUntil(offset + (steps * length) as u64) } else { Next::Masks }
    }

    #[inline]
    fn place_of(&self, offset: u64) -> Option<usize> {
        let place = offset.wrapping_sub(self.start);
        (place < self.length as u64).then_some(place as usize)
    }
}
