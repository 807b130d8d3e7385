//! What the server has said of one race so far.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::message::Batch;

/// A batch further than this beyond the first that is missing is dropped. No honest server gets
/// so far ahead.
const FURTHEST: usize = 8192;
/// Two seconds' worth.
const LAGS_KEPT: usize = 40;

#[derive(Default)]
pub(super) struct BatchLog {
    /// From the first, with none missing.
    pub(super) batches: Vec<Batch>,
    early: BTreeMap<u32, Batch>,
    /// In ms.
    lags: VecDeque<i32>,
    /// Whether the race has been loaded here.
    pub(super) is_followed: bool,
    pub(super) round_trip: Duration,
    /// While it was followed and unfinished, with 28 bytes of IP and UDP headers for each datagram.
    pub(super) bytes_received: u64,
}

impl BatchLog {
    pub(super) fn has_all(&self) -> bool {
        self.batches.last().is_some_and(|it| it.is_last)
    }

    /// Any lags so far were by another sync's clock.
    pub(super) fn begin_following(&mut self) {
        (self.is_followed, self.bytes_received) = (true, 0);
        self.lags.clear();
    }

    pub(super) fn take_batch(&mut self, batch: Batch) {
        if (self.batches.len()..self.batches.len() + FURTHEST).contains(&(batch.number as usize)) {
            self.early.insert(batch.number, batch);
        }
        while !self.has_all()
            && let Some(next) = self.early.remove(&(self.batches.len() as u32))
        {
            self.batches.push(next);
        }
    }

    pub(super) fn take_lag(&mut self, lag: i32) {
        self.lags.truncate(LAGS_KEPT - 1);
        self.lags.push_front(lag);
    }

    /// All but the worst of the recent ones, since one stall says nothing of the next.
    pub(super) fn lag(&self) -> Option<i32> {
        let (worst, greatest) = self.lags.iter().enumerate().max_by_key(|it| it.1)?;
        let others = self.lags.iter().enumerate().filter(|it| it.0 != worst);
        Some(*others.map(|it| it.1).max().unwrap_or(greatest))
    }
}
