//! Clocks, in nanoseconds since they were made.

use std::time::Instant;

use super::host::{self, Usage};

/// Less than a scheduler's shortest slice, and long enough that a system call after it is cheap.
const SHORTEST_STALL_NS: u64 = 50_000;

pub(super) fn wall_clock() -> impl FnMut() -> u64 {
    let start = Instant::now();
    move || start.elapsed().as_nanos() as u64
}

/// A wall clock that stands still while the system gives our CPU to another program.
pub(super) fn stall_free_clock() -> impl FnMut() -> u64 {
    without_stalls(wall_clock(), host::usage)
}

/// Work that sleeps or waits is charged for it, so a span with any wait in it is kept whole.
fn without_stalls(
    mut wall: impl FnMut() -> u64,
    mut usage: impl FnMut() -> Usage,
) -> impl FnMut() -> u64 {
    let (mut checked, mut checked_at) = (usage(), wall());
    let (mut last, mut lost) = (checked_at, 0);
    move || {
        let now = wall();
        let span = now - std::mem::replace(&mut last, now);
        if span >= SHORTEST_STALL_NS {
            let current = usage();
            if current.preemptions != checked.preemptions && current.waits == checked.waits {
                let on_cpu = current.cpu_ns.saturating_sub(checked.cpu_ns);
                lost += (now - checked_at).saturating_sub(on_cpu).min(span);
            }
            last = wall();
            lost += last - now;
            (checked, checked_at) = (current, last);
        }
        last - lost
    }
}

/// The least time that the clock can show: its tick, or the cost of reading it if that is more.
pub(super) fn step_ns(clock: &mut impl FnMut() -> u64) -> u64 {
    let one_step = |_| {
        let start = clock();
        std::iter::repeat_with(&mut *clock).find(|&now| now > start).map_or(1, |now| now - start)
    };
    (0..16).map(one_step).min().unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn preemption_is_left_out_and_waiting_is_not() {
        let (now, usage) = (Cell::new(0), Cell::new(Usage::default()));
        let mut clock = without_stalls(|| now.get(), || usage.get());
        let mut pass = |wall_ns, cpu_ns, preemptions, waits| {
            let (start, old) = (clock(), usage.get());
            now.set(now.get() + wall_ns);
            usage.set(Usage {
                cpu_ns: old.cpu_ns + cpu_ns,
                preemptions: old.preemptions + preemptions,
                waits: old.waits + waits,
            });
            clock() - start
        };
        assert_eq!(pass(2000, 2000, 0, 0), 2000);
        assert_eq!(pass(3_002_000, 2000, 1, 0), 2000);
        assert_eq!(pass(900_000, 900_000, 0, 0), 900_000);
        assert_eq!(pass(3_000_000, 2000, 1, 1), 3_000_000);
    }
}
