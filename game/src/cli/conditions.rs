//! The flags that change a track's hour, weather and direction.

use chicane_tracks::{Conditions, Weather};

#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct ConditionArgs {
    /// The time of day at the green light, such as 18:30 or 18.5 [default: the track's own]
    #[arg(long, value_name = "HOUR", value_parser = hour)]
    hour: Option<f32>,
    /// Clear, overcast, fog, rain or snow [default: the track's own]
    #[arg(long, value_name = "WEATHER", value_parser = weather)]
    weather: Option<Weather>,
    /// Race the other way round
    #[arg(long)]
    reverse: bool,
}

impl ConditionArgs {
    pub(super) fn chosen(self) -> Conditions {
        conditions(self.hour, self.weather, self.reverse)
    }
}

pub(super) fn conditions(
    hour: Option<f32>,
    weather: Option<Weather>,
    reversed: bool,
) -> Conditions {
    let mut conditions = Conditions::default();
    (conditions.hour, conditions.weather, conditions.reversed) = (hour, weather, reversed);
    conditions
}

pub(super) fn hour(text: &str) -> Result<f32, &'static str> {
    let clock = jiff::civil::Time::strptime("%H:%M", text.trim());
    let hour = clock.map(|it| f32::from(it.hour()) + f32::from(it.minute()) / 60.0);
    let hour = hour.ok().or_else(|| text.trim().parse().ok());
    hour.filter(|it| (0.0..=24.0).contains(it))
        .ok_or("expected a time such as 18:30, or hours from 0 to 24")
}

pub(super) fn weather(text: &str) -> Result<Weather, &'static str> {
    let name = text.trim().to_lowercase();
    serde_json::from_value(name.into()).map_err(|_| "expected clear, overcast, fog, rain or snow")
}
