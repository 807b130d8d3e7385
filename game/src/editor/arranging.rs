//! Moves, straightens and deletes all that is selected.

use chicane_data::json::{Edit, number};
use chicane_tracks::Track;
use glam::{Vec2, Vec3Swizzles};
use serde_json::Value;

use super::item::{Item, Kind, Selection};
use super::version::{Version, map_place};
use super::{Editor, anchoring, hills};

/// The whole metres of place from the road at one spot of the map to the road at another.
pub(super) fn metres_between(track: &Track, from: Vec2, to: Vec2) -> f32 {
    let [from, to] = [from, to].map(|it| track.place_at(track.road().locate_on_map(it).distance));
    let laps = anchoring::lap_of(track).map_or(0.0, |lap| ((to - from) / lap).round() * lap);
    (to - from - laps).round()
}

/// The edit that moves a place along the road, and keeps the way that it is written.
pub(super) fn slid(base: &Version, path: String, by: f32) -> Option<Edit> {
    let moved = base.last_built.as_ref()?.shifted_place(base.get(&path), by)?;
    (by != 0.0).then_some(Edit::Set(path, moved))
}

impl Editor {
    fn put(&self, item: Item, place: Vec2) -> [Edit; 2] {
        let at = self.coordinates(place);
        ["z", "x"].map(|key| Edit::Set(item.path(key), at[key].clone()))
    }

    /// Moves the selection from where it is in `base`, as one spot of the map moves to another.
    pub(super) fn move_selection(&mut self, base: &Version, from: Vec2, to: Vec2) {
        // Whatever is along the road goes with the road's points, if any of those are moving.
        let reshapes = self.selection.iter().any(|item| item.kind == Kind::Point);
        let track = base.last_built.as_ref().filter(|_| !reshapes);
        let by = track.map_or(0.0, |track| metres_between(track, from, to));
        let mut edits = Vec::new();
        for item in self.selection.iter().rev() {
            let place = map_place(base.value_of(item));
            edits.extend(place.into_iter().flat_map(|place| self.put(item, place + to - from)));
            let paths = item.kind.place_keys().iter().rev().map(|key| item.path(key));
            edits.extend(paths.filter_map(|path| slid(base, path, by)));
        }
        match reshapes {
            true => self.document.reshape(base, &edits, &Some),
            false => self.document.apply_to(base, &edits),
        }
    }

    /// Raises the selected points from where they are in `base`.
    pub(super) fn lift_selection(&mut self, base: &Version, metres: f32) {
        let points: Vec<_> = self.selection.iter().filter(|item| item.kind.is_point()).collect();
        let lifted = |item: &Item| {
            let height = (base.site(*item)?.position.y + metres).clamp(-1e4, 1e4);
            Some(Edit::Set(item.path("y"), number(height.into(), 1)))
        };
        let mut edits: Vec<_> = points.iter().rev().filter_map(lifted).collect();
        edits.extend(hills::feet(base, &points));
        self.document.reshape(base, &edits, &Some);
    }

    /// Puts the selected points on the line between the two that are furthest apart.
    pub(super) fn straighten(&mut self) {
        let base = self.document.version();
        let sites = self.selection.alike().into_iter().filter_map(|item| base.site(item));
        let points: Vec<_> = sites.map(|site| (site.item, site.position.xz())).collect();
        let furthest = |from: Vec2| {
            let places = points.iter().map(|&(_, place)| place);
            places.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
        };
        let first = furthest(points.first().map_or(Vec2::ZERO, |&(_, place)| place));
        let way = (furthest(first) - first).normalize_or_zero();
        let edits = points.iter().rev().flat_map(|&(item, place)| {
            let on_line = first + way * way.dot(place - first);
            // Whole metres would leave a kink.
            let set = |(key, it): (_, f32)| Edit::Set(item.path(key), number(it.into(), 2));
            let edits = [("z", on_line.y), ("x", on_line.x)].map(set);
            edits.into_iter().filter(move |_| on_line.distance(place) > 0.01)
        });
        self.document.reshape(&base, &edits.collect::<Vec<_>>(), &Some);
    }

    pub(super) fn delete(&mut self) {
        let (base, primary) = (self.document.version(), self.selection.primary());
        if primary == Item::PICTURE {
            return self.set_tracing("file", Value::Null);
        }
        let gone: Vec<_> = self.selection.iter().filter_map(Item::point).collect();
        let mut edits = hills::feet_handed_on(&base, &gone);
        edits.extend(self.selection.iter().rev().map(|it| Edit::Remove(it.path(""))));
        let renumber = |index| gone.binary_search(&index).err().map(|earlier| index - earlier);
        self.document.reshape(&base, &edits, &renumber);
        // The next click then goes on from the point before.
        let before = primary.kind.at(primary.index.saturating_sub(1));
        let is_one_point = primary.kind.is_point() && self.selection.len() == 1;
        self.selection = Selection::of(is_one_point.then_some(before));
    }

    /// The file must list sectors in racing order, and one may have been put before another.
    pub(super) fn sort_sectors(&mut self) {
        let base = self.document.version();
        let sectors = base.sites.iter().filter(|site| site.item.kind == Kind::Sector);
        let mut order: Vec<_> = sectors.filter_map(|it| Some((it.run?.from, it.item))).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let moves =
            order.iter().enumerate().map(|(index, &(_, old))| (old, Kind::Sector.at(index)));
        let moves: Vec<_> = moves.filter(|(old, new)| old != new).collect();
        if moves.is_empty() {
            return;
        }
        let set = |&(old, new): &(Item, Item)| Edit::Set(new.path(""), base.value_of(old).clone());
        self.document.apply(&moves.iter().rev().map(set).collect::<Vec<_>>());
        let renumbered = |item| moves.iter().find(|(old, _)| *old == item).map_or(item, |it| it.1);
        self.selection = Selection::of(self.selection.iter().map(renumbered));
    }
}
