//! Reads the lines and outlines of a GeoJSON file.

use chicane_data::{Finding, Report, json::Document};
use geojson::{Feature, GeoJson, GeometryValue, Position};
use glam::DVec2;

use super::trace::{Point, Trace};

pub(super) fn read(document: &Document) -> Result<Vec<Trace>, Report> {
    let refuse = |finding| document.report(vec![finding]);
    if document.value().get("road").is_some() {
        let help = "race it with `chicane race`, or change it with `chicane edit`";
        return Err(refuse(Finding::error("road", "this is a track file already").help(help)));
    }
    let root: GeoJson = serde_path_to_error::deserialize(document.value()).map_err(|error| {
        let message = format!("not valid GeoJSON: {}", error.inner());
        refuse(Finding::error(error.path().to_string(), message).help("export it again"))
    })?;
    let (features, is_list) = match root {
        GeoJson::FeatureCollection(collection) => (collection.features, true),
        GeoJson::Feature(feature) => (vec![feature], false),
        GeoJson::Geometry(geometry) => (vec![Feature::from(geometry)], false),
    };
    let mut traces = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        let (name, mut lines) = (name(feature), Vec::new());
        feature.geometry.iter().for_each(|geometry| gather(&geometry.value, &mut lines));
        for line in lines {
            let points = line.iter().map(point).collect::<Result<_, _>>().map_err(|message| {
                let path =
                    if is_list { format!("features[{index}].geometry") } else { "geometry".into() };
                let help = "GeoJSON has longitude and then latitude, in degrees (WGS 84)";
                refuse(Finding::error(path + ".coordinates", message).help(help))
            })?;
            traces.push(Trace::new(name, points, true));
        }
    }
    Ok(traces)
}

fn gather<'g>(geometry: &'g GeometryValue, lines: &mut Vec<&'g Vec<Position>>) {
    match geometry {
        GeometryValue::LineString { coordinates } => lines.push(coordinates),
        GeometryValue::MultiLineString { coordinates } | GeometryValue::Polygon { coordinates } => {
            lines.extend(coordinates);
        }
        GeometryValue::MultiPolygon { coordinates } => lines.extend(coordinates.iter().flatten()),
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().for_each(|part| gather(&part.value, lines));
        }
        GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => {}
    }
}

fn point(position: &Position) -> Result<Point, String> {
    match *position.as_slice() {
        [longitude, latitude, ref rest @ ..]
            if longitude.abs() <= 360.0 && latitude.abs() <= 90.0 =>
        {
            let place = DVec2::new(longitude, latitude);
            Ok(Point { place, height: rest.first().copied(), sides: None })
        }
        ref numbers => {
            Err(format!("{:?} is not a place on Earth", &numbers[..numbers.len().min(3)]))
        }
    }
}

fn name(feature: &Feature) -> Option<&str> {
    let properties = feature.properties.as_ref()?;
    ["name", "title", "id"].iter().find_map(|wanted| {
        let (_, value) = properties.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
        value.as_str()
    })
}
