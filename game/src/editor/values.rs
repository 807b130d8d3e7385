//! How a field's value is shown, stepped and read from what is typed.

use std::path::Path;

use chicane_content::{paths, tr};
use chicane_data::json::number;
use chicane_data::printable;
use chicane_engine::overlay::Rgba;
use chicane_tracks::Colour;
use serde_json::Value;

use super::item::Kind;
use super::schema::{Field, Form};

/// Between the entries of a typed list.
const SEPARATOR: char = ';';
/// The minutes of one step of a time of day.
const CLOCK_STEP: i32 = 30;

/// As it is put in a text box.
pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(texts) => {
            texts.iter().map(as_text).collect::<Vec<_>>().join(&format!("{SEPARATOR} "))
        }
        other => other.to_string(),
    }
}

/// With its unit.
pub(super) fn shown(field: &Field, value: &Value) -> String {
    let text = printable(&as_text(value));
    match (&field.form, value, field.name()) {
        _ if text.is_empty() => "–".to_owned(),
        (_, Value::Bool(true), "loop") => tr!("editor-circuit"),
        (_, Value::Bool(false), "loop") => tr!("editor-stage"),
        (_, Value::Bool(true), _) => tr!("editor-yes"),
        (_, Value::Bool(false), _) => tr!("editor-no"),
        // The box has room for the name, but not for the folders before it.
        (_, Value::String(path), "file") if Path::new(path).is_absolute() => {
            printable(&paths::name_of(Path::new(path)))
        }
        (Form::Names { .. }, ..) => text.replace('_', " "),
        (_, Value::Number(_), "bank" | "turn") => format!("{text}°"),
        (_, Value::Number(_), "scale" | "hills" | "scenery" | "time_rate") => format!("{text} ×"),
        (_, Value::Number(_), "opacity") => tr!("unit-percent", value = text),
        (_, Value::Number(_), "gold" | "silver" | "bronze") => tr!("unit-seconds", value = text),
        (Form::Number { is_whole: false, .. } | Form::Place, Value::Number(_), _)
            if !field.key.starts_with("theme.") =>
        {
            tr!("unit-metres", value = text)
        }
        _ => text,
    }
}

/// The least and the most of a number, in a thing whose value is `own`.
fn range(kind: Kind, own: &Value, field: &Field) -> [f64; 2] {
    match (kind, field.key.as_str(), &field.form) {
        (Kind::Prop, "scale", _) if own["model"].is_null() => [0.1, 10.0],
        (Kind::Stunt, "height", _) if own["kind"] == "loop" => [24.0, 80.0],
        (Kind::Stunt, "height", _) => [12.0, 40.0],
        (Kind::Stunt, "length", _) if own["kind"] == "corkscrew" => [140.0, 400.0],
        (.., &Form::Number { least, most, .. }) => [least, most],
        _ => [f64::MIN, f64::MAX],
    }
}

/// The value that is `by` steps on from `old`. A text has none, and a place needs the road.
pub(super) fn stepped(thing: (Kind, &Value), field: &Field, old: &Value, by: i32) -> Option<Value> {
    let (kind, own) = thing;
    Some(match &field.form {
        Form::Number { is_whole, .. } => {
            let [least, most] = range(kind, own, field);
            let old = old.as_f64().unwrap_or(0.0);
            let step = match (kind, field.name()) {
                // A model may be in any unit, so each step is a tenth more.
                (Kind::Prop, "scale") if own["model"].is_null() => 0.1,
                (Kind::Prop, "scale") | (Kind::Picture, "width") => {
                    let new = (old * 1.1_f64.powi(by)).clamp(least, most);
                    return Some(number(new, 2 - new.log10().floor() as i32));
                }
                (Kind::Prop, "turn") => 15.0,
                (_, "radius" | "length" | "time_rate" | "opacity") => 10.0,
                _ if most - least <= 1.0 => 0.05,
                _ if most - least <= 10.0 && !is_whole => 0.1,
                _ => 1.0,
            };
            number((old + step * f64::from(by)).clamp(least, most), 2)
        }
        Form::Names { names, .. } => {
            let index = names.iter().position(|it| *old == it.name);
            let next = index.map_or(by.min(0), |index| index as i32 + by);
            names[next.rem_euclid(names.len() as i32) as usize].name.into()
        }
        Form::Clock => {
            let hours = old.as_str().and_then(hours_in).or(old.as_f64()).unwrap_or(12.0);
            clock((hours.clamp(0.0, 24.0) * 60.0).round() as i32 + CLOCK_STEP * by)
        }
        Form::Flag => (*old != true).into(),
        Form::Text | Form::Texts | Form::Colour | Form::Place => return None,
    })
}

fn hours_in(text: &str) -> Option<f64> {
    let (hours, minutes) = text.trim().split_once(':')?;
    let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
    Some(f64::from(hours.parse::<u8>().ok()?) + f64::from(minutes) / 60.0)
}

fn clock(minutes: i32) -> Value {
    let minutes = minutes.rem_euclid(24 * 60);
    format!("{:02}:{:02}", minutes / 60, minutes % 60).into()
}

pub(super) fn colour_in(text: &str) -> Option<Rgba> {
    Colour::try_from(text.to_owned()).ok().map(|colour| Rgba::rgb(colour.hex()))
}

/// A decimal comma will do, and so will the unit that the panel shows.
fn number_in(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches([' ', 'm', 's', '°', '×', '%']);
    digits.replace(',', ".").replace('−', "-").parse().ok().filter(|it: &f64| it.is_finite())
}

/// The value that a text stands for, or why it will not do. No text is null.
pub(super) fn parsed(thing: (Kind, &Value), field: &Field, text: &str) -> Result<Value, String> {
    let (text, label) = (text.trim(), super::fields::label(&field.key));
    match &field.form {
        _ if text.is_empty() => Ok(Value::Null),
        Form::Number { is_whole, .. } => {
            let [least, most] = range(thing.0, thing.1, field);
            let value = number_in(text).filter(|value| (least..=most).contains(value));
            value.map(|value| number(value, if *is_whole { 0 } else { 5 })).ok_or_else(|| {
                let [least, most] = [least, most].map(|limit| limit.to_string());
                tr!("editor-wants-number", field = label, least = least, most = most)
            })
        }
        Form::Clock => {
            let hours = hours_in(text).or(number_in(text)).filter(|it| (0.0..=24.0).contains(it));
            let time = hours.map(|hours| clock((hours * 60.0).round() as i32));
            time.ok_or_else(|| tr!("editor-wants-time"))
        }
        Form::Place => Ok(number_in(text).map_or(text.into(), |metres| number(metres, 2))),
        Form::Names { names, is_open } if *is_open || names.iter().any(|it| it.name == text) => {
            Ok(text.into())
        }
        Form::Names { .. } | Form::Flag => {
            Err(tr!("editor-wants-name", field = label, text = printable(text)))
        }
        Form::Colour if colour_in(text).is_none() => Err(tr!("editor-wants-colour")),
        Form::Text | Form::Colour => Ok(text.into()),
        Form::Texts => {
            Ok(text.split(SEPARATOR).map(str::trim).filter(|it| !it.is_empty()).collect())
        }
    }
}
