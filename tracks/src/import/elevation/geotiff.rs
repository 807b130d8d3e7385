//! Reads a GeoTIFF of one band, in degrees, UTM or Web Mercator.

use std::io::Cursor;

use chicane_data::Finding;
use glam::{DAffine2, DVec2};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::{Elevation, System, check_cells};
use crate::import::archive::damaged;

/// GeoTIFF's keys, and the values of them that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const PROJECTED_SYSTEM: u16 = 3072;
const VERTICAL_UNITS: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];

fn unsupported(what: impl std::fmt::Display) -> Finding {
    Finding::error("", format!("cannot read this TIFF: {what}"))
        .help("convert it, as with `gdalwarp -t_srs EPSG:4326 -ot Float32 IN OUT`")
}

pub(super) fn read(bytes: &[u8]) -> Result<Elevation, Finding> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(unsupported)?;
    let (columns, rows) = decoder.dimensions().map_err(damaged)?;
    let (columns, rows) = (columns as usize, rows as usize);
    check_cells(columns, rows)?;
    let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    // After a header, each key has four numbers: itself, 0 if its value is here, a count, and the value.
    let key = |key: u16| {
        keys.as_chunks::<4>().0.iter().skip(1).find(|it| it[..2] == [key, 0]).map(|it| it[3])
    };
    let [scale, tie, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    let from_raster = match (&scale[..], &tie[..], &matrix[..]) {
        (&[across, down, ..], &[column, row, _, x, y, ..], _) => DAffine2::from_cols_array(&[
            across,
            0.0,
            0.0,
            -down,
            x - column * across,
            y + row * down,
        ]),
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
        _ => {
            let finding = Finding::error("", "this TIFF does not say where it is");
            return Err(finding.help("export it as a GeoTIFF"));
        }
    };
    // The datums of these differ from WGS 84 by a metre or two.
    let system = match key(PROJECTED_SYSTEM) {
        _ if key(MODEL_TYPE) == Some(GEOGRAPHIC) => System::Degrees,
        Some(3857) => System::WebMercator,
        Some(code @ (32601..=32660 | 25828..=25838 | 26901..=26923)) => {
            System::Utm { zone: code % 100, is_south: false }
        }
        Some(code @ 32701..=32760) => System::Utm { zone: code % 100, is_south: true },
        Some(code) => return Err(unsupported(format!("its coordinates are EPSG:{code}"))),
        None => return Err(unsupported("it names no coordinate system")),
    };
    let centre = DVec2::splat(if key(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.0 } else { -0.5 });
    let to_cell = DAffine2::from_translation(centre) * from_raster.inverse();
    if !to_cell.is_finite() {
        return Err(damaged("its cells have no size"));
    } else if !matches!(decoder.colortype(), Ok(tiff::ColorType::Gray(16 | 32 | 64))) {
        return Err(unsupported("it is a picture, and not one band of heights"));
    }
    let hole = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let hole: Option<f32> = hole.and_then(|text| text.trim_matches(['\0', ' ']).parse().ok());
    let mut heights: Vec<f32> = match decoder.read_image().map_err(unsupported)? {
        DecodingResult::F32(values) => values,
        DecodingResult::F64(values) => values.into_iter().map(|it| it as f32).collect(),
        DecodingResult::I16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::U16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::I32(values) => values.into_iter().map(|it| it as f32).collect(),
        DecodingResult::U32(values) => values.into_iter().map(|it| it as f32).collect(),
        _ => Vec::new(),
    };
    if heights.len() != columns * rows {
        return Err(unsupported("it is not one band of heights"));
    }
    let unit = if key(VERTICAL_UNITS).is_some_and(|it| FEET.contains(&it)) { 0.3048 } else { 1.0 };
    heights.iter_mut().for_each(|it| *it = if Some(*it) == hole { f32::NAN } else { *it * unit });
    Ok(Elevation { heights, columns, system, to_cell, credit: "" })
}
