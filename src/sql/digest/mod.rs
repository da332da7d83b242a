//! A query's text with every value hidden, and a fingerprint of its shape.
//!
//! `secrets` chooses how to read the quotes, fills `tokens`, and marks every token that is a value.
//! `writer` knows none of that. It makes the text and the form that is hashed, by `run` for most
//! tokens and by `rules` for the rest. `summary` finds the operation and the tables.

mod copies;
mod keywords;
mod kind;
mod one_line;
mod query;
mod rules;
mod run;
mod secrets;
mod spans;
mod summary;
mod tokens;
mod word_table;
mod writer;

use copies::Copies;
pub use keywords::{Keyword, TokenClass};
use secrets::Secrets;
pub use spans::{Span, SpanKind};
use summary::Summary;
use tokens::QueryTokens;
use writer::Writer;

use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::sql::options::setters;
use crate::sql::{Dialect, Mode};
use crate::support::opaque_debug;

/// Offsets have 32 bits.
const LONGEST_QUERY: usize = 1 << 30;

/// What a digester is told, and what it gives. More options will come, so use the `with_` methods, or
/// end a literal with `..DigestOptions::default()`.
#[derive(Clone, Copy, Debug)]
pub struct DigestOptions {
    /// The connection's. If it leaves backslash escapes or the encoding open, each reading is tried.
    pub mode: Mode,
    /// Whether the text may have a driver's `?`, `:name`, `%s` and `%(name)s`.
    pub placeholders: bool,
    /// The most bytes of text. There is no limit by default.
    pub limit: usize,
    /// Whether to find the operation, the tables and the summary.
    pub summary: bool,
    /// Whether to say where each value and comment lay.
    pub spans: bool,
}

impl Default for DigestOptions {
    fn default() -> Self {
        Self {
            mode: Mode::DEFAULT,
            placeholders: false,
            limit: usize::MAX,
            summary: false,
            spans: false,
        }
    }
}

impl DigestOptions {
    setters! {
        with_mode: mode: Mode,
        with_placeholders: placeholders: bool,
        with_limit: limit: usize,
        with_summary: summary: bool,
        with_spans: spans: bool,
    }
}

/// What is safe to log of a query.
///
/// ```
/// use lime_simd::sql::{Dialect, DigestOptions, Digester};
///
/// let mut digester = Digester::new(Dialect::Postgresql, DigestOptions::default())?;
/// let digest = digester.digest(b"SELECT * FROM t WHERE a IN (1, -2) -- for Ann")?;
/// assert_eq!(digest.text(), "SELECT * FROM t WHERE a IN (?)");
/// let fingerprint = digest.fingerprint;
/// assert_eq!(digester.digest(b"select * from t where a in ('x');")?.fingerprint, fingerprint);
/// # Ok::<(), lime_simd::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Digest<'a> {
    /// The same on every CPU, and in every later release unless the query was misread.
    pub fingerprint: u64,
    /// The query is cut short, or has an illegal token or a quote out of place.
    pub is_broken: bool,
    /// The limit has cut the text.
    pub is_shortened: bool,
    /// The values and comments in the query's order, if they were asked for.
    pub spans: &'a [Span],
    /// These have a NUL after each text, for C.
    pub(crate) text: &'a [u8],
    pub(crate) operation: &'a [u8],
    pub(crate) summary: &'a [u8],
    pub(crate) tables: &'a [u8],
}

fn without_nul(text: &[u8]) -> &str {
    str::from_utf8(text.strip_suffix(b"\0").unwrap_or(text)).expect("`one_line` leaves only UTF-8")
}

impl<'a> Digest<'a> {
    /// The query with every value hidden, on one line.
    pub fn text(&self) -> &'a str {
        without_nul(self.text)
    }

    /// Such as `SELECT`. This and the next two are empty unless the summary was asked for.
    pub fn operation(&self) -> &'a str {
        without_nul(self.operation)
    }

    /// OpenTelemetry's `db.query.summary`: the operations and their tables.
    pub fn summary(&self) -> &'a str {
        without_nul(self.summary)
    }

    /// Each once, as the query spells it.
    pub fn tables(&self) -> impl Iterator<Item = &'a str> {
        self.tables.split_inclusive(|&byte| byte == 0).map(without_nul)
    }
}

/// Makes digests. It keeps its memory from one to the next.
pub struct Digester {
    backend: Backend,
    dialect: Dialect,
    options: DigestOptions,
    copies: Copies,
    secrets: Secrets,
    tokens: QueryTokens,
    writer: Writer,
    summary: Summary,
}

opaque_debug!(Digester);

impl Digester {
    /// It fails for a mode that the dialect lacks.
    pub fn new(dialect: Dialect, options: DigestOptions) -> Result<Self> {
        Self::on(Backend::active(), dialect, options)
    }

    /// `new`, on this backend.
    pub fn on(backend: Backend, dialect: Dialect, options: DigestOptions) -> Result<Self> {
        dialect.check(options.mode)?;
        Ok(Self {
            backend,
            dialect,
            options,
            copies: Copies::default(),
            secrets: Secrets::new(backend, dialect)?,
            tokens: QueryTokens::new()?,
            writer: Writer::default(),
            summary: Summary::default(),
        })
    }

    #[cfg(feature = "c-digest")]
    pub(crate) fn change_options(&mut self, change: impl FnOnce(&mut DigestOptions)) -> Result<()> {
        let mut options = self.options;
        change(&mut options);
        self.dialect.check(options.mode)?;
        self.options = options;
        Ok(())
    }

    /// Any bytes are a query. It fails only past 1 GiB, or for lack of memory.
    pub fn digest(&mut self, query: &[u8]) -> Result<Digest<'_>> {
        if query.len() > LONGEST_QUERY {
            return Err(Error::new(Status::LimitExceeded, "the query is over the limit of 1 GiB"));
        }
        let Self {
            backend,
            dialect,
            ref options,
            ref mut copies,
            ref mut secrets,
            ref mut tokens,
            ref mut writer,
            ref mut summary,
        } = *self;
        copies.fill(backend, query)?;
        secrets.read(options, copies, tokens)?;
        writer.write(dialect, copies, tokens, options.spans)?;
        let fingerprint = xxhash_rust::xxh3::xxh3_64(writer.form());
        summary.clear();
        if options.summary {
            summary.find(query, tokens)?;
        }
        let is_shortened = writer.finish_text(copies, options.limit)?;
        Ok(Digest {
            fingerprint,
            is_broken: tokens.is_broken,
            is_shortened,
            spans: &writer.spans,
            text: writer.text(),
            operation: summary.operation(),
            summary: summary.text(),
            tables: &summary.tables,
        })
    }
}
