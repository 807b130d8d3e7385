//! Reads `.osm`, as the site, editors and Overpass write it.

use std::borrow::Cow;

use chicane_data::{Fault, Finding, quoted};
use glam::DVec2;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::map::{Builder, Map, Member, MemberTarget};
use super::tags::Tags;
use crate::import::projection::on_earth;

/// The node, way or relation that is being read.
#[derive(Default)]
struct Element {
    id: i64,
    is_deleted: bool,
    places: Vec<DVec2>,
    nodes: Vec<i64>,
    members: Vec<Member>,
    tags: Tags,
}

pub(in crate::import) fn read(text: &str) -> Result<Map, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut builder, mut element) = (Builder::default(), Element::default());
    loop {
        let start = reader.buffer_position() as usize;
        let invalid = |cause: &dyn std::fmt::Display| {
            let finding = Finding::error("", format!("not valid XML: {cause}"));
            finding.help("the file may be cut short; fetch it again")
        };
        let step = match reader.read_event() {
            Ok(Event::Start(tag)) => open(&tag, &mut element),
            Ok(Event::End(tag)) if tag.name().as_ref() == b"osm" => return Ok(builder.finish()),
            Ok(Event::End(tag)) => close(tag.name().as_ref(), &mut element, &mut builder),
            Ok(Event::Eof) => Err(invalid(&"it ends before `</osm>`")),
            Ok(_) => Ok(()),
            Err(error) => Err(invalid(&error)),
        };
        step.map_err(|it| Fault::in_text(text, start..reader.buffer_position() as usize, it))?;
    }
}

fn attribute<'t>(tag: &'t BytesStart, name: &str) -> Option<Cow<'t, str>> {
    tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()
}

fn number<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Result<T, Finding> {
    let word = attribute(tag, name).unwrap_or_default();
    word.trim().parse().map_err(|_| {
        let message = format!("`{name}` is {}, and must be a number", quoted(&word));
        Finding::error("", message).help("mend or remove this element")
    })
}

fn place(tag: &BytesStart) -> Result<Option<DVec2>, Finding> {
    if attribute(tag, "lat").is_none() {
        return Ok(None);
    }
    let off = || Finding::error("", "this is not a place on Earth").help("mend `lat` and `lon`");
    on_earth(number(tag, "lon")?, number(tag, "lat")?).map(Some).ok_or_else(off)
}

fn open(tag: &BytesStart, element: &mut Element) -> Result<(), Finding> {
    let text = |name| attribute(tag, name).unwrap_or_default();
    match tag.name().as_ref() {
        b"node" | b"way" | b"relation" => {
            // An editor keeps what has been deleted until it is uploaded.
            let is_deleted = text("action") == "delete" || text("visible") == "false";
            let (id, places) = (number(tag, "id")?, Vec::from_iter(place(tag)?));
            *element = Element { id, is_deleted, places, ..Element::default() };
        }
        b"nd" => match place(tag)? {
            Some(place) => element.places.push(place),
            None if text("ref").is_empty() => {}
            None => element.nodes.push(number(tag, "ref")?),
        },
        b"tag" => element.tags.add(&text("k"), &text("v")),
        b"member" => {
            let target = match &*text("type") {
                "way" => MemberTarget::Way(number(tag, "ref")?),
                "node" => MemberTarget::Node(number(tag, "ref")?),
                _ => return Ok(()),
            };
            element.members.push(Member { target, role: text("role").into_owned() });
            element.places = Vec::from_iter(place(tag)?);
        }
        _ => {}
    }
    Ok(())
}

fn close(name: &[u8], element: &mut Element, builder: &mut Builder) -> Result<(), Finding> {
    if name == b"member" {
        // Overpass can write a member's places within it.
        let places = std::mem::take(&mut element.places);
        return match (element.members.last().map(|it| it.target), places.first()) {
            (Some(MemberTarget::Node(id)), Some(&place)) => {
                builder.node(id, place, Tags::default())
            }
            (Some(MemberTarget::Way(id)), Some(_)) => {
                builder.way(id, (places, Vec::new()), Tags::default())
            }
            _ => Ok(()),
        };
    } else if element.is_deleted || !matches!(name, b"node" | b"way" | b"relation") {
        return Ok(());
    }
    let Element { id, places, nodes, members, tags, .. } = std::mem::take(element);
    match name {
        b"node" => places.first().map_or(Ok(()), |&place| builder.node(id, place, tags)),
        b"way" => builder.way(id, (places, nodes), tags),
        _ => builder.relation(members, tags),
    }
}
