//! Chooses a theme to suit a real place.

use serde_json::{Value, json};

use super::line::Line;
use super::osm::Course;
use crate::format::Theme;
use crate::road::curve::turn;
use crate::site::Site;

/// In metres: the climb of a mountain road, the shortest Grand Prix lap, and the reach of the sea air.
const MOUNTAIN: f64 = 300.0;
const GRAND_PRIX: f64 = 3000.0;
const SEASIDE: f32 = 400.0;
/// The share of the land along a town's road that is under roofs.
const TOWN: f32 = 0.08;

/// A theme's name, or for a town a theme of its own. None leaves the usual one.
pub(super) fn theme(line: &Line, course: Option<&Course>, site: &Site) -> Option<Value> {
    let places = || line.places.iter().step_by(50).map(|place| place.as_vec2());
    let built =
        places().map(|place| site.built_share(place)).sum::<f32>() / places().count() as f32;
    let is_seaside =
        places().any(|it| site.coast.nearest(it).is_some_and(|shore| shore.inland < SEASIDE));
    let (low, high) =
        line.heights.iter().fold((f64::MAX, f64::MIN), |all, &it| (all.0.min(it), all.1.max(it)));
    let is_raceway = course.is_some_and(|course| !course.is_on_streets);
    let theme = match () {
        () if !is_raceway && built > TOWN => return Some(town(is_seaside)),
        () if is_raceway && is_oval(line) => Theme::Speedway,
        () if is_raceway && line.length() > GRAND_PRIX => Theme::GrandPrix,
        () if high - low > MOUNTAIN => Theme::Mountain,
        () if is_seaside => Theme::Coast,
        () if course.is_some_and(|it| it.is_on_streets && it.is_loop)
            && site.footprints.is_empty() =>
        {
            Theme::City
        }
        () => return None,
    };
    Some(json!(theme))
}

/// Whether a lap turns only one way.
fn is_oval(line: &Line) -> bool {
    let turns =
        (0..line.ring.count).map(|it| turn(line.chord(it), line.chord(line.ring.step(it, 1))));
    line.ring.is_loop && turns.map(f64::abs).sum::<f64>() < 1.15 * std::f64::consts::TAU
}

/// Closed streets: rails close to the kerb, and no room for tents.
fn town(is_seaside: bool) -> Value {
    let mut theme = json!({
        "base": if is_seaside { Theme::Coast } else { Theme::Parkland },
        "roadside": { "barrier": "armco", "runoff": 1.2, "verge": "tarmac", "kerbs": true, "gravel_traps": null },
        "trackside": { "lights_by_day": true, "light_spacing": 45, "stands": [3, 2], "corner_stands": 0.6, "corner_billboards": 0.5, "corner_tents": 0 },
        "details": { "telegraph_poles": false, "marker_posts": null, "weeds": false, "lanes": 2 },
    });
    if is_seaside {
        theme["scenery"] = json!([
            { "kinds": ["boat"], "density": 1, "distance": [120, 700], "scale": [0.9, 1.5], "cover": 1 },
            { "kinds": ["palm"], "density": 8, "distance": [0.5, 22], "cover": 0.65 },
            { "kinds": ["oak", "poplar"], "density": 30, "distance": [2, 320], "cover": 0.9 },
        ]);
        theme["colours"] = json!({
            "kerb": ["#e0342b", "#f6f3ea"],
            "walls": ["#fbf3e2", "#f3d9b1", "#efc0a6", "#f4ead0"],
        });
    }
    theme
}
