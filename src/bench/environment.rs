//! What a reader needs in order to know whether two results can be compared.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use serde_json::{Map, Value};

use super::host;
use crate::dispatch::Backend;

/// A JSON object, so that a loaded result keeps keys that this release does not know.
pub type Environment = Map<String, Value>;

/// Describes this machine and this library, now.
pub fn environment() -> Environment {
    let (platform, machine) = host::platform_and_machine();
    let load = host::load_average().map(|load| (load * 100.0).round() / 100.0);
    let always: [(&str, Value); _] = [
        ("lime_simd", crate::VERSION.into()),
        ("compiler", env!("LSIMD_COMPILER").into()),
        ("backend", Backend::active().name().into()),
        ("platform", platform.into()),
        ("machine", machine.into()),
        ("processor", processor().unwrap_or_else(|| "unknown".into()).into()),
        ("cpu_count", host::cpu_count().into()),
        ("loadavg_1m", load.into()),
    ];
    let governor = governor().map(|name| ("governor", name.into()));
    always.into_iter().chain(governor).map(|(key, value)| (key.into(), value)).collect()
}

fn processor() -> Option<String> {
    let mut lines = BufReader::new(File::open("/proc/cpuinfo").ok()?).lines().map_while(Result::ok);
    lines.find_map(|line| {
        let (key, value) = line.split_once(':')?;
        ["model name", "uarch", "cpu"].contains(&key.trim()).then(|| value.trim().into())
    })
}

fn governor() -> Option<String> {
    let text = fs::read_to_string("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor").ok()?;
    Some(text.trim().into())
}

/// Whether other work competed for the CPUs. The benchmark itself adds up to 1 to the load.
pub(super) fn is_loaded(load: f64, cpu_count: f64) -> bool {
    load >= (0.75 * cpu_count).max(1.5)
}

/// The load and the CPU count, with 0 for what is unknown.
pub(super) fn load_and_cpus(environment: &Environment) -> (f64, f64) {
    let number = |key| environment.get(key).and_then(Value::as_f64).unwrap_or(0.0);
    (number("loadavg_1m"), number("cpu_count"))
}
