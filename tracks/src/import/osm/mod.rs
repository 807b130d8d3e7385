//! OpenStreetMap: its formats, the lap or the route in a map, and what stands round that.

mod circuit;
mod course;
mod graph;
mod kinds;
mod layouts;
mod map;
mod overpass;
mod pbf;
mod route;
mod surroundings;
mod tags;
mod xml;

pub(super) use circuit::find as find_circuit;
pub(super) use course::{Course, Feature, FeatureKind};
pub(super) use map::{Builder, Map, Member, MemberTarget};
pub(super) use overpass::read as read_overpass;
pub(super) use pbf::{is_pbf, read as read_pbf};
pub(super) use route::find as find_route;
pub(super) use surroundings::gather as surroundings;
pub(super) use tags::Tags;
pub(super) use xml::read as read_xml;
