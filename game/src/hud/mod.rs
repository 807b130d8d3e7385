//! The 2D overlays of a race, seen by its first car.

mod banners;
mod boards;
mod layout;
mod minimap;
mod pen;
mod results;
mod speedometer;

use std::time::Duration;

use chicane_engine::overlay::Canvas;
use chicane_physics::TICK;
use chicane_race::{Driver, Event, Race};
use glam::Vec2;

pub(crate) use banners::notice;
pub(crate) use layout::Layout;
use layout::{Kind, Palette};
use minimap::Minimap;
pub(crate) use pen::Pen;
use speedometer::Dial;

/// The picture that the layout's units are pixels of. A narrower one shrinks them too.
const DESIGNED_FOR: Vec2 = Vec2::new(900.0, 720.0);
/// How long a lap's or a sector's time stays up, and the wait for the result, in seconds.
const SHOWN_FOR: f64 = 3.5;
const RESULT_DELAY: f64 = 1.5;

pub(crate) struct Hud {
    layout: Layout,
    palette: Palette,
    /// For each widget, what is drawn once for a picture of `sized_for`.
    stills: Vec<Still>,
    sized_for: Vec2,
    /// The latest of each, with the race's clock at the time.
    lap: Option<(Duration, f64)>,
    split: Option<((usize, f32), f64)>,
    /// The best sectors as they were before the last tick.
    best_sectors: Vec<Duration>,
    /// In seconds.
    stranded_for: f32,
}

enum Still {
    None,
    Dial(Dial),
    Map(Minimap),
}

impl Hud {
    pub(crate) fn new(layout: Layout) -> Self {
        Self {
            palette: layout.palette(),
            layout,
            stills: Vec::new(),
            sized_for: Vec2::ZERO,
            lap: None,
            split: None,
            best_sectors: Vec::new(),
            stranded_for: 0.0,
        }
    }

    /// Forgets what it knew of the race and its track.
    pub(crate) fn start_afresh(&mut self) {
        *self = Self::new(self.layout.clone());
    }

    pub(crate) fn after_tick(&mut self, race: &Race) {
        let car = &race.cars()[0];
        for event in race.events() {
            match *event {
                Event::Lap { car: 0, time, .. } => self.lap = Some((time, race.clock())),
                Event::Sector { car: 0, sector, time } => {
                    let lost = self
                        .best_sectors
                        .get(sector)
                        .map(|best| time.as_secs_f32() - best.as_secs_f32());
                    self.split = lost.map(|lost| ((sector, lost), race.clock()));
                }
                Event::Reset { car: 0 } => self.stranded_for = 0.0,
                _ => {}
            }
        }
        car.timing().best_sectors().clone_into(&mut self.best_sectors);
        let is_slow =
            car.state().velocity.length() < banners::STRANDED.0 && car.progress().distance() > 0.0;
        self.stranded_for = if is_slow { self.stranded_for + TICK } else { 0.0 };
    }

    /// A pen for whatever is laid out from the middle of the picture.
    pub(crate) fn centred_pen<'a, 'c>(&self, canvas: &'a mut Canvas<'c>) -> Pen<'a, 'c> {
        let (origin, unit) =
            ((canvas.size() / 2.0).round(), (canvas.size() / DESIGNED_FOR).min_element());
        Pen { canvas, palette: self.palette, origin, unit }
    }

    pub(crate) fn shows_result(race: &Race) -> bool {
        race.cars()[0]
            .timing()
            .finish()
            .is_some_and(|it| race.clock() > it.as_secs_f64() + RESULT_DELAY)
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, race: &Race) {
        if Self::shows_result(race) {
            return results::draw(&mut self.centred_pen(canvas), race);
        }
        self.draw_widgets(canvas, race);
        let (pen, car) = (&mut self.centred_pen(canvas), &race.cars()[0]);
        banners::countdown(pen, race);
        if let Some(time) = recent(self.lap, race) {
            banners::lap(pen, race, time);
        } else if let Some(warning) = car.progress().warning() {
            banners::warning(pen, warning);
        } else if self.stranded_for > banners::STRANDED.1 && car.entrant().driver == Driver::Player
        {
            notice(pen, "Press R, or Y on a pad, to get back on the road", -150.0);
        }
    }

    fn draw_widgets(&mut self, canvas: &mut Canvas, race: &Race) {
        let (screen, car, units) = (canvas.size(), &race.cars()[0], self.layout.units);
        // A small picture keeps the HUD larger than its share, so that it can still be read.
        let share = (screen / DESIGNED_FOR).min_element();
        let unit = share.max((1.3 * share).min(0.8)) * self.layout.scale;
        if std::mem::replace(&mut self.sized_for, screen) != screen {
            self.stills.clear();
        }
        for (index, widget) in self.layout.widgets.iter().enumerate() {
            let pen = &mut Pen {
                canvas,
                palette: self.palette,
                origin: Vec2::ZERO,
                unit: unit * widget.scale,
            };
            if index == self.stills.len() {
                self.stills.push(match widget.kind {
                    Kind::Speedometer => Still::Dial(Dial::new(pen, car, units)),
                    Kind::Minimap => Still::Map(Minimap::new(pen, race.track())),
                    _ => Still::None,
                });
            }
            let size = match (&self.stills[index], widget.kind) {
                (Still::Map(map), _) => map.size,
                (Still::Dial(_), _) => speedometer::SIZE,
                (_, Kind::Standings) => boards::standings_size(race),
                (_, Kind::Times) => boards::TIMES_SIZE,
                _ => boards::POSITION_SIZE,
            };
            pen.origin = widget.place(size * pen.unit, screen, unit).min;
            match (&self.stills[index], widget.kind) {
                (Still::Map(map), _) => map.draw(pen, race),
                (Still::Dial(dial), _) => dial.draw(pen, car, units),
                (_, Kind::Standings) => boards::standings(pen, race),
                (_, Kind::Times) => boards::times(pen, race, recent(self.split, race)),
                _ => boards::position(pen, race),
            }
        }
    }
}

fn recent<T>(news: Option<(T, f64)>, race: &Race) -> Option<T> {
    news.filter(|news| race.clock() - news.1 < SHOWN_FOR).map(|news| news.0)
}
