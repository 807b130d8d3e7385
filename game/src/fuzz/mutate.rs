//! Ways to spoil a file. JSON is changed with its schema in hand, so that most of what comes out
//! gets past the first checks, and a new field is tried without being listed here.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const NUMBERS: [f64; 14] = [
    0.0, 1.0, -1.0, 1e-9, 1e-42, 0.3, 40.0, 255.0, 999.0, 99_999.0, -99_999.0, 4.3e9, 3e38, -1e300,
];
const WORDS: [&str; 14] = [
    "",
    " ",
    "a",
    "b",
    "a+30",
    "b-1e30",
    "a+NaN",
    "23:59",
    "#12345é",
    "#ff0000",
    "\u{1b}[2J\u{0}",
    "../x",
    "😀مرحبا",
    "hatch",
];
const SCRAPS: [&str; 14] = [
    "NaN",
    "inf",
    "-",
    "1e999",
    ",",
    ";",
    "\n",
    "\"",
    "[[[[[[[[",
    "}",
    "<",
    "é",
    "\u{feff}",
    "0.00000001",
];

fn any<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.usize(..items.len())]
}

fn nudged(number: f64, rng: &mut Rng) -> f64 {
    match rng.u8(..6) {
        0 => *any(&NUMBERS, rng),
        1 => -number,
        2 => number * any(&[0.01, 0.5, 2.0, 10.0], rng),
        _ => number + (rng.f64() - 0.5) * any(&[1e-4, 0.01, 2.0, 60.0], rng),
    }
}

/// Changes some figures, lines or bytes.
pub(crate) fn mutate_text(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.to_vec();
    for _ in 0..rng.u8(1..5) {
        let start = rng.usize(..=bytes.len());
        let (run, new): (usize, Vec<u8>) = match rng.u8(..10) {
            0 => (1, vec![rng.u8(..)]),
            1 => (rng.usize(..200), Vec::new()),
            2 => (0, any(&SCRAPS, rng).as_bytes().to_vec()),
            3 => (
                0,
                bytes
                    .iter()
                    .skip(rng.usize(..=bytes.len()))
                    .take(rng.usize(..300))
                    .copied()
                    .collect(),
            ),
            _ => {
                bytes = with_a_figure_changed(bytes, start, rng);
                continue;
            }
        };
        bytes.splice(start..bytes.len().min(start + run), new);
    }
    bytes
}

/// The first that begins after `from`.
fn with_a_figure_changed(mut bytes: Vec<u8>, from: usize, rng: &mut Rng) -> Vec<u8> {
    let is_figure = |at: &usize| bytes.get(*at).is_some_and(|it| b"-.0123456789".contains(it));
    let Some(start) = (from..bytes.len()).skip_while(is_figure).find(is_figure) else {
        return bytes;
    };
    let end = start + (start..).take_while(is_figure).count();
    let old = String::from_utf8_lossy(&bytes[start..end]).parse().unwrap_or(0.0);
    bytes.splice(start..end, nudged(old, rng).to_string().into_bytes());
    bytes
}

/// Changes some bytes, and keeps the others where they are.
pub(crate) fn mutate_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in (0..rng.u8(1..5)).take(bytes.len()) {
        let (at, wild) = (rng.usize(..bytes.len()), rng.u8(..));
        bytes[at] = *any(&[0, 1, 0x7f, 0x80, 0xff, wild, bytes[at].wrapping_add(1)], rng);
    }
    bytes
}

/// As JSON, as text or as bytes, whichever it is. `schema` may be null.
pub(crate) fn mutate_any(file: &[u8], schema: &Value, rng: &mut Rng) -> Vec<u8> {
    match serde_json::from_slice(file) {
        Ok(value) => mutate_json(&value, schema, rng),
        Err(_) if file.contains(&0) => mutate_bytes(file, rng),
        Err(_) => mutate_text(file, rng),
    }
}

/// Likewise all but the first byte, which says what the rest is.
pub(crate) fn mutate_rest(input: &[u8], schema: &Value, rng: &mut Rng) -> Vec<u8> {
    let (first, rest) = input.split_at(input.len().min(1));
    [first, &mutate_any(rest, schema, rng)].concat()
}

/// `schema` may be null.
pub(crate) fn mutate_json(value: &Value, schema: &Value, rng: &mut Rng) -> Vec<u8> {
    let mut value = value.clone();
    (0..rng.u8(1..6)).for_each(|_| Mutator { root: schema, rng }.change(&mut value, schema));
    let text = value.to_string().into_bytes();
    if rng.u8(..12) == 0 { mutate_text(&text, rng) } else { text }
}

struct Mutator<'a> {
    root: &'a Value,
    rng: &'a mut Rng,
}

impl<'a> Mutator<'a> {
    /// Follows references, and takes one of any alternatives.
    fn settle(&mut self, schema: &'a Value) -> &'a Value {
        let named = schema["$ref"].as_str().and_then(|it| self.root.pointer(&it[1..]));
        let choices = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        let choices: Vec<_> =
            choices.into_iter().flatten().filter(|it| it["type"] != "null").collect();
        match named.or_else(|| self.rng.choice(choices)) {
            Some(inner) => self.settle(inner),
            None => schema,
        }
    }

    fn change(&mut self, value: &mut Value, schema: &'a Value) {
        let (schema, roll) = (self.settle(schema), self.rng.u8(..20));
        match value {
            Value::Object(object) => self.change_member(object, schema, roll),
            Value::Array(items) if !items.is_empty() => {
                let (one, other) = (self.rng.usize(..items.len()), self.rng.usize(..items.len()));
                match roll {
                    0 => items.truncate(one),
                    1 => _ = items.remove(one),
                    2 => items.swap(one, other),
                    3 => items.insert(one, items[other].clone()),
                    4..8 => items.push(self.invent(&schema["items"])),
                    _ => self.change(&mut items[one], &schema["items"]),
                }
            }
            Value::Number(number) if roll > 8 || schema.is_null() => {
                let new = nudged(number.as_f64().unwrap_or(0.0), self.rng);
                *value = if number.is_f64() { json!(new) } else { json!(new as i64) };
            }
            _ => *value = self.invent(schema),
        }
    }

    fn change_member(&mut self, object: &mut Map<String, Value>, schema: &'a Value, roll: u8) {
        let possible = schema["properties"].as_object().into_iter().flat_map(Map::keys);
        // Those that hold more come up more often.
        let present = object
            .iter()
            .flat_map(|(key, it)| std::iter::repeat_n(key, 1 + it.to_string().len().min(900) / 60));
        let Some(key) = self.rng.choice(possible.chain(present).cloned().collect::<Vec<_>>())
        else {
            return;
        };
        let inner = schema["properties"].get(&key).unwrap_or(&schema["additionalProperties"]);
        match object.get_mut(&key) {
            Some(_) if roll == 0 => _ = object.remove(&key),
            Some(member) => self.change(member, inner),
            None => _ = object.insert(key, self.invent(inner)),
        }
    }

    fn invent(&mut self, schema: &'a Value) -> Value {
        let schema = self.settle(schema);
        if let Some(word) =
            schema["enum"].as_array().map(|it| any(it, self.rng)).or(schema.get("const"))
        {
            return word.clone();
        }
        let kind = schema["type"].as_str().or(schema["type"][0].as_str());
        match kind.unwrap_or_else(|| ["number", "string", "boolean", "null"][self.rng.usize(..4)]) {
            "object" => {
                let needed = schema["required"].as_array().cloned().unwrap_or_default();
                let mut members: Vec<_> =
                    schema["properties"].as_object().into_iter().flatten().collect();
                members.retain(|(key, _)| needed.contains(&json!(key)) || self.rng.u8(..4) == 0);
                members.into_iter().map(|(key, inner)| (key.clone(), self.invent(inner))).collect()
            }
            "array" => {
                let length = schema["minItems"].as_u64().unwrap_or_else(|| self.rng.u64(..4));
                (0..length).map(|_| self.invent(&schema["items"])).collect()
            }
            "integer" => json!(self.number(schema) as i64),
            "number" => json!(self.number(schema)),
            "string" => {
                json!(any(&WORDS, self.rng).repeat(if self.rng.u8(..20) == 0 { 500 } else { 1 }))
            }
            "boolean" => json!(self.rng.bool()),
            _ => Value::Null,
        }
    }

    /// Often at one end of its range.
    fn number(&mut self, schema: &Value) -> f64 {
        let [low, high] = ["minimum", "maximum"].map(|end| schema[end].as_f64());
        let within = (self.rng.f64() * 600.0 - 200.0)
            .clamp(low.unwrap_or(f64::MIN), high.unwrap_or(f64::MAX));
        let between = low.zip(high).map(|(low, high)| low + (high - low) * self.rng.f64());
        let wild = *any(&NUMBERS, self.rng);
        any(&[low, high, between, Some(within), Some(within)], self.rng).unwrap_or(wild)
    }
}
