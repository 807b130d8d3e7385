//! Gives a field of the selection a new value, with whatever must change along with it.

use chicane_content::tr;
use chicane_data::json::{Edit, number};
use chicane_data::printable;
use serde_json::{Value, json};

use super::item::{Item, Kind};
use super::schema::{Field, Form};
use super::version::{Version, value_at};
use super::{Editor, anchoring, fields, hills, values};

/// The metres of one step of a place.
const PLACE_STEP: f32 = 5.0;
/// Each medal's time, as a multiple of gold's.
const MEDALS: [(&str, f64); 3] = [("gold", 1.0), ("silver", 1.07), ("bronze", 1.18)];

impl Editor {
    pub(super) fn value_of(&self, item: Item) -> &Value {
        if item == Item::PICTURE { self.tracing.value() } else { self.document.value_of(item) }
    }

    /// Those of the selection, less any that several things cannot share.
    pub(super) fn fields(&self) -> Vec<&'static Field> {
        let (item, is_single) = (self.selection.primary(), self.selection.alike().len() == 1);
        let mut fields = fields::offered(item.kind, self.value_of(item));
        fields.retain(|field| is_single || field.key != "name" && field.form != Form::Place);
        fields
    }

    /// The file's value, or else the usual one.
    pub(super) fn field_value(&self, item: Item, field: &Field) -> Value {
        match value_at(self.value_of(item), &field.key) {
            Value::Null => fields::usual(&self.document, item, field).value,
            // A theme of the track's own goes by its base.
            Value::Object(theme) => theme.get("base").cloned().unwrap_or("parkland".into()),
            given => given.clone(),
        }
    }

    pub(super) fn step(&mut self, field: &Field, by: i32) {
        let stepped = |item: Item| {
            let old = self.field_value(item, field);
            let new = match (&field.form, &self.document.last_built) {
                (Form::Place, Some(track)) => {
                    // A row that has no end yet begins as long as one step.
                    let first = [&old, &self.value_of(item)["at"], &json!(0)].map(Value::clone);
                    let from = first.into_iter().find(|place| !place.is_null())?;
                    track.shifted_place(&from, PLACE_STEP * by as f32)
                }
                _ => values::stepped((item.kind, self.value_of(item)), field, &old, by),
            };
            Some((item, new?))
        };
        let changes: Vec<_> = self.selection.alike().into_iter().filter_map(stepped).collect();
        self.change(field, changes);
    }

    /// Gives every selected thing that has the field one value, or says why not. Null is the usual.
    pub(super) fn set(&mut self, field: &Field, value: Value) -> Result<(), String> {
        let item = self.selection.primary();
        let is_unknown = |track: &chicane_tracks::Track| track.distance_of_place(&value).is_none();
        let has_name =
            |(index, point): (usize, &Value)| index != item.index && point["name"] == value;
        if value.is_null() {
            if !self.can_reset(field) {
                return Err(tr!("editor-wants-value", field = fields::label(&field.key)));
            }
        } else if field.form == Form::Place
            && self.document.track.as_deref().is_some_and(is_unknown)
        {
            return Err(tr!("editor-wants-place", text = printable(&values::as_text(&value))));
        } else if (item.kind, &*field.key) == (Kind::Point, "name")
            && self.document.list(Kind::Point).iter().enumerate().any(has_name)
        {
            return Err(tr!("editor-name-taken", text = printable(&values::as_text(&value))));
        }
        let changes = self.selection.alike().into_iter().map(|item| (item, value.clone()));
        self.change(field, changes.collect());
        Ok(())
    }

    /// Whether the file may leave the field out.
    pub(super) fn can_reset(&self, field: &Field) -> bool {
        let kind = self.selection.primary().kind;
        let is_its_site = matches!(kind, Kind::Prop | Kind::Lamp)
            && ["x", "z", "at", "kind", "model"].contains(&&*field.key);
        !is_its_site && (!field.is_required || field.parent().is_some())
    }

    fn change(&mut self, field: &Field, mut changes: Vec<(Item, Value)>) {
        let base = self.document.version();
        changes
            .retain(|(item, _)| fields::offered(item.kind, self.value_of(*item)).contains(&field));
        let Some((first, value)) = changes.first() else { return };
        if *first == Item::PICTURE {
            return self.set_tracing(&field.key, value.clone());
        }
        let edits =
            changes.iter().rev().flat_map(|(item, new)| edits_for(&base, *item, field, new));
        let mut edits: Vec<_> = edits.collect();
        match (first.kind, &*field.key) {
            (Kind::Point, "x" | "y" | "z") => {
                if field.key == "y" && !value.is_null() {
                    edits.extend(hills::feet(&base, &self.selection.alike()));
                }
                self.document.reshape(&base, &edits, &Some);
            }
            _ => self.document.apply(&edits),
        }
    }
}

fn edits_for(version: &Version, item: Item, field: &Field, new: &Value) -> Vec<Edit> {
    let (own, usual) = (version.value_of(item), fields::usual(version, item, field));
    let leaves = new.is_null() || usual.is_implied && usual.value == *new && !field.is_required;
    let (path, parent_path) =
        (item.path(&field.key), item.path(field.parent().unwrap_or_default()));
    let parent = field.parent().map(|key| value_at(own, key));
    let is_alone = |it: &Value| it.as_object().is_some_and(|keys| keys.keys().eq([field.name()]));
    let mut edits = match (item.kind, &*field.key, new.as_str()) {
        (Kind::Track, "theme", Some(_))
            if own["theme"].is_object() && fields::base_theme(new).is_some() =>
        {
            return vec![Edit::Set("theme.base".into(), new.clone())];
        }
        (Kind::Track, key, _)
            if key.starts_with("theme.") && own["theme"].is_string() && !leaves =>
        {
            vec![Edit::Set("theme".into(), json!({ "base": own["theme"] }))]
        }
        (Kind::Point, "name", Some(name)) => anchoring::rename(version, item.index, name),
        (Kind::Point, "name", None) => anchoring::unname(version, |point| point == item.index),
        // Each kind of stunt has keys and ranges of its own.
        (Kind::Stunt, "kind", _) if own["kind"] != *new => {
            ["height", "length", "bank", "side"].map(|key| Edit::Remove(item.path(key))).into()
        }
        (Kind::Prop | Kind::Lamp, "to", _) if leaves => vec![Edit::Remove(item.path("every"))],
        (Kind::Track, "road.loop", _) if *new != false => vec![Edit::Remove("road.finish".into())],
        _ => Vec::new(),
    };
    edits.push(match (field.parent(), parent) {
        (_, Some(parent)) if leaves && (field.is_required || is_alone(parent)) => {
            Edit::Remove(parent_path)
        }
        _ if leaves => Edit::Remove(path),
        (Some("medals"), Some(Value::Null)) => Edit::Set(parent_path, medals(field.name(), new)),
        _ => Edit::Set(path, new.clone()),
    });
    edits
}

/// All three times, from one of them.
fn medals(name: &str, time: &Value) -> Value {
    let share = MEDALS.iter().find(|(medal, _)| *medal == name).map_or(1.0, |it| it.1);
    let gold = time.as_f64().unwrap_or(60.0) / share;
    MEDALS.iter().map(|(medal, share)| (*medal, number((gold * share).max(1.0), 2))).collect()
}
