//! Holds a value against a generated JSON Schema.
//!
//! Unlike serde, this goes on after a fault. It also repairs each one as best it can, so that the
//! checks that need a whole value can run in the same pass.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::{MOST_FAULTS, synonyms};
use crate::{Finding, close_name, nearest_name, quoted};

/// How alike two names must be for one to be taken as a typo for the other.
const TYPO: f64 = 0.6;
/// How alike they must be for a typo to be likelier than another word for the same thing.
const CLEAR_TYPO: f64 = 0.8;

pub(super) fn repair(value: &mut Value, schema: &Value) -> Vec<Finding> {
    let mut validator = Validator { root: schema, path: String::new(), findings: Vec::new() };
    validator.value(value, schema);
    validator.findings
}

struct Validator<'s> {
    root: &'s Value,
    path: String,
    findings: Vec<Finding>,
}

impl<'s> Validator<'s> {
    /// Returns whether the value can be used, now that it has been repaired.
    fn value(&mut self, value: &mut Value, schema: &'s Value) -> bool {
        let mut forms = Vec::new();
        self.gather_forms(schema, &mut forms);
        let fitting: Vec<_> = forms.iter().copied().filter(|form| fits(value, form)).collect();
        let names: Vec<_> = forms.iter().flat_map(|form| names(form)).collect();
        let Some(&form) = fitting.first() else {
            let meant = unquoted(value).filter(|bare| forms.iter().any(|form| fits(bare, form)));
            self.wrong_type(value, &forms, &names);
            let Some(meant) = meant else { return false };
            *value = meant;
            return self.value(value, schema);
        };
        let is_choice = fitting.iter().all(|form| self::names(form).next().is_some());
        match value {
            Value::String(word) if is_choice && !names.contains(&word.as_str()) => {
                let (mut nearest, likeness) = self.nearest(word, &names);
                let described = self.described_as(word, &forms);
                let hint = match (self.synonym(word, &names), described.first()) {
                    (Some(meant), _) => {
                        nearest = meant;
                        format!("try `{meant}`; ")
                    }
                    (_, Some(first)) if likeness < CLEAR_TYPO && described != [nearest] => {
                        nearest = first;
                        format!("try `{}`; ", described.join("`, `"))
                    }
                    (_, Some(_)) => format!("the nearest is `{nearest}`; "),
                    _ => self.guess(word, nearest),
                };
                let help = format!("{hint}all: {}", names.join(", "));
                self.fault(format!("unknown {} {}", self.field(), quoted(word)), help);
                *word = nearest.to_owned();
            }
            // Serde tells apart several forms of one type better than a guess here would.
            _ if fitting.len() > 1 => {}
            Value::String(text) if form["format"] == "color" && !is_colour(text) => {
                let help = "write six hex digits, such as \"#e8412c\"".to_owned();
                self.fault(format!("{} is not a colour", quoted(text)), help);
                return false;
            }
            Value::String(text) => self.text(text, form),
            Value::Number(_) => {
                self.number(value, schema);
                self.number(value, form);
            }
            Value::Array(items) => return self.array(items, form),
            Value::Object(fields) => return self.object(fields, form),
            _ => {}
        }
        true
    }

    /// Flattens references and alternatives into the plain forms that a value may take.
    fn gather_forms(&self, schema: &'s Value, forms: &mut Vec<&'s Value>) {
        let target = schema.get("$ref").and_then(Value::as_str);
        if let Some(target) = target.and_then(|target| self.root.pointer(target.get(1..)?)) {
            self.gather_forms(target, forms);
        } else if let Some(Value::Array(choices)) = schema.get("anyOf").or(schema.get("oneOf")) {
            choices.iter().for_each(|choice| self.gather_forms(choice, forms));
        } else {
            forms.push(schema);
        }
    }

    fn wrong_type(&mut self, value: &Value, forms: &[&Value], names: &[&str]) {
        let mut wanted: Vec<_> = forms.iter().flat_map(|form| types(form)).map(in_words).collect();
        wanted.retain(|&kind| kind != "null");
        wanted.dedup();
        let wanted = wanted.join(" or ");
        let is_literal = |text: &str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        let help = match value.as_str() {
            Some(text) if is_literal(text.trim()) => "remove the quotes".to_owned(),
            _ if !names.is_empty() => format!("write one of these in quotes: {}", names.join(", ")),
            _ => format!("write {wanted} here"),
        };
        let found = match value {
            Value::Number(number) if number.is_f64() && wanted.contains(in_words("integer")) => {
                number.to_string()
            }
            _ => in_words(type_of(value)).to_owned(),
        };
        self.fault(format!("{} should be {wanted}, not {found}", self.field()), help);
    }

    fn text(&mut self, text: &mut String, form: &Value) {
        let Some(most) = form["maxLength"].as_u64() else { return };
        if let Some((end, _)) = text.char_indices().nth(most as usize) {
            let message = format!("{} is over the limit of {most} characters", self.field());
            self.fault(message, "shorten it".to_owned());
            text.truncate(end);
        }
    }

    fn number(&mut self, value: &mut Value, form: &Value) {
        let Some(number) = value.as_f64() else { return };
        let bound = |key| form.get(key).and_then(|bound| Some((bound, bound.as_f64()?)));
        let (least, most) = (bound("minimum"), bound("maximum"));
        let too_low = least.filter(|&(_, least)| number < least);
        let Some((nearest, _)) = too_low.or(most.filter(|&(_, most)| number > most)) else {
            return;
        };
        let range = match (least, most) {
            (Some((_, least)), Some((_, most))) if least == most => least.to_string(),
            (Some((_, least)), Some((_, most))) => format!("from {least} to {most}"),
            (Some((_, least)), None) => format!("at least {least}"),
            (None, _) => format!("at most {nearest}"),
        };
        let message = format!("{} is {value}, but must be {range}", self.field());
        self.fault(message, format!("the nearest that will do is {nearest}"));
        *value = nearest.clone();
    }

    fn array(&mut self, items: &mut [Value], form: &'s Value) -> bool {
        let (count, field) = (items.len() as u64, self.field());
        if let Some(most) = form["maxItems"].as_u64().filter(|&most| count > most) {
            let message = format!("{field} has {count} entries, and the limit is {most}");
            self.fault(message, format!("remove {}", count - most));
            return false;
        }
        let mut usable = true;
        if let Some(least) = form["minItems"].as_u64().filter(|&least| count < least) {
            let message = format!("{field} needs at least {least} entries, but has {count}");
            self.fault(message, format!("add {} more", least - count));
            usable = false;
        }
        let parent = self.path.len();
        for (index, item) in items.iter_mut().enumerate() {
            if let Some(schema) = form["prefixItems"].get(index).or(form.get("items")) {
                let _ = write!(self.path, "[{index}]");
                usable &= self.value(item, schema);
                self.path.truncate(parent);
            }
        }
        usable
    }

    fn object(&mut self, fields: &mut Map<String, Value>, form: &'s Value) -> bool {
        let known = form["properties"].as_object();
        let others = form.get("additionalProperties").filter(|schema| **schema != false);
        let parent = self.path.len();
        let (mut unknown, mut unusable) = (Vec::new(), Vec::new());
        for (key, value) in fields.iter_mut() {
            let _ = write!(self.path, ".{key}");
            match known.and_then(|known| known.get(key)).or(others) {
                Some(schema) if !self.value(value, schema) => unusable.push(key.clone()),
                None if known.is_some() => unknown.push(key.clone()),
                _ => {}
            }
            self.path.truncate(parent);
        }
        if unknown.len() > MOST_FAULTS {
            let (count, first) = (unknown.len(), quoted(&std::mem::take(&mut unknown)[0]));
            let message = format!("{} has {count} unknown keys, from {first} on", self.field());
            self.fault(message, "remove them".to_owned());
            fields.retain(|key, _| known.is_some_and(|known| known.contains_key(key)));
        }
        for key in unknown {
            self.unknown_key(fields, &key, form);
        }
        let mut usable = true;
        for key in form["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            if !fields.contains_key(key) {
                let about = form["properties"][key]["description"].as_str().unwrap_or("");
                self.fault(format!("`{key}` is missing"), format!("add `{key}`. {about}"));
            }
            usable &= fields.contains_key(key) && !unusable.iter().any(|bad| bad == key);
        }
        fields.retain(|key, _| !unusable.contains(key));
        usable
    }

    fn unknown_key(&mut self, fields: &mut Map<String, Value>, key: &str, form: &'s Value) {
        let known = form["properties"].as_object().into_iter().flat_map(Map::keys);
        let known: Vec<_> = known.map(String::as_str).filter(|key| *key != "$schema").collect();
        let meant = self.synonym(key, &known).filter(|meant| !fields.contains_key(*meant));
        let (nearest, likeness) = meant.map_or_else(|| self.nearest(key, &known), |it| (it, 1.0));
        let home = self.parent_of(key, form);
        let is_close =
            likeness >= TYPO && (meant.is_some() || close_name(key, [nearest]).is_some());
        let is_a_typo = is_close && home.is_none();
        let help = match home {
            Some(home) => format!("it belongs inside `{home}`"),
            None if is_a_typo => format!("did you mean `{nearest}`?"),
            None => format!("{}all: {}", self.guess(key, nearest), known.join(", ")),
        };
        let finding =
            Finding::error(format!("{}.{key}", self.path), format!("unknown key {}", quoted(key)));
        self.findings.push(Finding { in_key: true, ..finding.help(help) });
        if let Some(mut value) = fields.swap_remove(key)
            && is_a_typo
            && !fields.contains_key(nearest)
        {
            // The key is only a guess, so faults in its value are repaired but not reported.
            let reported = self.findings.len();
            if self.value(&mut value, &form["properties"][nearest]) {
                fields.insert(nearest.to_owned(), value);
            }
            self.findings.truncate(reported);
        }
    }

    /// The field of `form` that is an object with such a key.
    fn parent_of(&self, key: &str, form: &'s Value) -> Option<&'s str> {
        let has_key = |schema: &'s Value| {
            let mut forms = Vec::new();
            self.gather_forms(schema, &mut forms);
            forms.iter().any(|form| form["properties"].get(key).is_some())
        };
        let fields =
            form["properties"].as_object().filter(|_| self.findings.len() < MOST_FAULTS)?;
        fields.iter().find(|(_, schema)| has_key(schema)).map(|(name, _)| name.as_str())
    }

    /// The search is slow, so it is not made for faults that will only be counted.
    fn nearest<'n>(&self, word: &str, names: &[&'n str]) -> (&'n str, f64) {
        let found =
            (self.findings.len() < MOST_FAULTS).then(|| nearest_name(word, names.iter().copied()));
        found.flatten().unwrap_or((names.first().unwrap_or(&""), 0.0))
    }

    fn synonym<'n>(&self, word: &str, names: &[&'n str]) -> Option<&'n str> {
        (self.findings.len() < MOST_FAULTS).then(|| synonyms::meant_by(word, names))?
    }

    /// The start of a help, which is empty where even the nearest name is far off.
    fn guess(&self, word: &str, nearest: &str) -> String {
        let is_close = self.findings.len() < MOST_FAULTS && close_name(word, [nearest]).is_some();
        if is_close { format!("the nearest is `{nearest}`; ") } else { String::new() }
    }

    /// The names whose descriptions use `word`: those of the trees, for `tree`.
    fn described_as(&self, word: &str, forms: &[&'s Value]) -> Vec<&'s str> {
        // Shorter words are mostly ones like "a" and "the".
        if word.len() < 4 || self.findings.len() >= MOST_FAULTS {
            return Vec::new();
        }
        let [word, singular] = [word, word.strip_suffix('s').unwrap_or(word)];
        let uses_word = |form: &&&Value| {
            let about = form["description"].as_str().unwrap_or_default();
            // What it is comes first, and then what it has and does.
            let words =
                about.split('.').take(1).flat_map(|sentence| sentence.split([' ', ',', ':']));
            let mut words = words.take_while(|&word| word != "with");
            words.any(|used| used.eq_ignore_ascii_case(word) || used.eq_ignore_ascii_case(singular))
        };
        forms.iter().filter(uses_word).filter_map(|form| form["const"].as_str()).collect()
    }

    fn field(&self) -> String {
        match self.path.rsplit_once('.') {
            Some((_, last)) => quoted(last),
            None => "the file".to_owned(),
        }
    }

    fn fault(&mut self, message: String, help: String) {
        self.findings.push(Finding::error(self.path.clone(), message).help(help.trim_end()));
    }
}

/// The number or the truth value that a text spells.
fn unquoted(value: &Value) -> Option<Value> {
    value.as_str()?.parse().ok().filter(|it: &Value| it.is_number() || it.is_boolean())
}

fn one_or_many(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Value::as_str)
}

fn types(form: &Value) -> impl Iterator<Item = &str> {
    one_or_many(&form["type"])
}

fn names(form: &Value) -> impl Iterator<Item = &str> {
    one_or_many(&form["enum"]).chain(form["const"].as_str())
}

/// `x-ending` tells a file's name from the names that are offered beside it.
fn fits(value: &Value, form: &Value) -> bool {
    if let (Some(text), Some(ending)) = (value.as_str(), form["x-ending"].as_str()) {
        return text.to_lowercase().ends_with(ending);
    }
    let found = type_of(value);
    form.get("type").is_none()
        || types(form).any(|kind| kind == found || (kind, found) == ("number", "integer"))
}

fn is_colour(text: &str) -> bool {
    let digits = text.trim().trim_start_matches('#');
    digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn in_words(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "number" => "a number",
        "integer" => "a whole number",
        "string" => "text",
        "array" => "a [list]",
        "object" => "an {object}",
        other => other,
    }
}
