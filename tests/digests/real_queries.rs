//! The queries that real clients sent.

use std::collections::{HashMap, HashSet};

use lime_simd::sql::Dialect::{Mysql, Postgresql};
use lime_simd::sql::{DigestOptions, Digester};

/// The hashes are of a set's fingerprints in order, and of its groups. Users store those, so none may change.
/// The last number is how many groups libpg_query 18 makes.
#[test]
#[ignore = "needs LSIMD_QUERIES, the folder with the real queries"]
fn none_is_broken_or_shows_a_value_or_changes_its_fingerprint() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("LSIMD_QUERIES").expect("LSIMD_QUERIES is set"));
    for (name, dialect, pinned, theirs) in [
        ("mysql-orm", Mysql, [0x3133_42FC_2309_338C, 0x92B6_8492_1E9C_E46F], None),
        ("postgresql-driver", Postgresql, [0xAC71_81ED_E099_A89F, 0xA930_C03A_F9CB_419A], Some(99)),
        ("postgresql-oltp", Postgresql, [0x3C45_4AF5_B343_B1ED, 0x7290_AAF6_5D2A_5484], Some(76)),
        ("postgresql-orm", Postgresql, [0xE2AB_5131_186B_316A, 0xFD00_76DC_E1C9_F8DB], Some(125)),
    ] {
        let options = DigestOptions {
            placeholders: name.ends_with("driver"),
            group: true,
            ..Default::default()
        };
        let (mut digester, mut hashes) =
            (Digester::new(dialect, options).unwrap(), [Vec::new(), Vec::new()]);
        let mut groups = HashMap::new();
        for query in
            std::fs::read(folder.join(name).with_extension("nul")).unwrap().split(|&byte| byte == 0)
        {
            let digest = digester.digest(query).unwrap();
            // The clients' made-up values have these in them.
            let shows_value = digest.text().contains("SEKRET") || digest.text().contains("73319");
            assert!(!digest.is_broken && !shows_value, "{}", query.escape_ascii());
            hashes[0].extend(digest.fingerprint.to_le_bytes());
            hashes[1].extend(digest.group.to_le_bytes());
            assert_eq!(*groups.entry(digest.fingerprint).or_insert(digest.group), digest.group);
        }
        assert_eq!(hashes.map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes)), pinned, "{name}");
        let count = groups.into_values().collect::<HashSet<_>>().len();
        assert!(
            theirs.is_none_or(|theirs| 100 * count.abs_diff(theirs) <= 15 * theirs),
            "{name}: {count}"
        );
    }
}
