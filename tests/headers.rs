//! The committed headers are the generated ones.

use std::path::Path;
use std::{env, fs};

#[test]
fn committed_headers_match_the_sources() {
    for name in [
        "tokenize_simd.h",
        "lime_simd_scan.h",
        "lime_simd_sql.h",
        "lime_simd_digest.h",
        "lime_simd_bench.h",
    ] {
        let generated = &fs::read_to_string(Path::new(env!("OUT_DIR")).join(name)).unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("include").join(name);
        if env::var_os("LSIMD_UPDATE_HEADERS").is_some() {
            fs::write(&path, generated).unwrap();
        }
        let committed = fs::read_to_string(path).unwrap();
        assert!(committed.lines().eq(generated.lines()), "{name} has drifted: run `make headers`");
    }
}
