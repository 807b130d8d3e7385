//! The track of the day, which is the same for everyone and needs no server.

use chicane_tracks::{Recipe, TrackKind};
use jiff::Timestamp;
use jiff::civil::{Date, Weekday};
use jiff::tz::Offset;

/// What a TRACK argument calls today's.
pub const NAME: &str = "today";

/// In UTC.
pub fn today() -> Date {
    let now = Timestamp::from_second(chicane_system::unix_time().as_secs() as i64);
    Offset::UTC.to_datetime(now.unwrap_or_default()).date()
}

/// Such as 20261231.
fn seed(day: Date) -> u64 {
    let [year, month] = [day.year().unsigned_abs().into(), u64::from(day.month().unsigned_abs())];
    10_000 * year + 100 * month + u64::from(day.day().unsigned_abs())
}

fn kind(day: Date) -> TrackKind {
    match day.weekday() {
        Weekday::Wednesday | Weekday::Saturday => TrackKind::Stage,
        Weekday::Sunday => TrackKind::Stunt,
        _ => TrackKind::Circuit,
    }
}

pub(crate) fn json(day: Date) -> String {
    Recipe::new(seed(day), kind(day)).generate().json().to_owned()
}

/// The name of the shipped car that everyone drives it in.
pub fn car(day: Date) -> &'static str {
    let cars: &[&str] = match kind(day) {
        TrackKind::Stage => &["rally", "truck", "hatch"],
        TrackKind::Stunt => &["racer", "rally", "formula"],
        _ => &["hatch", "formula", "muscle", "kart", "racer", "coupe"],
    };
    cars[(seed(day) % cars.len() as u64) as usize]
}
