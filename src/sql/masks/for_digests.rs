//! All that a digest asks of the tokenizer: the stretches of a whole query.

use super::stretches::Stretches;
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::sql::input::View;
use crate::sql::lexer::After;
use crate::sql::script::language::Language;
use crate::sql::token::TokenType;
use crate::sql::{Dialect, Mode, Options};

/// How a digest wants a query read.
#[repr(C)]
pub(crate) struct QueryRules {
    pub mode: Mode,
    pub has_placeholders: bool,
}

/// The parts of a `Stretch` that a digest reads.
#[repr(C)]
pub(crate) struct QueryStretch<'a> {
    pub starts: &'a [u64],
    pub ends: &'a [u64],
    pub initials: &'a [u8],
    pub origin: usize,
    pub length: usize,
    pub last_end: Option<usize>,
    /// Whether `"text"` is a name. In MySQL, a statement of the query may change that.
    pub has_double_quoted_names: bool,
    pub is_last: bool,
}

pub(crate) struct QueryTokenizer(Stretches);

impl QueryTokenizer {
    /// Only the stand-in for this type in `ffi::shared_tokenizer` can fail.
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        Ok(Self(Stretches::new(
            backend,
            Language::of_queries(dialect),
            Options::default().without_limit(),
        )))
    }

    /// A query's next stretch, or with `restart` its first.
    #[inline(always)]
    pub fn read<'a>(
        &'a mut self,
        restart: Option<&QueryRules>,
        query: &'a [u8],
    ) -> Result<QueryStretch<'a>> {
        let stretches = &mut self.0;
        if let Some(rules) = restart {
            let options = &mut stretches.options;
            (options.mode, options.placeholders) = (rules.mode, rules.has_placeholders);
            stretches.reset();
        }
        let (stretch, after) = if stretches.begin_short(query) {
            (stretches.short(query), After::End)
        } else {
            let after = stretches.fill(View::whole(query))?;
            (stretches.current(View::whole(query)), after)
        };
        let facts = stretch.facts;
        Ok(QueryStretch {
            starts: stretch.starts,
            ends: stretch.ends,
            initials: stretch.initials,
            origin: facts.origin as usize,
            length: facts.length,
            last_end: facts.last_end,
            has_double_quoted_names: facts.syntax.tag(b'"') == TokenType::DquoteId.tag(),
            is_last: match after {
                After::More => false,
                After::End => true,
                After::OutOfMemory => return Err(Error::out_of_memory()),
                After::Starved | After::TooLong => {
                    unreachable!("a query is whole, and has no limit")
                }
            },
        })
    }
}
