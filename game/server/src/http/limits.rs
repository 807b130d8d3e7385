//! How often and how much one address may ask.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::rejection::Rejection;

/// So many addresses are followed at once.
const MOST_ADDRESSES: usize = 50_000;
const MINUTE: Duration = Duration::from_secs(60);

/// What these guard is whole after every statement, so a panic elsewhere spoils nothing.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An IPv6 customer has a whole /64.
fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A token bucket for each address, which holds a minute's worth.
pub(super) struct RateLimit {
    /// That one token takes to come back.
    interval: Duration,
    /// When each bucket will be full again, and when the full ones were last forgotten.
    buckets: Mutex<(HashMap<IpAddr, Instant>, Instant)>,
}

impl RateLimit {
    pub(super) fn per_minute(rate: u32) -> Self {
        Self {
            interval: MINUTE / rate.max(1),
            buckets: Mutex::new((HashMap::new(), Instant::now())),
        }
    }

    pub(super) fn take(&self, address: IpAddr) -> Result<(), Rejection> {
        let (now, address) = (Instant::now(), household(address));
        let (buckets, swept_at) = &mut *lock(&self.buckets);
        if now > *swept_at + MINUTE / 10 {
            buckets.retain(|_, full_at| *full_at > now);
            *swept_at = now;
        }
        if buckets.len() >= MOST_ADDRESSES && !buckets.contains_key(&address) {
            return Err(Rejection::busy());
        }
        let full_at = buckets.entry(address).or_insert(now);
        let next = now.max(*full_at) + self.interval;
        if next > now + MINUTE {
            return Err(Rejection::too_often((next - now - MINUTE).as_secs() + 1));
        }
        *full_at = next;
        Ok(())
    }

    /// Takes so many more for a request that has turned out dear, into debt if need be.
    pub(super) fn charge(&self, address: IpAddr, tokens: u32) {
        let (buckets, _) = &mut *lock(&self.buckets);
        *buckets.entry(household(address)).or_insert_with(Instant::now) += self.interval * tokens;
    }
}

/// So many places in all, and so many for one address.
pub(super) struct Places {
    most: [usize; 2],
    holders: Arc<Mutex<Vec<Option<IpAddr>>>>,
}

/// It is given back when it is dropped.
pub(super) struct Place(Arc<Mutex<Vec<Option<IpAddr>>>>, Option<IpAddr>);

impl Places {
    pub(super) fn new(in_all: usize, for_one: usize) -> Self {
        Self { most: [in_all, for_one], holders: Arc::default() }
    }

    /// A proxy gives no address, since it stands for many.
    pub(super) fn take(&self, address: Option<IpAddr>) -> Option<Place> {
        let (mut holders, address) = (lock(&self.holders), address.map(household));
        let own = holders.iter().filter(|holder| holder.is_some() && **holder == address).count();
        (holders.len() < self.most[0] && own < self.most[1]).then(|| {
            holders.push(address);
            Place(self.holders.clone(), address)
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut holders = lock(&self.0);
        if let Some(index) = holders.iter().position(|holder| *holder == self.1) {
            holders.swap_remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_household_cannot_take_every_place_and_gets_its_own_back() {
        let places = Places::new(3, 2);
        let take = |address: &str| places.take(address.parse().ok());
        let held = [take("2001:db8::1"), take("2001:db8::2")];
        assert!(held.iter().all(Option::is_some) && take("2001:db8::3").is_none());
        let other = take("192.0.2.1");
        assert!(other.is_some() && take("192.0.2.2").is_none());
        drop(held);
        assert!(take("2001:db8::3").is_some());
    }
}
