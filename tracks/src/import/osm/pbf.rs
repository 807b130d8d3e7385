//! Reads `.osm.pbf`: blocks of protocol buffers, each packed with zlib. Fields go by the numbers in
//! OpenStreetMap's `fileformat.proto` and `osmformat.proto`.

use chicane_data::{Finding, quoted};
use glam::DVec2;
use quick_protobuf::BytesReader;

use super::map::{Builder, Map, Member, MemberTarget};
use super::tags::Tags;
use crate::import::archive::{LARGEST, damaged, read_within};
use crate::import::projection::on_earth;

/// The format's own limit on a block, in bytes.
const LARGEST_BLOCK: usize = 32 << 20;
const MOST_FIELDS: usize = 2_000_000;

/// Each field's number, with its value if it is a number and its bytes if it has a length.
struct Message<'b>(Vec<(u32, u64, &'b [u8])>);

impl<'b> Message<'b> {
    fn parse(bytes: &'b [u8]) -> Result<Self, Finding> {
        let (mut reader, mut fields) = (BytesReader::from_bytes(bytes), Vec::new());
        while !reader.is_eof() {
            let tag = reader.next_tag(bytes).map_err(damaged)?;
            fields.push(match tag & 7 {
                _ if fields.len() == MOST_FIELDS => {
                    return Err(damaged("a block has too many parts"));
                }
                0 => (tag >> 3, reader.read_uint64(bytes).map_err(damaged)?, &[][..]),
                2 => (tag >> 3, 0, reader.read_bytes(bytes).map_err(damaged)?),
                _ => return Err(damaged("a field is of an unknown type")),
            });
        }
        Ok(Self(fields))
    }

    fn all(&self, field: u32) -> impl Iterator<Item = &'b [u8]> {
        self.0.iter().filter(move |it| it.0 == field).map(|it| it.2)
    }

    fn number(&self, field: u32) -> Option<u64> {
        self.0.iter().find(|it| it.0 == field).map(|it| it.1)
    }

    fn packed(&self, field: u32) -> impl Iterator<Item = u64> {
        self.all(field).flat_map(|bytes| {
            let mut reader = BytesReader::from_bytes(bytes);
            std::iter::from_fn(move || reader.read_uint64(bytes).ok())
        })
    }

    /// A list in which each number is given as its difference from the last.
    fn sums(&self, field: u32) -> impl Iterator<Item = i64> {
        self.packed(field).scan(0_i64, |sum, step| {
            *sum = sum.wrapping_add(signed(step));
            Some(*sum)
        })
    }
}

fn signed(zigzag: u64) -> i64 {
    (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
}

pub(in crate::import) fn is_pbf(bytes: &[u8]) -> bool {
    bytes.get(4..15) == Some(b"\x0a\x09OSMHeader")
}

pub(in crate::import) fn read(mut rest: &[u8]) -> Result<Map, Finding> {
    let (mut builder, mut room) = (Builder::default(), LARGEST);
    while !rest.is_empty() {
        let mut take =
            |count: usize| rest.split_off(..count).ok_or_else(|| damaged("a block is incomplete"));
        let length = take(4)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte));
        let header = Message::parse(take(length)?)?;
        let blob = Message::parse(take(header.number(3).unwrap_or(0) as usize)?)?;
        let block = match (blob.all(1).next(), blob.all(3).next()) {
            (Some(raw), _) => read_within(raw, room.min(LARGEST_BLOCK))?,
            (_, Some(zlib)) => {
                read_within(flate2::read::ZlibDecoder::new(zlib), room.min(LARGEST_BLOCK))?
            }
            _ => return Err(unsupported("a kind of compression other than zlib")),
        };
        room -= block.len();
        let block = Message::parse(&block)?;
        match header.all(1).next() {
            Some(b"OSMData") => read_block(&block, &mut builder)?,
            Some(b"OSMHeader") => {
                let is_unknown = |it: &&[u8]| !matches!(*it, b"OsmSchema-V0.6" | b"DenseNodes");
                if let Some(feature) = block.all(4).find(is_unknown) {
                    return Err(unsupported(&quoted(&String::from_utf8_lossy(feature))));
                }
            }
            _ => {}
        }
    }
    Ok(builder.finish())
}

fn unsupported(what: &str) -> Finding {
    Finding::error("", format!("this map uses {what}")).help("save it again as `.osm` or plain PBF")
}

fn read_block(block: &Message, builder: &mut Builder) -> Result<(), Finding> {
    let table = Message::parse(block.all(1).next().unwrap_or_default())?;
    let strings: Vec<_> = table.all(1).map(|it| std::str::from_utf8(it).unwrap_or("")).collect();
    let string = |index: u64| strings.get(index as usize).copied().unwrap_or("");
    let tags = |element: &Message| {
        let (mut tags, pairs) = (Tags::default(), element.packed(2).zip(element.packed(3)));
        pairs.for_each(|(key, value)| tags.add(string(key), string(value)));
        tags
    };
    // In billionths of a degree.
    let granularity = block.number(17).unwrap_or(100) as f64;
    let [south, west] = [19, 20].map(|field| block.number(field).unwrap_or(0) as i64 as f64);
    let place = |lat: i64, lon: i64| -> Result<DVec2, Finding> {
        on_earth((west + granularity * lon as f64) / 1e9, (south + granularity * lat as f64) / 1e9)
            .ok_or_else(|| damaged("a node is not on Earth"))
    };
    for group in block.all(2) {
        let group = Message::parse(group)?;
        for node in group.all(1) {
            let node = Message::parse(node)?;
            let [id, lat, lon] = [1, 8, 9].map(|field| signed(node.number(field).unwrap_or(0)));
            builder.node(id, place(lat, lon)?, tags(&node))?;
        }
        for dense in group.all(2) {
            let dense = Message::parse(dense)?;
            let mut words = dense.packed(10);
            for ((id, lat), lon) in dense.sums(1).zip(dense.sums(8)).zip(dense.sums(9)) {
                let mut tags = Tags::default();
                while let Some(key @ 1..) = words.next() {
                    tags.add(string(key), string(words.next().unwrap_or(0)));
                }
                builder.node(id, place(lat, lon)?, tags)?;
            }
        }
        for way in group.all(3) {
            let way = Message::parse(way)?;
            let places = way.sums(9).zip(way.sums(10)).map(|(lat, lon)| place(lat, lon));
            let line = (places.collect::<Result<_, _>>()?, way.sums(8).collect());
            builder.way(way.number(1).unwrap_or(0) as i64, line, tags(&way))?;
        }
        for relation in group.all(4) {
            let relation = Message::parse(relation)?;
            let members = relation.packed(8).zip(relation.sums(9)).zip(relation.packed(10));
            let members = members.filter_map(|((role, id), kind)| {
                let target = *[MemberTarget::Node(id), MemberTarget::Way(id)].get(kind as usize)?;
                Some(Member { target, role: string(role).chars().take(20).collect() })
            });
            builder.relation(members.take(MOST_FIELDS).collect(), tags(&relation))?;
        }
    }
    Ok(())
}
