//! The queries that real clients sent.

use lime_simd::sql::Dialect::{Mysql, Postgresql};
use lime_simd::sql::{DigestOptions, Digester};

/// Each number is the hash of a set's fingerprints in order. Users store those, so none may change.
#[test]
#[ignore = "needs LSIMD_QUERIES, the folder with the real queries"]
fn none_is_broken_or_shows_a_value_or_changes_its_fingerprint() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("LSIMD_QUERIES").expect("LSIMD_QUERIES is set"));
    for (name, dialect, pinned) in [
        ("mysql-orm", Mysql, 0x3133_42FC_2309_338C),
        ("postgresql-driver", Postgresql, 0xAC71_81ED_E099_A89F),
        ("postgresql-oltp", Postgresql, 0x3C45_4AF5_B343_B1ED),
        ("postgresql-orm", Postgresql, 0xE2AB_5131_186B_316A),
    ] {
        let options =
            DigestOptions { placeholders: name.ends_with("driver"), ..Default::default() };
        let (mut digester, mut fingerprints) =
            (Digester::new(dialect, options).unwrap(), Vec::new());
        for query in
            std::fs::read(folder.join(name).with_extension("nul")).unwrap().split(|&byte| byte == 0)
        {
            let digest = digester.digest(query).unwrap();
            // The clients' made-up values have these in them.
            let shows_value = digest.text().contains("SEKRET") || digest.text().contains("73319");
            assert!(!digest.is_broken && !shows_value, "{}", query.escape_ascii());
            fingerprints.extend(digest.fingerprint.to_le_bytes());
        }
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&fingerprints), pinned, "{name}");
    }
}
