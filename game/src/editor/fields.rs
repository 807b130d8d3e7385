//! Which fields the side panel offers for a thing, and what each is while the file leaves it out.

use chicane_content::words::Words;
use chicane_data::json::number;
use chicane_tracks::{Theme, ThemeSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::item::{Item, Kind};
use super::schema::{self, Field};
use super::version::{Version, value_at};

/// A prop's keys that only a model takes.
const OF_MODELS: [&str; 10] = [
    "model",
    "width",
    "height",
    "depth",
    "collider",
    "surface",
    "animation",
    "anchor",
    "y",
    "lift",
];

/// The fields that come first, each with any letter that steps it: up alone, and down with Shift.
fn leading(kind: Kind) -> &'static [(&'static str, Option<char>)] {
    match kind {
        Kind::Track => &[
            ("name", Some('n')),
            ("theme", Some('t')),
            ("time", Some('h')),
            ("weather", Some('e')),
            ("road.width", Some('w')),
            ("road.loop", Some('l')),
            ("laps", None),
        ],
        Kind::Point | Kind::BranchPoint(_) | Kind::Stretch => &[
            ("y", Some('h')),
            ("width", Some('w')),
            ("bank", Some('b')),
            ("surface", Some('s')),
            ("structure", Some('t')),
            ("name", Some('n')),
        ],
        Kind::Jump | Kind::Mound => {
            &[("height", Some('h')), ("gap", Some('g')), ("radius", Some('r'))]
        }
        Kind::Stunt => &[("height", Some('h')), ("length", Some('l')), ("bank", Some('b'))],
        Kind::Branch => &[
            ("width", Some('w')),
            ("surface", Some('s')),
            ("kind", Some('k')),
            ("name", Some('n')),
        ],
        Kind::Prop => {
            &[("kind", Some('k')), ("model", None), ("turn", Some('r')), ("scale", Some('s'))]
        }
        Kind::Picture => &[("file", None), ("width", Some('w')), ("turn", Some('r'))],
        _ => &[],
    }
}

pub(super) fn letter(kind: Kind, field: &Field) -> Option<char> {
    leading(kind).iter().find(|(key, _)| *key == field.key)?.1
}

/// The heading that a field folds away under, as the path of an object.
pub(super) fn group(kind: Kind, field: &Field) -> Option<&str> {
    field.parent().filter(|_| leading(kind).iter().all(|(key, _)| *key != field.key))
}

/// From the catalogue, or else the key itself.
pub(super) fn label(key: &str) -> String {
    let name = key.rsplit('.').next().filter(|it| !it.is_empty()).unwrap_or("at");
    Words::current().find(&format!("field-{name}")).unwrap_or_else(|| {
        let (first, rest) = name.split_at(name.ceil_char_boundary(1));
        first.to_uppercase() + &rest.replace('_', " ")
    })
}

pub(super) fn heading(group: &str) -> String {
    label(if group == "theme" { "own_theme" } else { group })
}

/// Those that mean something for a thing whose value is `own`, in the panel's order.
pub(super) fn offered(kind: Kind, own: &Value) -> Vec<&'static Field> {
    let is_offered = |field: &&Field| !own[&field.key].is_null() || applies(kind, own, &field.key);
    let mut fields: Vec<_> = schema::fields(kind).iter().filter(is_offered).collect();
    fields.retain(|field| field.name() != "format" && field.key != "theme.base");
    fields.sort_by_key(|field| {
        let rank = leading(kind).iter().position(|(key, _)| *key == field.key);
        (rank.unwrap_or(usize::MAX), group(kind, field))
    });
    fields
}

fn applies(kind: Kind, own: &Value, key: &str) -> bool {
    let has = |key| !own[key].is_null();
    match (kind, key) {
        (Kind::Track, "road.finish") => own["road"]["loop"] == false,
        // A theme's own file is not this one.
        (Kind::Track, _) if key.starts_with("theme.") => {
            !own["theme"].is_string() || base_theme(&own["theme"]).is_some()
        }
        (Kind::BranchPoint(_), "bank" | "name") => false,
        (Kind::Track, "laps") => own["road"]["loop"] != false,
        (Kind::Prop, "kind") => !has("model"),
        (Kind::Prop, _) if OF_MODELS.contains(&key) => has("model"),
        (Kind::Prop | Kind::Lamp, "x" | "z") => !has("at"),
        (Kind::Prop | Kind::Lamp, "at" | "to" | "side" | "offset") => has("at"),
        (Kind::Prop | Kind::Lamp, "every") => has("to"),
        (Kind::Stunt, "height" | "side") => own["kind"] != "wall_ride",
        (Kind::Stunt, "length") => own["kind"] != "loop",
        (Kind::Stunt, "bank") => own["kind"] == "wall_ride",
        (Kind::Branch, "side") => own["points"].as_array().is_none_or(Vec::is_empty),
        _ => true,
    }
}

/// The shipped theme that a track's `theme` is, or is based on. A file's is not known.
pub(super) fn base_theme(theme: &Value) -> Option<Theme> {
    let name = if theme.is_object() { &theme["base"] } else { theme };
    Option::<Theme>::deserialize(name).ok().map(Option::unwrap_or_default)
}

/// What a field is while the file leaves it out.
#[derive(Default)]
pub(super) struct Usual {
    /// Null where only the builder knows.
    pub(super) value: Value,
    /// Whether writing that value would say nothing more than leaving it out.
    pub(super) is_implied: bool,
}

pub(super) fn usual(version: &Version, item: Item, field: &Field) -> Usual {
    let (own, site) = (version.value_of(item), version.site(item));
    let track = version.track.as_deref();
    let point = track.and_then(|track| track.points().get(item.point()?));
    let distance = point.map(|it| it.distance).or_else(|| Some(site?.run?.at(0.5)));
    let frame = track.zip(distance).map(|(track, distance)| track.road().frame_at(distance));
    let implied = |value: Value| Usual { value, is_implied: true };
    let guessed = |value: Value| Usual { value, is_implied: false };
    let rounded = |value: Option<f32>| value.map_or(Value::Null, |it| number(it.into(), 1));
    // With the key there, the built road cannot say what it would be without.
    let built = |value: Value| Usual { value, is_implied: own[&field.key].is_null() };
    match (item.kind, field.key.as_str()) {
        (Kind::Point, "y") if !version.blends_heights() => implied(0.into()),
        (kind, "y") if kind.is_point() => guessed(rounded(site.map(|it| it.position.y))),
        (Kind::Point, "width") => {
            implied(version.get("road.width").as_f64().map_or(12.into(), |it| number(it, 2)))
        }
        (Kind::BranchPoint(branch), "width") => {
            let width = &version.value_of(Kind::Branch.at(branch))["width"];
            implied(if width.is_null() { 8.into() } else { width.clone() })
        }
        (Kind::Point, "surface") => built(json!(point.map(|it| it.surface))),
        (Kind::Point, "structure") => built(json!(point.map(|it| it.structure))),
        (Kind::Stretch, "surface") => guessed(json!(frame.map(|it| it.surface))),
        (Kind::Stretch, "structure") => guessed(json!(frame.map(|it| it.structure))),
        (Kind::Stretch, "width") => guessed(rounded(frame.map(|it| 2.0 * it.half_width))),
        (Kind::Stretch | Kind::Branch, "surface" | "bank") => Usual::default(),
        (Kind::Jump, "ramp") => guessed(number(20.0 * own["height"].as_f64().unwrap_or(1.2), 1)),
        (Kind::Stunt, "height") => implied(if own["kind"] == "loop" { 40 } else { 20 }.into()),
        (Kind::Stunt, "length") => {
            guessed(rounded(site.and_then(|it| Some(it.run?.length.round()))))
        }
        (Kind::Prop | Kind::Lamp, "offset") => guessed(i32::from(own["side"] != "centre").into()),
        (Kind::Prop | Kind::Lamp, "side") => guessed("right".into()),
        (Kind::Lamp, "every") => implied(35.into()),
        (Kind::Track, key) if let Some(key) = key.strip_prefix("theme.") => {
            let base = ThemeSpec::shipped_json(base_theme(&own["theme"]).unwrap_or_default());
            implied(value_at(base, key).clone())
        }
        (Kind::Track, "time") => implied("14:30".into()),
        _ => field.default().map_or_else(Usual::default, implied),
    }
}
