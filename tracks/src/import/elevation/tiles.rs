//! Reads the two formats whose names say where they are: SRTM and Terrarium.

use std::f64::consts::PI;

use chicane_data::Finding;
use glam::{DAffine2, DVec2};

use super::{Elevation, System, check_cells};
use crate::import::archive::damaged;
use crate::import::projection::RADIUS;

pub(super) fn srtm_name(degrees: DVec2) -> String {
    let [east, north] = degrees.floor().as_ivec2().to_array();
    let letters = [if north < 0 { 'S' } else { 'N' }, if east < 0 { 'W' } else { 'E' }];
    format!("{}{:02}{}{:03}.hgt", letters[0], north.abs(), letters[1], east.abs())
}

/// The south-west corner that a name such as `N43E007` gives.
fn srtm_corner(name: &str) -> Option<DVec2> {
    let name = name.rsplit(['/', '\\']).next()?.to_ascii_uppercase();
    name.as_bytes().windows(7).find_map(|word| {
        let number = |part: &[u8], letters: &[u8; 2]| {
            let sign = [1.0, -1.0][letters.iter().position(|&letter| letter == part[0])?];
            Some(sign * f64::from(std::str::from_utf8(&part[1..]).ok()?.parse::<u8>().ok()?))
        };
        Some(DVec2::new(number(&word[3..], b"EW")?, number(&word[..3], b"NS")?))
    })
}

/// A square degree of big-endian metres, from the north-west. Its edges are shared with its neighbours.
pub(super) fn srtm(name: &str, bytes: &[u8]) -> Result<Elevation, Finding> {
    let side = (bytes.len() / 2).isqrt();
    let is_square = side > 1 && 2 * side * side == bytes.len();
    let corner = match (srtm_corner(name), is_square) {
        (Some(corner), true) => corner,
        (Some(_), false) => {
            return Err(damaged(format!("its {} bytes are no square of heights", bytes.len())));
        }
        (None, _) if name.to_lowercase().ends_with(".hgt") => {
            let finding = Finding::error("", "the name does not say where this tile is");
            return Err(finding.help("name it for its south-west corner, as in N43E007.hgt"));
        }
        (None, _) => {
            let finding = Finding::error("", "this is not a file of heights");
            return Err(finding.help("give an SRTM .hgt, a GeoTIFF or a Terrarium PNG"));
        }
    };
    check_cells(side, side)?;
    let per_degree = (side - 1) as f64;
    Ok(Elevation {
        heights: bytes.as_chunks().0.iter().map(|&it| i16::from_be_bytes(it).into()).collect(),
        columns: side,
        system: System::Degrees,
        to_cell: DAffine2::from_scale(DVec2::new(per_degree, -per_degree))
            * DAffine2::from_translation(-corner - DVec2::Y),
        credit: "SRTM (NASA)",
    })
}

/// A tile of a web map, whose red, green and blue count 256 m, metres and 1/256 m from −32,768 m.
pub(super) fn terrarium(name: &str, bytes: &[u8]) -> Result<Elevation, Finding> {
    let words = name.trim_end_matches("@2x.png").rsplit(|it: char| !it.is_ascii_digit());
    let numbers: Vec<u32> =
        words.filter(|it| !it.is_empty()).take(3).flat_map(str::parse).collect();
    let (zoom, tile) = match numbers[..] {
        [y, x, zoom @ ..=22] if x.max(y) < 1 << zoom => (zoom, DVec2::new(x.into(), y.into())),
        _ => {
            let finding = Finding::error("", "the name does not say where this tile is");
            return Err(
                finding.help("end it with the tile's zoom, x and y, as in 12-2132-1493.png")
            );
        }
    };
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().map_err(damaged)?;
    let (columns, rows) = (reader.info().width as usize, reader.info().height as usize);
    check_cells(columns, rows)?;
    let channels = match reader.output_color_type() {
        (png::ColorType::Rgb, png::BitDepth::Eight) => 3,
        (png::ColorType::Rgba, png::BitDepth::Eight) => 4,
        _ => return Err(Finding::error("", "this is no Terrarium tile, which has 8-bit colour")),
    };
    let mut pixels = vec![0; columns * rows * channels];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    let height = |it: &[u8]| {
        256.0 * f32::from(it[0]) + f32::from(it[1]) + f32::from(it[2]) / 256.0 - 32768.0
    };
    let (size, count) = (DVec2::new(columns as f64, rows as f64), f64::from(1_u32 << zoom));
    let scale = size * count / (2.0 * PI * RADIUS) * DVec2::new(1.0, -1.0);
    Ok(Elevation {
        heights: pixels.chunks_exact(channels).map(height).collect(),
        columns,
        system: System::WebMercator,
        to_cell: DAffine2::from_scale_angle_translation(
            scale,
            0.0,
            (count / 2.0 - tile) * size - 0.5,
        ),
        credit: "Mapzen Terrain Tiles and their sources",
    })
}
