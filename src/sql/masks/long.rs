//! Any input, a stretch at a time: by masks where they can be trusted, and by the lexer in between.

use super::layout::{Layout, Setting};
use super::stretch::{Facts, LongBuffer, STRETCH_BYTES};
use crate::arch::BLOCK;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::input::View;
use crate::sql::lexer::{After, Cursor, Lexer, Role};
use crate::sql::options::Options;
use crate::sql::script::language::Language;
use crate::sql::token::Tag;
use crate::support::memory::Boxed;
use crate::support::work;

/// Where under one block in this many has a token, the text is long strings and comments. The lexer
/// needs only their ends, and so is quicker.
const SPARSE: usize = 4;

/// The longest stretch. One more byte is covered, for the end of its last token.
const LONGEST: usize = STRETCH_BYTES - 1;

pub(super) struct LongInput {
    pub cursor: Cursor,
    pub buffer: LongBuffer,
    layout: Layout,
    /// Use the lexer up to this offset.
    lexer_until: u64,
    /// The number of stretches that the lexer gets if the next one is sparse.
    sparse_stretches: usize,
}

/// A last token that is empty, or ends past the masks.
struct LastToken {
    initial: u8,
    end: usize,
}

/// Where a stretch ends, and why.
struct Stop {
    length: usize,
    last_token: Option<LastToken>,
    after: After,
}

impl LongInput {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: &Options) -> Result<Boxed<Self>> {
        // With no call among its fields, the rest is made in place and not copied.
        let cursor = Cursor::new(backend, language, options);
        Boxed::new(
            #[inline(always)]
            || Self {
                cursor,
                buffer: LongBuffer::new(language.syntax),
                layout: Layout::EMPTY,
                lexer_until: 0,
                sparse_stretches: 0,
            },
        )
    }

    pub fn restart(&mut self, language: Language, options: &Options) {
        self.cursor.restart(language, options);
        (self.lexer_until, self.sparse_stretches) = (0, 0);
    }

    /// Makes the next stretch. It may have no token.
    pub fn fill(&mut self, view: View<'_>, options: &Options) -> After {
        let has_started = self.cursor.start(view);
        let (lexer, origin) = (&self.cursor.lexer, self.cursor.offset);
        self.buffer.facts = Facts::new(origin, lexer.syntax, lexer.session.mode());
        // From here on, offsets in the view are offsets in the stretch.
        let view = View { text: &view.text[view.index(origin)..], base: origin, ..view };
        let setting = (has_started && self.may_start_masks(view))
            .then(|| Setting::new(lexer, options.comments));
        let length = view.text.len().min(LONGEST);
        match &setting {
            Some(setting) => {
                work::count(length);
                self.layout.make(setting, view, &mut self.buffer);
            }
            None => self.buffer.clear(length),
        }
        if !has_started {
            return After::Starved;
        }
        let Stop { length, last_token, after } = self.settle(view, setting.as_ref(), options);
        self.buffer.cut(length);
        if let Some(LastToken { initial, end }) = last_token {
            self.buffer.mark_start(length, initial);
            self.buffer.facts.last_end = Some(end);
        }
        after
    }

    #[inline(always)]
    fn may_start_masks(&self, view: View<'_>) -> bool {
        let rest = view.text.len() - view.index(self.cursor.offset);
        self.cursor.may_skip()
            && self.cursor.offset >= self.lexer_until
            && rest >= if view.is_final { 1 } else { BLOCK }
    }

    /// Takes tokens until the stretch is full, or its rules change. There are masks if `setting` is given.
    #[inline(always)]
    fn settle(&mut self, view: View<'_>, setting: Option<&Setting>, options: &Options) -> Stop {
        // The masks are right before this offset.
        let mut settled = 0;
        let (after, last_token) = loop {
            let (at, lexer) = (view.index(self.cursor.offset), &self.cursor.lexer);
            if lexer.session.mode() != self.buffer.facts.mode
                || setting.is_some_and(|setting| !setting.is_that_of(lexer))
                || at >= LONGEST
            {
                break (After::More, None);
            } else if at == view.text.len() && lexer.open.is_none() {
                let left_open = lexer.left_open().filter(|_| view.is_final);
                let last =
                    left_open.map(|cause| LastToken { initial: cause.tag().initial(), end: at });
                break (After::end_of(view), last);
            }

            if self.cursor.offset >= self.lexer_until {
                if setting.is_none() && self.may_start_masks(view) {
                    break (After::More, None);
                } else if setting.is_some() && (at == 0 || self.agrees_with_masks(at)) {
                    self.buffer.erase(settled..at);
                    let goes_on = self.trust_masks(view, at);
                    settled = view.index(self.cursor.offset);
                    if goes_on {
                        continue;
                    }
                    break (After::More, None);
                }
            }

            let lexeme = match self.cursor.next_lexeme(view) {
                Ok((lexeme, _)) if lexeme.role == Role::Space => continue,
                Ok((lexeme, _)) => lexeme,
                Err(after) => break (after, None),
            };
            if (lexeme.end - at) as u64 > options.limit && lexeme.role != Role::Data {
                self.cursor.offset = view.offset(at);
                break (After::TooLong, None);
            } else if lexeme.role == Role::Comment && !options.comments {
                continue;
            }
            let initial =
                if lexeme.role == Role::Variable { Tag::VARIABLE } else { lexeme.tag.initial() };
            if lexeme.end > LONGEST || lexeme.end == at {
                self.buffer.erase(settled..at);
                let last_token = Some(LastToken { initial, end: lexeme.end });
                return Stop { length: at, last_token, after: After::More };
            }
            let (mut start, mut next_end) = (at, Some(lexeme.end));
            while let Some(end) = next_end {
                if setting.is_some() {
                    self.buffer.erase(settled..end);
                }
                self.buffer.mark_start(start, initial);
                self.buffer.mark_end(end);
                (start, settled, self.cursor.offset) = (end, end, view.offset(end));
                // Further rows of data change nothing in the lexer, and are twice as quick without it.
                let Lexer { backend, ref script, .. } = self.cursor.lexer;
                let rows = view.text.get(..LONGEST).unwrap_or(view.text);
                next_end = (lexeme.role == Role::Data)
                    .then(|| script.data.next_row(backend, rows, end))
                    .flatten();
            }
        };
        let length = view.index(self.cursor.offset).min(LONGEST);
        self.buffer.erase(settled..length);
        Stop { length, last_token, after }
    }

    /// Whether masks can take over from the lexer at this offset.
    #[inline(always)]
    fn agrees_with_masks(&self, at: usize) -> bool {
        let lexer = &self.cursor.lexer;
        self.layout.is_sure(at)
            && self.cursor.may_skip()
            && (!lexer.claims().are_any() || self.layout.is_fresh(at) == lexer.script.is_fresh)
    }

    /// Moves the cursor on to the last sure start before the next suspect, and gives the lexer that
    /// suspect. False if the stretch ends there.
    #[inline(never)]
    fn trust_masks(&mut self, view: View<'_>, from: usize) -> bool {
        let length = view.text.len().min(LONGEST);
        let take_bare = |head: usize| self.cursor.lexer.take_bare(&view.text[head..]);
        let (end, suspect) = self.layout.trusted_end(from, length, take_bare);
        if end > from {
            if self.cursor.lexer.session.server.is_some()
                && let Some(head) = self.layout.last_head(from..end)
            {
                self.cursor.lexer.session.note_head(&view.text[head..]);
            }
            self.cursor.skip_to(view, view.offset(end), self.layout.is_fresh(end));
        }
        let lexer_until = match suspect {
            Some(at) => at + 1,
            // The view ends here, or one token fills the stretch.
            None if length == view.text.len() || end == 0 => length,
            None => {
                self.lexer_until = view.offset(end + self.stretches_to_lex() * length);
                return false;
            }
        };
        self.lexer_until = view.offset(lexer_until);
        true
    }

    /// One sparse stretch may be only a file's heading, so the lexer gets more text with each further
    /// one in a row: 0 stretches, then 1, 3, 7 and 15.
    fn stretches_to_lex(&mut self) -> usize {
        let is_sparse =
            (self.buffer.facts.occupied.count_ones() as usize) < STRETCH_BYTES / BLOCK / SPARSE;
        let count = if is_sparse { self.sparse_stretches } else { 0 };
        self.sparse_stretches = if is_sparse { 15.min(2 * count + 1) } else { 0 };
        count
    }
}
