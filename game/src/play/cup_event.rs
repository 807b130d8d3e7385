//! One of a cup's events as it is driven, and the stars that it earns.

use chicane_content::cups::{Cup, Event, Extra, Kind};
use chicane_content::tr;
use chicane_race::{Medal, Race};
use chicane_tracks::Track;

use crate::store::EventResult;

/// Slower than this, in m/s, a car has stopped.
const AT_REST: f32 = 0.3;
/// The worst places that earn one, two and three stars.
const PLACES: [usize; 3] = [5, 3, 1];

pub(crate) struct CupEvent {
    /// What its result is kept under.
    pub(super) key: String,
    pub(crate) event: Event,
    /// The distances of its box's ends along the road.
    pub(super) stop_box: Option<[f32; 2]>,
    /// The clock when the car came to rest in the box or ran past it, and whether it was the first.
    stop: Option<(f64, bool)>,
}

impl CupEvent {
    pub(super) fn new(cup: &Cup, index: usize, track: &Track) -> Self {
        let event = cup.events[index].clone();
        let stop_box = event.stop_box(track).filter(|_| event.kind == Kind::Stop);
        Self { key: cup.key(&event), event, stop_box, stop: None }
    }

    /// Call this after every frame. It also follows a restart or a rewind.
    pub(super) fn follow(&mut self, race: &Race) {
        self.stop.take_if(|(clock, _)| race.clock() < *clock);
        let (Some([from, to]), None) = (self.stop_box, self.stop) else { return };
        let (place, speed) = (Self::place(race), race.cars()[0].state().velocity.length());
        if place > to || place > from && speed < AT_REST {
            self.stop = Some((race.clock(), place <= to));
        }
    }

    fn place(race: &Race) -> f32 {
        race.track().start + race.cars()[0].progress().distance() as f32
    }

    /// The clock when it ended short of the flag, if it has.
    pub(super) fn ended_at(&self) -> Option<f64> {
        Some(self.stop?.0)
    }

    /// What the driver is to do just now.
    pub(super) fn note(&self, race: &Race) -> Option<String> {
        let to_go = self.stop_box.filter(|_| race.clock() > 1.0)?[0] - Self::place(race);
        Some(match self.stop {
            Some((_, true)) => tr!("lesson-stopped"),
            Some((_, false)) => tr!("lesson-overshot"),
            None if to_go > 0.0 => tr!("lesson-box-ahead", metres = 5.0 * (to_go / 5.0).ceil()),
            None => tr!("lesson-stop-here"),
        })
    }

    /// What is held against its targets: seconds, or a drift's points. None if it was not completed.
    pub(crate) fn figure(&self, race: &Race) -> Option<f32> {
        let car = &race.cars()[0];
        if self.event.with.contains(&Extra::PitStop) && car.pit_stops() == 0 {
            return None;
        }
        match self.event.kind {
            Kind::Stop => self.stop.filter(|stop| stop.1).map(|stop| stop.0 as f32),
            Kind::Drift => car.has_finished().then(|| car.drift().points() as f32),
            _ => car.timing().finish().map(|time| time.as_secs_f32()),
        }
    }

    /// `medal` is the one that this race has won.
    pub(super) fn result(&self, race: &Race, medal: Option<Medal>) -> EventResult {
        let Some(figure) = self.figure(race) else { return EventResult::default() };
        let meets = |target: &&f32| {
            if self.event.kind == Kind::Drift { figure >= **target } else { figure <= **target }
        };
        let stars = match (self.event.targets, self.event.kind) {
            (Some(targets), _) => targets.iter().filter(meets).count(),
            (None, Kind::TimeTrial) => medal.map_or(0, |medal| medal as usize + 1),
            (None, _) => PLACES.iter().filter(|&&worst| race.cars()[0].place() <= worst).count(),
        };
        let places = || std::array::from_fn(|car| race.cars()[car].place() as u8);
        EventResult { stars: stars as u8, places: (!self.event.is_solo()).then(places) }
    }
}
