//! What makes a sketch a place: its name, theme, hour, weather and landmark.

use serde_json::{Value, json};

use super::course::Sketch;
use super::{Dice, Recipe, TrackKind};
use crate::Theme::{self, *};

const BEGINNINGS: [&str; 20] = [
    "Alder", "Ash", "Bram", "Cald", "Dun", "Elder", "Fal", "Gar", "Hart", "Kes", "Lin", "Mar",
    "Nor", "Orm", "Pen", "Quar", "Rook", "Sal", "Thorn", "Wyn",
];
const ENDINGS: [&str; 12] = [
    "beck", "combe", "dale", "fell", "ford", "gate", "holm", "ley", "mere", "stead", "vik", "worth",
];

pub(super) fn theme(dice: &mut Dice, kind: TrackKind) -> Theme {
    match kind {
        TrackKind::Circuit => {
            dice.pick(&[Parkland, Parkland, GrandPrix, GrandPrix, Coast, City, Desert, Mountain])
        }
        TrackKind::Stage => dice.pick(&[Mountain, Mountain, Snow, Desert, Coast, Parkland]),
        TrackKind::Stunt => dice.pick(&[Desert, Speedway, Parkland, Coast]),
    }
}

pub(super) fn file(dice: &mut Dice, recipe: &Recipe, theme: Theme, sketch: Sketch) -> Value {
    let Sketch { course, road, more, mounds } = sketch;
    let (titles, noun) = match recipe.kind {
        TrackKind::Circuit => (["Ring", "Park", "Raceway", "Circuit"], "circuit"),
        TrackKind::Stage => (["Pass", "Road", "Ridge", "Trail"], "stage"),
        TrackKind::Stunt => (["Coaster", "Twister", "Skyway", "Loop"], "stunt track"),
    };
    let corners = course.bends.len() - if course.is_loop { 0 } else { 2 };
    let mut file = json!({
        "format": 2,
        "name": format!("{}{} {}", dice.pick(&BEGINNINGS), dice.pick(&ENDINGS), dice.pick(&titles)),
        "description": format!("A {noun} with {corners} corners, from seed {}", recipe.seed),
        "theme": theme,
        "time": dice.pick(&["08:30", "10:00", "13:00", "15:00", "16:30", "17:45"]),
    });
    if recipe.kind != TrackKind::Stunt && dice.chance(0.15) {
        file["weather"] = json!("overcast");
    }
    file["landscape"] = json!({ "seed": dice.below(100_000) });
    if !mounds.is_empty() {
        file["landscape"]["mounds"] = json!(mounds);
    }
    file["road"] = road;
    more.into_iter().for_each(|(key, value)| file[key] = value);

    // Beyond the end of the longest straight, where a driver looks for longest.
    let legs = course.bends.iter().take(course.bends.len() - usize::from(!course.is_loop));
    if let Some(bend) = legs.max_by(|a, b| a.straight.total_cmp(&b.straight)) {
        let is_clear = |place: &glam::DVec2| {
            course.bends.iter().all(|bend| bend.at(0.5).distance(*place) > 70.0)
        };
        let place =
            (2..8).map(|step| bend.after(bend.straight + 50.0 * f64::from(step))).find(is_clear);
        let kind = dice.pick(landmarks(theme));
        let landmark = place.map(
            |it| json!([{ "kind": kind, "x": it.x.round() as i32, "z": it.y.round() as i32 }]),
        );
        landmark.into_iter().for_each(|props| file["props"] = props);
    }
    file
}

fn landmarks(theme: Theme) -> &'static [&'static str] {
    match theme {
        Parkland => &["windmill", "church", "castle"],
        GrandPrix | Speedway => &["ferris_wheel", "water_tower"],
        Coast => &["lighthouse", "castle"],
        Mountain | Snow => &["castle", "church"],
        City => &["spire"],
        Desert => &["water_tower"],
    }
}
