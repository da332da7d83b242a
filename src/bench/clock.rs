//! Clocks, in nanoseconds since they were made.

use std::time::Instant;

use super::host::{self, Usage};

/// Less than a scheduler's shortest slice, and long enough that a system call after it is cheap.
const SHORTEST_STALL_NS: u64 = 50_000;

pub(super) trait Clock {
    fn now(&mut self) -> u64;

    /// How many times it has stood still.
    fn stalls(&self) -> u64 {
        0
    }
}

impl<F: FnMut() -> u64> Clock for F {
    fn now(&mut self) -> u64 {
        self()
    }
}

pub(super) fn wall_clock() -> impl FnMut() -> u64 {
    let start = Instant::now();
    move || start.elapsed().as_nanos() as u64
}

/// A wall clock that stands still while the system gives our CPU to another program.
pub(super) fn stall_free_clock() -> impl Clock {
    StallFree::new(wall_clock(), host::usage)
}

pub(super) struct StallFree<Wall, Meter> {
    wall: Wall,
    usage: Meter,
    checked: Usage,
    checked_at: u64,
    last: u64,
    lost: u64,
    stalls: u64,
}

impl<Wall: FnMut() -> u64, Meter: FnMut() -> Usage> StallFree<Wall, Meter> {
    pub fn new(mut wall: Wall, mut usage: Meter) -> Self {
        let (checked, checked_at) = (usage(), wall());
        Self { wall, usage, checked, checked_at, last: checked_at, lost: 0, stalls: 0 }
    }
}

impl<Wall: FnMut() -> u64, Meter: FnMut() -> Usage> Clock for StallFree<Wall, Meter> {
    /// Work that sleeps or waits is charged for it, so a span with any wait in it is kept whole.
    fn now(&mut self) -> u64 {
        let now = (self.wall)();
        let span = now - std::mem::replace(&mut self.last, now);
        if span >= SHORTEST_STALL_NS {
            let (current, checked) = ((self.usage)(), self.checked);
            if current.preemptions != checked.preemptions && current.waits == checked.waits {
                let on_cpu = current.cpu_ns.saturating_sub(checked.cpu_ns);
                self.lost += (now - self.checked_at).saturating_sub(on_cpu).min(span);
                self.stalls += 1;
            }
            self.last = (self.wall)();
            self.lost += self.last - now;
            (self.checked, self.checked_at) = (current, self.last);
        }
        self.last - self.lost
    }

    fn stalls(&self) -> u64 {
        self.stalls
    }
}

/// The least time that the clock can show: its tick, or the cost of reading it if that is more.
pub(super) fn step_ns(clock: &mut impl Clock) -> u64 {
    let one_step = |_| {
        let start = clock.now();
        std::iter::repeat_with(|| clock.now()).find(|&now| now > start).map_or(1, |now| now - start)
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
        let mut clock = StallFree::new(|| now.get(), || usage.get());
        let mut pass = |wall_ns, cpu_ns, preemptions, waits| {
            let (start, old) = (clock.now(), usage.get());
            now.set(now.get() + wall_ns);
            usage.set(Usage {
                cpu_ns: old.cpu_ns + cpu_ns,
                preemptions: old.preemptions + preemptions,
                waits: old.waits + waits,
            });
            clock.now() - start
        };
        assert_eq!(pass(2000, 2000, 0, 0), 2000);
        assert_eq!(pass(3_002_000, 2000, 1, 0), 2000);
        assert_eq!(pass(900_000, 900_000, 0, 0), 900_000);
        assert_eq!(pass(3_000_000, 2000, 1, 1), 3_000_000);
    }
}
