//! The rows that change a setting.

use std::ops::RangeInclusive;

use chicane_content::tr;
use chicane_content::words::{Language, Words};
use chicane_physics::{Paint, Pattern};
use chicane_race::{Difficulty, PedalHelp, SteeringHelp};
use chicane_tracks::Weather;
use chicane_view::Quality;
use chicane_view::camera::CameraMode;
use chicane_view::hud::Units;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::store::{GhostChoice, MusicSource, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Players,
    Laps,
    Rivals,
    Difficulty,
    Fuel,
    Items,
    Wear,
    Damage,
    Showers,
    Rally,
    Qualify,
    Grid,
    RacingLine,
    Gears,
    Abs,
    Traction,
    Stability,
    SpeedSteering,
    RampedSteering,
    DeadZone,
    Sensitivity,
    WheelRange,
    ForceFeedback,
    ReverseForce,
    Rumble,
    Camera,
    Distance,
    Lag,
    Field,
    Widening,
    FullScreen,
    Quality,
    FrameCap,
    Units,
    HudSize,
    Volume,
    Effects,
    Music,
    Songs,
    Paint,
    Markings,
    Pattern,
    Rims,
    Number,
    Gearing,
    Balance,
    Springs,
    DriftSetUp,
    Knockout,
    Drift,
    Hour,
    Weather,
    Direction,
    Ghost,
    Voting,
    Language,
    LargeText,
    ReducedMotion,
    SteeringHelp,
    PedalHelp,
    HelpedPlayer,
}

/// Each with the message that names it.
pub(super) const LEVELS: [(Difficulty, &str); 4] = [
    (Difficulty::Easy, "word-easy"),
    (Difficulty::Medium, "word-medium"),
    (Difficulty::Hard, "word-hard"),
    (Difficulty::Expert, "word-expert"),
];
const GEARS: [(bool, &str); 2] = [(true, "word-automatic"), (false, "word-manual")];
const CAMERAS: [(CameraMode, &str); 5] = [
    (CameraMode::Chase, "word-chase"),
    (CameraMode::Far, "word-far"),
    (CameraMode::Cockpit, "word-cockpit"),
    (CameraMode::Bonnet, "word-bonnet"),
    (CameraMode::Trail, "word-trail"),
];
const QUALITIES: [(Option<Quality>, &str); 5] = [
    (None, "word-automatic"),
    (Some(Quality::Low), "word-low"),
    (Some(Quality::Medium), "word-medium"),
    (Some(Quality::High), "word-high"),
    (Some(Quality::Ultra), "word-ultra"),
];
const SONGS: [(MusicSource, &str); 3] = [
    (MusicSource::Game, "word-game_folder"),
    (MusicSource::Personal, "word-music_folder"),
    (MusicSource::None, "word-off"),
];
const PAINTS: [(Option<Paint>, &str); 15] = [
    (None, "word-cars_own"),
    (Some(Paint([0xe0, 0x34, 0x2b])), "word-red"),
    (Some(Paint([0xff, 0x7a, 0x1a])), "word-orange"),
    (Some(Paint([0xff, 0xc7, 0x1f])), "word-yellow"),
    (Some(Paint([0xa4, 0xd6, 0x2e])), "word-lime"),
    (Some(Paint([0x14, 0xa3, 0x6b])), "word-green"),
    (Some(Paint([0x12, 0xb5, 0xa8])), "word-teal"),
    (Some(Paint([0x8f, 0xd0, 0xf0])), "word-sky"),
    (Some(Paint([0x1f, 0x6f, 0xe0])), "word-blue"),
    (Some(Paint([0x16, 0x30, 0x7a])), "word-navy"),
    (Some(Paint([0x7a, 0x45, 0xd6])), "word-violet"),
    (Some(Paint([0xf2, 0x6a, 0xa8])), "word-pink"),
    (Some(Paint([0x8c, 0x1c, 0x3a])), "word-maroon"),
    (Some(Paint([0xf5, 0xf4, 0xef])), "word-white"),
    (Some(Paint([0x23, 0x26, 0x2f])), "word-black"),
];
const PATTERNS: [(Option<Pattern>, &str); 9] = [
    (None, "word-cars_own"),
    (Some(Pattern::Stripes), "word-stripes"),
    (Some(Pattern::Roof), "word-roof"),
    (Some(Pattern::Band), "word-band"),
    (Some(Pattern::Ends), "word-ends"),
    (Some(Pattern::Slashes), "word-slashes"),
    (Some(Pattern::Wedge), "word-wedge"),
    (Some(Pattern::Chequers), "word-chequers"),
    (Some(Pattern::Plain), "word-plain"),
];
pub(super) const GEARINGS: [(i8, &str); 3] =
    [(-1, "word-short"), (0, "word-standard"), (1, "word-long")];
pub(super) const BALANCES: [(i8, &str); 3] =
    [(-1, "word-safe"), (0, "word-standard"), (1, "word-sharp")];
pub(super) const SPRINGS: [(i8, &str); 3] =
    [(-1, "word-soft"), (0, "word-standard"), (1, "word-stiff")];
const HOURS: [(Option<f32>, &str); 7] = [
    (None, "word-tracks_own"),
    (Some(6.5), "word-dawn"),
    (Some(9.5), "word-morning"),
    (Some(13.0), "word-noon"),
    (Some(17.0), "word-evening"),
    (Some(18.6), "word-sunset"),
    (Some(23.0), "word-night"),
];
pub(super) const WEATHERS: [(Option<Weather>, &str); 6] = [
    (None, "word-tracks_own"),
    (Some(Weather::Clear), "word-clear"),
    (Some(Weather::Overcast), "word-overcast"),
    (Some(Weather::Fog), "word-fog"),
    (Some(Weather::Rain), "word-rain"),
    (Some(Weather::Snow), "word-snow"),
];
const DIRECTIONS: [(bool, &str); 2] = [(false, "word-forwards"), (true, "word-reversed")];
const GHOSTS: [(GhostChoice, &str); 3] = [
    (GhostChoice::Medal, "word-next_medal"),
    (GhostChoice::Best, "word-best_lap"),
    (GhostChoice::None, "word-off"),
];
const STEERING_HELP: [(SteeringHelp, &str); 3] = [
    (SteeringHelp::Off, "word-off"),
    (SteeringHelp::Edges, "word-at_edges"),
    (SteeringHelp::Full, "word-full"),
];
const PEDAL_HELP: [(PedalHelp, &str); 3] = [
    (PedalHelp::Off, "word-off"),
    (PedalHelp::Brakes, "word-brakes"),
    (PedalHelp::Both, "word-both_pedals"),
];

impl Setting {
    /// Moves it so many steps, which may be none, and says what it now reads.
    pub(crate) fn change(
        self,
        settings: &mut Settings,
        by: i32,
        most_players: u32,
        words: &Words,
    ) -> String {
        let word = |id: &str| words.format(id, []);
        let switch =
            |value: &mut bool| word(cycle(value, by, [(false, "word-off"), (true, "word-on")]));
        let percent = |value: &mut u32, range, step| {
            tr!("unit-percent", value = slide(value, by * step, range))
        };
        let colour = |value: &mut Option<Paint>| {
            let name = cycle(value, by, PAINTS);
            word(if PAINTS.iter().any(|it| it.0 == *value) { name } else { "word-custom" })
        };
        let Settings { race, assists, livery, set_up, .. } = settings;
        match self {
            Self::Players => slide(&mut race.players, by, 2..=most_players).to_string(),
            Self::Laps => match slide(&mut race.laps, by, 0..=50) {
                0 => word("word-automatic"),
                laps => laps.to_string(),
            },
            Self::Rivals => slide(&mut race.rivals, by, 0..=19).to_string(),
            Self::Difficulty => word(cycle(&mut race.difficulty, by, LEVELS)),
            Self::Fuel => switch(&mut race.fuel),
            Self::Items => switch(&mut race.items),
            Self::Wear => switch(&mut race.wear),
            Self::Damage => switch(&mut race.damage),
            Self::Showers => switch(&mut race.showers),
            Self::Rally => switch(&mut race.rally),
            Self::Qualify => switch(&mut race.qualify),
            Self::Grid => match slide(&mut race.grid, by, 0..=20) {
                0 if race.rally => word("word-first"),
                0 => word("word-last"),
                1 => word("word-pole"),
                place => place.to_string(),
            },
            Self::RacingLine => switch(&mut settings.racing_line),
            Self::Gears => word(cycle(&mut assists.automatic_gears, by, GEARS)),
            Self::Abs => switch(&mut assists.abs),
            Self::Traction => switch(&mut assists.traction_control),
            Self::Stability => switch(&mut assists.stability),
            Self::SpeedSteering => switch(&mut assists.speed_sensitive_steering),
            Self::RampedSteering => switch(&mut assists.ramped_steering),
            Self::DeadZone => percent(&mut settings.dead_zone, 0..=40, 2),
            Self::Sensitivity => percent(&mut settings.sensitivity, 0..=100, 10),
            Self::WheelRange => percent(&mut settings.wheel_range, 20..=100, 5),
            Self::ForceFeedback => percent(&mut settings.force_feedback, 0..=100, 5),
            Self::ReverseForce => switch(&mut settings.reverse_force),
            Self::Rumble => percent(&mut settings.rumble, 0..=100, 10),
            Self::Camera => word(cycle(&mut settings.camera, by, CAMERAS)),
            Self::Distance => percent(&mut settings.camera_distance, 60..=160, 10),
            Self::Lag => slide(&mut settings.camera_lag, 5 * by, 5..=60).to_string(),
            Self::Field => percent(&mut settings.field_of_view, 70..=140, 5),
            Self::Widening => switch(&mut settings.field_widens),
            Self::FullScreen => switch(&mut settings.full_screen),
            Self::Quality => word(cycle(&mut settings.quality, by, QUALITIES)),
            Self::FrameCap => {
                let caps = [None, Some(30), Some(60), Some(120), Some(144), Some(240)];
                cycle(&mut settings.frame_cap, by, caps.map(|cap| (cap, ())));
                settings
                    .frame_cap
                    .map_or(word("word-automatic"), |cap| tr!("unit-fps", value = cap))
            }
            Self::Units => {
                let mut units = settings.units.unwrap_or_default();
                let name =
                    cycle(&mut units, by, [Units::Kmh, Units::Mph].map(|it| (it, it.scale().1)));
                settings.units = if by == 0 { settings.units } else { Some(units) };
                name
            }
            Self::HudSize => percent(&mut settings.hud_size, 50..=150, 10),
            Self::Volume => percent(&mut settings.volume, 0..=100, 10),
            Self::Effects => percent(&mut settings.effects_volume, 0..=100, 10),
            Self::Music => percent(&mut settings.music_volume, 0..=100, 10),
            Self::Songs => word(cycle(&mut settings.songs, by, SONGS)),
            Self::Paint => colour(&mut livery.paint),
            Self::Markings => colour(&mut livery.markings),
            Self::Rims => colour(&mut livery.rims),
            Self::Pattern => word(cycle(&mut livery.pattern, by, PATTERNS)),
            Self::Gearing => word(cycle(&mut set_up.gearing, by, GEARINGS)),
            Self::Balance => word(cycle(&mut set_up.balance, by, BALANCES)),
            Self::Springs => word(cycle(&mut set_up.springs, by, SPRINGS)),
            Self::DriftSetUp => switch(&mut set_up.drift),
            Self::Knockout => {
                let shown = switch(&mut race.knockout);
                race.drift &= by == 0;
                shown
            }
            Self::Drift => {
                let shown = switch(&mut race.drift);
                race.knockout &= by == 0;
                shown
            }
            Self::Hour => word(cycle(&mut race.conditions.hour, by, HOURS)),
            Self::Weather => word(cycle(&mut race.conditions.weather, by, WEATHERS)),
            Self::Direction => word(cycle(&mut race.conditions.reversed, by, DIRECTIONS)),
            Self::Ghost => word(cycle(&mut race.ghost, by, GHOSTS)),
            Self::Voting => switch(&mut settings.online.voting),
            Self::Language => {
                // The folder is listed only for a change, and not in every frame.
                if by != 0 {
                    let tags: Vec<_> =
                        [None].into_iter().chain(Language::tags().into_iter().map(Some)).collect();
                    let index = tags.iter().position(|tag| *tag == settings.language);
                    settings.language.clone_from(&tags[step(index.unwrap_or(0), by, tags.len())]);
                }
                word(if settings.language.is_some() { "language-name" } else { "word-automatic" })
            }
            Self::LargeText => switch(&mut settings.large_text),
            Self::ReducedMotion => switch(&mut settings.reduced_motion),
            Self::SteeringHelp => word(cycle(&mut settings.help.steering, by, STEERING_HELP)),
            Self::PedalHelp => word(cycle(&mut settings.help.pedals, by, PEDAL_HELP)),
            Self::HelpedPlayer => match slide(&mut settings.help.player, by, 0..=4) {
                0 => word("word-everyone"),
                number => tr!(words, "numbered-name", number = number),
            },
            Self::Number => {
                // The car's own comes after 99.
                let number = step(livery.number.map_or(100, usize::from), by, 101);
                livery.number = (number < 100).then_some(number as u8);
                livery.number.map_or(word("word-cars_own"), |it| it.to_string())
            }
        }
    }
}

fn slide(value: &mut u32, by: i32, range: RangeInclusive<u32>) -> u32 {
    *value = value.saturating_add_signed(by).clamp(*range.start(), *range.end());
    *value
}

/// A value that is none of the choices stays until it is changed.
fn cycle<T: Copy + PartialEq, Name: Clone, const N: usize>(
    value: &mut T,
    by: i32,
    choices: [(T, Name); N],
) -> Name {
    let index = step(choices.iter().position(|it| it.0 == *value).unwrap_or(0), by, N);
    *value = if by == 0 { *value } else { choices[index].0 };
    choices[index].1.clone()
}

/// So many places on in a ring of `count`.
pub(super) fn step(index: usize, by: i32, count: usize) -> usize {
    (index as i64 + i64::from(by)).rem_euclid(count.max(1) as i64) as usize
}
