//! A machine whose time passes only when a test says so.

use std::cell::Cell;

pub const CLOCK_COST_NS: u64 = 16;

#[derive(Default)]
pub struct Machine {
    now_ns: Cell<u64>,
}

impl Machine {
    pub fn now_ns(&self) -> u64 {
        self.now_ns.get()
    }

    pub fn spend(&self, ns: u64) {
        self.now_ns.set(self.now_ns() + ns);
    }

    pub fn clock(&self) -> impl FnMut() -> u64 {
        || {
            self.spend(CLOCK_COST_NS);
            self.now_ns()
        }
    }
}
