//! Each theme's colours, as `0xRRGGBB`.

use chicane_tracks::Theme;

pub(super) struct Palette {
    /// The land drifts between the first two, with patches of the third.
    pub(super) ground: [u32; 3],
    pub(super) rock: u32,
    /// Height above the road at which snow lies, in metres.
    pub(super) snow_line: f32,
    pub(super) lawn: u32,
    pub(super) dirt: u32,
    pub(super) tarmac: u32,
    pub(super) kerb: [u32; 2],
    /// The colour of a dashed centre line, for a public road.
    pub(super) centre_line: Option<u32>,
    pub(super) water: u32,
    pub(super) leaves: [u32; 4],
    pub(super) needles: [u32; 2],
    pub(super) walls: [u32; 4],
    pub(super) roofs: [u32; 2],
    /// By day.
    pub(super) zenith: u32,
    pub(super) horizon: u32,
    /// The distance at which haze half hides the land, in metres.
    pub(super) haze: f32,
}

const PARKLAND: Palette = Palette {
    ground: [0x6fae45, 0x93c050, 0xc4c95e],
    rock: 0x9a9588,
    snow_line: f32::INFINITY,
    lawn: 0x78b84a,
    dirt: 0xa97f52,
    tarmac: 0x666a76,
    kerb: [0xe63b32, 0xf6f3ea],
    centre_line: None,
    water: 0x2f8fb5,
    leaves: [0x4f9a3c, 0x77b23f, 0x3b8547, 0xd9a93a],
    needles: [0x2f7549, 0x3f8a4c],
    walls: [0xf5ead2, 0xd98a62, 0xf2d79b, 0xe8e4dc],
    roofs: [0xb94a36, 0x57607a],
    zenith: 0x2f7fe0,
    horizon: 0xc8e6f5,
    haze: 1700.0,
};

const GRAND_PRIX: Palette = Palette {
    ground: [0x5ba04c, 0x82b555, 0xb5bf62],
    lawn: 0x5cae4e,
    tarmac: 0x5c606d,
    leaves: [0x3f8c45, 0x62a444, 0x2f7a4c, 0x9dba45],
    walls: [0xf3f4f6, 0xdfe5ec, 0xe9dcc3, 0xc9d3de],
    zenith: 0x2670dc,
    horizon: 0xd0e4f7,
    ..PARKLAND
};

const SPEEDWAY: Palette = Palette {
    ground: [0xb7b45c, 0xd6bf6c, 0x8fa850],
    rock: 0xb89672,
    lawn: 0x7fb347,
    tarmac: 0x6f6f77,
    kerb: [0xf7c626, 0x2357b8],
    leaves: [0x6f9a3d, 0x93a83e, 0x558a42, 0xc9a23c],
    zenith: 0x2a86e6,
    horizon: 0xe6ecea,
    haze: 2100.0,
    ..PARKLAND
};

const COAST: Palette = Palette {
    ground: [0x8fae4e, 0xbdb95e, 0xdcc078],
    rock: 0xd3a67c,
    lawn: 0x9db653,
    dirt: 0xc79a66,
    tarmac: 0x6e6b78,
    kerb: [0x1f8fd1, 0xf6f3ea],
    centre_line: Some(0xf4f1e6),
    water: 0x1793b3,
    leaves: [0x4c9a45, 0x7aa843, 0x3a8450, 0xd9599a],
    walls: [0xfff4e0, 0xf7c59a, 0xf5a99a, 0xfbe29a],
    roofs: [0xd5613a, 0xc24f35],
    zenith: 0x2288e6,
    horizon: 0xd2eef5,
    haze: 1900.0,
    ..PARKLAND
};

const MOUNTAIN: Palette = Palette {
    ground: [0x5c9c52, 0x86ae56, 0xb0b060],
    rock: 0x8e93a3,
    snow_line: 190.0,
    lawn: 0x70a851,
    centre_line: Some(0xf4f1e6),
    water: 0x2a9db0,
    leaves: [0xe0a331, 0x6fa544, 0xd4722e, 0xe8c23e],
    needles: [0x246650, 0x357c4f],
    walls: [0x9a6238, 0xf2e8d4, 0x7d4e30, 0xb57a48],
    roofs: [0x5a4b48, 0x9c3d30],
    zenith: 0x1f68d6,
    horizon: 0xc3def7,
    haze: 2300.0,
    ..PARKLAND
};

const CITY: Palette = Palette {
    ground: [0x80838f, 0x8e909a, 0x777c8a],
    rock: 0x7a7d88,
    lawn: 0x5c9c55,
    tarmac: 0x5f6270,
    centre_line: Some(0xf2c53d),
    water: 0x24607f,
    leaves: [0x4c9a4c, 0x6fae4a, 0xf09ab8, 0x3f8a55],
    walls: [0xd8d2c8, 0xc08a72, 0x8fa6c4, 0xa9a2bd],
    roofs: [0x565a68, 0x6b6470],
    horizon: 0xd5dfee,
    haze: 1100.0,
    ..PARKLAND
};

const DESERT: Palette = Palette {
    ground: [0xe8b26c, 0xf2c887, 0xd98f55],
    rock: 0xc8653e,
    lawn: 0xc5b566,
    dirt: 0xd9975a,
    tarmac: 0x736c70,
    centre_line: Some(0xf2c53d),
    water: 0x22aab0,
    leaves: [0x879c4c, 0xa5a552, 0x6a9450, 0xb99a4f],
    walls: [0xf0cfa0, 0xe3a878, 0xf7e6c8, 0xd98f66],
    roofs: [0xb5573a, 0x3aa0a0],
    zenith: 0x1f86d9,
    horizon: 0xf7e3c8,
    haze: 2000.0,
    ..PARKLAND
};

const SNOW: Palette = Palette {
    ground: [0xf0f5fc, 0xe3edfa, 0xfafcff],
    rock: 0x77809a,
    lawn: 0xe6eefa,
    dirt: 0x8f7c6e,
    tarmac: 0x6a7080,
    water: 0x8fc3df,
    leaves: [0xe6eef8, 0xd3e0f0, 0xdfe6f0, 0xc9d8ea],
    needles: [0x1f5a50, 0x2c6b58],
    walls: [0xb8352c, 0xe0a83c, 0x8a5634, 0xb8352c],
    roofs: [0xf2f6fc, 0xe8f0fa],
    zenith: 0x4a8ade,
    horizon: 0xe0ebf8,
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
