//! Each theme's colours, as `0xRRGGBB`.

use chicane_tracks::Theme;

pub(super) struct Palette {
    /// The land drifts between the first two, with patches of the third.
    pub(super) ground: [u32; 3],
    pub(super) rock: u32,
    /// Height above the road at which snow lies, in metres.
    pub(super) snow_line: f32,
    pub(super) lawn: u32,
    pub(super) tufts: u32,
    /// Without them, the tufts are few and have stones among them.
    pub(super) flowers: Option<[u32; 3]>,
    /// The share of the far hills that is wooded.
    pub(super) woods: f32,
    pub(super) dirt: u32,
    pub(super) tarmac: u32,
    pub(super) kerb: [u32; 2],
    /// The colour of the dashes between lanes, and how many lanes there are.
    pub(super) lanes: (u32, u8),
    pub(super) water: u32,
    pub(super) leaves: [u32; 4],
    pub(super) needles: [u32; 2],
    pub(super) walls: [u32; 4],
    pub(super) roofs: [u32; 2],
    /// By day.
    pub(super) zenith: u32,
    pub(super) horizon: u32,
    pub(super) night_horizon: u32,
    /// What the ground throws back.
    pub(super) bounce: u32,
    /// The share of the sun that bright ground and haze scatter into the shade, which keeps it warm.
    pub(super) scatter: f32,
    /// Scales daylight.
    pub(super) exposure: f32,
    pub(super) balloons: i32,
    /// The distance at which haze half hides the land, in metres.
    pub(super) haze: f32,
}

const PARKLAND: Palette = Palette {
    ground: [0x66ad48, 0x94c44e, 0xd0cd5c],
    rock: 0xa8a294,
    snow_line: f32::INFINITY,
    lawn: 0x78bd48,
    tufts: 0x5a9e3c,
    flowers: Some([0xfffbe8, 0xffd83d, 0xf2574a]),
    woods: 0.45,
    dirt: 0xb08252,
    tarmac: 0x6b6e78,
    kerb: [0xe63b32, 0xf6f3ea],
    lanes: (0, 1),
    water: 0x2a96c4,
    leaves: [0x55a640, 0x86bd40, 0x3f9450, 0xf0ac35],
    needles: [0x2f7d52, 0x43944f],
    walls: [0xf5ead2, 0xd98a62, 0xf2d79b, 0xe8e4dc],
    roofs: [0xc44d36, 0x57607a],
    zenith: 0x2a80e8,
    horizon: 0xc4e8fa,
    night_horizon: 0x2c3a78,
    bounce: 0xa8a8a4,
    scatter: 0.0,
    exposure: 1.0,
    balloons: 7,
    haze: 1400.0,
};

const GRAND_PRIX: Palette = Palette {
    ground: [0x58a450, 0x86ba54, 0xc2c662],
    lawn: 0x5cb350,
    tufts: 0x4a9644,
    flowers: Some([0xfffbe8, 0xffd83d, 0xfffbe8]),
    tarmac: 0x626672,
    leaves: [0x429848, 0x6cb046, 0x328655, 0xb4c445],
    walls: [0xf3f4f6, 0xdfe5ec, 0xe9dcc3, 0xc9d3de],
    zenith: 0x2272e4,
    horizon: 0xcce6fb,
    balloons: 0,
    ..PARKLAND
};

const SPEEDWAY: Palette = Palette {
    ground: [0xe0b85c, 0xf0d074, 0x7cb850],
    rock: 0xc89458,
    lawn: 0x74b545,
    tufts: 0xb9a04a,
    flowers: None,
    woods: 0.0,
    tarmac: 0x74737a,
    kerb: [0xf7c626, 0x2357b8],
    lanes: (0xc9c7c2, 4),
    leaves: [0x5fa040, 0x8fb03e, 0x4c9448, 0xd9a83c],
    zenith: 0x2a86e6,
    horizon: 0xe6ecea,
    scatter: 0.12,
    balloons: 9,
    haze: 2600.0,
    ..PARKLAND
};

const COAST: Palette = Palette {
    ground: [0x6fb058, 0xa4c25c, 0xd6c878],
    rock: 0xc9a284,
    lawn: 0x86ba54,
    tufts: 0x66a04a,
    flowers: Some([0xb48cf0, 0xffd83d, 0xff6fae]),
    woods: 0.35,
    dirt: 0xc79a66,
    tarmac: 0x72727c,
    kerb: [0x1f8fd1, 0xf6f3ea],
    lanes: (0xf4f1e6, 2),
    water: 0x1296c0,
    leaves: [0x45a04e, 0x74b046, 0x349058, 0xe45fa4],
    walls: [0xfff4e0, 0xf7c59a, 0xf5a99a, 0xfbe29a],
    roofs: [0xd5613a, 0xc24f35],
    zenith: 0x2288e6,
    horizon: 0xd2eef5,
    scatter: 0.1,
    balloons: 0,
    haze: 1500.0,
    ..PARKLAND
};

const MOUNTAIN: Palette = Palette {
    ground: [0x5aa452, 0x8ab855, 0xbcbc5c],
    rock: 0x9ba0b4,
    snow_line: 200.0,
    lawn: 0x72b050,
    flowers: Some([0xfffbe8, 0xffd83d, 0x8f8cf5]),
    woods: 0.68,
    lanes: (0xf4f1e6, 2),
    water: 0x22a6bc,
    leaves: [0xf0ac31, 0x7cb044, 0xe8792e, 0xf5cc3e],
    needles: [0x257058, 0x388852],
    walls: [0xa86a3c, 0xf2e8d4, 0x8a5634, 0xc2834c],
    roofs: [0x655452, 0xac4232],
    zenith: 0x1c68dc,
    horizon: 0xbfe0fb,
    balloons: 3,
    haze: 2300.0,
    ..PARKLAND
};

const CITY: Palette = Palette {
    ground: [0x6a9468, 0x80a06e, 0x94a47c],
    rock: 0x7a7d88,
    lawn: 0x5c9c55,
    woods: 0.55,
    tarmac: 0x666a7a,
    lanes: (0xf2c53d, 2),
    water: 0x24607f,
    leaves: [0x4c9a4c, 0x6fae4a, 0xf09ab8, 0x3f8a55],
    walls: [0xd8d2c8, 0xc08a72, 0x8fa6c4, 0xa9a2bd],
    roofs: [0x565a68, 0x6b6470],
    horizon: 0xd5dfee,
    night_horizon: 0x6a3590,
    balloons: 0,
    haze: 750.0,
    ..PARKLAND
};

const DESERT: Palette = Palette {
    ground: [0xf0c07c, 0xf8d598, 0xe6a062],
    rock: 0xc4633f,
    lawn: 0xc5b566,
    tufts: 0xa6a455,
    flowers: None,
    woods: 0.0,
    dirt: 0xeeb474,
    tarmac: 0x736c70,
    lanes: (0xf2c53d, 2),
    water: 0x22aab0,
    leaves: [0x879c4c, 0xa5a552, 0x6a9450, 0xb99a4f],
    walls: [0xf0cfa0, 0xe3a878, 0xf7e6c8, 0xd98f66],
    roofs: [0xb5573a, 0x3aa0a0],
    zenith: 0x1690dc,
    horizon: 0xfbe8cc,
    bounce: 0xd0b098,
    scatter: 0.3,
    exposure: 0.95,
    balloons: 4,
    haze: 1700.0,
    ..PARKLAND
};

const SNOW: Palette = Palette {
    ground: [0xf2f7fe, 0xe6effc, 0xfdfeff],
    rock: 0x7d88a4,
    lawn: 0xe6eefa,
    tufts: 0xb99a68,
    flowers: None,
    woods: 0.7,
    dirt: 0x8f7c6e,
    tarmac: 0x6a7080,
    water: 0x8fc3df,
    leaves: [0xe6eef8, 0xd3e0f0, 0xdfe6f0, 0xc9d8ea],
    needles: [0x1f6458, 0x2e7660],
    walls: [0xc4372c, 0xe8ad3c, 0x965c36, 0xc4372c],
    roofs: [0xf2f6fc, 0xe8f0fa],
    zenith: 0x3a84e4,
    horizon: 0xeaf2fc,
    bounce: 0xd0dcee,
    exposure: 0.92,
    balloons: 0,
    haze: 1100.0,
    ..PARKLAND
};

impl Palette {
    pub(super) fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Parkland => &PARKLAND,
            Theme::GrandPrix => &GRAND_PRIX,
            Theme::Speedway => &SPEEDWAY,
            Theme::Coast => &COAST,
            Theme::Mountain => &MOUNTAIN,
            Theme::City => &CITY,
            Theme::Desert => &DESERT,
            Theme::Snow => &SNOW,
        }
    }

    /// The colour of a surface, and so of the dust that it throws.
    pub(super) fn surface(&self, surface: chicane_tracks::Surface) -> glam::Vec3 {
        use chicane_tracks::Surface;
        chicane_engine::gfx::rgb(match surface {
            Surface::Tarmac | Surface::Kerb => self.tarmac,
            Surface::Grass => self.lawn,
            Surface::Gravel => 0xd9c7a0,
            Surface::Dirt => self.dirt,
            Surface::Snow => 0xeef3fb,
        })
    }
}
