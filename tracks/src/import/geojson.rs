//! Reads the lines and outlines of a GeoJSON file or, if they have OpenStreetMap's tags, its map.

use std::collections::BTreeMap;

use chicane_data::{Finding, Report, json::Document};
use geojson::{Feature, GeoJson, GeometryValue, Position};
use glam::DVec2;

use super::osm::{Builder, Map, Member, MemberTarget, Tags};
use super::source::Source;
use super::trace::{Point, Trace};

/// The most relations that one feature is taken to be in.
const MOST_MEMBERSHIPS: usize = 16;

pub(super) fn read(document: &Document, as_lines: bool) -> Result<Source, Report> {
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
    let is_mapped = |it: &Feature| {
        tags(it).has("highway") || tags(it).has("building") || it.contains_property("@relations")
    };
    if !as_lines && features.iter().any(is_mapped) {
        return map(&features).map(Source::Map).map_err(refuse);
    }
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
    Ok(Source::Lines(traces))
}

/// Converters put them among the properties, or in an object of their own.
fn tags(feature: &Feature) -> Tags {
    let nested = feature.property("tags").and_then(|tags| tags.as_object());
    nested.or(feature.properties.as_ref()).map(Tags::of_json).unwrap_or_default()
}

fn map(features: &[Feature]) -> Result<Map, Finding> {
    let (mut builder, mut relations, mut id) = (Builder::default(), BTreeMap::new(), 0);
    for (index, feature) in features.iter().enumerate() {
        let place = |position| {
            let fault = |message| Finding::error(format!("features[{index}].geometry"), message);
            point(position).map(|point| point.place).map_err(fault)
        };
        let (mut lines, mut targets) = (Vec::new(), Vec::new());
        match feature.geometry.as_ref().map(|geometry| &geometry.value) {
            Some(GeometryValue::Point { coordinates }) => {
                id += 1;
                builder.node(id, place(coordinates)?, tags(feature))?;
                targets.push(MemberTarget::Node(id));
            }
            // Rings after the first are holes.
            Some(GeometryValue::Polygon { coordinates }) => lines.extend(coordinates.first()),
            Some(GeometryValue::MultiPolygon { coordinates }) => {
                lines.extend(coordinates.iter().filter_map(|rings| rings.first()));
            }
            other => other.into_iter().for_each(|geometry| gather(geometry, &mut lines)),
        }
        for line in lines {
            id += 1;
            let places = line.iter().map(place).collect::<Result<_, _>>()?;
            builder.way(id, (places, Vec::new()), tags(feature))?;
            targets.push(MemberTarget::Way(id));
        }
        let memberships = feature.property("@relations").and_then(|list| list.as_array());
        for membership in memberships.into_iter().flatten().take(MOST_MEMBERSHIPS) {
            let tags = || membership["reltags"].as_object().map(Tags::of_json).unwrap_or_default();
            let (members, _) =
                relations.entry(membership["rel"].as_i64()).or_insert_with(|| (Vec::new(), tags()));
            let role = || membership["role"].as_str().unwrap_or("").chars().take(20).collect();
            members.extend(targets.iter().map(|&target| Member { target, role: role() }));
        }
    }
    relations.into_values().try_for_each(|(members, tags)| builder.relation(members, tags))?;
    Ok(builder.finish())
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
