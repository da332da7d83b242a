//! Names the shared library, and with the `headers` feature generates the C headers.
//!
//! The classifier and the scanners are also built without cargo, so they need nothing from here.

#[cfg(feature = "headers")]
#[path = "packaging/headers.rs"]
mod headers;

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    note_vectors();
    name_shared_library();
    record_compiler();
    #[cfg(feature = "headers")]
    {
        println!("cargo::rerun-if-changed=src");
        headers::write_all();
    }
}

fn cargo_var(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

/// Sets `cfg(vectors)` where the SQL tokenizer has vector kernels.
fn note_vectors() {
    let has_vectors = match cargo_var("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86" | "x86_64" => true,
        "aarch64" => cargo_var("CARGO_CFG_TARGET_ENDIAN") == "little",
        _ => false,
    };
    if has_vectors {
        println!("cargo::rustc-cfg=vectors");
    }
}

/// Not `rustc-cdylib-link-arg`, which would also rename the libraries of crates that use ours.
fn name_shared_library() {
    if cargo_var("CARGO_CFG_TARGET_VENDOR") == "apple" {
        return; // The linker takes an install name only for a dylib: see packaging/build-libs.sh.
    }
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        let major = cargo_var("CARGO_PKG_VERSION_MAJOR");
        println!("cargo::rustc-link-arg=-Wl,-soname,liblime_simd.so.{major}");
    }
}

/// Benchmark results say which compiler built the library.
fn record_compiler() {
    let output = Command::new(cargo_var("RUSTC")).arg("--version").output().expect("rustc runs");
    println!("cargo::rustc-env=LSIMD_COMPILER={}", String::from_utf8_lossy(&output.stdout).trim());
}
