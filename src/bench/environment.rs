//! What a reader needs in order to know whether two results can be compared.

use std::fs;

use serde_json::{Map, Value};

use super::facts::Facts;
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
    processor_in(&fs::read_to_string("/proc/cpuinfo").ok()?)
}

/// On AArch64 there is no name, but two numbers tell one core from another.
fn processor_in(cpuinfo: &str) -> Option<String> {
    let field = |wanted: &str| {
        let mut fields = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == wanted).map(|(_, value)| value.trim())
    };
    let numbers =
        || Some(format!("implementer {} part {}", field("CPU implementer")?, field("CPU part")?));
    ["model name", "uarch", "cpu"].into_iter().find_map(field).map(String::from).or_else(numbers)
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
pub(super) fn load_and_cpus(facts: &Facts) -> (f64, f64) {
    let number = |key| facts.get(key).unwrap_or(0.0);
    (number("loadavg_1m"), number("cpu_count"))
}

#[test]
fn an_aarch64_processor_is_told_by_its_numbers() {
    let cpuinfo =
        "processor\t: 0\nCPU implementer\t: 0x41\nCPU variant\t: 0x3\nCPU part\t: 0xd0c\n";
    assert_eq!(processor_in(cpuinfo).unwrap(), "implementer 0x41 part 0xd0c");
    assert_eq!(processor_in("cpu family\t: 25\nmodel name\t: EPYC\n").unwrap(), "EPYC");
}
