//! The 2D overlays of a race, as one car sees it.

mod alongside;
mod banners;
mod boards;
mod condition;
mod contests;
mod emblems;
mod kit;
mod layout;
mod minimap;
mod overview;
mod pace_notes;
mod pen;
mod radio;
mod report;
mod speedometer;
mod tags;

use std::time::Duration;

pub use banners::{notice, song};
use chicane_content::tr;
use chicane_engine::overlay::{Area, Canvas, Rgba};
use chicane_physics::TICK;
use chicane_race::{Event, Ghost, Medal, Offence, PaceNote, Race};
pub use emblems::medal_name;
use glam::{Vec2, Vec3};
use layout::Kind;
pub use layout::{Comfort, Layout, Palette};
pub use minimap::Minimap;
pub use overview::draw as draw_overview;
pub use pen::Pen;
pub use report::{TOP as REPORT_TOP, draw as draw_report};
use speedometer::Dial;

use crate::Paintwork;
use crate::camera::CameraPose;
pub use crate::gauge::Units;

/// The picture that the layout's units are pixels of. A narrower one shrinks them too.
const DESIGNED_FOR: Vec2 = Vec2::new(900.0, 720.0);
/// The least scale of the widgets, with large text.
const LARGE: f32 = 1.3;
/// How long a lap's or a sector's time stays up, in seconds.
const SHOWN_FOR: f64 = 3.5;

/// What the player is told to press. A car that nobody here drives has none.
#[derive(Clone, Default)]
pub struct Prompts {
    /// For going back to the road.
    pub reset: String,
    /// For using an item.
    pub item: String,
    /// For choosing tyres.
    pub tyres: String,
}

/// The overlay of one car's figures, map and warnings.
pub struct Hud {
    /// The keys or buttons to name.
    pub prompts: Prompts,
    /// The lap that gaps and splits are measured against.
    pub ghost: Option<Ghost>,
    /// The medal to aim for, and its time for the lap that is being driven.
    pub target: Option<(Medal, Duration)>,
    /// One that has been won, with the race's clock at the time.
    pub won: Option<(Medal, f64)>,
    /// A line of advice, which comes before the crew's.
    pub note: Option<String>,
    /// How far below the middle the widgets must end, in a [centred pen](Self::centred_pen)'s units.
    pub floor: Option<f32>,
    /// What a mirror covers, which the widgets under it make room for.
    pub(crate) mirror: Option<Area>,
    car: usize,
    layout: Layout,
    palette: Palette,
    /// For each widget, what is drawn once for a picture of `sized_for`.
    stills: Vec<Still>,
    sized_for: Vec2,
    /// What the last picture's widgets and banners covered, in pixels.
    covered: Vec<Area>,
    /// The latest of each, with the race's clock at the time.
    lap: Option<(Duration, f64)>,
    split: Option<((usize, f32), f64)>,
    penalty: Option<((Offence, Duration), f64)>,
    /// The best sectors as they were before the last tick.
    best_sectors: Vec<Duration>,
    /// In seconds.
    stranded_for: f32,
}

enum Still {
    None,
    Dial(Dial),
    Map(Minimap),
    Notes(Vec<PaceNote>),
}

impl Hud {
    /// For that car of the race.
    pub fn new(layout: Layout, car: usize) -> Self {
        Self {
            prompts: Prompts::default(),
            ghost: None,
            target: None,
            won: None,
            note: None,
            floor: None,
            mirror: None,
            car,
            palette: layout.palette(),
            layout,
            stills: Vec::new(),
            sized_for: Vec2::ZERO,
            covered: Vec::new(),
            lap: None,
            split: None,
            penalty: None,
            best_sectors: Vec::new(),
            stranded_for: 0.0,
        }
    }

    /// Forgets what it knew of the race and its track, and follows `car`.
    pub fn reset(&mut self, car: usize) {
        *self = Self { ghost: self.ghost.take(), ..Self::new(self.layout.clone(), car) };
    }

    /// Uses another layout from now on.
    pub fn set_layout(&mut self, layout: Layout) {
        (self.palette, self.layout) = (layout.palette(), layout);
        self.stills.clear();
    }

    pub(crate) fn units(&self) -> Units {
        self.layout.units
    }

    /// Call this after every tick.
    pub fn after_tick(&mut self, race: &Race) {
        let (own, car) = (self.car, &race.cars()[self.car]);
        for event in race.events() {
            match *event {
                Event::Lap { car, time, .. } if car == own => self.lap = Some((time, race.clock())),
                Event::Penalty { car, offence, time } if car == own => {
                    self.penalty = Some(((offence, time), race.clock()))
                }
                Event::Sector { car, sector, .. } if car == own && race.rules().is_staggered() => {
                    self.split = boards::behind_best_split(race, own)
                        .map(|lost| ((sector, lost), race.clock()));
                }
                Event::Sector { car, sector, time } if car == own => {
                    let ghosts = self.ghost.as_ref().and_then(|it| it.sector(sector));
                    let lost = ghosts
                        .or(self.best_sectors.get(sector).copied())
                        .map(|best| time.as_secs_f32() - best.as_secs_f32());
                    self.split = lost.map(|lost| ((sector, lost), race.clock()));
                }
                Event::Reset { car } if car == own => self.stranded_for = 0.0,
                _ => {}
            }
        }
        car.timing().best_sectors().clone_into(&mut self.best_sectors);
        let is_slow = car.state().velocity.length() < banners::STRANDED.0
            && car.progress().distance() > 0.0
            && car.stop_left().is_none();
        self.stranded_for = if is_slow { self.stranded_for + TICK } else { 0.0 };
    }

    /// A pen for whatever is laid out from the middle of the picture.
    pub fn centred_pen<'a, 'c>(&self, canvas: &'a mut Canvas<'c>) -> Pen<'a, 'c> {
        let (origin, unit) =
            ((canvas.size() / 2.0).round(), (canvas.size() / DESIGNED_FOR).min_element());
        Pen { canvas, palette: self.palette, origin, unit }
    }

    /// Draws every widget and banner.
    pub fn draw(&mut self, canvas: &mut Canvas, race: &Race) {
        self.draw_widgets(canvas, race);
        let (pen, car) = (&mut self.centred_pen(canvas), &race.cars()[self.car]);
        let (reset, is_driven) =
            (&self.prompts.reset, !self.prompts.reset.is_empty() && !car.has_finished());
        banners::countdown(pen, race, car);
        alongside::draw(pen, race, self.car);
        let lift = pen.unit * self.floor.map_or(0.0, |floor| DESIGNED_FOR.y / 2.0 - floor);
        let origin = pen.origin - Vec2::Y * lift;
        let lifted = &mut Pen { canvas: pen.canvas, origin, ..*pen };
        contests::knockout(lifted, race, self.car);
        contests::drift(lifted, race, car);
        if let Some((medal, at)) = self.won.filter(|_| recent(self.won, race).is_some()) {
            contests::medal(pen, medal, (race.clock() - at) as f32);
        }
        let since_finish = car.timing().finish().map(|it| race.clock_of(car) - it.as_secs_f64());
        if let Some(age) = since_finish.filter(|age| (0.0..SHOWN_FOR).contains(age)) {
            match race.rules().knockout && car.place() > 1 {
                true => banners::alarm(pen, &tr!("hud-knocked-out")),
                false => contests::flag(pen, &tr!("hud-finish"), age as f32),
            }
        }
        if let Some((offence, time)) = recent(self.penalty, race) {
            banners::penalty(pen, offence, time);
        }
        let lap = recent(self.lap, race);
        lap.inspect(|&time| banners::lap(pen, race, car.timing(), time));
        if !is_driven {
            return;
        }
        let warning = car.progress().warning().filter(|_| lap.is_none());
        warning.inspect(|&warning| banners::warning(pen, race.track(), warning, reset));
        let is_stranded = self.stranded_for > banners::STRANDED.1 && !car.kit().is_refuelling;
        let advice = match &self.note {
            _ if warning.is_some() => None,
            // Above the horizon, where a lesson's box first shows.
            Some(note) => Some((note.clone(), -165.0)),
            None if is_stranded => Some((tr!("hud-stranded", reset = reset), -150.0)),
            None => {
                radio::advice(race, car).filter(|_| race.clock_of(car) > 0.0).map(|it| (it, -150.0))
            }
        };
        let lines = radio::tyre_choice(race, car, &self.prompts)
            .map(|it| (it, -92.0))
            .into_iter()
            .chain(advice);
        self.covered.extend(lines.map(|(line, y)| banners::plated_line(pen, &line, y)));
    }

    /// Names the cars that are near, clear of what [`Self::draw`] drew. Online, players are named
    /// from farther away.
    pub(crate) fn draw_names(
        &mut self,
        canvas: &mut Canvas,
        race: (&Race, f32),
        camera: &CameraPose,
        is_online: bool,
    ) {
        let pen = &mut self.centred_pen(canvas);
        self.covered.extend(self.mirror);
        self.covered.push(Area::new(pen.pixel(banners::AREA[0]), banners::AREA[1] * pen.unit));
        tags::draw(pen, race, camera, (self.car, is_online), &mut self.covered);
    }

    fn draw_widgets(&mut self, canvas: &mut Canvas, race: &Race) {
        let (screen, car, units) = (canvas.size(), &race.cars()[self.car], self.layout.units);
        // A small picture keeps the HUD larger than its share, so that it can still be read.
        let share = (screen / DESIGNED_FOR).min_element();
        // For large text the widgets grow whole, since their letters fill them.
        let mut palette = self.palette;
        let least = if std::mem::take(&mut palette.comfort.large_text) { LARGE } else { 0.0 };
        let unit = (share.max((1.3 * share).min(0.8)) * self.layout.scale).max(least * share);
        if std::mem::replace(&mut self.sized_for, screen) != screen {
            self.stills.clear();
        }
        let floor = self.floor.map_or(screen.y, |floor| screen.y / 2.0 + floor * share);
        let room = screen.with_y(floor.min(screen.y));
        self.covered.clear();
        for (index, widget) in self.layout.widgets.iter().enumerate() {
            let pen = &mut Pen { canvas, palette, origin: Vec2::ZERO, unit: unit * widget.scale };
            if index == self.stills.len() {
                self.stills.push(match widget.kind {
                    Kind::Speedometer => Still::Dial(Dial::new(pen, car, units)),
                    Kind::Minimap => Still::Map(Minimap::new(pen, race.track())),
                    Kind::PaceNotes if race.rules().rally => {
                        Still::Notes(chicane_race::pace_notes(race.track()))
                    }
                    _ => Still::None,
                });
            }
            let size = match (&self.stills[index], widget.kind) {
                (Still::Map(map), _) => map.size,
                (Still::Dial(_), _) => speedometer::SIZE,
                (_, Kind::Standings) => boards::standings_size(race),
                (_, Kind::Times) => boards::TIMES_SIZE,
                (_, Kind::Item) => kit::SIZE,
                (_, Kind::Condition) => condition::SIZE,
                (_, Kind::PaceNotes) => pace_notes::SIZE,
                _ => boards::POSITION_SIZE,
            };
            let area = widget.place(size * pen.unit, room, unit);
            let above = self.mirror.filter(|mirror| overlap(mirror, &area));
            pen.origin = area.min.with_y(above.map_or(area.min.y, |it| it.max.y + 6.0 * unit));
            self.covered.push(Area::new(pen.origin, area.size()));
            match (&self.stills[index], widget.kind) {
                (Still::Map(map), _) => map.draw(pen, race, self.car..self.car + 1),
                (Still::Dial(dial), _) => dial.draw(pen, car, units),
                (_, Kind::Standings) => boards::standings(pen, race, self.car),
                (_, Kind::Times) => {
                    let split = recent(self.split, race);
                    boards::times(pen, (race, car), (self.ghost.as_ref(), self.target), split)
                }
                (_, Kind::Item) => kit::item(pen, race, car, &self.prompts),
                (_, Kind::Condition) => condition::draw(pen, race, car),
                (Still::Notes(notes), _) => pace_notes::draw(pen, race, car, notes),
                (_, Kind::PaceNotes) => {}
                _ => boards::position(pen, race, car),
            }
        }
    }
}

fn overlap(one: &Area, other: &Area) -> bool {
    one.min.cmplt(other.max).all() && other.min.cmplt(one.max).all()
}

/// A car's paint and its markings.
pub fn colours_of(race: &Race, car: usize) -> [Rgba; 2] {
    let paintwork = Paintwork::of(race, car);
    let opaque = |colour: Vec3| Rgba((colour.extend(1.0) * 255.0).round().as_u8vec4().to_array());
    [paintwork.paint, paintwork.markings].map(opaque)
}

fn recent<T>(news: Option<(T, f64)>, race: &Race) -> Option<T> {
    news.filter(|news| (0.0..SHOWN_FOR).contains(&(race.clock() - news.1))).map(|news| news.0)
}
