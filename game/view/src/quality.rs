//! How much is drawn.

use chicane_engine::gfx::Settings;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
/// How much is drawn.
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// No edge smoothing, and less in the distance
    Low,
    /// For two or three cores
    Medium,
    /// For four to seven cores: longer views and shadows
    High,
    /// For eight or more
    Ultra,
}

impl Default for Quality {
    /// The level that suits this machine.
    fn default() -> Self {
        // A core does about half as much in a browser.
        match chicane_system::cores() / if cfg!(target_family = "wasm") { 2 } else { 1 } {
            ..=1 => Self::Low,
            2..=3 => Self::Medium,
            4..=7 => Self::High,
            _ => Self::Ultra,
        }
    }
}

impl Quality {
    /// The renderer's settings for it.
    pub fn settings(self) -> Settings {
        let (detail_error, draw_distance, shadow_distance) =
            [(2.5, 0.6, 50.0), (1.5, 0.9, 110.0), (0.8, 1.5, 220.0), (0.3, 2.5, 350.0)]
                [self as usize];
        Settings {
            smooth_edges: self != Self::Low,
            detail_error,
            draw_distance,
            shadow_distance,
            ..Settings::default()
        }
    }

    /// How many cars' headlamps light the road.
    pub(crate) fn headlamp_beams(self) -> usize {
        [1, 3, 6, 12][self as usize]
    }

    /// The most puffs of smoke and dust at once.
    pub(crate) fn puffs(self) -> usize {
        [200, 500, 900, 1500][self as usize]
    }
}
