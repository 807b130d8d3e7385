//! What a race brings with it: gantries, signs, lights, pits and stands.

use super::{Placed, Stage};
use crate::format::{Barrier, PropKind, Structure, Theme};
use crate::road::{Corner, Station};
use crate::track::Track;

/// Corners tighter than this radius, in metres, get chevrons and braking boards.
const SLOW_CORNER: f32 = 70.0;
/// How far ahead the day is looked at to decide on lamps, in seconds of racing.
const A_LONG_RACE: f32 = 1200.0;

impl Stage<'_> {
    fn station(&self, distance: f32) -> Station {
        self.road.stations[self.road.index_at(distance)]
    }

    pub(super) fn offer_beside(
        &mut self,
        kind: PropKind,
        distance: f32,
        side: usize,
        gap: f32,
    ) -> bool {
        self.offer(Placed::beside(kind, &self.station(distance), side, gap, 1.0))
    }

    /// Tries each gap in turn, so that a building steps back from a bend.
    fn offer_near(&mut self, kind: PropKind, distance: f32, side: usize) -> bool {
        [2.5, 6.0, 12.0].into_iter().any(|gap| self.offer_beside(kind, distance, side, gap))
    }

    /// Spans the road, unless a leg would stand on another part of it.
    fn offer_astride(&mut self, kind: PropKind, distance: f32) -> bool {
        let (index, station) = (self.road.index_at(distance), self.station(distance));
        let placed = Placed::on_road(kind, &station, 0.0, 1.0);
        let in_the_way = self.road.near(placed.place, 100.0).any(|(other, there)| {
            let nearest = placed.nearest_to(placed.size(), there.plan());
            self.road.are_strangers(index, other)
                && there.plan().distance(nearest) < there.half_width + 0.5
        });
        station.structure == Structure::Ground && !in_the_way && self.offer(placed)
    }
}

pub(super) fn gantries(stage: &mut Stage, track: &Track) {
    // Just past the line, where the front row can see the lights.
    let lines = [track.start + 6.0, track.finish].into_iter();
    for line in lines.take(if track.road().is_loop() { 1 } else { 2 }) {
        (0..6).any(|further| stage.offer_astride(PropKind::Gantry, line + 6.0 * further as f32));
    }
}

pub(super) fn furnish(stage: &mut Stage, track: &Track) {
    let corners = track.road().corners();
    corners.iter().for_each(|corner| signs(stage, corner));
    lights(stage, track);
    // The infield is on the side that the lap turns to.
    let infield = usize::from(corners.iter().map(|corner| corner.angle).sum::<f32>() >= 0.0);
    stage.reseed(0, 0);
    paddock(stage, track, infield);
    for (number, corner) in corners.iter().enumerate() {
        stage.reseed(1, number);
        spectators(stage, track.theme, corner);
    }
    onlookers(stage, &corners);
    if matches!(track.theme, Theme::Parkland | Theme::GrandPrix | Theme::City) {
        for corner in corners.iter().filter(|corner| corner.approach > 420.0) {
            let middle = corner.entry - corner.approach / 2.0;
            if track.road().wrap(middle - track.start + 150.0) > 300.0 {
                stage.offer_astride(PropKind::Footbridge, middle);
            }
        }
    }
}

/// Lines the outside of each corner with people, where a barrier keeps them safe.
fn onlookers(stage: &mut Stage, corners: &[Corner]) {
    for (number, corner) in corners.iter().enumerate().filter(|it| it.1.angle.abs() > 0.5) {
        stage.reseed(9, number);
        let (side, reach) = (corner.outside(), stage.between(2.0, 6.0) as i32);
        for distance in (-reach..=reach).map(|n| corner.apex + 5.0 * n as f32) {
            let gap = stage.between(0.6, 3.0);
            if stage.station(distance).sides[side].barrier != Barrier::None
                && stage.random.f32() < 0.8
            {
                stage.offer_beside(PropKind::Spectators, distance, side, gap);
            }
        }
    }
}

fn signs(stage: &mut Stage, corner: &Corner) {
    if corner.radius > SLOW_CORNER || corner.angle.abs() < 0.7 {
        return;
    }
    let side = corner.outside();
    let boards =
        [(PropKind::Board50, 50.0), (PropKind::Board100, 100.0), (PropKind::Board150, 150.0)];
    for (board, before) in boards.into_iter().filter(|board| corner.approach > board.1 + 80.0) {
        let distance = corner.entry + 8.0 - before;
        let _ = stage.offer_beside(board, distance, side, 0.4)
            || stage.offer_beside(board, distance, 1 - side, 0.4);
    }
    let kind = if corner.angle > 0.0 { PropKind::ChevronRight } else { PropKind::ChevronLeft };
    let spacing = (corner.radius * 0.25).max(4.0);
    for n in -2..=2 {
        let distance = corner.apex + n as f32 * spacing;
        let viewer = stage.station(distance - corner.radius.max(18.0)).plan();
        let placed = Placed::beside(kind, &stage.station(distance), side, 0.4, 1.0);
        stage.offer(
            placed.map(|it| Placed { facing: (viewer - it.place).normalize_or(it.facing), ..it }),
        );
    }
}

fn lights(stage: &mut Stage, track: &Track) {
    let is_dark = |hour: f32| !(6.5..18.75).contains(&hour);
    let gets_dark = (0..=40).any(|n| is_dark(track.hour_at(A_LONG_RACE * n as f32 / 40.0)));
    let (kind, spacing) = match track.theme {
        Theme::Speedway => (PropKind::Floodlight, 70.0),
        Theme::City => (PropKind::LampPost, 24.0),
        Theme::GrandPrix if gets_dark => (PropKind::Floodlight, 70.0),
        _ if gets_dark => (PropKind::LampPost, 30.0),
        _ => return,
    };
    for n in 0..(track.road().length() / spacing) as usize {
        let distance = (n as f32 + 0.5) * spacing;
        (0..2).any(|other| stage.offer_beside(kind, distance, (n + other) % 2, 0.4));
    }
}

fn paddock(stage: &mut Stage, track: &Track, infield: usize) {
    use PropKind::{Flag, Grandstand, Hut, Pits, Tent};
    let (garages, stands) = match track.theme {
        Theme::GrandPrix => (-4..2, -4..4),
        Theme::Speedway => (-3..3, -7..7),
        Theme::Parkland | Theme::City => (-2..0, -2..1),
        Theme::Coast | Theme::Desert => (0..0, -1..1),
        Theme::Mountain | Theme::Snow => (0..0, 0..0),
    };
    let lines = [track.start, track.finish];
    for line in lines.into_iter().take(if track.road().is_loop() { 1 } else { 2 }) {
        for n in 0..8 {
            stage.offer_beside(Flag, line + 14.0 + 9.0 * (n / 2) as f32, n % 2, 0.4);
        }
        for n in garages.clone() {
            stage.offer_near(Pits, line + 40.5 * n as f32 + 10.0, infield);
        }
        for n in stands.clone() {
            stage.offer_near(Grandstand, line + 38.0 * n as f32 + 10.0, 1 - infield);
        }
        stage.offer_near(Hut, line, 1 - infield);
        for n in -8..4 {
            let gap = if garages.is_empty() {
                stage.between(2.0, 9.0)
            } else {
                stage.between(22.0, 40.0)
            };
            if stage.random.f32() < 0.6 {
                stage.offer_beside(Tent, line + 11.0 * n as f32, infield, gap);
            }
        }
    }
}

fn spectators(stage: &mut Stage, theme: Theme, corner: &Corner) {
    use PropKind::{Billboard, Flag, Grandstand, Hut, Tent};
    let side = corner.outside();
    let (stands, boards, tents) = match theme {
        Theme::GrandPrix => (0.7, 0.9, 0.4),
        Theme::Speedway => (1.0, 1.0, 0.0),
        Theme::Parkland => (0.2, 0.45, 0.4),
        Theme::City => (0.15, 0.6, 0.0),
        Theme::Coast => (0.0, 0.15, 0.1),
        Theme::Desert => (0.0, 0.3, 0.3),
        Theme::Mountain | Theme::Snow => (0.0, 0.0, 0.2),
    };
    if corner.angle.abs() > 0.9 && stage.random.f32() < stands {
        for n in 0..(corner.length / 38.0).clamp(2.0, 10.0) as usize {
            stage.offer_near(Grandstand, corner.entry + 38.0 * n as f32, side);
        }
    }
    if corner.approach > 120.0 && stage.random.f32() < boards {
        for n in 0..3 {
            stage.offer_beside(Billboard, corner.entry - 22.0 - 11.0 * n as f32, side, 2.0);
        }
    }
    if stage.random.f32() < tents {
        for n in 0..3 {
            let (distance, gap) = (corner.apex + 12.0 * n as f32, stage.between(5.0, 14.0));
            stage.offer_beside(Tent, distance, side, gap);
            stage.offer_beside(Flag, distance + 5.0, side, 2.5);
        }
    }
    if stands > 0.0 && corner.approach > 60.0 {
        stage.offer_beside(Hut, corner.entry, 1 - side, 1.5);
    }
}
