//! IQM's vertex arrays, in any of their formats of number.

use glam::{Vec4, Vec4Swizzles};
use half::f16;

use crate::binary::{Bytes, Table};
use crate::error::{Result, at, ensure, index};
use crate::limits::Limit;
use crate::model::{Mesh, Vertex};
use crate::source::Source;

/// The kinds of vertex array.
const POSITION: usize = 0;
const UV: usize = 1;
const NORMAL: usize = 2;
const TANGENT: usize = 3;
const JOINTS: usize = 4;
const WEIGHTS: usize = 5;
const COLOUR: usize = 6;
/// For each format of component: its bytes, and the number that stands for 1 in a fraction.
const FORMATS: [(usize, f32); 9] = [
    (1, 127.0),
    (1, 255.0),
    (2, 32767.0),
    (2, 65535.0),
    (4, i32::MAX as f32),
    (4, u32::MAX as f32),
    (2, 1.0),
    (4, 1.0),
    (8, 1.0),
];

/// All the file's vertices, as a mesh with no triangles.
pub(super) fn read(
    source: &mut Source,
    file: Bytes,
    arrays: Table,
    count: usize,
    joints: usize,
) -> Result<Mesh> {
    let mut columns: [Option<Vec<Vec4>>; 7] = Default::default();
    for mut array in arrays {
        let [kind, _, format, size, offset] = array.counts()?;
        let Some(column @ None) = columns.get_mut(kind) else { continue };
        let is_known = format < FORMATS.len() && (1..=4).contains(&size);
        ensure!(
            is_known,
            "a vertex array has {size} components of format {format}, which IQM does not allow"
        );
        let (bytes, full) = FORMATS[format];
        let table = file.table("vertices", offset, count, size * bytes)?;
        source.budget.clone().spend(Limit::Vertices, count)?;
        let full = if matches!(kind, POSITION | JOINTS) { 1.0 } else { full };
        let element = |mut record: Bytes| {
            let mut element = if matches!(kind, TANGENT | COLOUR) { Vec4::W } else { Vec4::ZERO };
            for part in 0..size {
                element[part] = component(&mut record, format)? / full;
            }
            // Exporters leave NaN where they could not work out a direction.
            ensure!(
                element.is_finite() || matches!(kind, NORMAL | TANGENT),
                "one of its vertices holds {element}"
            );
            Ok(if element.is_finite() { element } else { Vec4::ZERO })
        };
        *column = Some(table.map(element).collect::<Result<_>>()?);
    }
    ensure!(count == 0 || columns[POSITION].is_some(), "its vertices have no positions");
    let mut mesh = Mesh::default();
    for point in 0..count {
        let get = |kind: usize| columns[kind].as_ref().map(|column| column[point]);
        let or_zero = |kind| get(kind).unwrap_or_default();
        mesh.points.push(or_zero(POSITION).xyz());
        let (normal, tangent, uv) = (or_zero(NORMAL).xyz(), or_zero(TANGENT), or_zero(UV).xy());
        mesh.vertices.push(Vertex { point, normal, tangent, uv, colour: get(COLOUR) });
        let Some(indices) = get(JOINTS).filter(|_| joints > 0) else { continue };
        let weights =
            indices.to_array().into_iter().zip(get(WEIGHTS).unwrap_or(Vec4::X).to_array());
        let weight = |(joint, share)| Ok((index(joint as usize, joints, "joint")?, share));
        let weights = weights.filter(|it| it.1 > 0.0).map(weight).collect::<Result<_>>();
        mesh.weights.push(weights.map_err(at(format_args!("vertex {point}")))?);
    }
    Ok(mesh)
}

fn component(record: &mut Bytes, format: usize) -> Result<f32> {
    Ok(match format {
        0 => record.u8()?.cast_signed().into(),
        1 => record.u8()?.into(),
        2 => record.i16()?.into(),
        3 => record.u16()?.into(),
        4 => record.i32()? as f32,
        5 => record.u32()? as f32,
        6 => f16::from_bits(record.u16()?).to_f32(),
        7 => record.any_f32()?,
        _ => record.any_f64()? as f32,
    })
}
