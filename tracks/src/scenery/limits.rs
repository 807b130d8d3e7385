//! How much a file may place, which bounds the time and memory that its track takes.

use chicane_data::Finding;
use glam::Vec3Swizzles;

use super::Placed;
use crate::format::Collider;
use crate::models::PropModel;

/// The most objects that a file may place, counting each of a row.
pub(super) const MOST_PROPS: usize = 100_000;
/// The most of them that may be knockable, and the most others that one of those may overlap.
const MOST_LOOSE: usize = 2000;
const DEEPEST_HEAP: usize = 12;
/// The most pieces of models that they may come to, and the most triangles of exact meshes.
const MOST_PARTS: usize = 300_000;
const MOST_SOLID_TRIANGLES: usize = 500_000;
/// The most ground that models may cover, in km², counting each as a square of its longest side.
const MOST_GROUND: usize = 100;

#[derive(Default)]
pub(super) struct Totals {
    /// With those of a row that are left out for want of room, since finding that takes as long.
    pub(super) objects: usize,
    ground: f32,
    parts: usize,
    triangles: usize,
}

impl Totals {
    pub(super) fn add_ground(&mut self, model: &PropModel, count: usize) {
        let side = model.size.xz().max_element() / 1000.0;
        self.ground += count as f32 * side * side;
    }

    /// The model's collider must be settled.
    pub(super) fn add_meshes(&mut self, model: &PropModel, count: usize) {
        self.parts += count * model.parts;
        self.triangles += match model.shape.triangles.len() {
            _ if model.collider != Collider::Mesh => 0,
            // A reader hands over none of a model that has too many.
            0 => MOST_SOLID_TRIANGLES + 1,
            triangles => count * triangles,
        };
    }

    /// `path` is the entry that was counted last.
    pub(super) fn check(&self, path: &str) -> Result<(), Finding> {
        let limit = |count: usize, most: usize, what: &str, help: &str| {
            let message = || format!("this makes more than the limit of {most} {what}");
            if count > most { Err(Finding::error(path, message()).help(help)) } else { Ok(()) }
        };
        limit(self.objects, MOST_PROPS, "objects", "space the rows out with `every`")?;
        let ground = self.ground.ceil() as usize;
        limit(ground, MOST_GROUND, "km² of models", "place fewer of the largest")?;
        let help = "join each model's objects into one, or place fewer";
        limit(self.parts, MOST_PARTS, "pieces of models", help)?;
        let help = "make its `collider` a `hull` or a `box`";
        limit(self.triangles, MOST_SOLID_TRIANGLES, "triangles to hit", help)
    }
}

/// Each loose prop is a body in the physics, and each pair that overlaps is a contact.
pub(super) fn heap_fault(all: &[Placed]) -> Option<Finding> {
    let loose: Vec<_> = all.iter().filter(|placed| placed.is_knockable()).collect();
    let path = |placed: &Placed| format!("props[{}]", placed.entry.unwrap_or(0));
    if let Some(extra) = loose.get(MOST_LOOSE) {
        let message = format!("this makes more than the limit of {MOST_LOOSE} knockable props");
        let help = "set `knockable` to false beside the road";
        return Some(Finding::error(path(extra), message).help(help));
    }
    let reach =
        |placed: &Placed| (placed.kind.solid_size() * placed.scale).xz().element_sum() / 4.0;
    let overlaps = |one: &Placed| {
        let touches = |other: &Placed| one.place.distance(other.place) < reach(one) + reach(other);
        loose.iter().filter(|other| touches(other)).count()
    };
    let buried = loose.iter().find(|placed| overlaps(placed) > 1 + DEEPEST_HEAP)?;
    let message =
        format!("this knockable prop overlaps more than the limit of {DEEPEST_HEAP} others");
    Some(Finding::error(path(buried), message).help("space them out"))
}
