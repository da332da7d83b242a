//! Every backend against the lexer alone, whole and in chunks. The first byte chooses the dialect and
//! the options, and the next two the chunks' sizes. The fourth may have a few bytes repeated, to
//! make very long tokens and to see how work grows, or ask for a digest: of the rest, or of a marked
//! query that the rest chooses. Capacities and limits follow from the length.

#![no_main]

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/common/digests.rs"]
mod digests;
#[path = "../../tests/common/marked.rs"]
mod marked;

use std::sync::{LazyLock, Mutex};

use common::sql::Checker;
use digests::Invariance;
use lime_simd::sql::Dialect;
use marked::{DAMAGES, Marked};

static CHECKER: LazyLock<Checker> = LazyLock::new(|| Checker::new(common::backends()));
static INVARIANCE: LazyLock<Mutex<Invariance>> =
    LazyLock::new(|| Mutex::new(Invariance::new(&common::backends())));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, first, second, stretch, input @ ..] = data else { return };
    let chunks = [usize::from(*first) + 1, usize::from(*second) * 4 + 1];
    let (dialect, variant) = (Dialect::ALL[usize::from(choice % 4)], usize::from(choice / 4));
    let (start, rest) = input.split_at(input.len().min(usize::from(*first)));
    match rest.split_at_checked(1 + usize::from(stretch % 8)) {
        Some((unit, end)) if *stretch >= 248 => {
            CHECKER.check_growth(dialect, [start, unit, end], variant, 19 + chunks[1]);
            digests::check_growth(dialect, [start, unit, end])
        }
        Some((unit, end)) if *stretch >= 240 => CHECKER.check(
            dialect,
            &[start, &unit.repeat(5000 / unit.len()), end].concat(),
            variant,
            &chunks,
        ),
        _ if *stretch >= 192 => INVARIANCE.lock().unwrap().check(dialect, input),
        _ if *stretch >= 160 => {
            let mut choices = input.iter().map(|&byte| usize::from(byte));
            let mut choose = |bound| choices.next().unwrap_or(0) % bound;
            let marked = Marked::new(dialect, DAMAGES[variant % DAMAGES.len()], &mut choose);
            digests::check_marked(dialect, &marked)
        }
        _ => CHECKER.check(dialect, input, variant, &chunks),
    }
});
