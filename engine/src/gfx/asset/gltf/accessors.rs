//! glTF's arrays of numbers: interleaved, sparse or quantised, read where they lie.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::super::{Loaded, fault};
use super::files::{File, size};

/// An accessor whose every element is known to lie within its buffer.
pub(super) struct Elements<'a> {
    pub(super) count: usize,
    /// The numbers in an element.
    pub(super) width: usize,
    kind: ComponentType,
    is_normalised: bool,
    /// With none, every number is zero.
    dense: Option<Run<'a>>,
    /// Which elements are replaced, rising; the type of those numbers; and what replaces them.
    sparse: Option<(Run<'a>, ComponentType, Run<'a>)>,
}

#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
}

impl Run<'_> {
    fn number(&self, kind: ComponentType, element: usize, part: usize) -> f64 {
        let at = &self.bytes[element * self.stride + part * kind.size()..];
        match kind {
            ComponentType::I8 => (at[0] as i8).into(),
            ComponentType::U8 => at[0].into(),
            ComponentType::I16 => i16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
        }
    }
}

impl File {
    /// `widths` are the sizes of element that suit its use.
    pub(super) fn column(&self, index: Index<Accessor>, widths: &[usize]) -> Loaded<Elements<'_>> {
        let accessor = self.get(index, "accessor")?;
        let wrong = || fault(format!("accessor {index} is of the wrong type for its use"));
        let (Valid(kind), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(wrong());
        };
        let (kind, width, count) = (kind.0, shape.multiplicity(), size(accessor.count));
        if !widths.contains(&width) {
            return Err(wrong());
        }
        let run = |view, offset, count: usize, element: usize| {
            let (bytes, stride) = self.view(view)?;
            let (bytes, stride) =
                (bytes.get(size(offset)..).unwrap_or_default(), stride.unwrap_or(element));
            let end_of = |last: usize| last.saturating_mul(stride).saturating_add(element);
            let end = count.checked_sub(1).map_or(0, end_of);
            match stride >= element && end <= bytes.len() {
                true => Ok(Run { bytes, stride, count }),
                false => Err(fault(format!("accessor {index} does not fit its buffer view"))),
            }
        };
        let (offset, element) = (accessor.byte_offset.unwrap_or_default(), width * kind.size());
        let dense =
            accessor.buffer_view.map(|view| run(view, offset, count, element)).transpose()?;
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let (places, values, count) = (&sparse.indices, &sparse.values, size(sparse.count));
            let Valid(kind) = places.component_type else { return Err(wrong()) };
            let places = run(places.buffer_view, places.byte_offset, count, kind.0.size())?;
            Ok((places, kind.0, run(values.buffer_view, values.byte_offset, count, element)?))
        });
        let (is_normalised, sparse) = (accessor.normalized, sparse.transpose()?);
        Ok(Elements { count, width, kind, is_normalised, dense, sparse })
    }
}

impl Elements<'_> {
    /// For what can only be a fraction, whether or not its file says so.
    pub(super) fn of_fractions(self) -> Self {
        Self { is_normalised: true, ..self }
    }

    /// An element's numbers over those of `usual`, which stands where there is no such element.
    pub(super) fn get<const N: usize>(&self, element: usize, mut usual: [f32; N]) -> [f32; N] {
        if element >= self.count {
            return usual;
        }
        let full = match self.kind {
            _ if !self.is_normalised => None,
            ComponentType::I8 => Some(127.0),
            ComponentType::U8 => Some(255.0),
            ComponentType::I16 => Some(32767.0),
            ComponentType::U16 => Some(65535.0),
            ComponentType::U32 | ComponentType::F32 => None,
        };
        let source = self.replacement(element).or(self.dense.map(|run| (run, element)));
        for (part, out) in usual.iter_mut().enumerate().take(self.width) {
            let number = source.map_or(0.0, |(run, at)| run.number(self.kind, at, part) as f32);
            *out = full.map_or(number, |full: f32| (number / full).max(-1.0));
        }
        usual
    }

    /// Every number of every element, of which none may have more than four.
    pub(super) fn numbers(&self) -> Vec<f32> {
        (0..self.count).flat_map(|at| self.get(at, [0.0; 4]).into_iter().take(self.width)).collect()
    }

    /// An element as a whole number, which may be too large for `get` to give exactly.
    pub(super) fn whole(&self, element: usize) -> u32 {
        let source = self.replacement(element).or(self.dense.map(|run| (run, element)));
        source.map_or(0, |(run, at)| run.number(self.kind, at, 0) as u32)
    }

    fn replacement(&self, element: usize) -> Option<(Run<'_>, usize)> {
        let (places, kind, values) = self.sparse?;
        let (mut low, mut high) = (0, places.count);
        while low < high {
            let middle = low.midpoint(high);
            match (places.number(kind, middle, 0) as usize).cmp(&element) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some((values, middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
