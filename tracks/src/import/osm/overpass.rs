//! Reads the JSON of Overpass and of OpenStreetMap's own API.

use chicane_data::{Fault, Finding};
use glam::DVec2;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::map::{Builder, Map, Member, MemberTarget};
use super::tags::Tags;
use crate::import::projection::on_earth;

#[derive(Deserialize)]
struct Answer {
    #[serde(deserialize_with = "elements")]
    elements: Builder,
    remark: Option<String>,
}

/// A node, a way, a relation, or a member of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "ref")]
    id: i64,
    lat: Option<f64>,
    lon: Option<f64>,
    nodes: Vec<i64>,
    /// A point outside the box that was asked for is null.
    geometry: Vec<Option<Position>>,
    members: Vec<Element>,
    role: String,
    tags: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize)]
struct Position {
    lat: f64,
    lon: f64,
}

pub(in crate::import) fn read(text: &str) -> Result<Map, Fault> {
    let answer: Answer = serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let finding = Finding::error("", format!("cannot read this map: {error}"));
        let help = if error.is_eof() {
            "it is cut short; fetch it again"
        } else {
            "give it as it was downloaded"
        };
        Fault::in_text(text, at..at + 1, finding.help(help))
    })?;
    if let Some(remark) = answer.remark.filter(|remark| remark.contains("error")) {
        let remark: String = remark.chars().take(200).collect();
        let finding = Finding::error("", format!("Overpass did not finish this answer: {remark}"));
        return Err(finding.help("ask again, for a smaller area or with a longer timeout").into());
    }
    Ok(answer.elements.finish())
}

/// Hands on each element as it is read, so that the list is never held whole.
fn elements<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Builder, D::Error> {
    struct Elements;
    impl<'de> Visitor<'de> for Elements {
        type Value = Builder;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a list of nodes, ways and relations")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Builder, A::Error> {
            let mut builder = Builder::default();
            while let Some(element) = list.next_element()? {
                add(element, &mut builder)
                    .map_err(|finding| A::Error::custom(Fault::from(finding).message))?;
            }
            Ok(builder)
        }
    }
    deserializer.deserialize_seq(Elements)
}

fn place(lon: f64, lat: f64) -> Result<DVec2, Finding> {
    on_earth(lon, lat)
        .ok_or_else(|| Finding::error("", format!("{lat}, {lon} is not a place on Earth")))
}

fn add(element: Element, builder: &mut Builder) -> Result<(), Finding> {
    let (id, tags) = (element.id, Tags::of_json(&element.tags));
    match (element.kind.as_str(), element.lon.zip(element.lat)) {
        ("node", Some((lon, lat))) => builder.node(id, place(lon, lat)?, tags),
        ("way", _) => {
            let parts = element.geometry.split(Option::is_none);
            let longest = parts.max_by_key(|part| part.len()).unwrap_or_default();
            let places = longest.iter().flatten().map(|it| place(it.lon, it.lat));
            builder.way(id, (places.collect::<Result<_, _>>()?, element.nodes), tags)
        }
        ("relation", _) => {
            let mut members = Vec::new();
            for mut member in element.members {
                let target = match member.kind.as_str() {
                    "node" => MemberTarget::Node(member.id),
                    "way" => MemberTarget::Way(member.id),
                    _ => continue,
                };
                members.push(Member { target, role: std::mem::take(&mut member.role) });
                add(member, builder)?;
            }
            builder.relation(members, tags)
        }
        _ => Ok(()),
    }
}
