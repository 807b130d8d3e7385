//! A theme's looks, flattened for the code that paints with them. Colours are `0xRRGGBB`.

use chicane_tracks::{Colour, HouseStyle, Surface, ThemeSpec};

/// Each field is the one of its name in the theme's `colours`, `sky` or `details`.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub(super) ground: [u32; 3],
    pub(super) rock: u32,
    pub(super) lawn: u32,
    pub(super) tufts: u32,
    pub(super) flowers: Option<[u32; 3]>,
    pub(super) dirt: u32,
    pub(super) tarmac: u32,
    pub(super) kerb: [u32; 2],
    pub(super) lane_lines: u32,
    pub(super) water: u32,
    pub(super) leaves: [u32; 4],
    pub(super) needles: [u32; 2],
    pub(super) walls: [u32; 4],
    pub(super) roofs: [u32; 2],
    pub(super) zenith: u32,
    pub(super) horizon: u32,
    pub(super) night_horizon: u32,
    pub(super) dusk: [u32; 2],
    pub(super) lamplight: u32,
    pub(super) bounce: u32,
    pub(super) scatter: f32,
    pub(super) exposure: f32,
    pub(super) haze: f32,
    pub(super) lanes: u8,
    pub(super) road_wear: f32,
    pub(super) houses: HouseStyle,
    pub(super) woods: f32,
    pub(super) conifers: bool,
    pub(super) snow_line: Option<f32>,
    pub(super) snowy: bool,
    pub(super) has_streets: bool,
}

impl Palette {
    pub(super) fn of(theme: &ThemeSpec) -> Self {
        let ThemeSpec { colours, sky, details, .. } = theme;
        Self {
            ground: colours.ground.map(Colour::hex),
            rock: colours.rock.hex(),
            lawn: colours.lawn.hex(),
            tufts: colours.tufts.hex(),
            flowers: colours.flowers.map(|flowers| flowers.map(Colour::hex)),
            dirt: colours.dirt.hex(),
            tarmac: colours.tarmac.hex(),
            kerb: colours.kerb.map(Colour::hex),
            lane_lines: colours.lane_lines.hex(),
            water: colours.water.hex(),
            leaves: colours.leaves.map(Colour::hex),
            needles: colours.needles.map(Colour::hex),
            walls: colours.walls.map(Colour::hex),
            roofs: colours.roofs.map(Colour::hex),
            zenith: sky.zenith.hex(),
            horizon: sky.horizon.hex(),
            night_horizon: sky.night_horizon.hex(),
            dusk: sky.dusk.map(Colour::hex),
            lamplight: sky.lamplight.hex(),
            bounce: sky.bounce.hex(),
            scatter: sky.scatter,
            exposure: sky.exposure,
            haze: sky.haze,
            lanes: details.lanes,
            road_wear: details.road_wear,
            houses: details.houses,
            woods: details.woods,
            conifers: details.conifers,
            snow_line: details.snow_line,
            snowy: details.snowy,
            has_streets: theme.has_streets(),
        }
    }

    /// The colour of a surface, and so of the dust that it throws.
    pub(super) fn surface(&self, surface: Surface) -> glam::Vec3 {
        chicane_engine::gfx::rgb(match surface {
            Surface::Tarmac | Surface::Kerb => self.tarmac,
            Surface::Grass => self.lawn,
            Surface::Gravel => 0xd9c7a0,
            Surface::Dirt => self.dirt,
            Surface::Snow => 0xeef3fb,
        })
    }
}
