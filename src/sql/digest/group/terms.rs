//! Drops each `OR` term and each `WHEN` arm that repeats the one before it.

use crate::error::Result;
use crate::sql::digest::blocks::BlockMasks;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::lists::Repeats;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;
use crate::sql::digest::word_table::WordTable;

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    None,
    Or,
    Case,
    When,
    Else,
    End,
    /// It ends an expression, and another may follow.
    Break,
    /// The same, unless it is a function.
    Side,
}

#[rustfmt::skip]
static CUES: WordTable<Cue> = WordTable::new(Cue::None, &[
    (Cue::Or, "or"), (Cue::Case, "case"), (Cue::When, "when"), (Cue::Else, "else"), (Cue::End, "end"),
    (Cue::Break, "select from where having on then set as by order group limit offset fetch for union intersect except \
        window returning into asc desc join inner cross full natural do lock"),
    (Cue::Side, "left right"),
]);

/// One depth of parentheses, or one `CASE`.
#[derive(Clone, Copy, Default)]
struct Level {
    terms: Repeats,
    arms: Repeats,
    has_or: bool,
    has_when: bool,
    is_case: bool,
}

#[derive(Default)]
pub(super) struct Terms {
    level: Level,
    outer_levels: Vec<Level>,
}

impl Terms {
    #[inline(always)]
    pub fn drop_repeats(&mut self, query: &Query<'_>) -> Result<()> {
        self.level = Level::default();
        self.outer_levels.clear();
        let tokens =
            |block: &BlockMasks| (block.punctuation() | block.words.get()) & !block.dropped.get();
        let mut scan = query.scan();
        while let Some(token) = scan.next(tokens) {
            let found = match scan.is_at(|block| &block.words) {
                true => (Name, scan.look_up(token, &CUES)),
                false => (token.rough_kind(), Cue::None),
            };
            match found {
                (Name, Cue::None) => {}
                (Opener, _) | (_, Cue::Case) => {
                    let inner = Level {
                        terms: Repeats::after(token),
                        is_case: !token.is_a(Opener),
                        ..Level::default()
                    };
                    self.outer_levels.try_reserve(1)?;
                    self.outer_levels.push(std::mem::replace(&mut self.level, inner));
                }
                (Closer, _) => self.close(token),
                (_, Cue::End) if self.level.is_case => self.close(token),
                (_, Cue::Or) => {
                    end_before(&mut self.level.terms, token);
                    self.level.terms.start_after(token);
                    self.level.has_or = true;
                }
                (_, cue @ (Cue::When | Cue::Else)) => {
                    self.end_arm(token);
                    self.level.arms.start_after(token);
                    self.level.has_when = cue == Cue::When && self.level.is_case;
                }
                (_, Cue::Side) if token.next().is_a(Opener) => {}
                (_, Cue::Break) if token.is("from") && token.previous().is("distinct") => {}
                // A column named `offset`, say.
                (_, Cue::Break) if token.next().is_a(Comparison) => {}
                (Comma | Semicolon, _) | (_, Cue::Break | Cue::Side) => self.end_terms(token),
                _ => {}
            }
        }
        while !self.outer_levels.is_empty() {
            self.close(query.edge());
        }
        self.close(query.edge());
        Ok(())
    }

    /// For the token after an expression.
    #[inline(always)]
    fn end_terms(&mut self, token: QueryToken<'_>) {
        if std::mem::take(&mut self.level.has_or) {
            end_before(&mut self.level.terms, token);
            self.level.terms.drop_pending(token.query);
        }
        self.level.terms = Repeats::after(token);
    }

    #[inline(always)]
    fn end_arm(&mut self, token: QueryToken<'_>) {
        self.end_terms(token);
        if self.level.has_when {
            end_before(&mut self.level.arms, token);
        }
    }

    #[inline(always)]
    fn close(&mut self, token: QueryToken<'_>) {
        self.end_arm(token);
        self.level.arms.drop_pending(token.query);
        self.level = self
            .outer_levels
            .pop()
            .unwrap_or(Level { terms: Repeats::after(token), ..Level::default() });
    }
}

/// Ends a term or an arm before this token.
#[inline(never)]
fn end_before(repeats: &mut Repeats, token: QueryToken<'_>) {
    repeats.end_member(token.previous());
}
