//! How hard a car shakes its player's pad.

use chicane_physics::{Obstacle, TICK};
use chicane_race::{Event, Race, surface_of};
use chicane_tracks::Surface;

/// How fast an impact's rumble dies away, in 1/s, and the change of speed that shakes in full, in m/s.
const FADE: f32 = 4.0;
const FULL_IMPACT: f32 = 3.0;

/// From 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rumble(pub(crate) f32);

impl Rumble {
    pub(crate) fn after_tick(&mut self, race: &Race, car: usize) {
        let state = race.cars()[car].state();
        let roughness =
            state.wheels.iter().map(|wheel| match wheel.contact.map(|it| surface_of(&it.ground)) {
                Some(Surface::Kerb) => 0.2,
                Some(Surface::Tarmac) => 0.05 * wheel.slide,
                Some(_) => 0.05,
                None => 0.0,
            });
        let impacts = race.events().iter().map(|event| match event {
            Event::Impact(hit) if hit.car == car && hit.obstacle != Obstacle::Prop => {
                hit.severity / FULL_IMPACT
            }
            _ => 0.0,
        });
        let road = roughness.sum::<f32>() * (state.speed.abs() / 15.0).min(1.0);
        self.0 = impacts.fold(road, f32::max).max(self.0 - FADE * TICK).min(1.0);
    }
}
