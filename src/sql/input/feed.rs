//! Input in chunks. A chunk is read where it lies. Only what is unfinished at its end is copied,
//! and joined with as much of the next as it takes.

use crate::error::{Error, Result};
use crate::sql::input::View;
use crate::support::work;

const SMALLEST_BITE: usize = 256;

/// A feed keeps no pointer to the chunk, so each call is given the last one pushed.
#[derive(Default)]
pub(crate) struct Feed {
    /// A copy of the input from `held_base`, which may run into the chunk. If empty, the chunk
    /// itself is in view.
    held: Vec<u8>,
    held_base: u64,
    /// What lies between `held` and the chunk, after `hold`.
    backlog: Vec<u8>,
    chunk_base: u64,
    /// How much of the chunk has been in view.
    taken: usize,
    is_finished: bool,
    /// The chunk is used up, and its owner has been told.
    is_waiting: bool,
    rescans: Rescans,
}

/// The work spent on one unfinished token that is scanned from its start each time.
#[derive(Default)]
struct Rescans {
    from: u64,
    bytes: u64,
}

impl Feed {
    #[inline(always)]
    pub fn whole(length: usize) -> Self {
        Self { taken: length, is_finished: true, ..Self::default() }
    }

    #[inline(always)]
    pub fn stream() -> Self {
        Self { is_waiting: true, ..Self::default() }
    }

    /// Makes way for the next chunk, which is empty if it is the last.
    pub fn accept(&mut self, is_last: bool) -> Result<()> {
        if self.is_finished {
            return Err(Error::invalid("the input has ended"));
        }
        if !self.is_waiting {
            return Err(Error::invalid("the last chunk has not been read to its end"));
        }
        self.chunk_base += std::mem::take(&mut self.taken) as u64;
        (self.is_finished, self.is_waiting) = (is_last, false);
        Ok(())
    }

    /// Ends the input, unless it has ended.
    pub fn accept_end(&mut self) -> Result<()> {
        if self.is_finished { Ok(()) } else { self.accept(true) }
    }

    #[inline(always)]
    pub fn needs_chunk(&self) -> bool {
        self.is_waiting && self.backlog.is_empty()
    }

    #[inline(always)]
    pub fn view<'a>(&'a self, chunk: &'a [u8]) -> View<'a> {
        let is_final = self.is_finished && self.taken == chunk.len() && self.backlog.is_empty();
        let base = self.chunk_base - self.backlog.len() as u64;
        match &self.held[..] {
            [] => View { text: &chunk[..self.taken], base, is_final },
            text => View { text, base: self.held_base, is_final },
        }
    }

    /// The address and the offset at which the `view` starts, given the chunk's address.
    #[cfg(feature = "c-sql")]
    pub fn start_of_view(&self, chunk: usize) -> (usize, u64) {
        match &self.held[..] {
            [] => (chunk, self.chunk_base - self.backlog.len() as u64),
            text => (text.as_ptr().expose_provenance(), self.held_base),
        }
    }

    /// Copies the rest of a stream's chunk, after which another may be pushed though this one is
    /// unread. The view stays as it is. False for a whole input, which its owner keeps.
    pub fn hold(&mut self, chunk: &[u8]) -> Result<bool> {
        if self.is_finished || self.is_waiting {
            return Ok(self.is_waiting);
        }
        let (seen, unseen) = chunk.split_at(self.taken);
        let seen = if self.held.is_empty() { seen } else { &[] };
        self.held.try_reserve(seen.len())?;
        self.backlog.try_reserve(unseen.len())?;
        work::count(seen.len() + unseen.len());
        if self.held.is_empty() {
            self.held_base = self.chunk_base - self.backlog.len() as u64;
        }
        self.held.extend_from_slice(seen);
        self.backlog.extend_from_slice(unseen);
        self.chunk_base += chunk.len() as u64;
        (self.taken, self.is_waiting) = (0, true);
        Ok(true)
    }

    /// Brings more into view, and lets go of all before `keep`. Scanning will go on from `scan`.
    /// False if it takes another chunk.
    pub fn widen(&mut self, chunk: &[u8], keep: u64, scan: u64) -> Result<bool> {
        if !self.backlog.is_empty() {
            return self.take_backlog(keep).map(|()| true);
        }
        if self.is_waiting {
            return Ok(false);
        }
        let has_more = self.taken < chunk.len();
        if keep >= self.chunk_base && has_more {
            self.held.clear();
            self.taken = chunk.len();
            return Ok(true);
        }
        if self.held.is_empty() {
            let rest = &chunk[(keep - self.chunk_base) as usize..];
            self.held.try_reserve(rest.len())?;
            self.held.extend_from_slice(rest);
        } else {
            self.let_go_before(keep);
        }
        self.held_base = keep;
        if has_more {
            let rest = &chunk[self.taken..];
            let bite = &rest[..rest.len().min(self.held.len().max(SMALLEST_BITE))];
            self.held.try_reserve(bite.len())?;
            self.held.extend_from_slice(bite);
            self.taken += bite.len();
            let pending = self.held_base + self.held.len() as u64 - scan;
            if self.taken < chunk.len() || self.rescans.allow(scan, pending) {
                return Ok(true);
            }
        }
        if self.held.is_empty() {
            self.chunk_base += std::mem::take(&mut self.taken) as u64;
        }
        self.is_waiting = !self.is_finished;
        Ok(self.is_finished)
    }

    #[cold]
    fn take_backlog(&mut self, keep: u64) -> Result<()> {
        self.held.try_reserve(self.backlog.len())?;
        self.let_go_before(keep);
        self.held.append(&mut self.backlog);
        Ok(())
    }

    fn let_go_before(&mut self, keep: u64) {
        let count = (keep - std::mem::replace(&mut self.held_base, keep)) as usize;
        work::count(if count == 0 { 0 } else { self.held.len() - count });
        self.held.drain(..count);
    }
}

impl Rescans {
    /// A long word that arrives a few bytes at a time must not be scanned again for each. Once its
    /// allowance is spent, it waits until it has grown by a sixteenth.
    fn allow(&mut self, from: u64, length: u64) -> bool {
        if from != self.from {
            *self = Self { from, bytes: 0 };
        }
        let is_allowed = self.bytes <= 16 * length + 4096;
        self.bytes += if is_allowed { length } else { 0 };
        is_allowed
    }
}
