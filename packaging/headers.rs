//! The part of the build script that has cbindgen write the C headers into `OUT_DIR`.
//!
//! The source tree is never written to: `make headers` copies the result to `include/`.

use std::path::{Path, PathBuf};

use cbindgen::ItemType::{Enums, Functions, OpaqueItems, Structs, Typedefs};
use cbindgen::{Builder, Config, DocumentationStyle, FunctionConfig, Language, RenameRule};

use crate::cargo_var;

const LIME_SOURCES: &[&str] = &["src/class.rs", "src/ffi/lime.rs"];

/// A header for one part of the library.
struct Part {
    name: &'static str,
    summary: &'static str,
    include: &'static str,
    sources: &'static [&'static str],
    /// The Rust types that it declares, each with `Lsimd` in front.
    types: &'static [&'static str],
}

const PARTS: [Part; 4] = [
    Part {
        name: "scan",
        summary: "errors, backends, and scanners for whole buffers",
        include: "tokenize_simd.h",
        sources: &[
            "error.rs",
            "ffi/scan/status.rs",
            "ffi/scan/backend.rs",
            "class.rs",
            "byteset.rs",
            "ffi/scan/masks.rs",
            "ffi/matching/sets.rs",
            "ffi/matching/masks.rs",
        ],
        types: &["Status", "Masks", "ByteSet"],
    },
    Part {
        name: "sql",
        summary: "the tokens and statements of SQL",
        include: "lime_simd_scan.h",
        sources: &[
            "sql/dialect/choice.rs",
            "sql/token.rs",
            "sql/tokens/keywords.rs",
            "sql/script/client/flow.rs",
            "sql/split/piece.rs",
            "sql/table/mod.rs",
            "ffi/dialect.rs",
            "ffi/sql/source.rs",
            "ffi/sql/token.rs",
            "ffi/sql/tokenizer.rs",
            "ffi/sql/columns.rs",
            "ffi/sql/splitter.rs",
            "ffi/sql/table.rs",
            "ffi/sql/value.rs",
        ],
        types: &[
            "Dialect",
            "SqlFlag",
            "TokenType",
            "Cause",
            "Keywords",
            "PieceKind",
            "SqlMode",
            "Flow",
            "Ending",
            "Pending",
            "Target",
            "DataFormat",
        ],
    },
    Part {
        name: "digest",
        summary: "the digests of queries, and each dialect's keywords",
        include: "lime_simd_sql.h",
        sources: &[
            "sql/digest/spans.rs",
            "sql/digest/keywords.rs",
            "ffi/digest/digester.rs",
            "ffi/digest/table.rs",
            "ffi/digest/keywords.rs",
        ],
        types: &["DigestFlag", "SpanKind", "Span", "TokenClass"],
    },
    Part {
        name: "bench",
        summary: "the benchmark harness",
        include: "lime_simd_scan.h",
        sources: &[
            "bench/verdict.rs",
            "bench/result.rs",
            "ffi/bench/callback.rs",
            "ffi/bench/comparison.rs",
            "ffi/bench/run.rs",
            "ffi/bench/fixture.rs",
            "ffi/bench/suite.rs",
            "ffi/bench/result.rs",
            "ffi/bench/report.rs",
        ],
        types: &["Verdict", "BenchResult", "BenchStats"],
    },
];

/// The types that are checked on their way in from C, and what C calls them.
const CHECKED_TYPES: [(&str, &str); 3] =
    [("CBool", "bool"), ("CDialect", "enum LsimdDialect"), ("CVerdict", "enum LsimdVerdict")];

const LINKAGE: &str = "
/* Define LSIMD_DLL to use the Windows DLL. */
#ifndef LSIMD_API
#if defined(_WIN32) && defined(LSIMD_DLL)
#define LSIMD_API __declspec(dllimport)
#else
#define LSIMD_API
#endif
#endif";

const ARCHITECTURES: &str = "

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
#define LSIMD_ARCH_X86
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define LSIMD_ARCH_NEON
#elif defined(__riscv) && __riscv_xlen == 64 && defined(__linux__)
#define LSIMD_ARCH_RVV
#endif";

const CONTRACT: &str = " * A function that returns LsimdStatus writes its outputs only on LSIMD_OK, and otherwise leaves
 * the cause in lsimd_last_error(). (NULL, 0) is an empty input. Any other NULL is an error unless
 * the function says otherwise. Free functions take NULL. Any number of threads may share a const
 * object. */";

pub fn write_all() {
    let out_dir = cargo_var("OUT_DIR");
    write_header(
        &out_dir,
        "tokenize_simd.h",
        lime_config(),
        LIME_SOURCES.iter().map(PathBuf::from),
    );
    for part in &PARTS {
        let sources = part.sources.iter().map(|source| Path::new("src").join(source));
        write_header(&out_dir, &format!("lime_simd_{}.h", part.name), part_config(part), sources);
    }
}

fn common_config(banner: &str, guard: &str, includes: &[&str], preamble: String) -> Config {
    Config {
        language: Language::C,
        cpp_compat: true,
        usize_is_size_t: true,
        no_includes: true,
        sys_includes: includes.iter().map(|&name| name.into()).collect(),
        header: Some(banner.into()),
        include_guard: Some(guard.into()),
        after_includes: Some(preamble),
        documentation_style: DocumentationStyle::C99,
        function: FunctionConfig { prefix: Some("LSIMD_API".into()), ..Default::default() },
        ..Default::default()
    }
}

fn lime_config() -> Config {
    let mut config = common_config(
        "/* lime-simd: the character classifier, with Lime's ABI. Generated by cbindgen. */",
        "TOKENIZE_SIMD_H",
        &["stdbool.h", "stddef.h", "stdint.h"],
        format!("{LINKAGE}{ARCHITECTURES}"),
    );
    for (conditions, family) in [
        (["target_arch = x86", "target_arch = x86_64"], "X86"),
        (["target_arch = aarch64", "target_endian = little"], "NEON"),
        (["target_arch = riscv64", "target_os = linux"], "RVV"),
    ] {
        config.defines.extend(conditions.map(|rust| (rust.into(), format!("LSIMD_ARCH_{family}"))));
    }
    config
}

fn part_config(part: &Part) -> Config {
    let version = format!("\n#define LSIMD_VERSION \"{}\"", cargo_var("CARGO_PKG_VERSION"));
    let mut config = common_config(
        &format!("/* lime-simd: {}. Generated by cbindgen.\n *\n{CONTRACT}", part.summary),
        &format!("LSIMD_{}_H", part.name.to_uppercase()),
        if part.name == "bench" { &["stdio.h"] } else { &[] },
        if part.name == "scan" { version } else { String::new() },
    );
    config.includes.push(part.include.into());
    config.export.exclude.extend(["CharClassVector", "CDialect"].map(String::from));
    config.export.item_types = vec![Enums, Structs, Typedefs, OpaqueItems, Functions];
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.include.extend(part.types.iter().map(|&name| name.into()));
    for &name in PARTS.iter().flat_map(|part| part.types) {
        config.export.rename.insert(name.into(), format!("Lsimd{name}"));
    }
    config
        .export
        .rename
        .extend(CHECKED_TYPES.map(|(checked, plain)| (checked.into(), plain.into())));
    config
}

fn write_header(out_dir: &str, name: &str, config: Config, sources: impl Iterator<Item = PathBuf>) {
    let builder = Builder::new().with_config(config);
    let bindings = sources.fold(builder, Builder::with_src).generate();
    let mut text = Vec::new();
    bindings.expect("cbindgen parses the sources").write(&mut text);
    // cbindgen puts an enum's whole name before its constants. We want LSIMD_OK, LSIMD_TOKEN_DOT.
    let text = String::from_utf8_lossy(&text)
        .replace("LSIMD_SQL_FLAG_", "LSIMD_SQL_")
        .replace("LSIMD_SQL_MODE_", "LSIMD_MODE_")
        .replace("LsimdSqlMode", "LsimdMode")
        .replace("LSIMD_PIECE_KIND_", "LSIMD_PIECE_")
        .replace("LSIMD_DIGEST_FLAG_", "LSIMD_DIGEST_")
        .replace("LSIMD_SPAN_KIND_", "LSIMD_SPAN_")
        .replace("LSIMD_TOKEN_CLASS_", "LSIMD_TOKEN_IS_")
        .replace("LSIMD_STATUS_", "LSIMD_")
        .replace("LSIMD_TOKEN_TYPE_", "LSIMD_TOKEN_");
    // Both of a family's conditions become its one macro.
    let text = ["X86) || ", "NEON) && ", "RVV) && "]
        .iter()
        .fold(text, |text, first| text.replace(&format!("defined(LSIMD_ARCH_{first}"), ""));
    std::fs::write(Path::new(out_dir).join(name), text).expect("OUT_DIR is writable");
}
