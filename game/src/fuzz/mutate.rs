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

fn any<'a, T>(items: &'a [T], dice: &mut Rng) -> &'a T {
    &items[dice.usize(..items.len())]
}

fn nudged(number: f64, dice: &mut Rng) -> f64 {
    match dice.u8(..6) {
        0 => *any(&NUMBERS, dice),
        1 => -number,
        2 => number * any(&[0.01, 0.5, 2.0, 10.0], dice),
        _ => number + (dice.f64() - 0.5) * any(&[1e-4, 0.01, 2.0, 60.0], dice),
    }
}

/// Changes some figures, lines or bytes.
pub(crate) fn mutate_text(text: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut bytes = text.to_vec();
    for _ in 0..dice.u8(1..5) {
        let start = dice.usize(..=bytes.len());
        let (run, new): (usize, Vec<u8>) = match dice.u8(..10) {
            0 => (1, vec![dice.u8(..)]),
            1 => (dice.usize(..200), Vec::new()),
            2 => (0, any(&SCRAPS, dice).as_bytes().to_vec()),
            3 => (
                0,
                bytes
                    .iter()
                    .skip(dice.usize(..=bytes.len()))
                    .take(dice.usize(..300))
                    .copied()
                    .collect(),
            ),
            _ => {
                bytes = with_a_figure_changed(bytes, start, dice);
                continue;
            }
        };
        bytes.splice(start..bytes.len().min(start + run), new);
    }
    bytes
}

/// The first that begins after `from`.
fn with_a_figure_changed(mut bytes: Vec<u8>, from: usize, dice: &mut Rng) -> Vec<u8> {
    let is_figure = |at: &usize| bytes.get(*at).is_some_and(|it| b"-.0123456789".contains(it));
    let Some(start) = (from..bytes.len()).skip_while(is_figure).find(is_figure) else {
        return bytes;
    };
    let end = start + (start..).take_while(is_figure).count();
    let old = String::from_utf8_lossy(&bytes[start..end]).parse().unwrap_or(0.0);
    bytes.splice(start..end, nudged(old, dice).to_string().into_bytes());
    bytes
}

/// `schema` may be null.
pub(crate) fn mutate_json(value: &Value, schema: &Value, dice: &mut Rng) -> Vec<u8> {
    let mut value = value.clone();
    (0..dice.u8(1..6)).for_each(|_| Mutator { root: schema, dice }.change(&mut value, schema));
    let text = value.to_string().into_bytes();
    if dice.u8(..12) == 0 { mutate_text(&text, dice) } else { text }
}

struct Mutator<'a> {
    root: &'a Value,
    dice: &'a mut Rng,
}

impl<'a> Mutator<'a> {
    /// Follows references, and takes one of any alternatives.
    fn settle(&mut self, schema: &'a Value) -> &'a Value {
        let named = schema["$ref"].as_str().and_then(|it| self.root.pointer(&it[1..]));
        let choices = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        let choices: Vec<_> =
            choices.into_iter().flatten().filter(|it| it["type"] != "null").collect();
        match named.or_else(|| self.dice.choice(choices)) {
            Some(inner) => self.settle(inner),
            None => schema,
        }
    }

    fn change(&mut self, value: &mut Value, schema: &'a Value) {
        let (schema, roll) = (self.settle(schema), self.dice.u8(..20));
        match value {
            Value::Object(object) => self.change_member(object, schema, roll),
            Value::Array(items) if !items.is_empty() => {
                let (one, other) = (self.dice.usize(..items.len()), self.dice.usize(..items.len()));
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
                let new = nudged(number.as_f64().unwrap_or(0.0), self.dice);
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
        let Some(key) = self.dice.choice(possible.chain(present).cloned().collect::<Vec<_>>())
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
            schema["enum"].as_array().map(|it| any(it, self.dice)).or(schema.get("const"))
        {
            return word.clone();
        }
        let kind = schema["type"].as_str().or(schema["type"][0].as_str());
        match kind.unwrap_or_else(|| ["number", "string", "boolean", "null"][self.dice.usize(..4)])
        {
            "object" => {
                let needed = schema["required"].as_array().cloned().unwrap_or_default();
                let mut members: Vec<_> =
                    schema["properties"].as_object().into_iter().flatten().collect();
                members.retain(|(key, _)| needed.contains(&json!(key)) || self.dice.u8(..4) == 0);
                members.into_iter().map(|(key, inner)| (key.clone(), self.invent(inner))).collect()
            }
            "array" => {
                let length = schema["minItems"].as_u64().unwrap_or_else(|| self.dice.u64(..4));
                (0..length).map(|_| self.invent(&schema["items"])).collect()
            }
            "integer" => json!(self.number(schema) as i64),
            "number" => json!(self.number(schema)),
            "string" => {
                json!(any(&WORDS, self.dice).repeat(if self.dice.u8(..20) == 0 { 500 } else { 1 }))
            }
            "boolean" => json!(self.dice.bool()),
            _ => Value::Null,
        }
    }

    /// Often at one end of its range.
    fn number(&mut self, schema: &Value) -> f64 {
        let [low, high] = ["minimum", "maximum"].map(|end| schema[end].as_f64());
        let within = (self.dice.f64() * 600.0 - 200.0)
            .clamp(low.unwrap_or(f64::MIN), high.unwrap_or(f64::MAX));
        let between = low.zip(high).map(|(low, high)| low + (high - low) * self.dice.f64());
        let wild = *any(&NUMBERS, self.dice);
        any(&[low, high, between, Some(within), Some(within)], self.dice).unwrap_or(wild)
    }
}
