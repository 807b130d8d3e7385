//! The syntax tree, which knows where each value stands in the text.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde_json::{Map, Number, Value};

use crate::{Fault, Finding, quoted};

pub(super) fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        allow_non_finite_numbers: false,
        ..ParseOptions::default()
    };
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options) {
        Ok(parsed) => parsed.value.ok_or_else(|| {
            let empty = Finding::error("", "the file is empty");
            Fault::in_text(text, 0..0, empty.help("it should hold a JSON object"))
        }),
        Err(error) => {
            let span = error.range().start..error.range().end;
            let (before, after) = text.split_at(text.floor_char_boundary(span.start));
            let decimal_comma = before.strip_suffix(',').is_some_and(|rest| {
                rest.ends_with(|c: char| c.is_ascii_digit())
                    && after.starts_with(|c: char| c.is_ascii_digit())
            });
            let cause = error.kind().to_string().to_lowercase();
            let help = if after.starts_with(['“', '”', '„', '‘', '’']) {
                "use straight quotes (\"), not curly ones"
            } else if after.starts_with('`') {
                "remove the lines of ``` that were copied with it"
            } else if cause.starts_with("unterminated") && after.starts_with(['{', '[']) {
                "this bracket is never closed: one is missing further on, perhaps at the very end"
            } else if decimal_comma {
                "write numbers with a decimal point, as in 12.5"
            } else {
                "look here and just before for a missing or extra comma, quote or bracket"
            };
            let message = format!("not valid JSON: {cause}");
            Err(Fault::in_text(text, span, Finding::error("", message).help(help)))
        }
    }
}

pub(super) fn to_value(text: &str, node: &Node, repeated_keys: &mut Vec<Fault>) -> Value {
    match node {
        Node::StringLit(string) => string.value.as_ref().into(),
        Node::NumberLit(number) => to_number(number.value),
        Node::BooleanLit(boolean) => boolean.value.into(),
        Node::NullKeyword(_) => Value::Null,
        Node::Array(array) => {
            array.elements.iter().map(|item| to_value(text, item, repeated_keys)).collect()
        }
        Node::Object(object) => {
            let mut map = Map::new();
            for field in &object.properties {
                let (key, value) =
                    (field.name.as_str(), to_value(text, &field.value, repeated_keys));
                if map.insert(key.to_owned(), value).is_some() && repeated_keys.len() < 20 {
                    let twice = Finding::error("", format!("{} is given twice", quoted(key)));
                    let twice = twice.help("remove one of them");
                    repeated_keys.push(Fault::in_text(text, range(&field.name), twice));
                }
            }
            map.into()
        }
    }
}

/// Whole numbers become integers, so that `3.0` serves where a count is wanted.
fn to_number(digits: &str) -> Value {
    match digits.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
        Ok(number) => Number::from_f64(number.clamp(f64::MIN, f64::MAX)).into(),
        Err(_) => digits.into(),
    }
}

pub(super) fn range(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// The keys and indices of a path such as `road.points[3].x`.
pub(super) fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

pub(super) fn child<'a, 't>(node: &'a Node<'t>, step: &str) -> Option<&'a Node<'t>> {
    match node {
        Node::Object(object) => object.get(step).map(|field| &field.value),
        Node::Array(array) => array.elements.get(step.parse::<usize>().ok()?),
        _ => None,
    }
}

/// The bytes of the value at `path`, or of its key.
pub(super) fn span(root: &Node, path: &str, of_key: bool) -> Range<usize> {
    let (mut node, mut key) = (root, None);
    for step in steps(path) {
        let Some(next) = child(node, step) else { return range(node) };
        key = node.as_object().and_then(|object| object.get(step)).map(|field| range(&field.name));
        node = next;
    }
    key.filter(|_| of_key).unwrap_or_else(|| range(node))
}
