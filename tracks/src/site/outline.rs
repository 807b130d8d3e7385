//! Lines and polygons on the map.

use glam::Vec2;

/// Each side of a polygon.
pub(crate) fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Positive for an outline that runs clockwise on a map with north up.
pub(crate) fn signed_area(outline: &[Vec2]) -> f32 {
    sides(outline).map(|(a, b)| (a - outline[0]).perp_dot(b - outline[0])).sum::<f32>() / 2.0
}

pub(crate) fn contains(outline: &[Vec2], place: Vec2) -> bool {
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.y > place.y) != (b.y > place.y)
            && place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y)
    };
    sides(outline).filter(crosses).count() % 2 == 1
}

/// The least corner and the greatest.
pub(crate) fn bounds(places: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    places.into_iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
}

pub(crate) fn is_within([low, high]: [Vec2; 2], place: Vec2) -> bool {
    place.cmpge(low).all() && place.cmple(high).all()
}

pub(crate) fn distance_to_segment(place: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (place - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// The line's own points, with more between them so that none is over `spacing` from the next.
pub(crate) fn subdivided(line: &[Vec2], spacing: f32) -> impl Iterator<Item = Vec2> {
    let between = move |pair: &[Vec2]| {
        let (from, to) = (pair[0], pair[1]);
        let steps = (from.distance(to) / spacing).ceil();
        (0..steps as usize).map(move |step| from.lerp(to, step as f32 / steps))
    };
    line.windows(2).flat_map(between).chain(line.last().copied())
}

/// A polygon's outline as a line that ends where it begins.
pub(crate) fn closed(outline: &[Vec2]) -> Vec<Vec2> {
    outline.iter().chain(outline.first()).copied().collect()
}

/// Douglas and Peucker's method: keeps the points without which the line would move by more than
/// `tolerance`.
pub(crate) fn simplified(line: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    // The method is quadratic at worst, so a long line is taken in parts of so many points.
    const PART: usize = 500;
    let Some(last) = line.len().checked_sub(1) else { return Vec::new() };
    let mut spans: Vec<_> = (0..last).step_by(PART).map(|at| (at, last.min(at + PART))).collect();
    spans.reverse();
    let mut kept = vec![line[0]];
    while let Some((first, last)) = spans.pop() {
        let aside =
            |index: usize| (distance_to_segment(line[index], line[first], line[last]), index);
        match (first + 1..last).map(aside).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((far, index)) if far > tolerance => spans.extend([(index, last), (first, index)]),
            _ => kept.push(line[last]),
        }
    }
    kept
}

/// The unit vector to the right of a line at one of its points.
pub(crate) fn right_of(line: &[Vec2], index: usize) -> Vec2 {
    let (before, after) = (line[index.saturating_sub(1)], line[(index + 1).min(line.len() - 1)]);
    let ways = [line[index] - before, after - line[index]].map(Vec2::normalize_or_zero);
    (ways[0] + ways[1]).normalize_or_zero().perp()
}
