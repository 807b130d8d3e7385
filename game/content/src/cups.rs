//! The career's cups: those that ship with the game, and those in the user's data folder.

use std::path::Path;

use chicane_data::json::Document;
use chicane_data::{Finding, Report, printable};
use chicane_physics::Livery;
use chicane_race::{Cast, Difficulty, Rules, shipped_cars};
use chicane_system::files;
use chicane_tracks::{Conditions, Track, shipped};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::car_library::CarSource;
use crate::track_library::TrackSource;
use crate::{FileKind, paths};

/// A cup of Chicane's career: a few events against the same rivals.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    /// The version of the cup format: 1.
    #[schemars(range(min = 1, max = 1))]
    #[serde(rename = "format")]
    _format: u32,
    /// What players see.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// A line about it.
    #[serde(default)]
    pub description: String,
    /// The stars that open it.
    #[serde(default)]
    pub stars: u32,
    /// The car for its events: a name from `chicane list`, or a file beside this one.
    pub car: String,
    /// The level of the field.
    #[serde(default)]
    pub difficulty: Difficulty,
    /// The name of the rival to beat, from among the shipped ones.
    pub rival: Option<String>,
    /// That rival's level. Default: the field's.
    pub rival_difficulty: Option<Difficulty>,
    /// A livery for the garage.
    pub reward: Option<Reward>,
    /// They can be driven in any order.
    #[schemars(length(min = 1, max = 6))]
    pub events: Vec<Event>,
    /// What its results are kept under.
    #[serde(skip)]
    id: String,
    /// Whether its stars count towards opening others.
    #[serde(skip)]
    pub is_shipped: bool,
}

/// A livery that a cup's stars open.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    /// What players see.
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    /// The stars of this cup that it takes.
    pub stars: u32,
    /// Its colours and pattern.
    pub livery: Livery,
}

/// One race, trial or lesson, which is worth up to three stars.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// What players see. Its result is kept under this.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// A line that is shown before the start.
    #[serde(default)]
    pub advice: String,
    /// What decides it.
    #[serde(default)]
    pub kind: Kind,
    /// A name from `chicane list`, or a file beside this one.
    pub track: String,
    /// In place of the cup's.
    pub car: Option<String>,
    /// Default: the track's own number.
    #[schemars(range(min = 1, max = 99))]
    pub laps: Option<u32>,
    /// Another hour, weather or direction.
    #[serde(default)]
    pub conditions: Conditions,
    /// What else applies.
    #[serde(default)]
    pub with: Vec<Extra>,
    /// For one, two and three stars: the most seconds, or the fewest points of a drift. With these, the
    /// player drives alone.
    pub targets: Option<[f32; 3]>,
    /// For a `stop`: the places on the track where the box begins and ends.
    #[serde(rename = "box")]
    stop_box: Option<[Value; 2]>,
}

/// What decides an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The place at the flag.
    #[default]
    Race,
    /// The medal of the best lap, driven alone.
    TimeTrial,
    /// The time, with cars started one by one.
    Rally,
    /// Who lasts longest.
    Knockout,
    /// The points for sliding.
    Drift,
    /// The time to come to rest in a box.
    Stop,
}

/// An option of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    /// A tank does not last.
    Fuel,
    /// Pickups and boost pads.
    Items,
    /// Tyres wear out.
    Wear,
    /// Hits do harm.
    Damage,
    /// The weather changes.
    Showers,
    /// The racing line is painted on the road.
    RacingLine,
    /// There is no star without a pit stop.
    PitStop,
}

impl Event {
    /// Whether the player has the track to themselves.
    pub fn is_solo(&self) -> bool {
        self.targets.is_some() || self.kind == Kind::TimeTrial
    }

    /// Those of its race.
    pub fn rules(&self) -> Rules {
        let (mut rules, has) = (Rules::default(), |extra| self.with.contains(&extra));
        (rules.fuel, rules.items, rules.wear) =
            (has(Extra::Fuel), has(Extra::Items), has(Extra::Wear));
        (rules.damage, rules.showers) = (has(Extra::Damage), has(Extra::Showers));
        [rules.rally, rules.knockout, rules.drift] =
            [Kind::Rally, Kind::Knockout, Kind::Drift].map(|kind| self.kind == kind);
        rules
    }

    /// The distances along the road where its box begins and ends.
    pub fn stop_box(&self, track: &Track) -> Option<[f32; 2]> {
        let [from, to] = self.stop_box.as_ref()?.each_ref().map(|it| track.distance_of_place(it));
        Some([from?, to?]).filter(|[from, to]| track.start < *from && from < to)
    }
}

impl Cup {
    /// Reads a cup's file, which is at `path`.
    pub fn decode(document: &Document, path: &Path) -> Result<Self, Report> {
        let mut cup: Self = document.decode()?;
        let (folder, mut findings) = (path.parent().unwrap_or(Path::new("")), Vec::new());
        let beside = |name: &mut String| {
            if files().is_file(&folder.join(&*name)) {
                *name = folder.join(&*name).to_string_lossy().into_owned();
            }
        };
        beside(&mut cup.car);
        let reward = cup.reward.as_mut().map(|reward| &mut reward.name);
        for text in [&mut cup.name, &mut cup.description].into_iter().chain(reward) {
            *text = printable(text);
        }
        for event in &mut cup.events {
            [&mut event.track].into_iter().chain(&mut event.car).for_each(beside);
            (event.name, event.advice) = (printable(&event.name), printable(&event.advice));
        }
        cup.id = format!("own/{}", cup.name);
        let cast = Cast::shipped();
        if cup.rival.as_ref().is_some_and(|name| cast.named(name).is_none()) {
            let names: Vec<_> = cast.rivals().iter().map(|rival| rival.name.as_str()).collect();
            findings.push(Finding::error("rival", "no rival has this name").help(names.join(", ")));
        }
        for (index, event) in cup.events.iter().enumerate() {
            let is_repeated = cup.events[..index].iter().any(|other| other.name == event.name);
            let is_ordered = |&[one, two, three]: &[f32; 3]| match event.kind {
                Kind::Drift => one <= two && two <= three,
                _ => one >= two && two >= three,
            };
            let is_stop = event.kind == Kind::Stop;
            let faults = [
                (is_repeated, "name", "each event needs a name of its own"),
                (
                    !event.targets.iter().all(is_ordered),
                    "targets",
                    "each target must be harder than the one before",
                ),
                (
                    is_stop && (event.targets.is_none() || event.stop_box.is_none()),
                    "kind",
                    "a `stop` needs a `box` and `targets`",
                ),
                (
                    event.kind == Kind::Knockout && event.is_solo(),
                    "targets",
                    "a knockout cannot be driven alone",
                ),
            ];
            let finding = |(_, key, why)| Finding::error(format!("events[{index}].{key}"), why);
            findings.extend(faults.into_iter().filter(|fault| fault.0).map(finding));
        }
        if findings.is_empty() { Ok(cup) } else { Err(document.report(findings)) }
    }

    /// Also loads every track and car that it names.
    pub fn check(document: &Document, path: &Path) -> Report {
        let cup = match Self::decode(document, path) {
            Ok(cup) => cup,
            Err(report) => return report,
        };
        let faults = cup.events.iter().enumerate().flat_map(|(index, event)| {
            let track = cup
                .track(event)
                .and_then(|it| it.load_in(event.conditions).map_err(|it| it.summary()));
            let is_unfit = |track: &Track| match event.kind {
                Kind::Stop if event.stop_box(track).is_none() => {
                    Some(("box", "it needs two places after the start, in racing order"))
                }
                Kind::Knockout if !track.road().is_loop() => {
                    Some(("kind", "a knockout needs a loop"))
                }
                _ => None,
            };
            let unfit =
                track.as_ref().ok().and_then(is_unfit).map(|(key, why)| (key, why.to_owned()));
            let at = move |key: &str| format!("events[{index}].{key}");
            let car = cup.car(event).and_then(|it| it.load().map_err(|it| it.summary())).err();
            let car = car.map(|why| {
                Finding::error(if event.car.is_some() { at("car") } else { "car".into() }, why)
            });
            let track = track.err().map(|why| ("track", why)).or(unfit);
            track.map(|(key, why)| Finding::error(at(key), why)).into_iter().chain(car)
        });
        let mut findings: Vec<_> = faults.collect();
        findings.dedup_by(|a, b| a.path == b.path);
        document.report(findings)
    }

    /// What an event's result is kept under.
    pub fn key(&self, event: &Event) -> String {
        format!("{}/{}", self.id, event.name)
    }

    /// A shipped cup has the shipped track, whatever the user's are called.
    pub fn track(&self, event: &Event) -> Result<TrackSource, String> {
        let own = shipped().iter().find(|track| self.is_shipped && track.name == event.track);
        own.map(TrackSource::Shipped).map_or_else(
            || TrackSource::find(Some(&event.track)).map_err(|why| why.to_string()),
            Ok,
        )
    }

    /// Likewise for the car.
    pub fn car(&self, event: &Event) -> Result<CarSource, String> {
        let name = event.car.as_ref().unwrap_or(&self.car);
        let own = shipped_cars().iter().position(|car| self.is_shipped && car.name == name);
        own.and_then(|index| crate::car_library::shipped().nth(index))
            .map_or_else(|| CarSource::find(Some(name)).map_err(|why| why.to_string()), Ok)
    }
}

/// The shipped cups in order, and then the user's; and the faults of those that are broken.
pub fn all() -> (Vec<Cup>, Vec<Report>) {
    let shipped = chicane_assets::CUPS.iter().map(|&(name, json)| {
        let cup: Cup = serde_json::from_str(json).expect("the shipped cups are tested");
        Cup { id: name.to_owned(), is_shipped: true, ..cup }
    });
    let (mut cups, mut broken): (Vec<_>, _) = (shipped.collect(), Vec::new());
    for path in paths::user_data("cups").iter().flat_map(|folder| paths::visible_in(folder)) {
        if !paths::has_extension(&path, "json") {
            continue;
        }
        // A cup's own tracks and cars lie beside it.
        let is_other = |it: &Document| {
            [FileKind::Track, FileKind::Car, FileKind::Theme]
                .iter()
                .any(|kind| kind.is_plainly(it.value()))
        };
        match Document::read(&path) {
            Ok(document) if is_other(&document) => {}
            read => match read.and_then(|document| Cup::decode(&document, &path)) {
                Ok(cup) => cups.push(cup),
                Err(report) => broken.push(report),
            },
        }
    }
    (cups, broken)
}
