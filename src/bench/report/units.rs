//! Numbers in units that fit their size.

use super::escape::printable;

/// Four significant digits, in the first of `units` that keeps the number under 1,000.
fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.95 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    let decimals = [9.9995, 99.995, 999.95].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$} {}", units[unit])
}

pub(super) fn time(ns: f64) -> String {
    scaled(ns, &["ns", "us", "ms", "s"])
}

/// Without the first number's trailing zeros, for an axis.
pub(super) fn rounded(text: &str) -> String {
    let (number, unit) = text.split_at(text.find(' ').unwrap_or(text.len()));
    match number.contains('.') {
        true => format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.')),
        false => text.into(),
    }
}

pub(super) fn op_rate(per_second: f64) -> String {
    scaled(per_second, &["op/s", "kop/s", "Mop/s", "Gop/s"])
}

pub(super) fn byte_rate(per_second: f64) -> String {
    scaled(per_second, &["B/s", "kB/s", "MB/s", "GB/s", "TB/s"])
}

/// Such as `1.500 k`, or `12.00`.
pub(super) fn amount(count: f64) -> String {
    scaled(count, &["", "k", "M", "G", "T"]).trim_end().into()
}

/// Of a unit, or else of bytes.
pub(super) fn rate(per_second: f64, unit: Option<&str>) -> String {
    unit.map_or_else(
        || byte_rate(per_second),
        |unit| format!("{} {}/s", amount(per_second), printable(unit.as_bytes())),
    )
}

/// A whole number in full, and any other with four digits or so.
pub(super) fn counter(value: f64) -> String {
    match value.abs() {
        1e15.. | ..1e-3 if value != 0.0 => format!("{value:.3e}"),
        size if size >= 1000.0 || size.fract() == 0.0 => format!("{value:.0}"),
        size => format!("{}{}", if value < 0.0 { "-" } else { "" }, ratio(size)),
    }
}

/// Three decimals, and more where a small ratio would print as zero.
pub(super) fn ratio(ratio: f64) -> String {
    let bounds = std::iter::successors(Some(0.1), |bound| Some(bound / 10.0));
    let decimals = 3 + bounds.take_while(|&bound| 0.0 < ratio && ratio < bound).count();
    format!("{ratio:.decimals$}")
}

/// A fraction in percent, with no more digits than it was given.
pub(super) fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 1e6).round() / 1e4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_fit() {
        let times = [0.31, 3.0, 99.999, 999.99, 45_678.0, 2.5e6, 7.2e12].map(time);
        let expected =
            ["0.310 ns", "3.000 ns", "100.0 ns", "1.000 us", "45.68 us", "2.500 ms", "7200 s"];
        assert_eq!(times, expected);
        assert_eq!([1.02, 0.5, 0.000_012_3].map(ratio), ["1.020", "0.500", "0.0000123"]);
    }
}
