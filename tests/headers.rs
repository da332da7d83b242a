//! The committed headers are the generated ones.

use std::path::Path;
use std::{env, fs};

#[test]
fn committed_headers_match_the_sources() {
    for (name, generated) in [
        ("lime_simd.h", include_str!(concat!(env!("OUT_DIR"), "/lime_simd.h"))),
        ("tokenize_simd.h", include_str!(concat!(env!("OUT_DIR"), "/tokenize_simd.h"))),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("include").join(name);
        if env::var_os("LSIMD_UPDATE_HEADERS").is_some() {
            fs::write(&path, generated).unwrap();
        }
        let committed = fs::read_to_string(path).unwrap();
        assert!(committed.lines().eq(generated.lines()), "{name} has drifted: run `make headers`");
    }
}
