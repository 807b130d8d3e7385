//! The light and the sky's colours at an hour of the day.

use std::f32::consts::PI;

use chicane_engine::gfx::{BakedLight, Environment, Fog, Sky, rgb};
use chicane_tracks::Weather;
use glam::Vec3;

use super::noise::{mix, smooth_step};
use super::palette::Palette;

const SUNRISE: f32 = 6.0;
const SUNSET: f32 = 19.0;
/// The sine of the sun's greatest height.
const NOON: f32 = 0.8;
/// Light comes from at least this high, so that level ground keeps some at sunset.
const LOWEST_LIGHT: f32 = 0.4;
/// How much of each channel counts in [`Palette::scatter`].
const SCATTERED: Vec3 = Vec3::new(1.3, 0.7, 0.4);
const MOON: Vec3 = Vec3::new(0.55, 0.48, -0.68);

#[derive(Clone, Copy, Debug)]
pub(super) struct Daylight {
    pub(super) environment: Environment,
    /// Towards the sun, and towards the moon.
    pub(super) sun: Vec3,
    pub(super) moon: Vec3,
    /// Towards whichever of them lights the land, and its intensity.
    pub(super) towards_light: Vec3,
    pub(super) direct: Vec3,
    /// From 0 by day to 1 when the stars are out.
    pub(super) night: f32,
    /// From 0 to 1.
    pub(super) overcast: f32,
}

/// The sky with the sun at one height.
#[derive(Clone, Copy)]
struct SkyColours {
    /// The sine of that height.
    sun: f32,
    /// Zenith, horizon, glow, direct light, sky light.
    colours: [Vec3; 5],
}

fn sky_colours(palette: &Palette) -> [SkyColours; 6] {
    let colours =
        |sun, [zenith, horizon, glow]: [u32; 3], direct: [f32; 3], sky: [f32; 3]| SkyColours {
            sun,
            colours: [rgb(zenith), rgb(horizon), rgb(glow), direct.into(), sky.into()],
        };
    let mut day = [
        colours(
            -0.19,
            [0x040718, palette.night_horizon, 0x000000],
            [0.035, 0.06, 0.13],
            [0.022, 0.036, 0.095],
        ),
        colours(-0.06, [0x1f2a72, 0xb0628f, 0x703810], [0.0, 0.0, 0.0], [0.3, 0.28, 0.55]),
        colours(0.01, [0x3f43a8, 0xff8f80, 0x685410], [1.1, 0.46, 0.2], [0.42, 0.35, 0.62]),
        colours(0.14, [0x5560c8, 0xffb07c, 0x604c1c], [1.4, 0.84, 0.36], [0.46, 0.42, 0.66]),
        colours(0.3, [0x3a82e0, 0xffe6c0, 0x504428], [1.2, 0.98, 0.6], [0.45, 0.5, 0.7]),
        colours(
            0.48,
            [palette.zenith, palette.horizon, 0x2a2614],
            [1.0, 0.88, 0.6],
            [0.43, 0.52, 0.72],
        ),
    ];
    // The theme's own dusk tints the sky on either side of sunset too.
    for (part, own) in palette.dusk.into_iter().enumerate() {
        let change = rgb(own) - day[2].colours[part];
        for (sky, share) in day[1..].iter_mut().zip([0.4, 1.0, 0.6]) {
            sky.colours[part] = (sky.colours[part] + change * share).clamp(Vec3::ZERO, Vec3::ONE);
        }
    }
    day
}

impl Daylight {
    /// `rain` runs from 0 to 1, and falls from the sky that `weather` gives.
    pub(super) fn new(palette: &Palette, (weather, rain): (Weather, f32), hour: f32) -> Self {
        let day = SUNSET - SUNRISE;
        let since = (hour - SUNRISE).rem_euclid(24.0);
        let turn = PI * if since < day { since / day } else { 1.0 + (since - day) / (24.0 - day) };
        let sun = Vec3::new(turn.cos(), turn.sin() * NOON, turn.sin() * (1.0 - NOON * NOON).sqrt());
        let sky_colours = sky_colours(palette);
        let next = sky_colours
            .partition_point(|colours| colours.sun < sun.y)
            .clamp(1, sky_colours.len() - 1);
        let (from, to) = (sky_colours[next - 1], sky_colours[next]);
        let share = ((sun.y - from.sun) / (to.sun - from.sun)).clamp(0.0, 1.0);
        let [zenith, horizon, glow, direct, sky_light] =
            std::array::from_fn(|n| from.colours[n].lerp(to.colours[n], share));

        let (overcast, haze) = match weather {
            Weather::Clear => (0.0, palette.haze),
            Weather::Overcast | Weather::Rain => (0.8, 0.6 * palette.haze),
            Weather::Fog => (1.0, 130.0),
            Weather::Snow => (0.55, 520.0),
        };
        let (overcast, haze) = (mix(overcast, 0.9, rain), mix(haze, 290.0, rain));
        let night = smooth_step(-0.02, -0.17, sun.y);
        let gloom = mix(1.0, 0.92, rain);
        let grey =
            |colour: Vec3| Vec3::new(0.93, 0.99, 1.08) * colour.dot(Vec3::new(0.3, 0.55, 0.15));
        let clouded = overcast * (1.0 - 0.45 * night);
        let horizon = horizon.lerp(grey(horizon) * 0.95 * gloom, clouded);
        let zenith = zenith.lerp(horizon * Vec3::new(0.66, 0.7, 0.78), clouded);
        let moon = MOON.normalize();
        // The direct light is nothing at the moment that it passes from sun to moon.
        let towards_light = if sun.y < sky_colours[1].sun {
            moon
        } else {
            sun.with_y(sun.y.max(LOWEST_LIGHT)).normalize()
        };
        let sky_light = sky_light + grey(direct) * towards_light.y * overcast * 0.4 * gloom;
        let sky_light = sky_light * mix(1.0, 0.74, rain * (1.0 - night));
        let (bounce, scattered) = (rgb(palette.bounce), direct * palette.scatter * SCATTERED);
        let (sky_light, direct) = (sky_light + scattered * towards_light.y, direct - scattered);
        // Snow would dazzle, so the eye narrows.
        let exposure = mix(palette.exposure, 1.0, night);
        let (sky_light, direct) = (sky_light * exposure, direct * exposure);
        let direct = direct * (1.0 - 0.85 * overcast * overcast);
        let lamps = smooth_step(0.065, 0.035, sun.y);
        Self {
            environment: Environment {
                sky: Sky {
                    zenith,
                    horizon,
                    glow: glow * (1.0 - 0.8 * overcast),
                    glow_direction: sun,
                },
                fog: Some(Fog { start: 0.02 * haze, half: mix(haze, haze.min(900.0), night) }),
                sky_light,
                ground_light: (sky_light + direct * towards_light.y * 0.7) * bounce * bounce * 1.15,
                lamp_light: 2.1 * rgb(palette.lamplight).powf(2.0),
                outdoor_lamps: if weather == Weather::Fog { 1.0 } else { lamps },
                baked_shadows: 1.0,
            },
            sun,
            moon,
            towards_light,
            direct,
            night,
            overcast,
        }
    }

    /// Shadows from the moon, or through cloud, would hardly show and would cost as much.
    pub(super) fn casts_shadows(&self) -> bool {
        self.sun.y > -0.06 && self.overcast < 0.75
    }

    /// What multiplies the colour of smoke or snow that hangs in this light.
    pub(super) fn on_particles(&self, baked: BakedLight) -> Vec3 {
        let around = &self.environment;
        let lamps = baked.lamp * around.outdoor_lamps.max(1.0 - baked.sky);
        let light = (around.sky_light + self.direct * 0.55) * baked.sky + around.lamp_light * lamps;
        light.min(Vec3::ONE).map(f32::sqrt)
    }
}

#[cfg(test)]
mod tests {
    use chicane_tracks::{Theme, ThemeSpec};

    use super::*;

    fn at(hour: f32) -> Daylight {
        Daylight::new(&Palette::of(ThemeSpec::shipped(Theme::Coast)), (Weather::Clear, 0.0), hour)
    }

    #[test]
    fn the_sun_sets_in_the_west_and_the_lamps_come_on() {
        assert!(at(SUNSET).sun.abs_diff_eq(Vec3::NEG_X, 1e-3));
        assert_eq!((at(14.0).environment.outdoor_lamps, at(14.0).night), (0.0, 0.0));
        assert_eq!((at(22.0).environment.outdoor_lamps, at(22.0).night), (1.0, 1.0));
    }

    #[test]
    fn the_light_never_jumps() {
        for step in 0..24 * 360 {
            let [a, b] = [step, step + 1].map(|step| at(step as f32 / 360.0 % 24.0));
            let change = a.towards_light * a.direct.x - b.towards_light * b.direct.x;
            assert!(change.length() < 0.02, "at step {step}");
            assert!(a.environment.sky.horizon.abs_diff_eq(b.environment.sky.horizon, 0.01));
        }
    }
}
