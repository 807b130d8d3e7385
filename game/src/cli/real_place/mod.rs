//! The part of `chicane import` that makes a track of a real place.

mod client;
mod services;

use std::path::{Path, PathBuf};

use chicane_data::json::read_file;
use chicane_tracks::{Elevation, ImportOptions, ImportRequest, Imported, Theme, import_with};

use super::generate::named;
use super::import::within;

#[derive(clap::Args)]
#[group(id = "real_place")]
#[command(next_help_heading = "Real places")]
pub(super) struct Args {
    /// Fetch a circuit or a town by its name, with its heights, in place of FILE
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "map"])]
    place: Option<String>,
    /// Which of a map's laps to take, as they are listed
    #[arg(long, value_name = "N", conflicts_with_all = ["length", "via"])]
    layout: Option<usize>,
    /// Take the map's lap that is nearest to this length
    #[arg(long, value_name = "METRES", conflicts_with = "via", value_parser = |text: &str| within(text, 100.0..=1e5))]
    length: Option<f64>,
    /// Race along a map's roads through a name or LATITUDE,LONGITUDE; give two or more
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,
    /// Put the start line this far along the road
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, value_parser = |text: &str| within(text, -1e5..=1e5))]
    start: Option<f64>,
    /// Heights, as SRTM .hgt, GeoTIFF or Terrarium PNG; give one for each tile
    #[arg(long, value_name = "FILE")]
    elevation: Vec<PathBuf>,
    /// An OpenStreetMap file to take the surroundings from, in place of FILE
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// One of the track format's themes [default: to suit the place]
    #[arg(long, value_parser = named::<Theme>)]
    theme: Option<Theme>,
    #[command(flatten)]
    services: services::Addresses,
}

impl Args {
    /// Whether any flag was given that only a track can use.
    pub(super) fn is_used(&self) -> bool {
        let Self { place, layout, length, via, start, theme, .. } = self;
        let has_number = layout.is_some() || length.is_some() || start.is_some();
        has_number
            || place.is_some()
            || theme.is_some()
            || !via.is_empty()
            || self.files().count() > 0
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.elevation.iter().chain(&self.map).map(PathBuf::as_path)
    }

    /// `file` is not read if there is a `--place`.
    pub(super) fn import(self, file: &Path, options: ImportOptions) -> anyhow::Result<Imported> {
        let name = |path: &Path| path.to_string_lossy().into_owned();
        let mut request = ImportRequest::from(options);
        (request.layout, request.length, request.via) = (self.layout, self.length, self.via);
        (request.start, request.theme) = (self.start, self.theme);
        for path in &self.elevation {
            request.elevation.push(Elevation::read(&name(path), &read_file(path)?)?);
        }
        if let Some(path) = &self.map {
            request.map = Some((name(path), read_file(path)?));
        }
        match self.place {
            Some(place) => services::import(&place, &self.services, request),
            None => Ok(import_with(&name(file), &read_file(file)?, &request)?),
        }
    }
}
