//! Every backend against the plain tokenizer. The first two bytes choose the batch size and which
//! of the input's own identifiers are keywords.

#![no_main]

#[path = "../../tests/common/sql_reference.rs"]
mod sql_reference;

use lime_simd::Backend;
use sql_reference::{keyword_set, library_tokens, plain_tokens};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [batch, chosen, input @ ..] = data else { return };
    let mut words: Vec<(&[u8], i32)> = Vec::new();
    for (index, name) in plain_tokens(input, &[]).iter().filter(|t| t.code == -1).enumerate() {
        let word = &input[name.offset..][..name.length];
        let is_new = !words.iter().any(|(known, _)| known.eq_ignore_ascii_case(word));
        if is_new && chosen >> (index % 8) & 1 == 1 {
            words.push((word, index as i32));
        }
    }
    let keywords = (*chosen != 0).then(|| keyword_set(&words));
    let expected = plain_tokens(input, &words);
    for backend in Backend::usable() {
        let got = library_tokens(backend, input, keywords.as_ref(), usize::from(*batch) + 1);
        assert_eq!(got, expected, "{backend:?}");
    }
});
