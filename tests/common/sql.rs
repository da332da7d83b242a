//! What must hold of any input. The reference is the lexer alone. That in turn is held to
//! `lime_reference` here, and to the real scanners in `tests/oracles`.

use lime_simd::Backend;
use lime_simd::sql::{
    Cause, Columns, Dialect, Ending, Flow, Keywords, Mode, Options, Piece, PieceKind, Sql, Table,
    Token, TokenKind, TokenType, work_done,
};

use super::c_api::Reading;
use super::lime_reference::lime_tokens;

#[rustfmt::skip]
const WORDS: &[(&[u8], i32)] = &[
    (b"select", 0), (b"a", 1), (b"X", 2), (b"ab", 3), (b"e1", 4), (b"_", 5), ("é".as_bytes(), 6),
    (b"uescape", 7), (b"fifteen_letters", 8), (b"sixteen__letters", 9), (b"v", 10), (b"a$", 11),
    (b"sixteen__letters_and_more", i32::MAX), (b",", 12), (b"<=", 13),
];

pub fn keyword_set() -> Keywords {
    let mut keywords = Keywords::default();
    WORDS.iter().for_each(|&(word, code)| keywords.add(word, code).unwrap());
    keywords
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain {
    pub code: i32,
    pub cause: i32,
    pub offset: usize,
    pub length: usize,
    pub line: u32,
    pub column: u32,
    pub mode: u16,
}

impl From<Token<'_>> for Plain {
    fn from(Token { kind, text, offset, line, column, mode, .. }: Token<'_>) -> Self {
        let (code, cause) = numbers(kind);
        Self {
            code,
            cause,
            offset: offset as usize,
            length: text.len(),
            line,
            column,
            mode: mode.bits(),
        }
    }
}

fn numbers(kind: TokenKind) -> (i32, i32) {
    match kind {
        TokenKind::Keyword(code) => (code, 0),
        TokenKind::Plain(plain) => (plain as i32, 0),
        TokenKind::Illegal(cause) => (TokenType::Illegal as i32, cause as i32),
    }
}

/// It asks for the last token's position first, so that the others must be counted afresh.
fn take_columns(
    mut columns: Columns<'_>,
    input: &[u8],
    found: &mut Vec<Plain>,
) -> lime_simd::Result<()> {
    let count = columns.starts().len();
    columns.locate(count - 1)?;
    for token in 0..count {
        let ((code, cause), (line, column)) =
            (numbers(columns.kind(token)), columns.locate(token)?);
        let (offset, text) =
            (columns.offset() as usize + columns.starts()[token] as usize, columns.token(token));
        assert!(
            text == &input[offset..][..text.len()] && i32::from(columns.causes()[token]) == cause
        );
        assert!(
            columns.types()[token] < 0 && (code >= 0 || code == i32::from(columns.types()[token]))
        );
        found.push(Plain {
            code,
            cause,
            offset,
            length: text.len(),
            line: line as u32,
            column: column as u32,
            mode: columns.mode().bits(),
        });
    }
    Ok(())
}

/// With no chunk sizes, the input is given whole.
pub fn columns(sql: Sql<'_>, input: &[u8], chunks: &[usize]) -> Vec<Plain> {
    let mut found = Vec::new();
    if chunks.is_empty() {
        let mut reader = sql.columns(&input[..input.len() / 2]);
        reader.read().unwrap();
        reader.reset(input);
        while let Some(columns) = reader.read().unwrap() {
            take_columns(columns, input, &mut found).unwrap();
        }
    } else {
        let mut stream = sql.token_stream().unwrap();
        let mut each = |columns: Columns<'_>| take_columns(columns, input, &mut found);
        in_chunks(input, chunks, |chunk| stream.push_columns(chunk, &mut each)).unwrap();
        stream.finish_columns(each).unwrap();
    }
    found
}

pub fn tokens(sql: Sql<'_>, input: &[u8]) -> Vec<Plain> {
    sql.tokens(input).map(|token| token.unwrap().into()).collect()
}

/// Chunks of these sizes, over and over. Each is a copy that is freed once it has been read.
fn in_chunks(
    mut input: &[u8],
    sizes: &[usize],
    mut push: impl FnMut(&[u8]) -> lime_simd::Result<()>,
) -> lime_simd::Result<()> {
    for &size in sizes.iter().cycle() {
        if input.is_empty() {
            break;
        }
        push(&Vec::from(input.split_off(..size.min(input.len())).unwrap()))?;
    }
    Ok(())
}

/// Whole pieces, each with its kind, offset, line and text, and any error.
#[derive(Debug, Default, PartialEq)]
pub struct Split {
    pub pieces: Vec<(PieceKind, usize, u64, Vec<u8>)>,
    /// Each one's column, ending, flow and mode, and the bytes around it.
    pub details: Vec<(u64, Ending, Flow, Mode, [usize; 2])>,
    pub tables: Vec<Option<Table>>,
    pub error: Option<String>,
}

impl Split {
    fn forget_dropped(&mut self) {
        while let Some(at) = self.details.iter().position(|details| details.1 == Ending::Dropped) {
            _ = (self.pieces.remove(at), self.details.remove(at), self.tables.remove(at));
        }
    }
}

/// With no chunk sizes, the input is given whole.
pub fn split(sql: Sql<'_>, input: &[u8], chunks: &[usize]) -> Split {
    let (mut pieces, mut parts) = (Vec::new(), [const { Vec::new() }; 4]);
    let (mut details, mut tables, mut leads, mut located) = (Vec::new(), Vec::new(), [0; 4], 0);
    let mut each = |piece: Piece<'_>| {
        let (parts, lead) =
            (&mut parts[piece.kind as usize - 1], &mut leads[piece.kind as usize - 1]);
        parts.extend_from_slice(piece.text);
        *lead += piece.lead;
        if located < 20 && input.len() < 10_000 && !piece.text.is_empty() {
            let at = input.len() % piece.text.len();
            let place = piece.locate(at).unwrap();
            let offset = place.offset as usize;
            assert_eq!(
                (input[offset], place_of(input, offset)),
                (piece.text[at], (place.line, place.column)),
                "\"{}\"",
                shown(input)
            );
            located += 1;
        }
        if piece.is_last {
            details.push((
                piece.column,
                piece.ending,
                piece.flow,
                piece.mode,
                [std::mem::take(lead), piece.trail],
            ));
            tables.push(piece.table.cloned());
            pieces.push((piece.kind, piece.offset as usize, piece.line, std::mem::take(parts)));
        }
    };
    let outcome = if chunks.is_empty() {
        sql.split(input, each)
    } else {
        let mut stream = sql.piece_stream();
        in_chunks(input, chunks, |chunk| stream.push(chunk, &mut each))
            .and_then(|()| stream.finish(each))
    };
    Split { pieces, details, tables, error: outcome.err().map(|error| error.to_string()) }
}

fn place_of(input: &[u8], offset: usize) -> (u64, u64) {
    let found = with_positions(
        input,
        &[Plain { code: 0, cause: 0, offset, length: 0, line: 0, column: 0, mode: 0 }],
    )[0];
    (found.line.into(), found.column.into())
}

pub struct Checker {
    backends: Vec<Backend>,
    keywords: Keywords,
}

impl Checker {
    pub fn new(backends: Vec<Backend>) -> Self {
        Self { backends, keywords: keyword_set() }
    }

    /// The bits of `variant` turn on keywords and comments, and turn client rules off.
    pub fn check(&self, dialect: Dialect, input: &[u8], variant: usize, chunks: &[usize]) {
        self.check_tokens(dialect, input, variant, chunks);
        self.check_pieces(dialect, input, variant, chunks);
    }

    pub fn check_tokens(&self, dialect: Dialect, input: &[u8], variant: usize, chunks: &[usize]) {
        let case =
            || format!("{dialect:?}, variant {variant}, chunks {chunks:?}, \"{}\"", shown(input));
        let mut sql = Sql::new(dialect).with_options(options(variant));
        let mut expected = tokens(sql.plainly(), input);
        assert_eq!(expected, with_positions(input, &expected), "{}", case());
        if dialect == Dialect::Lime {
            let found = expected.iter().filter(|t| t.code != TokenType::Comment as i32);
            let found: Vec<_> = found.map(|t| (t.code, t.cause, t.offset, t.length)).collect();
            assert_eq!(found, lime_tokens(input), "{}", case());
        }
        if options(variant).comments {
            assert!(are_gaps_blank(input, &expected), "{}", case());
        }
        self.check_in_c(dialect, input, variant, chunks, &expected);
        if variant & 1 != 0 {
            sql = sql.with_keywords(&self.keywords);
            give_codes(input, &mut expected, dialect);
        }
        for &backend in &self.backends {
            assert_same(&tokens(sql.on(backend), input), &expected, || {
                format!("{backend:?}, whole, {}", case())
            });
            if !chunks.is_empty() {
                let (mut stream, mut found) = (sql.on(backend).token_stream().unwrap(), Vec::new());
                let mut each = |token: Token<'_>| {
                    assert!(token.text == &input[token.offset as usize..][..token.text.len()]);
                    found.push(token.into());
                };
                in_chunks(input, chunks, |chunk| stream.push(chunk, &mut each)).unwrap();
                stream.finish(each).unwrap();
                assert_same(&found, &expected, || format!("{backend:?}, {}", case()));
            }
        }
        let backend = self.backend_for(input);
        let chunks = if input.len().is_multiple_of(2) { chunks } else { &[] };
        let found = columns(sql.on(backend), input, chunks);
        assert_same(&found, &expected, || format!("{backend:?}, columns, {}", case()));
    }

    /// For the checks that do not depend on the kernels.
    fn backend_for(&self, input: &[u8]) -> Backend {
        self.backends[input.len() / 2 % self.backends.len()]
    }

    /// The input's length chooses the capacities, the limit and what came before a reset.
    fn check_in_c(
        &self,
        dialect: Dialect,
        input: &[u8],
        variant: usize,
        chunks: &[usize],
        all: &[Plain],
    ) {
        let choice = input.len();
        let reading = Reading {
            dialect,
            flags: variant as u32 >> 1 & 3,
            limit: [u64::MAX, u64::MAX, 1 << 30, 9, 2048][choice % 5],
            capacities: &[1 + choice % 37, [0, 16, 300][choice % 3], 1 + choice % 7],
            chunks: if choice % 4 < 2 { chunks } else { &[] },
            reset_after: [0, 70, 600][choice / 7 % 3],
        };
        let case = || format!("{reading:?}, \"{}\"", shown(input));
        let (mut found, failure) = reading.tokens(self.backend_for(input), input);
        // A comment counts, whether or not it is asked for.
        let sql = Sql::new(dialect).with_options(Options { comments: true, ..options(variant) });
        let is_over = |token: &Plain| {
            token.length as u64 > reading.limit && token.code != TokenType::Data as i32
        };
        let over = if reading.limit < choice as u64 {
            tokens(sql, input).into_iter().find(is_over)
        } else {
            None
        };
        let Some(over) = over else {
            assert_eq!(failure, None, "{}", case());
            return assert_same(&found, all, case);
        };
        let failed = Plain {
            code: TokenType::Illegal as i32,
            cause: Cause::Failed as i32,
            length: 0,
            mode: 0,
            ..over
        };
        assert_eq!(found.pop(), Some(failed), "{}", case());
        assert_same(&found, &all[..all.partition_point(|token| token.offset < over.offset)], case);
        let place = format!("line {}, column {} (byte {})", over.line, over.column, over.offset);
        assert!(failure.is_some_and(|message| message.contains(&place)), "{}", case());
    }

    /// Reading four times as many of `unit` takes under six times the work. Only a build with debug
    /// assertions counts any.
    pub fn check_growth(
        &self,
        dialect: Dialect,
        [start, unit, end]: [&[u8]; 3],
        variant: usize,
        chunk: usize,
    ) {
        let sql = Sql::new(dialect).on(self.backends[0]).with_options(options(variant));
        let in_parts = sql.with_options(Options { part_size: 100, ..options(variant) });
        let [few, many] = [1, 4].map(|times| {
            let input = [start, &unit.repeat(times * (1 + 20_000 / unit.len())), end].concat();
            let before = work_done();
            let mut stream = sql.token_stream().unwrap();
            in_chunks(&input, &[chunk], |chunk| stream.push(chunk, |_| {})).unwrap();
            stream.finish(|_| {}).unwrap();
            tokens(sql, &input);
            for (sql, chunks) in [(sql, &[][..]), (sql, &[chunk]), (in_parts, &[chunk])] {
                split(sql, &input, chunks);
            }
            work_done() - before
        });
        let [start, unit, end] = [start, unit, end].map(shown);
        assert!(few > 0 || !cfg!(debug_assertions), "work is counted");
        assert!(
            many <= 6 * few,
            "{dialect:?}, variant {variant}, chunks of {chunk}: {few}, then {many} for {start:?} {unit:?}... {end:?}"
        );
    }

    fn check_pieces(&self, dialect: Dialect, input: &[u8], variant: usize, chunks: &[usize]) {
        let case =
            || format!("{dialect:?}, variant {variant}, chunks {chunks:?}, \"{}\"", shown(input));
        let options = Options { tables: !input.len().is_multiple_of(4), ..options(variant) };
        let sql = Sql::new(dialect).with_options(options);
        let expected = split(sql.plainly(), input, &[]);
        for (piece, details) in expected.pieces.iter().zip(&expected.details).take(50) {
            assert_eq!(place_of(input, piece.1), (piece.2, details.0), "{}", case());
        }
        if options.comments && expected.error.is_none() {
            let texts = expected.pieces.iter().flat_map(|piece| &piece.3);
            assert!(texts.eq(input), "not every byte is covered: {}", case());
        }
        // A long gap after a statement's last token cannot be left out of its parts.
        let has_long_gap = input.split(|&byte| byte == b';').any(|part| part.len() > 64 << 10);
        let part_size = if has_long_gap { u64::MAX } else { [0, 10, 700][input.len() % 3] };
        let in_parts = sql.with_options(Options { part_size, ..options });
        let bytewise = [if input.len() < 10_000 { 1 } else { 50 }];
        let mut ways = vec![(sql, &bytewise[..]), (in_parts, &bytewise)];
        for &backend in &self.backends {
            ways.extend([
                (sql.on(backend), &[][..]),
                (sql.on(backend), chunks),
                (in_parts.on(backend), chunks),
            ]);
        }
        for (sql, chunks) in ways {
            let (mut found, case) =
                (split(sql, input, chunks), || format!("{sql:?} {chunks:?}, {}", case()));
            // Only its parts show a statement that is dropped. Otherwise it leads to the command.
            let has_dropped = found.details.iter().any(|details| details.1 == Ending::Dropped);
            if !(has_dropped && options.comments) {
                found.forget_dropped();
                assert_same(&found.pieces, &expected.pieces, case);
                assert_same(&found.details, &expected.details, case);
                assert_same(&found.tables, &expected.tables, case);
                assert_eq!(found.error, expected.error, "{}", case());
            }
        }
    }
}

fn options(variant: usize) -> Options {
    Options { comments: variant & 2 != 0, client_rules: variant & 4 == 0, ..Options::default() }
}

fn shown(input: &[u8]) -> String {
    input[..input.len().min(3000)].escape_ascii().to_string()
}

fn assert_same<T: PartialEq + std::fmt::Debug>(
    found: &[T],
    expected: &[T],
    case: impl Fn() -> String,
) {
    if let Some(at) =
        (0..found.len().max(expected.len())).find(|&at| found.get(at) != expected.get(at))
    {
        panic!("{}:\n got {:?}\nwant {:?}", case(), found.get(at), expected.get(at));
    }
}

fn with_positions(input: &[u8], tokens: &[Plain]) -> Vec<Plain> {
    let at_least =
        |offset: usize| offset.max(if input.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 });
    let (mut at, mut line, mut column) = (at_least(0), 1, 1);
    let place = |token: &Plain| {
        for at in std::mem::replace(&mut at, at_least(token.offset))..token.offset {
            if input[at] == b'\n' || input[at] == b'\r' && input.get(at + 1) != Some(&b'\n') {
                (line, column) = (line + 1, 1);
            } else if !(0x80..=0xBF).contains(&input[at]) {
                column += 1;
            }
        }
        Plain { line, column, ..*token }
    };
    tokens.iter().map(place).collect()
}

fn are_gaps_blank(input: &[u8], tokens: &[Plain]) -> bool {
    let ends = [0].into_iter().chain(tokens.iter().map(|token| token.offset + token.length));
    let starts = tokens.iter().map(|token| token.offset).chain([input.len()]);
    ends.zip(starts).all(|(end, start)| {
        input[end..start].iter().all(|byte| b" \0\t\n\r\x0B\x0C\xEF\xBB\xBF".contains(byte))
    })
}

fn give_codes(input: &[u8], tokens: &mut [Plain], dialect: Dialect) {
    let mut ats = (0, 0);
    for token in tokens {
        let text = &input[token.offset..][..token.length];
        let touching_ats = if ats.0 == token.offset { ats.1 } else { 0 };
        ats = (token.offset + token.length, if text == b"@" { touching_ats + 1 } else { 0 });
        let is_variable = dialect == Dialect::Mysql && touching_ats % 2 == 1 && token.code == -1;
        if (token.code == -1 || (-27..=-6).contains(&token.code)) && !is_variable {
            token.code = WORDS
                .iter()
                .find(|word| word.0.eq_ignore_ascii_case(text))
                .map_or(token.code, |word| word.1);
        }
    }
}
