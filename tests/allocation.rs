//! The paths that promise not to allocate, or not to abort when they cannot.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use lime_simd::bench::{self, Options};
use lime_simd::sql::{self, Dialect, Keywords, Sql};
use lime_simd::{Backend, ByteSet, Masks, Status};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// Larger blocks are refused.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
    static LAST_ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static FREED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size());
        if layout.size() > LARGEST.get() || ALLOCATIONS.get() > LAST_ALLOWED.get() {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREED_BYTES.set(FREED_BYTES.get() + layout.size());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn dispatch_and_scanning() {
    let input = "SELECT 'é', 1e9, ü /* c */ FROM t; ".repeat(20).into_bytes();
    let before = ALLOCATIONS.get();
    black_box(Backend::active());
    for backend in Backend::usable() {
        let set = ByteSet::new(b"SELECT");
        backend.classify(&input, &mut [Masks::default(); 16]).unwrap();
        backend.classify(&input, &mut []).unwrap_err();
        backend.matches(&set, &input, &mut [0; 16]).unwrap();
        assert_eq!((backend.span(&set, &input), backend.cspan(&set, &input)), (6, 0));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_stream_once_it_is_under_way() {
    let chunk = "INSERT INTO t VALUES ('é', 1e9, ü /* c */); ".repeat(20).into_bytes();
    let sql = Sql::new(Dialect::Mysql);
    let (mut tokens, mut pieces) = (sql.token_stream().unwrap(), sql.piece_stream());
    let mut push_all = || {
        for part in chunk.chunks(333) {
            tokens.push(part, |_| {}).unwrap();
            pieces.push(part, |_| {}).unwrap();
        }
        ALLOCATIONS.get()
    };
    let before = push_all();
    assert_eq!(push_all(), before);
}

#[test]
fn reading_whole_inputs_once_warm() {
    let (input, sql) = ("SELECT 'é', 1e9; ".repeat(2000).into_bytes(), Sql::new(Dialect::Sqlite));
    let (mut tokens, mut reader) = (sql.tokens(&input), sql.columns(&input));
    assert!(tokens.next().is_some() && reader.read().unwrap().is_some());
    let before = ALLOCATIONS.get();
    assert_eq!(tokens.count(), 9999);
    for length in [20, input.len()] {
        reader.reset(&input[..length]);
        while reader.read().unwrap().is_some() {}
    }
    assert_eq!((sql.tokens(b"SELECT 1").count(), ALLOCATIONS.get()), (2, before));
}

/// Between them, these use each of a digester's buffers.
fn queries_to_digest() -> [Vec<u8>; 7] {
    [
        b"SET NAMES 'utf8'".into(),
        b"set @a = @@sql_mode".into(),
        "with a as (select 'b\\'') select :c from é . f where (g or h)".into(),
        format!("insert into t values {}('é')", "(1, now()), ".repeat(500)).into(),
        b"select '\x95\\', 'O'Hara'".into(),
        b"create procedure p(a int) begin set b = a; end".into(),
        b"copy t from stdin;\na\n\\.\nselect 1".into(),
    ]
}

fn new_digester(dialect: Dialect) -> lime_simd::Result<sql::Digester> {
    let options = sql::DigestOptions {
        summary: true,
        spans: true,
        group: true,
        placeholders: true,
        ..Default::default()
    };
    sql::Digester::new(dialect, options)
}

#[test]
fn digests_once_warm() {
    let queries = queries_to_digest();
    for dialect in Dialect::ALL {
        let mut digester = new_digester(dialect).unwrap();
        let mut digest_all =
            || queries.each_ref().map(|query| digester.digest(query).unwrap().fingerprint);
        let (fingerprints, before) = (digest_all(), ALLOCATIONS.get());
        assert_eq!((digest_all(), ALLOCATIONS.get()), (fingerprints, before), "{dialect:?}");
    }
}

/// Whichever allocation is the first to be refused, and the same digester works afterwards.
#[test]
fn a_digest_is_right_or_fails_when_memory_is_gone() {
    for (dialect, query) in Dialect::ALL
        .into_iter()
        .flat_map(|dialect| queries_to_digest().map(|query| (dialect, query)))
    {
        let fingerprint =
            |digester: &mut sql::Digester| digester.digest(&query).map(|digest| digest.fingerprint);
        let wanted = fingerprint(&mut new_digester(dialect).unwrap()).unwrap();
        let mut failures = 0;
        for allowed in 0..100 {
            LAST_ALLOWED.set(ALLOCATIONS.get() + allowed);
            let mut digester = new_digester(dialect);
            let outcome = digester.as_mut().map_err(|error| error.status());
            let outcome =
                outcome.and_then(|digester| fingerprint(digester).map_err(|error| error.status()));
            LAST_ALLOWED.set(usize::MAX);
            assert!(outcome == Ok(wanted) || outcome == Err(Status::OutOfMemory), "{outcome:?}");
            assert!(digester.is_err() || fingerprint(&mut digester.unwrap()).unwrap() == wanted);
            failures += usize::from(outcome.is_err());
        }
        assert!((5..100).contains(&failures), "{failures} for {}", query.escape_ascii());
    }
}

/// docs/digests.md gives these figures. Buffers double, so a digester may reserve twice what it uses.
#[test]
fn a_digesters_memory_is_what_the_docs_say() {
    let [byte, shown_byte, escaped_byte, reread_byte, span, level, statement] =
        [4, 3, 9, 3, 12, 28, 8];
    let cases: [(&[u8], &[u8], bool, usize); 7] = [
        (b"select a in (", b"1,", false, 2 * byte),
        (b"select ", b"a,", false, 2 * (byte + shown_byte)),
        (b"select a", b"\xFF", false, byte + escaped_byte),
        (br"select 'a\' -- '", b"\n,a", false, 3 * (byte + shown_byte + reread_byte)),
        (b"select a in (", b"1,", true, 2 * byte + span),
        (b"select a in ", b"(", true, byte + shown_byte + level),
        (b"", b"a;", false, 2 * (byte + shown_byte) + statement),
    ];
    for (start, unit, spans, bytes_per_unit) in cases {
        let (count, held) = (150_000, || BYTES.get().wrapping_sub(FREED_BYTES.get()));
        let (query, options) = (
            [start, &unit.repeat(count)].concat(),
            sql::DigestOptions { spans, ..Default::default() },
        );
        let before = held();
        let mut digester = sql::Digester::new(Dialect::Mysql, options).unwrap();
        digester.digest(&query).unwrap();
        let (reserved, stated) = (held().wrapping_sub(before), count * bytes_per_unit);
        assert!((stated..2 * stated).contains(&reserved), "{reserved} for {}", unit.escape_ascii());
    }
}

/// A job's outcomes when it is allowed no allocation, then one, and so on.
fn with_ever_more_memory<T>(job: &dyn Fn() -> lime_simd::Result<T>) -> Vec<Result<T, Status>> {
    let outcome = |allowed| {
        LAST_ALLOWED.set(ALLOCATIONS.get() + allowed);
        let outcome = job().map_err(|error| error.status());
        LAST_ALLOWED.set(usize::MAX);
        outcome
    };
    (0..30).map(outcome).collect()
}

/// Each job fails in its own way. Whichever allocation is the first to be refused, it gives that
/// error or a lack of memory.
#[test]
fn no_error_in_sql_aborts_when_memory_is_gone() {
    let limited =
        Sql::new(Dialect::Postgresql).with_options(sql::Options { limit: 5, ..Default::default() });
    let add = |word: &[u8], code| {
        let mut keywords = Keywords::default();
        keywords.add(b"a", 1).and_then(|()| keywords.add(word, code))
    };
    let jobs: [(Status, &dyn Fn() -> lime_simd::Result<()>); 7] = [
        (Status::BadSql, &|| limited.split(b"a \\echo\n b; 'c", |_| {})),
        (Status::BadSql, &|| {
            limited.pieces(b"a \\echo\n b; 'c").try_for_each(|piece| piece.map(drop))
        }),
        (Status::LimitExceeded, &|| limited.piece_stream().push(b"a long one;", |_| {})),
        (Status::LimitExceeded, &|| limited.token_stream()?.push(b"a 'long one';", |_| {})),
        (Status::Duplicate, &|| add(b"A", 2)),
        (Status::InvalidArgument, &|| add(b"\xFF b", 2)),
        (Status::InvalidArgument, &|| add(b"b", -2)),
    ];
    for (status, job) in jobs {
        let mut outcomes = with_ever_more_memory(job);
        outcomes.dedup();
        assert_eq!(outcomes, [Err(Status::OutOfMemory), Err(status)]);
    }
}

/// Whichever allocation is the first to be refused.
#[test]
fn a_mode_is_followed_or_memory_is_gone() {
    let (sql, script) = (Sql::new(Dialect::Mysql), b"set @a = 'ANSI'; set sql_mode = @a; b");
    let jobs: [&dyn Fn() -> lime_simd::Result<sql::Mode>; 2] =
        [&|| sql.tokens(script).try_fold(sql::Mode::DEFAULT, |_, token| Ok(token?.mode)), &|| {
            sql.pieces(script).try_fold(sql::Mode::DEFAULT, |_, piece| Ok(piece?.mode))
        }];
    for job in jobs {
        let mut outcomes = with_ever_more_memory(job);
        outcomes.dedup();
        assert_eq!(outcomes, [Err(Status::OutOfMemory), Ok(sql::Mode::ANSI_QUOTES)]);
    }
}

#[test]
fn a_table_is_named_or_memory_is_gone() {
    let options = sql::Options { tables: true, ..Default::default() };
    let script = b"\\c d\ninsert into t (a) table u; copy s.t (a, b) from stdin;\n1\n\\.";
    let mut outcomes = with_ever_more_memory(&|| {
        let mut names = 0;
        let count = |piece: sql::Piece<'_>| {
            names += piece.table.map_or(0, |table| table.columns().chain(table.database()).count());
        };
        Sql::new(Dialect::Postgresql).with_options(options).split(script, count).map(|()| names)
    });
    outcomes.dedup();
    assert_eq!(outcomes, [Err(Status::OutOfMemory), Ok(8)]);
}

#[test]
fn taking_samples() {
    let mut seen = Vec::with_capacity(6000);
    let options = Options { samples: Some(5000), calls_per_sample: Some(1), ..Options::default() };
    bench::measure("", &mut || seen.push(ALLOCATIONS.get()), options).unwrap();
    assert!(seen.len() == 5100 && seen[100] == seen[5099]);
}

#[test]
fn loading_takes_a_small_multiple_of_the_file_or_fails_cleanly() {
    let entry = |samples: usize, objects: usize| {
        let (samples, objects) = ("1,".repeat(samples), r#"{"a":1},"#.repeat(objects));
        format!(r#"{{"label":"","samples_ns":[{samples}1],"env":{{"k":[{objects}0]}}}}"#)
    };
    for entries in [vec![entry(100_000, 0)], vec![entry(0, 100_000); 3], vec![entry(0, 0); 9000]] {
        let (file, text) =
            (tempfile::NamedTempFile::new().unwrap(), format!("[{}]", entries.join(",")));
        std::fs::write(&file, &text).unwrap();
        let before = BYTES.get();
        assert_eq!(bench::load(&file).unwrap().len(), entries.len());
        assert!(BYTES.get() - before < 10 * text.len(), "{}", (BYTES.get() - before) / text.len());

        let mut statuses = [1 << 14, text.len(), 2 * text.len()].map(|largest| {
            LARGEST.set(largest);
            let status = bench::load(&file).err().map(|error| error.status());
            LARGEST.set(usize::MAX);
            status
        });
        assert_eq!(statuses[0].take(), Some(Status::OutOfMemory));
        assert!(statuses.iter().flatten().all(|&status| status == Status::OutOfMemory));
    }
}
