//! Medal times, each worked out once.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, MedalTimes};
use chicane_tracks::{Medals, Track};

/// So many of the latest are kept. Each holds two laps of a replay.
const KEPT: usize = 32;

type Key = (Fingerprint, Option<Medals>, Fingerprint);
type Slot = Arc<OnceLock<Option<MedalTimes>>>;

/// Those of a car on a track. The first call for each takes some tenths of a second.
pub fn of(track: &Arc<Track>, car: &Arc<CarSpec>) -> Option<MedalTimes> {
    static KNOWN: Mutex<Vec<(Key, Slot)>> = Mutex::new(Vec::new());
    let key = (Fingerprint::of_track(track), track.medals, Fingerprint::of_car(car));
    let slot = {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.iter().position(|it| it.0 == key).map(|at| known.remove(at).1);
        let slot = found.unwrap_or_default();
        known.insert(0, (key, slot.clone()));
        known.truncate(KEPT);
        slot
    };
    slot.get_or_init(|| MedalTimes::measure(track, car)).clone()
}
