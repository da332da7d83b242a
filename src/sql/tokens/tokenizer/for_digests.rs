//! All that a digest asks of a tokenizer.

use super::Tokenizer;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::masks::Stretches;
use crate::sql::script::language::Language;
use crate::sql::tokens::{ColumnView, QueryRules};
use crate::sql::{Dialect, Options};

pub(crate) struct QueryTokenizer(Tokenizer);

impl QueryTokenizer {
    /// Only the stand-in for this type in `ffi::shared_tokenizer` can fail.
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        Ok(Self(Tokenizer::new(backend, dialect.into(), Options::default().without_limit())))
    }

    /// A query's next tokens, or with `restart` its first. `None` at its end.
    #[inline(always)]
    pub fn read<'a>(
        &'a mut self,
        restart: Option<&QueryRules>,
        query: &'a [u8],
    ) -> Result<Option<ColumnView<'a>>> {
        if let Some(rules) = restart {
            let Stretches { language, options, .. } = &mut self.0.stretches;
            *language = Language::of_queries(language.dialect, rules.may_have_rows);
            (options.mode, options.placeholders) = (rules.mode, rules.has_placeholders);
            self.0.reset();
        } else if self.0.take_end() {
            return Ok(None);
        }
        Ok(self.0.next_columns(query, None)?.continue_value())
    }
}
