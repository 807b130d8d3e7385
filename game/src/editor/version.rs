//! One state of the track being edited: its text, and all that is built from that.

use std::sync::Arc;

use chicane_content::track_library;
use chicane_data::json::Document;
use chicane_data::{Folder, Report};
use chicane_tracks::{Draft, Road, Track};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;

use super::item::{Item, Kind};
use super::sites::{self, Site};

pub(super) struct Version {
    pub(super) json: Document,
    /// As much of the track as could be built.
    pub(super) track: Option<Arc<Track>>,
    /// The latest that could be, so that a thing that has broken the road can still be reached.
    pub(super) last_built: Option<Arc<Track>>,
    pub(super) report: Report,
    /// In the order of their items.
    pub(super) sites: Vec<Site>,
}

/// The value at a path such as `road.points[3].x`, or null.
pub(super) fn value_at<'v>(root: &'v Value, path: &str) -> &'v Value {
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    steps.fold(root, |value, step| match step.parse::<usize>() {
        Ok(index) => &value[index],
        Err(_) => &value[step],
    })
}

/// A length of the file's, if it is a number, kept within the world.
pub(super) fn metres(value: &Value) -> Option<f32> {
    value.as_f64().map(|metres| metres.clamp(-1e5, 1e5) as f32)
}

/// The `x` and `z` of an object that has both.
pub(super) fn map_place(value: &Value) -> Option<Vec2> {
    Some(Vec2::new(metres(&value["x"])?, metres(&value["z"])?))
}

impl Version {
    pub(super) fn new(json: Document, folder: &Folder, before: Option<&Self>) -> Self {
        let Draft { track, report } = track_library::draft(&json, folder);
        let track = track.map(Arc::new);
        let last_built = track.clone().or_else(|| before?.last_built.clone());
        let mut version = Self { json, track, last_built, report, sites: Vec::new() };
        version.sites = sites::of(&version);
        version
    }

    pub(super) fn text(&self) -> &str {
        self.json.text()
    }

    pub(super) fn get(&self, path: &str) -> &Value {
        value_at(self.json.value(), path)
    }

    pub(super) fn value_of(&self, item: Item) -> &Value {
        self.get(&item.path(""))
    }

    /// The file's entries of a kind.
    pub(super) fn list(&self, kind: Kind) -> &[Value] {
        match self.get(&kind.path()) {
            Value::Array(entries) if kind.is_listed() => entries,
            value if kind.is_listed() || value.is_null() => &[],
            value => std::slice::from_ref(value),
        }
    }

    pub(super) fn site(&self, item: Item) -> Option<&Site> {
        self.sites.get(self.sites.binary_search_by_key(&item, |site| site.item).ok()?)
    }

    /// Where the points of a road are, even if they make none.
    pub(super) fn positions(&self, kind: Kind) -> impl Iterator<Item = Vec3> {
        self.sites.iter().filter(move |site| site.item.kind == kind).map(|site| site.position)
    }

    /// The main road's points, on the map.
    pub(super) fn places(&self) -> Vec<Vec2> {
        self.positions(Kind::Point).map(Vec3::xz).collect()
    }

    /// Whether a point with no `y` takes its height from those that have one. Otherwise it is at 0.
    pub(super) fn blends_heights(&self) -> bool {
        self.get("format").as_u64().is_some_and(|format| format >= 2)
    }

    /// The path of every place along the road that the file gives, in the order of their items.
    pub(super) fn place_paths(&self) -> impl Iterator<Item = String> {
        let paths = self.sites.iter().flat_map(|Site { item, .. }| {
            item.kind.place_keys().iter().map(move |key| item.path(key))
        });
        paths.filter(|path| !self.get(path).is_null())
    }

    /// A branch's own road, if it could be built.
    pub(super) fn branch_road(&self, branch: usize) -> Option<&Road> {
        let mut branches = self.track.as_ref()?.road().branches().iter();
        branches.find(|it| it.entry == branch).map(|it| it.road())
    }
}
