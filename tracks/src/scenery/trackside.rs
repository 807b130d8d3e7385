//! What a race brings with it: gantries, signs, lights, pits and stands.

use super::{Placed, Placer};
use crate::format::{Barrier, BranchKind, Lights, PropKind, Structure, ThemeSpec};
use crate::layout::Layout;
use crate::road::{Branch, Corner, Station};

/// Corners tighter than this radius, in metres, get chevrons and braking boards.
const SLOW_CORNER: f32 = 70.0;
/// How far ahead the day is looked at to decide on lamps, in seconds of racing.
const LONGEST_RACE: f32 = 1200.0;

impl Placer<'_> {
    fn station(&self, distance: f32) -> Station {
        self.road.stations[self.road.index_at(distance)]
    }

    fn try_beside(&mut self, kind: PropKind, distance: f32, side: usize, gap: f32) -> bool {
        self.try_place(Placed::beside(kind, &self.station(distance), side, gap, 1.0))
    }

    /// Tries each gap in turn, so that a building steps back from a bend.
    fn try_near(&mut self, kind: PropKind, distance: f32, side: usize) -> bool {
        [2.5, 6.0, 12.0].into_iter().any(|gap| self.try_beside(kind, distance, side, gap))
    }

    /// Spans the road, unless a leg would stand on another part of it.
    fn try_astride(&mut self, kind: PropKind, distance: f32) -> bool {
        let (index, station) = (self.road.index_at(distance), self.station(distance));
        let placed = Placed::on_road(kind, &station, 0.0, 1.0);
        let in_the_way = self.road.near(placed.place, 100.0).any(|(other, there)| {
            let nearest = placed.nearest_to(placed.size(), there.plan());
            self.road.are_separate(index, other)
                && there.plan().distance(nearest) < there.half_width + 0.5
        });
        let lanes = self.road.network().skip(1).flat_map(|lane| lane.near(placed.place, 100.0));
        let on_a_branch = lanes.into_iter().any(|(_, there)| {
            there.plan().distance(placed.nearest_to(placed.size(), there.plan())) < there.half_width
        });
        station.structure == Structure::Ground
            && !in_the_way
            && !on_a_branch
            && self.try_place(placed)
    }
}

pub(super) fn gantries(placer: &mut Placer, layout: &Layout) {
    // Just past the line, where the front row can see the lights.
    for (line, past) in layout.lines().zip([6.0, 0.0]) {
        let mut tries = (0..6).map(|further| line + past + 6.0 * further as f32);
        tries.any(|distance| placer.try_astride(PropKind::Gantry, distance));
    }
}

pub(super) fn decorate(placer: &mut Placer, layout: &Layout) {
    let lane = layout.road.branches().iter().find(|branch| branch.kind == BranchKind::Pit);
    lane.into_iter().for_each(|lane| garages(placer, lane));
    let corners = layout.road.corners();
    corners.iter().for_each(|corner| signs(placer, corner));
    lights(placer, layout);
    // The infield is on the side that the lap turns to.
    let infield = usize::from(corners.iter().map(|corner| corner.angle).sum::<f32>() >= 0.0);
    placer.reseed(0, 0);
    paddock(placer, layout, lane.map_or(infield, |lane| lane.sides[0]));
    for (number, corner) in corners.iter().enumerate() {
        placer.reseed(1, number);
        spectators(placer, layout.theme, corner);
    }
    crowds(placer, &corners);
    if layout.theme.trackside.footbridges {
        for corner in corners.iter().filter(|corner| corner.approach > 420.0) {
            let middle = corner.entry - corner.approach / 2.0;
            if layout.road.wrap(middle - layout.start + 150.0) > 300.0 {
                placer.try_astride(PropKind::Footbridge, middle);
            }
        }
    }
}

fn garages(placer: &mut Placer, lane: &Branch) {
    let (boxes, road, width) = (lane.boxes(), lane.road(), PropKind::Pits.size().x + 0.5);
    let count = ((boxes.end - boxes.start) / width).round().max(1.0);
    for n in 0..count as usize {
        let distance = boxes.start.midpoint(boxes.end) + width * (n as f32 + 0.5 - count / 2.0);
        let station = &road.stations[road.index_at(distance)];
        let garage = |gap| Placed::beside(PropKind::Pits, station, lane.sides[0], gap, 1.0);
        [0.4, 2.5, 6.0].into_iter().any(|gap| placer.try_place(garage(gap)));
    }
}

/// Lines the outside of each corner with people, where a barrier keeps them safe.
fn crowds(placer: &mut Placer, corners: &[Corner]) {
    let numbered = corners.iter().enumerate();
    for (number, corner) in numbered.filter(|(_, corner)| corner.angle.abs() > 0.5) {
        placer.reseed(9, number);
        let (side, reach) = (corner.outside(), placer.between(2.0, 6.0) as i32);
        for distance in (-reach..=reach).map(|n| corner.apex + 5.0 * n as f32) {
            let gap = placer.between(0.6, 3.0);
            if placer.station(distance).sides[side].barrier != Barrier::None
                && placer.random.f32() < 0.8
            {
                placer.try_beside(PropKind::Spectators, distance, side, gap);
            }
        }
    }
}

fn signs(placer: &mut Placer, corner: &Corner) {
    if corner.radius > SLOW_CORNER || corner.angle.abs() < 0.7 {
        return;
    }
    let side = corner.outside();
    let boards =
        [(PropKind::Board50, 50.0), (PropKind::Board100, 100.0), (PropKind::Board150, 150.0)];
    for (board, before) in boards.into_iter().filter(|(_, far)| corner.approach > far + 80.0) {
        let distance = corner.entry + 8.0 - before;
        let _ = placer.try_beside(board, distance, side, 0.4)
            || placer.try_beside(board, distance, 1 - side, 0.4);
    }
    let kind = if corner.angle > 0.0 { PropKind::ChevronRight } else { PropKind::ChevronLeft };
    let spacing = (corner.radius * 0.25).max(4.0);
    for n in -2..=2 {
        let distance = corner.apex + n as f32 * spacing;
        let viewer = placer.station(distance - corner.radius.max(18.0)).plan();
        let placed = Placed::beside(kind, &placer.station(distance), side, 0.4, 1.0);
        let facing = |sign: Placed| (viewer - sign.place).normalize_or(sign.facing);
        placer.try_place(placed.map(|sign| Placed { facing: facing(sign), ..sign }));
    }
}

fn lights(placer: &mut Placer, layout: &Layout) {
    let is_dark = |hour: f32| !(6.5..18.75).contains(&hour);
    let gets_dark = (0..=40).any(|n| is_dark(layout.hour_at(LONGEST_RACE * n as f32 / 40.0)));
    let theme = &layout.theme.trackside;
    let (kind, spacing) = match theme.lights {
        Lights::None => return,
        _ if !(gets_dark || theme.lights_by_day) => return,
        Lights::LampPost => (PropKind::LampPost, theme.light_spacing),
        Lights::Floodlight => (PropKind::Floodlight, theme.light_spacing),
    };
    for road in layout.road.network() {
        for n in 0..(road.length() / spacing) as usize {
            let station = &road.stations[road.index_at((n as f32 + 0.5) * spacing)];
            (0..2).any(|other| {
                placer.try_place(Placed::beside(kind, station, (n + other) % 2, 0.4, 1.0))
            });
        }
    }
}

fn paddock(placer: &mut Placer, layout: &Layout, infield: usize) {
    use PropKind::{Flag, Grandstand, Hut, Pits, Tent};
    let theme = &layout.theme.trackside;
    let [garages, stands] =
        [theme.garages, theme.stands].map(|[before, after]| -i32::from(before)..i32::from(after));
    let has_lane = layout.road.branches().iter().any(|branch| branch.kind == BranchKind::Pit);
    for line in layout.lines() {
        for n in 0..8 {
            placer.try_beside(Flag, line + 14.0 + 9.0 * (n / 2) as f32, n % 2, 0.4);
        }
        for n in garages.clone().filter(|_| !has_lane) {
            placer.try_near(Pits, line + 40.5 * n as f32 + 10.0, infield);
        }
        for n in stands.clone() {
            placer.try_near(Grandstand, line + 38.0 * n as f32 + 10.0, 1 - infield);
        }
        placer.try_near(Hut, line, 1 - infield);
        for n in -8..4 {
            let (least, most) = if garages.is_empty() { (2.0, 9.0) } else { (22.0, 40.0) };
            let gap = placer.between(least, most);
            if placer.random.f32() < 0.6 {
                placer.try_beside(Tent, line + 11.0 * n as f32, infield, gap);
            }
        }
    }
}

fn spectators(placer: &mut Placer, theme: &ThemeSpec, corner: &Corner) {
    use PropKind::{Billboard, Flag, Grandstand, Hut, Tent};
    let side = corner.outside();
    let theme = &theme.trackside;
    let (stands, boards, tents) =
        (theme.corner_stands, theme.corner_billboards, theme.corner_tents);
    if corner.angle.abs() > 0.9 && placer.random.f32() < stands {
        for n in 0..(corner.length / 38.0).clamp(2.0, 10.0) as usize {
            placer.try_near(Grandstand, corner.entry + 38.0 * n as f32, side);
        }
    }
    if corner.approach > 120.0 && placer.random.f32() < boards {
        for n in 0..3 {
            placer.try_beside(Billboard, corner.entry - 22.0 - 11.0 * n as f32, side, 2.0);
        }
    }
    if placer.random.f32() < tents {
        for n in 0..3 {
            let (distance, gap) = (corner.apex + 12.0 * n as f32, placer.between(5.0, 14.0));
            placer.try_beside(Tent, distance, side, gap);
            placer.try_beside(Flag, distance + 5.0, side, 2.5);
        }
    }
    if stands > 0.0 && corner.approach > 60.0 {
        placer.try_beside(Hut, corner.entry, 1 - side, 1.5);
    }
}
