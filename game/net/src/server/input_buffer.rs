//! One player's controls, waiting for their ticks. It has a fixed size, and gives out one a tick
//! however fast they come.

use chicane_physics::{Controls, TICK_RATE};

/// Controls for a tick further ahead than this are thrown away.
const WINDOW: usize = 2 * TICK_RATE as usize;
/// With nothing heard, the last controls hold for so many ticks. Then the car coasts, and after
/// a second it is a ghost.
const HOLD: u32 = TICK_RATE / 4;
const ABSENCE: u32 = TICK_RATE;

pub(crate) struct InputBuffer {
    waiting: [Option<Controls>; WINDOW],
    next_tick: usize,
    last: Controls,
    /// In a row.
    missed: u32,
}

impl InputBuffer {
    pub(crate) fn new() -> Self {
        Self { waiting: [None; WINDOW], next_tick: 0, last: Controls::default(), missed: 0 }
    }

    /// The first word on a tick stands.
    pub(crate) fn put(&mut self, first_tick: u32, run: &[Controls]) {
        for (tick, &(mut controls)) in (u64::from(first_tick)..).zip(run) {
            controls.absent = false;
            if (self.next_tick as u64..(self.next_tick + WINDOW) as u64).contains(&tick) {
                self.waiting[tick as usize % WINDOW].get_or_insert(controls);
            }
        }
    }

    pub(crate) fn take(&mut self) -> Controls {
        let given = self.waiting[self.next_tick % WINDOW].take();
        self.next_tick += 1;
        self.missed = if given.is_some() { 0 } else { self.missed + 1 };
        let held = if self.missed > HOLD { Controls::default() } else { self.last };
        self.last = given.unwrap_or(held);
        self.last.absent = self.missed > ABSENCE;
        self.last
    }

    /// Gives a player who has come back the whole of their grace again, to load and catch up in.
    pub(super) fn reset_grace(&mut self) {
        self.missed = self.missed.min(ABSENCE);
    }

    /// How many ticks in a row have had no controls.
    pub(super) fn missed(&self) -> u32 {
        self.missed
    }
}
