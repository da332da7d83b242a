//! The harness's statistics, reports and files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use lime_simd::Status;
use lime_simd::bench::{self, BenchResult, Options, Verdict};
use serde_json::{Value, json};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn result(label: &str, samples: impl IntoIterator<Item = u64>) -> BenchResult {
    BenchResult::from_samples(label, &samples.into_iter().collect::<Vec<_>>()).unwrap()
}

fn load_bytes(bytes: impl AsRef<[u8]>) -> lime_simd::Result<Vec<BenchResult>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    bench::load(&file)
}

/// The saved form of the results, and what loading it gives.
fn round_trip(results: &[BenchResult]) -> (Value, Vec<BenchResult>) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("results.json");
    bench::save(&path, &results.iter().collect::<Vec<_>>()).unwrap();
    (read_json(&path), bench::load(&path).unwrap())
}

fn check_vectors(path: &Path) {
    let vectors = read_json(path);
    assert!(vectors.as_array().unwrap().len() >= 5);
    for vector in vectors.as_array().unwrap() {
        let close = |got: f64, expected: &Value| {
            let expected = expected.as_f64().unwrap();
            assert!((got - expected).abs() <= expected * 1e-12, "{}: {got}", vector["name"]);
        };
        let samples = vector["samples_ns"].as_array().unwrap();
        let result = result("", samples.iter().map(|sample| sample.as_u64().unwrap()));
        let stats = result.stats().unwrap();
        close(stats.mean_ns / 1e6, &vector["mean_ms"]);
        close(stats.stdev_ns / 1e6, &vector["stdev_ms"]);
        close(stats.ops_per_second, &vector["ops_per_sec"]);
        for (q, ms) in vector["percentile_ms"].as_object().unwrap() {
            close(result.percentile_ns(q.parse().unwrap()).unwrap() / 1e6, ms);
        }
        for ci in vector["median_ci_ms"].as_array().unwrap() {
            let (iters, seed) = (ci["iters"].as_u64().unwrap(), ci["seed"].as_u64().unwrap());
            let interval = result.median_ci_ns(iters as u32, ci["conf"].as_f64().unwrap(), seed);
            close(interval.as_ref().unwrap().0 / 1e6, &ci["interval"][0]);
            close(interval.unwrap().1 / 1e6, &ci["interval"][1]);
        }
    }
}

/// Loading and saving again loses nothing that the file held.
fn check_opens_whole(path: &Path) -> Vec<BenchResult> {
    let (original, loaded) = (read_json(path), bench::load(path).unwrap());
    let (saved_again, _) = round_trip(&loaded);
    assert_eq!(loaded.len(), original.as_array().unwrap().len());
    assert_eq!(loaded.len(), saved_again.as_array().unwrap().len());
    for (old, new) in original.as_array().unwrap().iter().zip(saved_again.as_array().unwrap()) {
        assert_eq!((&old["label"], &old["samples_ns"]), (&new["label"], &new["samples_ns"]));
        for (key, value) in old["env"].as_object().unwrap() {
            assert_eq!(&new["env"][key], value);
        }
    }
    loaded
}

#[test]
fn statistics_equal_bench_pys() {
    check_vectors(&data("bench-py-statistics.json"));
}

#[test]
#[ignore = "needs LSIMD_REFERENCE, the folder with bench.py's own vectors"]
fn the_reference_vectors_and_file() {
    let folder = PathBuf::from(env::var_os("LSIMD_REFERENCE").expect("LSIMD_REFERENCE is set"));
    check_vectors(&folder.join("bench-vectors.json"));
    let loaded = check_opens_whole(&folder.join("saved-by-bench-py.json"));
    assert_eq!(loaded[1].label(), "Σ \"400\"".as_bytes());
}

/// Each released format keeps a file here.
#[test]
fn every_saved_format_opens_whole() {
    assert_eq!(check_opens_whole(&data("format-bench-py.json"))[0].samples_ns(), [30, 10, 20]);
    assert_eq!(check_opens_whole(&data("format-1-suite.json")).len(), 6);
    let loaded = check_opens_whole(&data("format-1.json"));
    assert_eq!(
        (loaded[0].label(), loaded[0].samples_ns()),
        (&b"caf\xE9"[..], &[5010, 4990, 5001][..])
    );
    let stats = loaded[0].stats().unwrap();
    assert_eq!((stats.calls_per_sample, stats.bytes_per_call, stats.median_ns), (1000, 32, 5.001));
}

#[test]
fn reports_use_fitting_units_and_say_how_samples_were_taken() {
    let loaded = bench::load(data("format-1.json")).unwrap();
    let text = bench::report(&loaded[0]).unwrap();
    for part in ["p50=5.001 ns", "mean of 1000 calls", "200.0 Mop/s", "6.399 GB/s", "was loaded"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    let text = bench::report(&loaded[1]).unwrap();
    assert!(text.starts_with("two\\nlines\\u{1b}  n=2\n  p50=2.000 ms"), "{text}");
    assert!(!text.contains("batched") && !text.contains("B/s") && !text.contains("loaded"));
}

#[test]
fn the_histogram_counts_every_sample() {
    let stall = (1..1000).chain([9_999_999]).collect();
    for samples in [vec![0], vec![5; 9], vec![0, u64::MAX], vec![1, 2, 3], stall] {
        let text = bench::report(&result("", samples.iter().copied())).unwrap();
        let rows = text.lines().filter(|line| line.contains('|'));
        let counts = rows.map(|row| row.rsplit(' ').next().unwrap().parse::<usize>().unwrap());
        assert_eq!(counts.sum::<usize>(), samples.len(), "{text}");
    }
}

#[test]
fn finished_runs_differ_only_with_enough_samples_and_no_overlap() {
    let a = result("a", 100..150);
    for (b, verdict, words) in [
        (result("b", 200..250), Verdict::Slower, "these two runs differ: b took 1.806x"),
        (result("b", 10..60), Verdict::Faster, "these two runs differ"),
        (result("b", 103..153), Verdict::Inconclusive, "no measurable difference"),
        (result("b", 900..909), Verdict::Inconclusive, "too few samples"),
    ] {
        assert_eq!(bench::compare(&a, &b).unwrap().verdict, verdict);
        assert!(bench::compare_report(&a, &b).unwrap().contains(words), "{words}");
    }
    let zeros = result("", [0; 20]);
    assert_eq!(bench::compare(&zeros, &zeros).unwrap().ratio, 1.0);
}

#[test]
fn old_and_new_results_are_matched_by_label() {
    let report = |old: &[BenchResult], new: &[BenchResult]| {
        bench::old_and_new_report(&Vec::from_iter(old), &Vec::from_iter(new))
    };
    let old = [result("gone", [1]), result("sort", 100..150)];
    let text = report(&old, &[result("sort", 200..250), result("added", [1])]).unwrap();
    for part in
        ["old: sort", "new took 1.806x the median time of old", "old file: gone", "new file: added"]
    {
        assert!(text.contains(part) && !text.contains("warning"), "{part} in {text}");
    }
    let elsewhere =
        load_bytes(r#"[{"label": "sort", "samples_ns": [1], "env": {"processor": "Z80"}}]"#);
    let text = report(&old, &elsewhere.unwrap()).unwrap();
    assert!(text.contains("different machines") && text.contains("new \"Z80\""), "{text}");

    let many = |prefix| {
        let entry = |n| format!(r#"{{"label":"{prefix}{n}","samples_ns":[1]}}"#);
        load_bytes(format!("[{}]", Vec::from_iter((0..100_000).map(entry)).join(","))).unwrap()
    };
    assert!(report(&many("a"), &many("b")).unwrap_err().message().contains("no label in common"));
}

#[test]
fn a_large_result_gets_the_order_statistic_interval() {
    let stats = result("", 1..=1_000_000).stats().unwrap();
    assert_eq!((stats.median_low_ns, stats.median_high_ns), (499_020.0, 500_981.0));
}

#[test]
fn labels_samples_and_batches_survive_in_bench_pys_shape() {
    let options = Options { samples: Some(200), calls_per_sample: Some(7), ..Options::default() };
    let mut results = vec![bench::measure("batched", &mut || {}, options).unwrap()];
    for label in [&b""[..], b"\"\\\n\0</script>", "Σ😀".as_bytes(), b"\xFF\xE9"] {
        results.push(BenchResult::from_samples(label, &[u64::MAX, 0, 3]).unwrap());
    }
    let (saved, loaded) = round_trip(&results);
    assert_eq!((saved.as_array().unwrap().len(), loaded.len()), (results.len(), results.len()));
    for ((entry, before), after) in saved.as_array().unwrap().iter().zip(&results).zip(&loaded) {
        assert!(entry.as_object().unwrap().keys().eq(["env", "label", "samples_ns"]));
        assert_eq!(entry["env"]["format_version"], 1);
        assert_eq!((before.label(), before.samples_ns()), (after.label(), after.samples_ns()));
        assert_eq!((before.stats(), before.environment()), (after.stats(), after.environment()));
    }
}

#[test]
fn a_file_as_an_editor_saves_it() {
    let text = format!("\u{FEFF}{:#}\n", read_json(data("format-bench-py.json")));
    assert_eq!(load_bytes(text.replace('\n', "\r\n")).unwrap()[0].samples_ns(), [30, 10, 20]);
}

#[test]
fn bad_files_are_refused_by_cause() {
    let with = |samples: Value, env: Value| {
        json!([{"label": "", "samples_ns": samples, "env": env}]).to_string().into_bytes()
    };
    for (bytes, words) in [
        (b"\xFF\xFE[\0]\0".to_vec(), "UTF-16"),
        (b"SELECT 1".to_vec(), "not JSON"),
        (b"[] []".to_vec(), "not JSON"),
        (b"{\"benchmarks\": []}".to_vec(), "not a list of benchmark results"),
        (b"[{\"label\": \"a\"}]".to_vec(), "samples_ns"),
        (with(json!([]), json!({})), "result 1: it has no samples"),
        (with(json!([-1]), json!({})), "-1 is not a time"),
        (with(json!([1.5]), json!({})), "1.5 is not a time"),
        (with(json!(["1"]), json!({})), "expected a JSON number"),
        (with(json!([u64::MAX]), json!({"calls_per_sample": 2})), "is not a time"),
        (with(json!([1]), json!({"calls_per_sample": 0})), "env.calls_per_sample"),
        (with(json!([1]), json!({"format_version": 2})), "format 2 needs a newer"),
    ] {
        let error = load_bytes(bytes).unwrap_err();
        assert!(error.status() == Status::BadFormat && error.message().contains(words), "{error}");
    }
    let whole = fs::read(data("format-bench-py.json")).unwrap();
    for length in 0..whole.trim_ascii_end().len() {
        assert!(load_bytes(&whole[..length]).unwrap_err().message().contains("cut off"));
    }
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(bench::MAX_FILE_BYTES + 1).unwrap();
    assert_eq!(bench::load(&file).unwrap_err().status(), Status::LimitExceeded);
}

#[test]
fn each_limit_is_refused_by_name_and_just_under_it_survives() {
    let file = |label: &str, sample: &str, env: &str| {
        format!(r#"[{{"label": "{label}", "samples_ns": [{sample}], "env": {{"k": {env}}}}}]"#)
    };
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let objects = |count| format!("[{}0]", r#"{"a":1},"#.repeat(count));
    let label = "x".repeat(bench::MAX_LABEL_BYTES);
    for (under, over, words) in [
        (file(&label, "1", "0"), file(&format!("{label}x"), "1", "0"), "label"),
        (file("", "1", &nested(29)), file("", "1", &nested(30)), "nesting"),
        (file("", "1", &objects(131_000)), file("", "1", &objects(132_000)), "env"),
        (file("", "1.000", "0"), file("", &"1".repeat(2000), "0"), "number"),
        (file("[[\\\"{{", "1", "0"), file(&label.repeat(17), "1", "0"), "string"),
    ] {
        let loaded = load_bytes(under).unwrap();
        assert_eq!(round_trip(&loaded).1[0].environment(), loaded[0].environment());
        let error = load_bytes(over).unwrap_err();
        assert!(
            error.status() == Status::LimitExceeded && error.message().contains(words),
            "{error}"
        );
    }
    let refusal = BenchResult::from_samples(label + "x", &[1]).unwrap_err();
    assert_eq!(refusal.status(), Status::LimitExceeded);
}

#[test]
fn too_many_results_are_refused_both_ways() {
    let text = format!("[{}]", vec![r#"{"label":"","samples_ns":[1]}"#; 100_001].join(","));
    assert_eq!(load_bytes(text).unwrap_err().status(), Status::LimitExceeded);
    let directory = tempfile::tempdir().unwrap();
    let refusal = bench::save(directory.path().join("x"), &vec![&result("", [1]); 100_001]);
    assert_eq!(refusal.unwrap_err().status(), Status::LimitExceeded);
}

#[test]
#[cfg(unix)]
fn saving_keeps_links_and_permissions_and_leaves_no_draft() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = tempfile::tempdir().unwrap();
    let [file, link, later] = ["file", "link", "later"].map(|name| directory.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("file", &link).unwrap();
    symlink("not yet there", &later).unwrap();
    for path in [&link, &later] {
        bench::save(path, &[&result("new", [1])]).unwrap();
        assert!(path.is_symlink());
        assert_eq!(bench::load(path).unwrap()[0].label(), b"new");
    }
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn saving_to_a_stream_writes_to_it() {
    use std::os::fd::AsRawFd;
    let (reader, writer) = std::io::pipe().unwrap();
    bench::save(format!("/dev/fd/{}", writer.as_raw_fd()), &[]).unwrap();
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "[]\n");

    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "earlier\n").unwrap();
    let redirected = fs::OpenOptions::new().append(true).open(&log).unwrap();
    bench::save(format!("/dev/fd/{}", redirected.as_raw_fd()), &[]).unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "earlier\n[]\n");
}

#[test]
#[cfg(unix)]
fn a_save_goes_by_what_the_path_leads_to() {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    let directory = tempfile::tempdir().unwrap();
    let [log, link, twin] = ["log", "link", "twin"].map(|name| directory.path().join(name));
    let mut redirected = fs::File::create(&log).unwrap();
    std::os::unix::fs::symlink(format!("/dev/fd/{}", redirected.as_raw_fd()), &link).unwrap();
    writeln!(redirected, "before").unwrap();
    bench::save(&link, &[]).unwrap();
    writeln!(redirected, "after").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "before\n[]\nafter\n");

    fs::hard_link(&log, &twin).unwrap();
    bench::save(&log, &[]).unwrap();
    assert_eq!(fs::read_to_string(&twin).unwrap(), "[]\n");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);

    #[cfg(target_os = "linux")]
    {
        let plain = format!("/proc/self/root{}/x.json", directory.path().display());
        (0..2).for_each(|_| bench::save(&plain, &[&result("a", [1])]).unwrap());
        assert_eq!(bench::load(&plain).unwrap().len(), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_save_keeps_the_owner_and_the_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let file = tempfile::NamedTempFile::new().unwrap();
    let owners = || fs::metadata(&file).map(|metadata| (metadata.uid(), metadata.gid())).unwrap();
    if let Err(error) = chown(&file, Some(12_345), Some(54_321)) {
        eprintln!("checking only with our own user and group: {error}");
    }
    let before = owners();
    bench::save(&file, &[]).unwrap();
    assert_eq!(owners(), before);
}

#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn a_save_keeps_the_acl_and_other_attributes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = std::ffi::CString::new(file.path().to_str().unwrap()).unwrap();
    // The version, then the tag, rights and id of the owner, user 12345, the group, the mask and others.
    let entries =
        [[1, 6, !0, !0], [2, 4, 12_345, 0], [4, 0, !0, !0], [16, 4, !0, !0], [32, 0, !0, !0]];
    let acl: Vec<_> = [2_u16, 0]
        .iter()
        .chain(entries.as_flattened())
        .flat_map(|half| half.to_le_bytes())
        .collect();
    for (name, value) in [(c"system.posix_acl_access", &acl[..]), (c"user.origin", b"a run")] {
        let (path, length, mut after) = (path.as_ptr(), value.len(), vec![0; value.len()]);
        // SAFETY: both names are C strings, and the length is the buffer's.
        if unsafe { libc::setxattr(path, name.as_ptr(), value.as_ptr().cast(), length, 0) } != 0 {
            println!("SKIPPED: {name:?}: {}", std::io::Error::last_os_error());
            continue;
        }
        bench::save(&file, &[]).unwrap();
        // SAFETY: as above.
        unsafe { libc::getxattr(path, name.as_ptr(), after.as_mut_ptr().cast(), length) };
        assert_eq!(after, value);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn a_save_over_a_writable_file_in_a_read_only_folder() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.json");
    let allow = |path: &std::path::Path, bits| {
        fs::set_permissions(path, fs::Permissions::from_mode(bits)).unwrap();
    };
    fs::write(&file, "old").unwrap();
    allow(&file, 0o666);
    allow(folder.path(), 0o555);
    // Root may write anywhere, so this thread opens files as another user.
    // SAFETY: it takes a number.
    let user = unsafe { libc::setfsuid(12_345) };
    let (new, saved) = (bench::save(folder.path().join("new"), &[]), bench::save(&file, &[]));
    // SAFETY: as above.
    unsafe { libc::setfsuid(user as libc::uid_t) };
    allow(folder.path(), 0o700);
    assert!(new.is_err() && saved.is_ok(), "{new:?}, {saved:?}");
    assert!(bench::load(&file).unwrap().is_empty());
}
