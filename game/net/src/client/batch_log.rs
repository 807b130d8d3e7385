//! What the server has said of one race so far.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::message::Batch;
use crate::parity;

/// A batch further than this beyond the first that is missing is dropped. No honest server gets
/// so far ahead.
const FURTHEST: usize = 8192;
/// Of parities, beyond the first batch that is missing. A longer gap is left to be sent again.
const FURTHEST_PARITY: usize = 40;
/// Two seconds' worth.
const LAGS_KEPT: usize = 40;

#[derive(Default)]
pub(super) struct BatchLog {
    /// From the first, with none missing.
    pub(super) batches: Vec<Batch>,
    early: BTreeMap<u32, Batch>,
    /// Each by the first of its pair.
    parities: BTreeMap<u32, Vec<u8>>,
    /// In ms.
    lags: VecDeque<i32>,
    /// Whether the race has been loaded here.
    pub(super) is_followed: bool,
    pub(super) round_trip: Duration,
    /// While it was followed and unfinished, with each datagram's headers.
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
        self.put_in_order();
    }

    pub(super) fn take_parity(&mut self, first: u32, bytes: Vec<u8>) {
        let missing = self.batches.len();
        if (missing.saturating_sub(1)..missing + FURTHEST_PARITY).contains(&(first as usize)) {
            self.parities.insert(first, bytes);
            self.put_in_order();
        }
    }

    fn put_in_order(&mut self) {
        loop {
            while !self.has_all()
                && let Some(next) = self.early.remove(&(self.batches.len() as u32))
            {
                self.batches.push(next);
            }
            self.parities.retain(|&first, _| first as usize + 1 >= self.batches.len());
            let Some(batch) = self.recover_one() else { return };
            self.early.insert(batch.number, batch);
        }
    }

    fn recover_one(&self) -> Option<Batch> {
        let known = |number: u32| self.batches.get(number as usize).or(self.early.get(&number));
        self.parities.iter().find_map(|(&first, bytes)| {
            let (lost, other) = match (known(first), known(first + 1)) {
                (None, Some(other)) => (first, other),
                (Some(other), None) => (first + 1, other),
                _ => return None,
            };
            parity::recover(bytes, other).filter(|batch| batch.number == lost)
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_packets_lost_in_a_row_are_made_good_by_the_next_two() {
        let batch = |number: u32| {
            let runs = vec![number as u8 + 1; 5 + number as usize * 7 % 11];
            Batch { race: 3, number, is_last: false, hash: [number as u8; 4], runs }
        };
        let (all, mut log): (Vec<_>, _) = ((0..8).map(batch).collect(), BatchLog::default());
        for number in [0, 1, 2, 5, 6, 7_usize] {
            log.take_batch(all[number].clone());
            if let Some(first) = number.checked_sub(2) {
                log.take_parity(first as u32, parity::of([&all[first], &all[first + 1]]));
            }
            assert_eq!(log.batches, all[..if number == 5 { 3 } else { number + 1 }]);
        }
    }
}
