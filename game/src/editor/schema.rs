//! The fields of each kind of thing, read from the track format's schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

use super::item::Kind;
use super::tracing::Placement;

static TRACK: LazyLock<Value> = LazyLock::new(chicane_tracks::schema);
static PICTURE: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Placement).to_value());
static FIELDS: LazyLock<BTreeMap<Kind, Vec<Field>>> = LazyLock::new(|| {
    let others = [Kind::Track, Kind::BranchPoint(0), Kind::Picture];
    Kind::IN_FILE.into_iter().chain(others).map(|kind| (kind, read(kind))).collect()
});

/// Objects within objects are followed this deep.
const DEEPEST: usize = 3;

#[derive(Debug, PartialEq)]
pub(super) struct Field {
    /// Its path within the thing, such as `left.barrier`. It is empty for the thing itself.
    pub(super) key: String,
    pub(super) form: Form,
    /// The schema's description.
    pub(super) about: &'static str,
    pub(super) is_required: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Form {
    Number {
        least: f64,
        most: f64,
        is_whole: bool,
    },
    /// One of these or, if it is open, any text.
    Names {
        names: Vec<Name>,
        is_open: bool,
    },
    Flag,
    Text,
    /// A list of texts.
    Texts,
    Place,
    Clock,
    Colour,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Name {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
}

impl Field {
    /// The last part of its key.
    pub(super) fn name(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    /// The path of the object that it is in.
    pub(super) fn parent(&self) -> Option<&str> {
        self.key.rsplit_once('.').map(|(parent, _)| parent)
    }

    /// Whether − and + have a next value to go to.
    pub(super) fn steps(&self) -> bool {
        !matches!(self.form, Form::Text | Form::Texts | Form::Colour)
    }

    pub(super) fn names(&self) -> &[Name] {
        if let Form::Names { names, .. } = &self.form { names } else { &[] }
    }

    /// What its description gives as "Default 12." or "Default `tarmac`."
    pub(super) fn default(&self) -> Option<Value> {
        let word = self.about.split("Default ").nth(1)?.split_whitespace().next()?;
        let word = word.strip_suffix(['.', ';', ','])?;
        match word.strip_prefix('`') {
            Some(name) => Some(name.trim_end_matches('`').into()),
            None => serde_json::from_str(word).ok(),
        }
    }
}

/// In the schema's order.
pub(super) fn fields(kind: Kind) -> &'static [Field] {
    let kind = if let Kind::BranchPoint(_) = kind { Kind::BranchPoint(0) } else { kind };
    FIELDS.get(&kind).map_or(&[], Vec::as_slice)
}

pub(super) fn field(kind: Kind, key: &str) -> Option<&'static Field> {
    fields(kind).iter().find(|field| field.key == key)
}

fn read(kind: Kind) -> Vec<Field> {
    let reader = Reader(if kind == Kind::Picture { &PICTURE } else { &TRACK });
    let (path, mut schema, mut fields) = (kind.path(), reader.0, Vec::new());
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let is_index = step.starts_with(|it: char| it.is_ascii_digit());
        schema = reader.find(schema, if is_index { "items" } else { "properties" });
        schema = if is_index { schema } else { &schema[step] };
    }
    let schema = if kind.is_listed() { reader.find(schema, "items") } else { schema };
    reader.add_fields(String::new(), schema, true, &mut fields);
    fields
}

/// Holds the root, where references lead.
#[derive(Clone, Copy)]
struct Reader(&'static Value);

impl Reader {
    /// A schema, and all that it refers to or offers as alternatives.
    fn forms(self, schema: &'static Value) -> Vec<&'static Value> {
        let target = schema["$ref"].as_str().and_then(|to| self.0.pointer(to.get(1..)?));
        let lists =
            ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array());
        let inner = target.into_iter().chain(lists.flatten()).flat_map(|it| self.forms(it));
        [schema].into_iter().chain(inner).collect()
    }

    fn find(self, schema: &'static Value, key: &str) -> &'static Value {
        self.forms(schema).into_iter().find_map(|form| form.get(key)).unwrap_or(&Value::Null)
    }

    fn add_fields(
        self,
        key: String,
        schema: &'static Value,
        is_required: bool,
        to: &mut Vec<Field>,
    ) {
        if let Some(form) = self.form(schema) {
            let about = self.find(schema, "description").as_str().unwrap_or_default();
            to.push(Field { key: key.clone(), form, about, is_required });
        }
        let required = self.find(schema, "required").as_array();
        let properties = self.find(schema, "properties").as_object();
        for (name, inner) in properties.into_iter().flatten() {
            let path = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
            let is_required = required.is_some_and(|all| all.iter().any(|it| it == name));
            if !name.starts_with('$') && path.matches('.').count() <= DEEPEST {
                self.add_fields(path, inner, is_required, to);
            }
        }
    }

    /// None for an object, and for a list whose entries are things of their own.
    fn form(self, schema: &'static Value) -> Option<Form> {
        let forms = self.forms(schema);
        let refers_to = |name| forms.iter().any(|form| form["$ref"] == format!("#/$defs/{name}"));
        let is_a = |form: &Value, kind: &str| {
            form["type"] == kind
                || form["type"].as_array().is_some_and(|all| all.iter().any(|it| it == kind))
        };
        let takes = |kind| forms.iter().any(|form| is_a(form, kind));
        let names: Vec<_> = forms.iter().flat_map(|form| names_in(form)).collect();
        Some(if refers_to("Place") {
            Form::Place
        } else if refers_to("TimeOfDay") {
            Form::Clock
        } else if !names.is_empty() {
            let is_any_text =
                |form: &&'static Value| is_a(form, "string") && names_in(form).is_empty();
            Form::Names { names, is_open: forms.iter().any(is_any_text) }
        } else if takes("number") || takes("integer") {
            let limit = |key, usual| self.find(schema, key).as_f64().unwrap_or(usual);
            let is_whole = !takes("number");
            Form::Number { least: limit("minimum", -1e6), most: limit("maximum", 1e6), is_whole }
        } else if takes("boolean") {
            Form::Flag
        } else if self.find(schema, "format") == "color" {
            Form::Colour
        } else if takes("string") {
            Form::Text
        } else if matches!(self.form_of_entries(schema), Some(Form::Text | Form::Colour)) {
            Form::Texts
        } else {
            return None;
        })
    }

    fn form_of_entries(self, schema: &'static Value) -> Option<Form> {
        Some(self.find(schema, "items")).filter(|it| it.is_object()).and_then(|it| self.form(it))
    }
}

fn names_in(form: &'static Value) -> Vec<Name> {
    let about = form["description"].as_str().unwrap_or_default();
    let names = form["enum"].as_array().into_iter().flatten().chain([&form["const"]]);
    names.filter_map(Value::as_str).map(|name| Name { name, about }).collect()
}
