//! What must hold for every digest. The tests and the fuzzer share these checks.

#![allow(dead_code, reason = "each program uses a part")]

use lime_simd::Backend;
use lime_simd::sql::{Dialect, Digest, DigestOptions, Digester, Mode, work_done};

use crate::marked::Marked;

/// The text, the fingerprint, and whether the query is broken.
pub type Outcome = (String, u64, bool);

pub fn outcome(digest: &Digest<'_>) -> Outcome {
    (digest.text().into(), digest.fingerprint, digest.is_broken)
}

pub fn digested(dialect: Dialect, options: DigestOptions, query: &[u8]) -> Outcome {
    outcome(&Digester::new(dialect, options).unwrap().digest(query).unwrap())
}

/// No marker shows, with any flags, whether or not the digester is told the query's mode.
pub fn check_marked(dialect: Dialect, marked: &Marked) {
    let query = &marked.query[..];
    for (mode, flags) in [Mode::DEFAULT, marked.mode]
        .into_iter()
        .flat_map(|mode| (0..4).map(move |flags| (mode, flags)))
    {
        let (placeholders, summary) = (flags & 1 != 0, flags & 2 != 0);
        let options = DigestOptions {
            mode,
            placeholders,
            summary,
            spans: summary,
            group: summary,
            ..Default::default()
        };
        let mut digester = Digester::new(dialect, options).unwrap();
        let digest = digester.digest(query).unwrap();
        let case = || {
            format!(
                "{dialect:?}, {options:?}: \"{}\" gives {}",
                query.escape_ascii(),
                digest.text()
            )
        };
        let mut texts = [digest.text(), digest.summary(), digest.operation()]
            .into_iter()
            .chain(digest.tables());
        assert!(!texts.any(|text| marked.is_shown_in(text)), "a marker shows: {}", case());
        assert!(
            !(marked.is_valid && mode == marked.mode && digest.is_broken),
            "broken: {}",
            case()
        );
    }
}

/// For any bytes: the text is one line, and the outcome depends on nothing but the query. The
/// digesters have made other digests before.
pub struct Invariance {
    digesters: Vec<(Dialect, DigestOptions, Digester)>,
}

impl Invariance {
    pub fn new(backends: &[Backend]) -> Self {
        let mut digesters = Vec::new();
        for (dialect, &backend) in Dialect::ALL
            .into_iter()
            .flat_map(|dialect| backends.iter().map(move |backend| (dialect, backend)))
        {
            for (placeholders, summary) in [(false, false), (false, true), (true, true)] {
                let options = DigestOptions {
                    placeholders,
                    summary,
                    spans: summary,
                    group: summary,
                    ..Default::default()
                };
                digesters.push((
                    dialect,
                    options,
                    Digester::on(backend, dialect, options).unwrap(),
                ));
            }
        }
        Self { digesters }
    }

    pub fn check(&mut self, dialect: Dialect, query: &[u8]) {
        let may_have_placeholder = query.iter().any(|byte| b"?%:".contains(byte));
        let wanted = [false, may_have_placeholder].map(|placeholders| {
            digested(dialect, DigestOptions { placeholders, ..Default::default() }, query)
        });
        assert!(!wanted[0].0.contains(char::is_control), "{}", wanted[0].0);
        let mut wanted_extras = [None, None];
        // One makes the query too long for the short path, and one moves it within its blocks.
        // Both would hide a byte-order mark, or half a character, at the start.
        let starts: &[&[u8]] = if query.first().is_some_and(u8::is_ascii) {
            &[b"", &[b' '; 600], b"/*%*/"]
        } else {
            &[b""]
        };
        for (_, options, digester) in
            self.digesters.iter_mut().filter(|digester| digester.0 == dialect)
        {
            for start in starts {
                let whole = [start, query].concat();
                let digest = digester.digest(&whole).unwrap();
                let case = || format!("{dialect:?}, {options:?}: \"{}\"", whole.escape_ascii());
                assert_eq!(
                    outcome(&digest),
                    wanted[usize::from(options.placeholders)],
                    "{}",
                    case()
                );
                if options.group {
                    let extras =
                        (digest.group, digest.summary().to_owned(), digest.statement_count);
                    let wanted = wanted_extras[usize::from(options.placeholders)]
                        .get_or_insert(extras.clone());
                    assert_eq!(extras, *wanted, "{}", case());
                }
                assert!(
                    digest.spans.is_sorted_by(|a, b| a.offset + a.length <= b.offset),
                    "{}",
                    case()
                );
            }
        }
    }
}

/// Four times as many `unit`s take at most six times the work.
pub fn check_growth(dialect: Dialect, [start, unit, end]: [&[u8]; 3]) {
    check_nested_growth(dialect, [start, unit, end, b""]);
}

/// The same, with one `closer` at the end for each `unit`.
pub fn check_nested_growth(dialect: Dialect, [start, unit, end, closer]: [&[u8]; 4]) {
    let options = DigestOptions { summary: true, group: true, ..Default::default() };
    let [few, many] = [1, 4].map(|times| {
        // Both counts are multiples of 12, so that both texts end in the same state.
        let count = times * 12 * (1 + 600 / unit.len());
        let query = [start, &unit.repeat(count), end, &closer.repeat(count)].concat();
        let before = work_done();
        digested(dialect, options, &query);
        // A reading stops at its first sign of damage, so some work is always allowed.
        (work_done() - before).max(8 * query.len() as u64)
    });
    let [start, unit, end] = [start, unit, end].map(<[u8]>::escape_ascii);
    assert!(
        many <= 6 * few,
        "{dialect:?}: {few}, then {many} for \"{start}\" \"{unit}\"... \"{end}\""
    );
}
