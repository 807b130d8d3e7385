//! Writes JSON as a person would: a field a line, and each entry of a list on a line of its own.

use serde_json::Value;

/// A number rounded to so many decimal places, written without a needless `.0`.
pub fn number(value: f64, places: i32) -> Value {
    let scale = libm::pow(10.0, places.into());
    let value = (value * scale).round() / scale;
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// The text of a whole file.
pub fn to_text(value: &Value) -> String {
    block(value, "") + "\n"
}

/// A value whose lines after the first begin with `indent`.
pub(super) fn block(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let lines = |lines: Vec<String>| lines.join(&format!(",\n{inner}"));
    match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            format!("[\n{inner}{}\n{indent}]", lines(items.iter().map(inline).collect()))
        }
        Value::Object(fields) if indent.is_empty() || fields.values().any(Value::is_array) => {
            let field = |(key, value)| format!("{}: {}", quote(key), block(value, &inner));
            format!("{{\n{inner}{}\n{indent}}}", lines(fields.iter().map(field).collect()))
        }
        _ => inline(value),
    }
}

pub(super) fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(key, value)| format!("{}: {}", quote(key), inline(value));
            format!("{{ {} }}", fields.iter().map(field).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

pub(super) fn quote(key: impl AsRef<str>) -> String {
    Value::from(key.as_ref()).to_string()
}
