//! The rows that change a setting.

use std::ops::RangeInclusive;

use chicane_race::Difficulty;
use schemars::JsonSchema;
use serde::Deserialize;

use super::wording::Words;
use crate::camera::CameraMode;
use crate::hud::Units;
use crate::sound::Shelf;
use crate::store::Settings;
use crate::view::Quality;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Dial {
    Players,
    Laps,
    Rivals,
    Difficulty,
    Fuel,
    Items,
    RacingLine,
    Gears,
    Abs,
    Traction,
    Stability,
    SpeedSteering,
    RampedSteering,
    DeadZone,
    Sensitivity,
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
}

impl Dial {
    /// Turns it so many steps, which may be none, and says what it now reads.
    pub(super) fn turn(
        self,
        settings: &mut Settings,
        by: i32,
        most_players: u32,
        words: &Words,
    ) -> String {
        let Words { on, off, automatic, .. } = words;
        let switch = |value: &mut bool| cycle(value, by, [(false, off), (true, on)]);
        let percent = |value: &mut u32, range, step| format!("{}%", slide(value, by * step, range));
        let Settings { race, assists, .. } = settings;
        match self {
            Self::Players => slide(&mut race.players, by, 2..=most_players).to_string(),
            Self::Laps => match slide(&mut race.laps, by, 0..=50) {
                0 => automatic.clone(),
                laps => laps.to_string(),
            },
            Self::Rivals => slide(&mut race.rivals, by, 0..=19).to_string(),
            Self::Difficulty => cycle(&mut race.difficulty, by, levels(words)),
            Self::Fuel => switch(&mut race.fuel),
            Self::Items => switch(&mut race.items),
            Self::RacingLine => switch(&mut settings.racing_line),
            Self::Gears => {
                cycle(&mut assists.automatic_gears, by, [(true, automatic), (false, &words.manual)])
            }
            Self::Abs => switch(&mut assists.abs),
            Self::Traction => switch(&mut assists.traction_control),
            Self::Stability => switch(&mut assists.stability),
            Self::SpeedSteering => switch(&mut assists.speed_sensitive_steering),
            Self::RampedSteering => switch(&mut assists.ramped_steering),
            Self::DeadZone => percent(&mut settings.dead_zone, 0..=40, 2),
            Self::Sensitivity => percent(&mut settings.sensitivity, 0..=100, 10),
            Self::Rumble => percent(&mut settings.rumble, 0..=100, 10),
            Self::Camera => {
                let modes = [CameraMode::Chase, CameraMode::Bonnet, CameraMode::Trail];
                cycle(
                    &mut settings.camera,
                    by,
                    named(modes, [&words.chase, &words.bonnet, &words.trail]),
                )
            }
            Self::Distance => percent(&mut settings.camera_distance, 60..=160, 10),
            Self::Lag => slide(&mut settings.camera_lag, 5 * by, 5..=60).to_string(),
            Self::Field => percent(&mut settings.field_of_view, 70..=140, 5),
            Self::Widening => switch(&mut settings.field_widens),
            Self::FullScreen => switch(&mut settings.full_screen),
            Self::Quality => {
                let levels = [
                    None,
                    Some(Quality::Low),
                    Some(Quality::Medium),
                    Some(Quality::High),
                    Some(Quality::Ultra),
                ];
                let names = [automatic, &words.low, &words.medium, &words.high, &words.ultra];
                cycle(&mut settings.quality, by, named(levels, names))
            }
            Self::FrameCap => {
                let caps = [None, Some(30), Some(60), Some(120), Some(144), Some(240)];
                cycle(&mut settings.frame_cap, by, caps.map(|cap| (cap, automatic)));
                settings.frame_cap.map_or(automatic.clone(), |cap| format!("{cap} fps"))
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
            Self::Songs => {
                let shelves = [Shelf::Game, Shelf::Personal, Shelf::None];
                cycle(
                    &mut settings.songs,
                    by,
                    named(shelves, [&words.game_folder, &words.music_folder, off]),
                )
            }
        }
    }
}

pub(super) fn levels(words: &Words) -> [(Difficulty, &String); 4] {
    let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];
    named(levels, [&words.easy, &words.medium, &words.hard, &words.expert])
}

fn named<T: Copy, const N: usize>(values: [T; N], names: [&String; N]) -> [(T, &String); N] {
    std::array::from_fn(|index| (values[index], names[index]))
}

fn slide(value: &mut u32, by: i32, range: RangeInclusive<u32>) -> u32 {
    *value = value.saturating_add_signed(by).clamp(*range.start(), *range.end());
    *value
}

/// A value that is none of the choices stays until it is turned.
fn cycle<T: Copy + PartialEq, const N: usize>(
    value: &mut T,
    by: i32,
    choices: [(T, impl ToString); N],
) -> String {
    let index = step(choices.iter().position(|it| it.0 == *value).unwrap_or(0), by, N);
    *value = if by == 0 { *value } else { choices[index].0 };
    choices[index].1.to_string()
}

/// So many places on in a ring of `count`.
pub(super) fn step(index: usize, by: i32, count: usize) -> usize {
    (index as i64 + i64::from(by)).rem_euclid(count.max(1) as i64) as usize
}
