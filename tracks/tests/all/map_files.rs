//! Small maps for tests, written in each of OpenStreetMap's formats.

use std::f64::consts::TAU;
use std::io::Write;

use chicane_tracks::{ImportRequest, Track, import_with};
use flate2::Compression;
use glam::{DVec2, dvec2};
use serde_json::{Value, json};

type Tags = &'static [(&'static str, &'static str)];

pub(crate) const RACEWAY: Tags = &[("highway", "raceway"), ("oneway", "yes")];

/// The longitude and latitude of a place so many metres east and north of 46.5° N, 9.5° E.
pub(crate) fn degrees(place: DVec2) -> DVec2 {
    (dvec2(9.5 + place.x / 76_763.0, 46.5 + place.y / 111_161.0) * 1e7).round() / 1e7
}

pub(crate) fn line(points: &[(i32, i32)]) -> Vec<DVec2> {
    points.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect()
}

pub(crate) fn rectangle((west, south): (i32, i32), (east, north): (i32, i32)) -> Vec<DVec2> {
    line(&[(west, south), (east, south), (east, north), (west, north), (west, south)])
}

/// Anticlockwise from the origin: straights of 600 m, 200 m apart, and round ends.
pub(crate) fn stadium() -> Vec<DVec2> {
    let end =
        |n: i32| DVec2::from_angle(TAU * (f64::from(n) / 24.0 - 0.25)) * 100.0 + dvec2(300.0, 0.0);
    let half = || (-2..3).map(|n| dvec2(100.0 * f64::from(n), -100.0)).chain((0..=12).map(end));
    let mut lap: Vec<_> =
        half().chain(half().map(|it| -it)).map(|it| it + dvec2(0.0, 100.0)).collect();
    lap.rotate_left(2);
    lap.push(lap[0]);
    lap
}

pub(crate) const STADIUM_LENGTH: f32 = 1827.0;

#[derive(Default)]
pub(crate) struct Sketch {
    /// An element's id is its index plus one.
    nodes: Vec<(DVec2, Tags)>,
    ways: Vec<(Vec<usize>, Tags)>,
    relations: Vec<(Vec<(usize, &'static str)>, Tags)>,
}

fn object(tags: Tags) -> Value {
    tags.iter().copied().collect()
}

impl Sketch {
    pub(crate) fn node(&mut self, place: DVec2, tags: Tags) -> usize {
        let found = self.nodes.iter().position(|node| node.0 == degrees(place) && tags.is_empty());
        found.map(|index| index + 1).unwrap_or_else(|| {
            self.nodes.push((degrees(place), tags));
            self.nodes.len()
        })
    }

    pub(crate) fn way(&mut self, places: &[DVec2], tags: Tags) -> usize {
        let nodes = places.iter().map(|&place| self.node(place, &[])).collect();
        self.ways.push((nodes, tags));
        self.ways.len()
    }

    pub(crate) fn relation(&mut self, ways: &[(usize, &'static str)], tags: Tags) {
        self.relations.push((ways.to_vec(), tags));
    }

    pub(crate) fn xml(&self) -> String {
        let tags = |tags: Tags| -> String {
            tags.iter()
                .map(|(k, v)| format!("<tag k='{k}' v='{}'/>", v.replace('&', "&amp;")))
                .collect()
        };
        let mut text = "<?xml version='1.0'?>\n<osm version='0.6'>\n".to_owned();
        for (id, (at, own)) in (1..).zip(&self.nodes) {
            text +=
                &format!("<node id='{id}' lat='{}' lon='{}'>{}</node>\n", at.y, at.x, tags(own));
        }
        for (id, (nodes, own)) in (1..).zip(&self.ways) {
            let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
            text += &format!("<way id='{id}'>{nodes}{}</way>\n", tags(own));
        }
        for (id, (ways, own)) in (1..).zip(&self.relations) {
            let member = |(way, role): &(usize, &str)| {
                format!("<member type='way' ref='{way}' role='{role}'/>")
            };
            let members: String = ways.iter().map(member).collect();
            text += &format!("<relation id='{id}'>{members}{}</relation>\n", tags(own));
        }
        text + "</osm>\n"
    }

    /// With the nodes last, as `out; >; out skel;` gives them.
    pub(crate) fn overpass(&self) -> String {
        let relations = (1..).zip(&self.relations).map(|(id, (ways, tags))| {
            let members = ways.iter().map(|(way, role)| json!({ "type": "way", "ref": way, "role": role }));
            json!({ "type": "relation", "id": id, "members": Value::from_iter(members), "tags": object(tags) })
        });
        let ways = (1..).zip(&self.ways);
        let ways = ways.map(|(id, (nodes, tags))| json!({ "type": "way", "id": id, "nodes": nodes, "tags": object(tags) }));
        let nodes = (1..).zip(&self.nodes).map(|(id, (at, tags))| {
            json!({ "type": "node", "id": id, "lat": at.y, "lon": at.x, "tags": object(tags) })
        });
        json!({ "elements": Value::from_iter(relations.chain(ways).chain(nodes)) }).to_string()
    }

    /// Without its relations.
    pub(crate) fn geojson(&self) -> String {
        let feature = |kind: &str, coordinates: Value, tags: Tags| json!({ "type": "Feature", "properties": object(tags), "geometry": { "type": kind, "coordinates": coordinates } });
        let position = |&id: &usize| json!(self.nodes[id - 1].0.to_array());
        let ways = self
            .ways
            .iter()
            .map(|(nodes, tags)| feature("LineString", nodes.iter().map(position).collect(), tags));
        let tagged = self.nodes.iter().filter(|node| !node.1.is_empty());
        let nodes = tagged.map(|(at, tags)| feature("Point", json!(at.to_array()), tags));
        json!({ "type": "FeatureCollection", "features": Value::from_iter(ways.chain(nodes)) })
            .to_string()
    }

    pub(crate) fn pbf(&self) -> Vec<u8> {
        let mut strings = vec![""];
        let mut string = |text: &'static str| {
            strings.push(text);
            strings.len() as u64 - 1
        };
        let mut words = Vec::new();
        for (_, tags) in &self.nodes {
            words.extend(tags.iter().flat_map(|it| [it.0, it.1]).map(&mut string).chain([0]));
        }
        let axis =
            |axis: usize| deltas(self.nodes.iter().map(|it| (it.0[axis] * 1e7).round() as i64));
        let dense = [
            field(1, &deltas(1..=self.nodes.len() as i64)),
            field(8, &axis(1)),
            field(9, &axis(0)),
            field(10, &packed(words)),
        ];
        let mut groups = [field(2, &dense.concat()), Vec::new(), Vec::new()];
        let mut element = |id: u64, tags: Tags, roles: Vec<&'static str>| {
            let keys = field(2, &packed(tags.iter().map(|tag| string(tag.0))));
            let values = field(3, &packed(tags.iter().map(|tag| string(tag.1))));
            [packed([8, id]), keys, values, field(8, &packed(roles.into_iter().map(&mut string)))]
                .concat()
        };
        for (id, (nodes, tags)) in (1..).zip(&self.ways) {
            let nodes = field(8, &deltas(nodes.iter().map(|&it| it as i64)));
            groups[1].extend(field(3, &[element(id, tags, Vec::new()), nodes].concat()));
        }
        for (id, (ways, tags)) in (1..).zip(&self.relations) {
            let head = element(id, tags, ways.iter().map(|it| it.1).collect());
            let (ids, kinds) = (deltas(ways.iter().map(|it| it.0 as i64)), vec![1; ways.len()]);
            groups[2].extend(field(4, &[head, field(9, &ids), field(10, &kinds)].concat()));
        }
        let table: Vec<_> = strings.iter().flat_map(|it| field(1, it.as_bytes())).collect();
        let block: Vec<_> =
            field(1, &table).into_iter().chain(groups.iter().flat_map(|it| field(2, it))).collect();
        [blob("OSMHeader", &field(4, b"DenseNodes")), blob("OSMData", &block)].concat()
    }

    pub(crate) fn import(&self, request: &ImportRequest) -> (Track, String) {
        imported(self.xml().as_bytes(), request)
    }
}

fn packed(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    numbers
        .into_iter()
        .for_each(|it| quick_protobuf::Writer::new(&mut bytes).write_varint(it).unwrap());
    bytes
}

fn deltas(numbers: impl Iterator<Item = i64>) -> Vec<u8> {
    let steps = numbers.scan(0, |last, number| Some(number - std::mem::replace(last, number)));
    packed(steps.map(|step| (step << 1 ^ step >> 63) as u64))
}

fn field(number: u64, bytes: &[u8]) -> Vec<u8> {
    [packed([number << 3 | 2, bytes.len() as u64]), bytes.to_vec()].concat()
}

fn blob(kind: &str, block: &[u8]) -> Vec<u8> {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(block).unwrap();
    let blob = field(3, &zlib.finish().unwrap());
    let header = [field(1, kind.as_bytes()), packed([24, blob.len() as u64])].concat();
    [(header.len() as u32).to_be_bytes().to_vec(), header, blob].concat()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

pub(crate) fn zip(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
    zip.finish().unwrap().into_inner()
}

pub(crate) fn request(change: impl FnOnce(&mut ImportRequest)) -> ImportRequest {
    let mut request = ImportRequest::default();
    change(&mut request);
    request
}

/// The track and the notes.
#[track_caller]
pub(crate) fn imported(bytes: &[u8], request: &ImportRequest) -> (Track, String) {
    let imported = import_with("test", bytes, request).unwrap_or_else(|it| panic!("{it}"));
    assert!(imported.draft.report.faults.is_empty(), "{}", imported.draft.report);
    (imported.draft.finish().unwrap(), imported.notes.join("\n"))
}

#[track_caller]
pub(crate) fn assert_refused(bytes: &[u8], request: &ImportRequest, cause: &str) {
    let report = import_with("test", bytes, request).map(|it| it.notes).unwrap_err().to_string();
    assert!(report.contains(cause), "{report}");
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not {expected}");
}

/// Copies that are cut short, or have a few bytes changed.
pub(crate) fn damaged(bytes: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let (mut random, mut copy) = (fastrand::Rng::with_seed(seed), bytes.to_vec());
        for _ in 0..random.u8(1..4) {
            let reach = if random.bool() { copy.len() } else { copy.len().min(200) };
            copy[random.usize(..reach)] = random.u8(..);
        }
        copy.truncate(if seed % 3 == 0 { random.usize(..bytes.len()) } else { bytes.len() });
        copy
    })
}
