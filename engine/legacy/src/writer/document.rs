//! A glTF document as it is put together, with its one buffer.

use serde_json::{Map, Value, json};

use crate::error::{Result, ensure, fault};
use crate::limits::{Budget, Limit};

/// glTF's numbers for the types of component.
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

/// What an array is for, which decides what glTF asks of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Positions,
    Attribute,
    Indices,
    Times,
    Other,
}

pub(super) struct Document<'a> {
    pub(super) budget: &'a mut Budget,
    root: Map<String, Value>,
    buffer: Vec<u8>,
}

impl<'a> Document<'a> {
    pub(super) fn new(budget: &'a mut Budget) -> Self {
        let asset = json!({ "version": "2.0", "generator": "Chicane" });
        Self { budget, root: Map::from_iter([("asset".to_owned(), asset)]), buffer: Vec::new() }
    }

    pub(super) fn set(&mut self, key: &str, value: Value) {
        self.root.insert(key.to_owned(), value);
    }

    /// Adds to one of its lists, and returns the new item's index.
    pub(super) fn push(&mut self, list: &str, mut item: Value) -> usize {
        // glTF allows neither nulls nor empty lists.
        if let Some(fields) = item.as_object_mut() {
            fields
                .retain(|_, value| !value.is_null() && *value != json!([]) && *value != json!(""));
        }
        let list = self.root.entry(list).or_insert(json!([])).as_array_mut();
        list.map_or(0, |list| {
            list.push(item);
            list.len() - 1
        })
    }

    pub(super) fn view(&mut self, bytes: &[u8], usage: Usage) -> Result<usize> {
        self.budget.spend(Limit::Bytes, bytes.len())?;
        let target = match usage {
            Usage::Positions | Usage::Attribute => Some(34962),
            Usage::Indices => Some(34963),
            Usage::Times | Usage::Other => None,
        };
        let (offset, length) = (self.buffer.len(), bytes.len());
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let view =
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "target": target });
        Ok(self.push("bufferViews", view))
    }

    fn accessor(&mut self, bytes: &[u8], usage: Usage, mut accessor: Value) -> Result<usize> {
        self.budget.spend(Limit::Accessors, 1)?;
        accessor["bufferView"] = self.view(bytes, usage)?.into();
        Ok(self.push("accessors", accessor))
    }

    /// An accessor of elements that each have `width` of the numbers.
    pub(super) fn floats(
        &mut self,
        usage: Usage,
        width: usize,
        numbers: impl IntoIterator<Item = f32>,
    ) -> Result<usize> {
        let numbers: Vec<f32> = numbers.into_iter().collect();
        check_finite(&numbers)?;
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let mut accessor =
            json!({ "componentType": F32, "type": kind, "count": numbers.len() / width });
        if matches!(usage, Usage::Positions | Usage::Times) {
            for (key, choose) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
                let extreme =
                    |part| numbers.iter().copied().skip(part).step_by(width).reduce(choose);
                accessor[key] = json!(Vec::from_iter((0..width).map(extreme)));
            }
        }
        let bytes: Vec<_> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
        self.accessor(&bytes, usage, accessor)
    }

    pub(super) fn joints(&mut self, joints: impl Iterator<Item = [u16; 4]>) -> Result<usize> {
        let bytes: Vec<_> = joints.flatten().flat_map(u16::to_le_bytes).collect();
        let accessor = json!({ "componentType": U16, "type": "VEC4", "count": bytes.len() / 8 });
        self.accessor(&bytes, Usage::Attribute, accessor)
    }

    pub(super) fn indices(&mut self, triangles: &[[usize; 3]]) -> Result<usize> {
        let indices = triangles.as_flattened();
        let bytes: Vec<_> =
            indices.iter().flat_map(|&index| (index as u32).to_le_bytes()).collect();
        let accessor = json!({ "componentType": U32, "type": "SCALAR", "count": indices.len() });
        self.accessor(&bytes, Usage::Indices, accessor)
    }

    pub(super) fn into_glb(mut self) -> Result<Vec<u8>> {
        self.push("buffers", json!({ "byteLength": self.buffer.len() }));
        // The length is worked out as it is written.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = Value::Object(self.root).to_string().into_bytes().into();
        gltf::Glb { header, json, bin: Some(self.buffer.into()) }.to_vec().map_err(fault)
    }
}

pub(super) fn check_finite(numbers: &[f32]) -> Result<()> {
    ensure!(
        numbers.iter().all(|number| number.is_finite()),
        "its numbers are too large to work with"
    );
    Ok(())
}
