//! A query's text with every value hidden, and a fingerprint of its shape.
//!
//! No step looks at an ordinary token. Each finds the few that matter to it by their masks, and edits those:
//!
//! 1. `tokens` and `classify` turn the tokenizer's stretches into a `Query`.
//! 2. `secrets` chooses how to read the quotes, and hides each token that may be a value.
//! 3. `values` joins a value with its sign or prefix, and `lists` drops repeats.
//! 4. `writer` squeezes the bytes into the text, and into the form that is hashed.
//! 5. `summary` finds the operations and the tables, and `group` edits the masks for a second form.

mod blocks;
mod buffer;
mod classify;
mod group;
mod keywords;
mod kind;
mod lists;
mod one_line;
mod query;
mod secrets;
mod source;
mod spans;
mod statements;
mod summary;
mod token;
mod tokens;
mod values;
mod word_table;
mod writer;

use std::sync::{Mutex, PoisonError};

use group::Grouper;
pub use keywords::{Keyword, TokenClass};
use lists::Lists;
use query::Query;
use secrets::{Places, Readings, Verdict};
use source::Source;
pub use spans::{Span, SpanKind};
use statements::Statements;
use summary::Summary;
use tokens::{Input, QueryTokens};
use writer::Writer;

use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::sql::options::setters;
use crate::sql::{Dialect, Mode, Table};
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
    /// Whether to find the group.
    pub group: bool,
}

impl Default for DigestOptions {
    fn default() -> Self {
        Self {
            mode: Mode::DEFAULT,
            placeholders: false,
            limit: usize::MAX,
            summary: false,
            spans: false,
            group: false,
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
        with_group: group: bool,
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
    /// Of a looser shape, for counting. It is as lasting as the fingerprint, and 0 unless it was asked for.
    pub group: u64,
    /// The number of statements. The semicolons within a routine's or a trigger's body end none.
    pub statement_count: usize,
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
    pub(crate) tables: FoundTables<'a>,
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
        self.tables.with_nuls().map(without_nul)
    }

    /// One of the `tables`, unquoted and with its schema apart, as a piece's table is.
    pub fn table(&self, index: usize) -> Result<Table> {
        Table::named(self.tables.dialect, self.tables.mode, self.tables.spelling(index)?)
    }
}

/// The tables of a digest, and the rules that their names are read under.
#[derive(Clone, Copy)]
pub(crate) struct FoundTables<'a> {
    pub dialect: Dialect,
    pub mode: Mode,
    summary: &'a Summary,
    source: &'a Source,
}

impl<'a> FoundTables<'a> {
    #[inline(always)]
    pub fn with_nuls(self) -> impl Iterator<Item = &'a [u8]> {
        self.summary.tables.iter().map(|table| &self.summary.names.get()[table.name.clone()])
    }

    /// A table's name as it is in the query.
    pub fn spelling(self, index: usize) -> Result<&'a [u8]> {
        let table = self
            .summary
            .tables
            .get(index)
            .ok_or(Error::invalid("the last digest has no such table"))?;
        Ok(self.source.part(table.place.clone()))
    }
}

/// Makes digests. It keeps its memory from one to the next.
pub struct Digester {
    backend: Backend,
    dialect: Dialect,
    options: DigestOptions,
    source: Source,
    /// It is never locked. It keeps a digester `Sync`, though the masks are in `Cell`s.
    masks: Mutex<(Readings, QueryTokens)>,
    places: Places,
    statements: Statements,
    lists: Lists,
    writer: Writer,
    spans: Vec<Span>,
    summary: Summary,
    grouper: Grouper,
    /// The mode that the last query was read under.
    last_mode: Mode,
}

opaque_debug!(Digester, FoundTables<'_>);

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
            source: Source::default(),
            masks: Mutex::new((Readings::new(backend, dialect)?, QueryTokens::default())),
            places: Places::default(),
            statements: Statements::default(),
            lists: Lists::default(),
            writer: Writer::default(),
            spans: Vec::new(),
            summary: Summary::default(),
            grouper: Grouper::default(),
            last_mode: options.mode,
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
        let Self { backend, dialect, ref options, .. } = *self;
        self.summary.clear();
        self.spans.clear();
        let padded = self.source.pad(query)?;
        let input = &Input {
            backend,
            dialect,
            has_placeholders: options.placeholders,
            bytes: query,
            padded,
        };
        let (readings, tokens) = self.masks.get_mut().unwrap_or_else(PoisonError::into_inner);
        let verdict = readings.read(input, options.mode, tokens)?;
        let query = &tokens.query(input);
        let is_cut = self.places.hide(query, options.mode, verdict.head)?;
        self.statements.find(query)?;
        backend.run::<Rewrite, _, _>((query, &verdict), (&mut self.lists, &mut self.writer))?;
        if options.spans {
            spans::find(query, &mut self.spans)?;
        }
        let (fingerprint, mut group) = (self.writer.hash_of_form(), 0);
        let is_shortened = self.writer.finish_text(options.limit)?;
        if options.summary | options.group {
            query.erase_dropped();
            self.summary.find_outline(query, &self.statements)?;
            if options.summary {
                self.summary.write(query)?;
            }
            if options.group {
                group = self.grouper.group(
                    query,
                    &self.summary.outline.items,
                    &mut self.lists,
                    &mut self.writer,
                )?;
            }
        }
        self.last_mode = verdict.mode;
        Ok(Digest {
            fingerprint,
            group,
            statement_count: self.statements.count(),
            is_broken: verdict.is_broken | is_cut,
            is_shortened,
            spans: &self.spans,
            text: self.writer.text(),
            operation: self.summary.operation(),
            summary: self.summary.text(),
            tables: self.last_tables(),
        })
    }

    #[inline(always)]
    pub(crate) fn last_tables(&self) -> FoundTables<'_> {
        let Self { dialect, last_mode, ref summary, ref source, .. } = *self;
        // A statement of the query may have turned that mode on.
        let quotes = if dialect == Dialect::Mysql { Mode::ANSI_QUOTES } else { Mode::DEFAULT };
        FoundTables { dialect, mode: last_mode | quotes, summary, source }
    }
}

/// Applies the fingerprint's rules, and writes the text and the form.
struct Rewrite;

impl Routine<(&Query<'_>, &Verdict), (&mut Lists, &mut Writer)> for Rewrite {
    type Output = Result<()>;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (query, verdict): (&Query<'_>, &Verdict),
        (lists, writer): (&mut Lists, &mut Writer),
    ) -> Result<()> {
        if query.findings.has_value_cues.get() {
            values::join(query);
        }
        if query.findings.has_list_cues.get() {
            lists.apply(query, verdict.defines_columns)?;
        }
        // Any last semicolons go.
        if query.findings.semicolons > 0 {
            let end = query.bytes.len();
            let last = query.find_before(end, |block| block.starts.get() & !block.semicolons.get());
            query.drop(if last.is_edge() { 0 } else { last.end() }..end);
        }
        writer.write::<false>(kernel, query)
    }
}
