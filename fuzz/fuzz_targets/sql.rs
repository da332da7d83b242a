//! Every backend against the plain path, whole and in chunks. The first byte chooses the dialect and
//! the options, and the next two the chunks' sizes.

#![no_main]

#[path = "../../tests/common/mod.rs"]
mod common;

use std::sync::LazyLock;

use common::sql::Checker;
use lime_simd::sql::Dialect;

static CHECKER: LazyLock<Checker> = LazyLock::new(|| Checker::new(common::backends()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, first, second, input @ ..] = data else { return };
    let chunks = [usize::from(*first) + 1, usize::from(*second) * 4 + 1];
    CHECKER.check(Dialect::ALL[usize::from(choice % 4)], input, usize::from(choice / 4), &chunks);
});
