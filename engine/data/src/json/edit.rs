//! Changes one value in a JSON text, and leaves its comments and layout as they were.
//!
//! jsonc-parser's CST is not used: it starts a new line for every added field, even in a one-line
//! object such as a road point, and removes the comments on a line with the entry.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use serde_json::{Value, json};

use super::syntax::{self, child, range, steps};
use super::write::{block, inline, quote};

/// One change to a file. Paths are written as `road.points[3].x`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Replaces a value, or adds a field and any objects on the way to it.
    Set(String, Value),
    /// Puts a value into a list, before the given entry or after the last. It makes the list if
    /// there is none.
    Insert(String, usize, Value),
    /// Takes away a field or a list's entry, if it is there.
    Remove(String),
    /// The same as [`Self::Insert`], for several values in their order.
    InsertAll(String, usize, Vec<Value>),
}

/// Ranges of bytes, and what replaces each. They are in order, and do not overlap.
type Changes = Vec<(Range<usize>, String)>;

/// What an edit comes to in one text.
struct Patch {
    changes: Changes,
    /// The bytes that it depends on.
    reads: Range<usize>,
    /// Whether an edit of bytes before those would come to the same with it as without.
    is_local: bool,
}

impl Edit {
    /// The changed text, unless it is not JSON or the path leads through the wrong kind of value.
    pub fn apply(&self, text: &str) -> Option<String> {
        Self::apply_all(std::slice::from_ref(self), text)
    }

    /// Makes edits one after another. Those that run from the end of the text towards its start
    /// share one parse, so thousands of them take little longer than one.
    pub fn apply_all(mut edits: &[Self], text: &str) -> Option<String> {
        let mut text = text.to_owned();
        while !edits.is_empty() {
            let root = syntax::parse(&text).ok()?;
            let (mut changes, mut untouched) = (Changes::new(), text.len());
            let mut patch = edits[0].patch(&root, Text(&text))?;
            loop {
                untouched = untouched.min(patch.reads.start);
                changes.extend(patch.changes.into_iter().rev());
                edits = &edits[1..];
                let next = edits.first().filter(|_| patch.is_local);
                match next.and_then(|edit| edit.patch(&root, Text(&text))) {
                    Some(next) if next.reads.end <= untouched => patch = next,
                    _ => break,
                }
            }
            changes.reverse();
            text = Text(&text).with(&changes);
        }
        Some(text)
    }

    fn patch(&self, root: &Node, text: Text) -> Option<Patch> {
        let (Self::Set(path, _)
        | Self::Insert(path, ..)
        | Self::InsertAll(path, ..)
        | Self::Remove(path)) = self;
        let (mut parent, mut node, mut last, mut missing) = (root, root, "", Vec::new());
        for step in steps(path) {
            match child(node, step).filter(|_| missing.is_empty()) {
                Some(next) => (parent, node, last) = (node, next, step),
                None => missing.push(step),
            }
        }
        let insert = |index, values: &[Value]| match values {
            [] => Some(Vec::new()),
            _ if !missing.is_empty() => text.add_field(node, &missing, values.into()),
            _ => node.as_array().map(|_| {
                let lines = |indent: Option<&str>| {
                    let gap = indent.map_or(", ".to_owned(), |indent| format!(",\n{indent}"));
                    values.iter().map(inline).collect::<Vec<_>>().join(&gap)
                };
                text.add(node, index, &lines)
            }),
        };
        let changes = match (self, missing.is_empty()) {
            (Self::Set(_, value), true) => vec![(range(node), inline(value))],
            (Self::Set(_, value), false) => text.add_field(node, &missing, value.clone())?,
            (Self::Insert(_, index, value), _) => insert(*index, std::slice::from_ref(value))?,
            (Self::InsertAll(_, index, values), _) => insert(*index, values)?,
            (Self::Remove(_), false) => Vec::new(),
            (Self::Remove(_), true) => {
                let fields = parent.as_object().map(|object| &object.properties);
                let field =
                    fields.into_iter().flatten().position(|field| field.name.as_str() == last);
                let changes = text.remove(parent, field.or(last.parse().ok())?)?;
                let reads = changes.first()?.0.start..changes.last()?.0.end;
                // Without a comma of its own, it takes that of the entry before.
                let is_local = text.comma_after(range(node).end).is_some();
                return Some(match parent {
                    Node::Array(_) => Patch { changes, reads, is_local },
                    _ => Patch { changes, reads: range(parent), is_local: true },
                });
            }
        };
        Some(Patch { changes, reads: range(node), is_local: true })
    }
}

/// The bytes of a field of an object, or of an entry of a list.
fn entry_at(node: &Node, index: usize) -> Option<Range<usize>> {
    match node {
        Node::Object(object) => object.properties.get(index).map(range),
        Node::Array(array) => array.elements.get(index).map(range),
        _ => None,
    }
}

fn entry_count(node: &Node) -> usize {
    match node {
        Node::Object(object) => object.properties.len(),
        Node::Array(array) => array.elements.len(),
        _ => 0,
    }
}

#[derive(Clone, Copy)]
struct Text<'t>(&'t str);

impl<'t> Text<'t> {
    fn with(self, changes: &Changes) -> String {
        let newline = if self.0.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut text, mut copied) = (String::with_capacity(self.0.len()), 0);
        for (range, new) in changes {
            text += &self.0[copied..range.start];
            text += &new.replace('\n', newline);
            copied = range.end;
        }
        text + &self.0[copied..]
    }

    fn line_start(self, at: usize) -> usize {
        self.0[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(self, at: usize) -> usize {
        self.0[at..].find(['\r', '\n']).map_or(self.0.len(), |length| at + length)
    }

    fn indent(self, at: usize) -> &'t str {
        let line = &self.0[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    fn begins_line(self, at: usize) -> bool {
        self.line_start(at) + self.indent(at).len() == at
    }

    /// The comma that follows an entry, past any space and comments.
    fn comma_after(self, at: usize) -> Option<usize> {
        let mut rest = self.0[at..].trim_start();
        while rest.starts_with('/') {
            let end = if rest.starts_with("//") { "\n" } else { "*/" };
            rest = rest[2..].split_once(end)?.1.trim_start();
        }
        rest.starts_with(',').then(|| self.0.len() - rest.len())
    }

    fn add_field(self, object: &Node, keys: &[&str], value: Value) -> Option<Changes> {
        object.as_object()?;
        let value = keys[1..].iter().rev().fold(value, |value, &key| json!({ key: value }));
        let field = |indent: Option<&str>| {
            let value = indent.map_or_else(|| inline(&value), |indent| block(&value, indent));
            format!("{}: {value}", quote(keys[0]))
        };
        Some(self.add(object, usize::MAX, &field))
    }

    /// `entry` is told its indent if it gets a line of its own, as it does if its neighbour has.
    fn add(self, within: &Node, index: usize, entry: &dyn Fn(Option<&str>) -> String) -> Changes {
        let (before, whole) = (index.min(entry_count(within)).saturating_sub(1), range(within));
        let Some(neighbour) = entry_at(within, before) else {
            let (outer, inside) = (self.indent(whole.start), whole.start + 1);
            let inner = format!("{outer}  ");
            let closing = if whole.len() == 2 { format!("\n{outer}") } else { String::new() };
            return vec![(inside..inside, format!("\n{inner}{}{closing}", entry(Some(&inner))))];
        };
        let indent = self.begins_line(neighbour.start).then(|| self.indent(neighbour.start));
        let gap = indent.map_or(" ".to_owned(), |indent| format!("\n{indent}"));
        let (entry, start, end) = (entry(indent), neighbour.start, neighbour.end);
        if index == 0 {
            return vec![(start..start, format!("{entry},{gap}"))];
        }
        // A comment at the end of the neighbour's line stays with the neighbour.
        let (line_end, rest) = (self.line_end(end), self.0[end..self.line_end(end)].trim_start());
        match rest.strip_prefix(',') {
            Some(rest) if indent.is_some() && rest.trim_start().starts_with("//") => {
                vec![(line_end..line_end, format!("{gap}{entry},"))]
            }
            None if indent.is_some()
                && rest.starts_with("//")
                && self.comma_after(end).is_none() =>
            {
                vec![(end..end, ",".to_owned()), (line_end..line_end, gap + &entry)]
            }
            _ => vec![(end..end, format!(",{gap}{entry}"))],
        }
    }

    fn remove(self, within: &Node, index: usize) -> Option<Changes> {
        let Range { start, end } = entry_at(within, index)?;
        let comma = self.comma_after(end);
        let cut = |range: Range<usize>| (range, String::new());
        let spaces = self.0[..start].trim_end_matches([' ', '\t']).len();
        let line_break = self.0[..spaces].trim_end_matches('\n').trim_end_matches('\r').len();
        let rest = self.0[end..self.line_end(end)].trim();
        let has_own_line = self.begins_line(start) && ["", ","].contains(&rest);
        let mut cuts = Vec::new();
        if comma.is_none() && index > 0 {
            cuts.extend(
                self.comma_after(entry_at(within, index - 1)?.end).map(|at| cut(at..at + 1)),
            );
        }
        cuts.push(cut(match (has_own_line, self.begins_line(start)) {
            (true, _) => line_break..end,
            (false, true) => start..end,
            (false, false) => spaces..end,
        }));
        cuts.extend(comma.map(|at| cut(at..at + 1)));
        Some(cuts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"{
  // Mine.
  "points": [
    { "x": 1, "z": 2.50 }, // first
    { "x": 3, "z": 4 } // last
  ]
}"#;

    fn changed(edit: Edit) -> String {
        let (unix, windows) = (edit.apply(TEXT).unwrap(), edit.apply(&TEXT.replace('\n', "\r\n")));
        assert_eq!(windows.unwrap(), unix.replace('\n', "\r\n"));
        unix
    }

    #[test]
    fn an_edit_touches_nothing_else() {
        let set = |path: &str| changed(Edit::Set(path.into(), json!(7)));
        assert_eq!(set("points[1].x"), TEXT.replace("\"x\": 3", "\"x\": 7"));
        assert_eq!(set("points[0].y"), TEXT.replace("2.50", "2.50, \"y\": 7"));
        assert_eq!(set("land.seed"), TEXT.replace("  ]", "  ],\n  \"land\": { \"seed\": 7 }"));
        assert_eq!(changed(Edit::Remove("points[0].z".into())), TEXT.replace(", \"z\": 2.50", ""));
        assert_eq!(changed(Edit::Remove("points[0].x".into())), TEXT.replace("\"x\": 1, ", ""));
    }

    #[test]
    fn a_new_entry_gets_its_own_line_and_removing_it_restores_the_text() {
        for index in 0..3 {
            let longer = changed(Edit::Insert("points".into(), index, json!({ "x": 9 })));
            assert_eq!(
                longer.lines().nth(3 + index).unwrap().trim_end_matches(','),
                "    { \"x\": 9 }"
            );
            assert_eq!(Edit::Remove(format!("points[{index}]")).apply(&longer).unwrap(), TEXT);
        }
    }

    #[test]
    fn edits_that_share_a_parse_come_to_the_same_as_one_at_a_time() {
        let mut edits = Vec::new();
        for index in 0..3 {
            edits.extend([
                Edit::Remove(format!("points[{index}]")),
                Edit::Insert("points".into(), index, json!({ "x": 8 })),
            ]);
            for path in ["x", "y", "z"].map(|key| format!("points[{index}].{key}")) {
                edits.extend([Edit::Set(path.clone(), json!(7)), Edit::Remove(path)]);
            }
        }
        let one_line = r#"{ "points": [{ "x": 1, "z": 2 }, { "x": 3, "z": 4 }, { "x": 5 }] }"#;
        let three = TEXT.replace("// first", "// first\n    { \"x\": 2 },");
        for text in [TEXT, one_line, &three] {
            for (first, second) in edits.iter().flat_map(|a| edits.iter().map(move |b| (a, b))) {
                let apart = first.apply(text).and_then(|text| second.apply(&text));
                let together = Edit::apply_all(&[first.clone(), second.clone()], text);
                assert_eq!(together, apart, "{first:?}, then {second:?}");
            }
        }
    }

    #[test]
    fn several_new_entries_get_a_line_each() {
        let values = vec![json!({ "x": 8 }), json!({ "x": 9 })];
        let lines = "// first\n    { \"x\": 8 },\n    { \"x\": 9 },";
        let longer = changed(Edit::InsertAll("points".into(), 1, values));
        assert_eq!(longer, TEXT.replace("// first", lines));
    }
}
