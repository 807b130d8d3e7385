//! Measured heights: their formats, and how they become a road's profile and its land.

mod geotiff;
mod land;
mod profile;
mod tiles;

use std::f64::consts::PI;
use std::fmt;

use chicane_data::{Finding, Report};
use glam::{DAffine2, DVec2};

use super::archive;
use super::projection::{ECCENTRICITY_SQUARED, Projection, RADIUS, offset};
pub(super) use land::grids;
pub(super) use profile::drape;

/// The most heights in one file.
const MOST_CELLS: usize = 40_000_000;

/// The heights of a piece of the Earth, from an SRTM `.hgt`, a GeoTIFF or a Terrarium PNG.
#[derive(Clone)]
pub struct Elevation {
    /// In metres, row by row. A hole is NaN.
    heights: Vec<f32>,
    columns: usize,
    system: System,
    /// From that system's coordinates to a column and a row.
    to_cell: DAffine2,
    credit: &'static str,
}

impl fmt::Debug for Elevation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Elevation({} × {}, {:?})", self.columns, self.rows(), self.system)
    }
}

/// The coordinates in which a raster is square.
#[derive(Clone, Copy, Debug)]
enum System {
    Degrees,
    WebMercator,
    Utm { zone: u16, is_south: bool },
}

impl System {
    fn coordinates(self, degrees: DVec2) -> DVec2 {
        let latitude = degrees.y.to_radians();
        match self {
            Self::Degrees => degrees,
            Self::WebMercator => {
                RADIUS
                    * DVec2::new(
                        degrees.x.to_radians(),
                        libm::log(libm::tan(PI / 4.0 + latitude / 2.0)),
                    )
            }
            // Krüger's series to the second power of the third flattening, good to a few centimetres.
            Self::Utm { zone, is_south } => {
                let east = (degrees.x - (6.0 * f64::from(zone) - 183.0)).to_radians();
                let (eccentricity, polar) =
                    (ECCENTRICITY_SQUARED.sqrt(), (1.0 - ECCENTRICITY_SQUARED).sqrt());
                let (n, sin) = ((1.0 - polar) / (1.0 + polar), libm::sin(latitude));
                let t =
                    libm::sinh(libm::atanh(sin) - eccentricity * libm::atanh(eccentricity * sin));
                let (xi, eta) = (
                    libm::atan2(t, libm::cos(east)),
                    libm::atanh(libm::sin(east) / libm::hypot(1.0, t)),
                );
                let term = |(order, alpha): (f64, f64)| {
                    let (sin, cos) = libm::sincos(order * xi);
                    alpha * DVec2::new(cos * libm::sinh(order * eta), sin * libm::cosh(order * eta))
                };
                let terms =
                    [(2.0, n / 2.0 - 2.0 * n * n / 3.0), (4.0, 13.0 * n * n / 48.0)].map(term);
                let scale = 0.9996 * RADIUS / (1.0 + n) * (1.0 + n * n / 4.0);
                DVec2::new(5e5, if is_south { 1e7 } else { 0.0 })
                    + scale * (DVec2::new(eta, xi) + terms[0] + terms[1])
            }
        }
    }
}

impl Elevation {
    /// Reads any of the three, plain or in gzip or zip. An `.hgt` or a PNG is placed by `file`,
    /// its name: as in `N43E007.hgt`, or zoom, x and y as in `12/2132/1493.png`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        let read = || {
            let (name, bytes) = archive::unpack(file, bytes, &[".hgt", ".tif", ".tiff", ".png"])?;
            let mut elevation = match &bytes[..] {
                [0x89, b'P', b'N', b'G', ..] => tiles::terrarium(&name, &bytes),
                [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
                    geotiff::read(&bytes)
                }
                _ => tiles::srtm(&name, &bytes),
            }?;
            // Every format marks a hole with some height that the Earth does not have.
            let holes = elevation.heights.iter_mut().filter(|it| !(-9000.0..9000.0).contains(*it));
            holes.for_each(|height| *height = f32::NAN);
            Ok(elevation)
        };
        read().map_err(|finding: Finding| Report::of(file, finding))
    }

    /// The column and the row of the web map's tile that has a longitude and a latitude.
    pub fn tile_at([longitude, latitude]: [f64; 2], zoom: u8) -> [u32; 2] {
        let place =
            System::WebMercator.coordinates(DVec2::new(longitude, latitude.clamp(-85.0, 85.0)));
        let (share, count) = (place / (2.0 * PI * RADIUS), f64::from(1_u32 << zoom.min(30)));
        [(0.5 + share.x).rem_euclid(1.0), 0.5 - share.y].map(|it| (it * count) as u32)
    }

    fn rows(&self) -> usize {
        self.heights.len() / self.columns
    }

    fn cell(&self, degrees: DVec2) -> DVec2 {
        self.to_cell.transform_point2(self.system.coordinates(degrees))
    }

    /// None outside it, and NaN in a hole.
    fn height(&self, degrees: DVec2) -> Option<f64> {
        let (cell, last) =
            (self.cell(degrees), DVec2::new(self.columns as f64, self.rows() as f64) - 1.0);
        if !(cell.cmpge(DVec2::splat(-0.501)).all() && cell.cmple(last + 0.501).all()) {
            return None;
        }
        let cell = cell.clamp(DVec2::ZERO, last);
        let (mut sum, mut weights) = (0.0, 0.0);
        for corner in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|it| cell.floor() + it) {
            let weight = (1.0 - (corner - cell).abs()).element_product();
            let [column, row] = corner.min(last).as_usizevec2().to_array();
            let height = f64::from(self.heights[row * self.columns + column]);
            if !height.is_nan() {
                (sum, weights) = (sum + weight * height, weights + weight);
            }
        }
        // What is mostly in a hole is better filled from both of its sides.
        Some(if weights > 0.7 { sum / weights } else { f64::NAN })
    }

    /// From one row to the next near a place, in metres.
    fn cell_size(&self, degrees: DVec2) -> f64 {
        let north = degrees + DVec2::Y * 1e-3;
        offset(degrees, north).length() / self.cell(degrees).distance(self.cell(north))
    }
}

/// Any number of files as one surface, in a track's own metres.
pub(super) struct Survey<'e> {
    /// The finest first.
    files: Vec<&'e Elevation>,
    plane: Projection,
    scale: f64,
}

impl<'e> Survey<'e> {
    /// `plane` is scaled by `scale` already.
    pub(super) fn new(files: &'e [Elevation], plane: Projection, scale: f64) -> Self {
        let (origin, mut files) = (plane.degrees(DVec2::ZERO), Vec::from_iter(files));
        files.sort_by(|a, b| a.cell_size(origin).total_cmp(&b.cell_size(origin)));
        Self { files, plane, scale }
    }

    /// None outside every file, and NaN in a hole.
    fn height(&self, place: DVec2) -> Option<f64> {
        let degrees = self.plane.degrees(place);
        let heights = || self.files.iter().filter_map(|file| file.height(degrees));
        heights().find(|it| !it.is_nan()).or_else(|| heights().next()).map(|it| it * self.scale)
    }

    /// That of the finest file that has the track's origin, in metres.
    fn cell_size(&self) -> f64 {
        let origin = self.plane.degrees(DVec2::ZERO);
        let file = self.files.iter().find(|file| file.height(origin).is_some());
        file.map_or(30.0, |file| file.cell_size(origin) * self.scale)
    }

    pub(super) fn credits(&self) -> Vec<&'static str> {
        let credits = self.files.iter().map(|file| file.credit).filter(|it| !it.is_empty());
        std::collections::BTreeSet::from_iter(credits).into_iter().collect()
    }
}

/// The files that have a place's height, in words.
pub(super) fn tiles_for(degrees: DVec2) -> String {
    let [x, y] = Elevation::tile_at(degrees.to_array(), 12);
    format!("the SRTM tile {} or the Terrarium tile 12/{x}/{y}.png", tiles::srtm_name(degrees))
}

fn check_cells(columns: usize, rows: usize) -> Result<(), Finding> {
    if (1..=MOST_CELLS).contains(&columns.saturating_mul(rows)) {
        return Ok(());
    }
    let message = format!("it has {columns} × {rows} heights, and the limit is {MOST_CELLS}");
    Err(Finding::error("", message).help("cut out the part that is needed"))
}
