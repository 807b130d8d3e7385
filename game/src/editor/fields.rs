//! The values that the side panel shows, and how each steps up and down.

use std::sync::LazyLock;

use chicane_content::tr;
use chicane_data::json::{Edit, number};
use serde_json::{Value, json};

use super::Selection;
use super::document::TrackDocument;

static SCHEMA: LazyLock<Value> = LazyLock::new(chicane_tracks::schema);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Height,
    Width,
    Bank,
    Surface,
    Structure,
    Kind,
    Turn,
    Scale,
    ModelScale,
    Theme,
    Time,
    Weather,
    RoadWidth,
    Shape,
}

/// How a field's value changes.
enum Range {
    /// The least, the most, the step and the unit.
    Number(f64, f64, f64, &'static str),
    /// Among the names of one of the schema's types.
    Names(&'static str),
    /// A tenth more at each step, since a model may be in any unit.
    Factor,
    Clock,
    Flag,
}

impl Field {
    pub(super) fn of(document: &TrackDocument, selection: Selection) -> &'static [Self] {
        match selection {
            Selection::Point(_) => {
                &[Self::Height, Self::Width, Self::Bank, Self::Surface, Self::Structure]
            }
            Selection::Prop(_) if document.get(&selection.path("model")).is_string() => {
                &[Self::Turn, Self::ModelScale]
            }
            Selection::Prop(_) => &[Self::Kind, Self::Turn, Self::Scale],
            Selection::Track => {
                &[Self::Theme, Self::Time, Self::Weather, Self::RoadWidth, Self::Shape]
            }
        }
    }

    /// The message that labels it, and the letter that steps it: up alone, and down with Shift.
    pub(super) fn label(self) -> (&'static str, char) {
        match self {
            Self::Height => ("editor-height", 'h'),
            Self::Width | Self::RoadWidth => ("editor-width", 'w'),
            Self::Bank => ("editor-bank", 'b'),
            Self::Surface => ("editor-surface", 's'),
            Self::Structure => ("editor-structure", 't'),
            Self::Kind => ("editor-kind", 'k'),
            Self::Turn => ("editor-turn", 'r'),
            Self::Scale | Self::ModelScale => ("editor-size", 's'),
            Self::Theme => ("editor-theme", 't'),
            Self::Time => ("editor-hour", 'h'),
            Self::Weather => ("editor-weather", 'e'),
            Self::Shape => ("editor-shape", 'l'),
        }
    }

    /// Its key, the value that leaving the key out gives, and its range.
    fn spec(self, document: &TrackDocument, selection: Selection) -> (&'static str, Value, Range) {
        let point =
            document.track.as_ref().and_then(|track| track.points().get(selection.point()?));
        // With the key there, the built road cannot say what it would be without.
        let unless_given = |key, built| {
            if document.get(&selection.path(key)).is_null() { built } else { Value::Null }
        };
        match self {
            Self::Height => ("y", 0.into(), Range::Number(-1e4, 1e4, 1.0, " m")),
            Self::Width => {
                let road = Self::RoadWidth.value(document, Selection::Track);
                ("width", road, Range::Number(4.0, 60.0, 1.0, " m"))
            }
            Self::Bank => ("bank", 0.into(), Range::Number(-45.0, 45.0, 1.0, "°")),
            Self::Surface => {
                let built = json!(point.map(|point| point.surface));
                ("surface", unless_given("surface", built), Range::Names("Surface"))
            }
            Self::Structure => {
                let built = json!(point.map(|point| point.structure));
                ("structure", unless_given("structure", built), Range::Names("Structure"))
            }
            Self::Kind => ("kind", Value::Null, Range::Names("PropKind")),
            Self::Turn => ("turn", 0.into(), Range::Number(-360.0, 360.0, 15.0, "°")),
            Self::Scale => ("scale", 1.into(), Range::Number(0.1, 10.0, 0.1, " ×")),
            Self::ModelScale => ("scale", 1.into(), Range::Factor),
            Self::Theme => ("theme", "parkland".into(), Range::Names("Theme")),
            Self::Time => ("time", "14:30".into(), Range::Clock),
            Self::Weather => ("weather", "clear".into(), Range::Names("Weather")),
            Self::RoadWidth => ("road.width", 12.into(), Range::Number(4.0, 60.0, 1.0, " m")),
            Self::Shape => ("road.loop", true.into(), Range::Flag),
        }
    }

    fn value(self, document: &TrackDocument, selection: Selection) -> Value {
        let (key, usual, _) = self.spec(document, selection);
        Some(document.get(&selection.path(key)))
            .filter(|it| !it.is_null())
            .cloned()
            .unwrap_or(usual)
    }

    pub(super) fn shown(self, document: &TrackDocument, selection: Selection) -> String {
        match (self.value(document, selection), self.spec(document, selection).2) {
            (Value::Bool(is_loop), _) => {
                if is_loop {
                    tr!("editor-loop")
                } else {
                    tr!("editor-stage")
                }
            }
            (Value::String(name), _) => chicane_data::printable(&name.replace('_', " ")),
            (Value::Number(value), Range::Number(.., unit)) => format!("{value}{unit}"),
            (Value::Number(value), Range::Factor) => format!("{value} ×"),
            (Value::Number(value), _) => value.to_string(),
            _ => "–".to_owned(),
        }
    }

    /// The edit that moves it `by` steps. A value that is the default leaves the file.
    pub(super) fn stepped(self, document: &TrackDocument, selection: Selection, by: i32) -> Edit {
        let (old, (key, usual, range)) =
            (self.value(document, selection), self.spec(document, selection));
        let new = match range {
            Range::Number(least, most, step, _) => {
                number((old.as_f64().unwrap_or(0.0) + step * f64::from(by)).clamp(least, most), 2)
            }
            Range::Factor => {
                let scale = (old.as_f64().unwrap_or(1.0) * 1.1_f64.powi(by)).clamp(1e-5, 1e5);
                number(scale, 2 - scale.log10().floor() as i32)
            }
            Range::Names(kind) => {
                let names = names(kind);
                let index = names.iter().position(|&name| old == name).unwrap_or(0) as i32;
                names[(index + by).rem_euclid(names.len() as i32) as usize].into()
            }
            Range::Clock => {
                let clock = old.as_str().and_then(|text| {
                    let (hours, minutes) = text.trim().split_once(':')?;
                    Some(hours.parse::<f64>().ok()? + minutes.parse::<f64>().ok()? / 60.0)
                });
                let hours = clock.or(old.as_f64()).unwrap_or(12.0).clamp(0.0, 24.0);
                let minutes = ((hours * 60.0).round() as i32 + 30 * by).rem_euclid(24 * 60);
                format!("{:02}:{:02}", minutes / 60, minutes % 60).into()
            }
            Range::Flag => (old == false).into(),
        };
        let path = selection.path(key);
        if new == usual { Edit::Remove(path) } else { Edit::Set(path, new) }
    }
}

/// The names that one of the schema's types allows.
pub(super) fn names(kind: &str) -> Vec<&'static str> {
    let schema: &'static Value = &SCHEMA["$defs"][kind];
    let described = schema["oneOf"].as_array().into_iter().flatten().map(|form| &form["const"]);
    described
        .chain(schema["enum"].as_array().into_iter().flatten())
        .filter_map(Value::as_str)
        .collect()
}
