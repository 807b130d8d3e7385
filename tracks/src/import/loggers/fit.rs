//! Reads the positions in a Garmin FIT file. Each message is laid out by an earlier definition.

use chicane_data::Finding;

use crate::import::archive::damaged;
use crate::import::projection::on_earth;
use crate::import::trace::{Point, Trace};

/// In degrees.
pub(in crate::import) const SEMICIRCLE: f64 = 180.0 / (1_u32 << 31) as f64;
/// The number of the `record` message, and those of its fields.
const RECORD: u32 = 20;
const LATITUDE: u8 = 0;
const LONGITUDE: u8 = 1;
const ALTITUDE: u8 = 2;
const ENHANCED_ALTITUDE: u8 = 78;

#[derive(Clone, Copy)]
struct Definition<'b> {
    is_record: bool,
    is_big_endian: bool,
    /// Each field's number, size and type.
    fields: &'b [[u8; 3]],
    /// In bytes, with any fields that an app has added.
    size: usize,
}

pub(in crate::import) fn is_fit(bytes: &[u8]) -> bool {
    bytes.get(8..12) == Some(b".FIT") && matches!(bytes[0], 12 | 14)
}

pub(in crate::import) fn read(bytes: &[u8]) -> Result<Trace, Finding> {
    let (start, length) = (usize::from(bytes[0]), number(&bytes[4..8], false) as usize);
    let rest = bytes.get(start..).and_then(|rest| rest.get(..length));
    let mut rest = rest.ok_or_else(|| damaged(format!("it should have {length} bytes of data")))?;
    let (mut definitions, mut points) = ([None; 16], Vec::new());
    while !rest.is_empty() {
        let at = start + length - rest.len();
        message(&mut rest, &mut definitions, &mut points)
            .ok_or_else(|| damaged(format!("the message at byte {at} cannot be read")))?;
    }
    Ok(Trace::new(None, points, true))
}

fn number(bytes: &[u8], is_big_endian: bool) -> u32 {
    let join = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
    if is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rev().fold(0, join) }
}

fn message<'b>(
    rest: &mut &'b [u8],
    definitions: &mut [Option<Definition<'b>>; 16],
    points: &mut Vec<Point>,
) -> Option<()> {
    let mut take = |count: usize| rest.split_off(..count);
    let header = take(1)?[0];
    let has_time = header & 0x80 != 0;
    let local = usize::from(if has_time { header >> 5 & 3 } else { header & 15 });
    if !has_time && header & 0x40 != 0 {
        let head = take(5)?;
        let (is_big_endian, fields) = (head[1] == 1, take(3 * usize::from(head[4]))?.as_chunks().0);
        let added = if header & 0x20 != 0 { take(1)?[0] } else { 0 };
        let added: &[[u8; 3]] = take(3 * usize::from(added))?.as_chunks().0;
        let size = fields.iter().chain(added).map(|field| usize::from(field[1])).sum();
        let is_record = number(&head[2..4], is_big_endian) == RECORD;
        definitions[local] = Some(Definition { is_record, is_big_endian, fields, size });
        return Some(());
    }
    let definition = definitions[local]?;
    let data = take(definition.size)?;
    if definition.is_record && definition.size >= 8 {
        points.extend(position(&definition, data));
    }
    Some(())
}

fn position(definition: &Definition, mut data: &[u8]) -> Option<Point> {
    let (mut latitude, mut longitude, mut height) = (None, None, None);
    for &[field, size, _] in definition.fields {
        let value = number(data.split_off(..usize::from(size))?, definition.is_big_endian);
        // The greatest value of a type stands for none.
        match (field, size, value) {
            (LATITUDE | LONGITUDE, _, 0x7fff_ffff) | (ALTITUDE, _, 0xffff) | (_, _, u32::MAX) => {}
            (LATITUDE, 4, _) => latitude = Some(f64::from(value as i32) * SEMICIRCLE),
            (LONGITUDE, 4, _) => longitude = Some(f64::from(value as i32) * SEMICIRCLE),
            (ALTITUDE, 2, _) | (ENHANCED_ALTITUDE, 4, _) => {
                height = Some(f64::from(value) / 5.0 - 500.0);
            }
            _ => {}
        }
    }
    Some(Point { place: on_earth(longitude?, latitude?)?, height, sides: None })
}
