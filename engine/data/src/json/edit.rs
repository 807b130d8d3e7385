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
}

impl Edit {
    /// The changed text, unless it is not JSON or the path leads through the wrong kind of value.
    pub fn apply(&self, text: &str) -> Option<String> {
        let root = syntax::parse(text).ok()?;
        let (Self::Set(path, _) | Self::Insert(path, ..) | Self::Remove(path)) = self;
        let (mut parent, mut node, mut last, mut missing) = (&root, &root, "", Vec::new());
        for step in steps(path) {
            match child(node, step).filter(|_| missing.is_empty()) {
                Some(next) => (parent, node, last) = (node, next, step),
                None => missing.push(step),
            }
        }
        let text = Text(text);
        match (self, missing.is_empty()) {
            (Self::Set(_, value), true) => Some(text.with(&[(range(node), inline(value))])),
            (Self::Set(_, value), false) => text.add_field(node, &missing, value.clone()),
            (Self::Insert(_, _, value), false) => text.add_field(node, &missing, json!([value])),
            (Self::Insert(_, index, value), true) => {
                node.as_array().map(|_| text.add(node, *index, &|_| inline(value)))
            }
            (Self::Remove(_), false) => Some(text.0.to_owned()),
            (Self::Remove(_), true) => {
                let fields = parent.as_object().map(|object| &object.properties);
                let field =
                    fields.into_iter().flatten().position(|field| field.name.as_str() == last);
                Some(text.remove(parent, field.or(last.parse().ok())?))
            }
        }
    }
}

/// The bytes of each field of an object, or each entry of a list.
fn entries(node: &Node) -> Vec<Range<usize>> {
    match node {
        Node::Object(object) => object.properties.iter().map(range).collect(),
        Node::Array(array) => array.elements.iter().map(range).collect(),
        _ => Vec::new(),
    }
}

#[derive(Clone, Copy)]
struct Text<'t>(&'t str);

impl<'t> Text<'t> {
    /// With each range replaced. They are in order, and do not overlap.
    fn with(self, changes: &[(Range<usize>, String)]) -> String {
        let newline = if self.0.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = self.0.to_owned();
        for (range, new) in changes.iter().rev() {
            text.replace_range(range.clone(), &new.replace('\n', newline));
        }
        text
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

    fn add_field(self, object: &Node, keys: &[&str], value: Value) -> Option<String> {
        object.as_object()?;
        let value = keys[1..].iter().rev().fold(value, |value, &key| json!({ key: value }));
        let field = |indent: Option<&str>| {
            let value = indent.map_or_else(|| inline(&value), |indent| block(&value, indent));
            format!("{}: {value}", quote(keys[0]))
        };
        Some(self.add(object, usize::MAX, &field))
    }

    /// `entry` is told its indent if it gets a line of its own, as it does if its neighbour has.
    fn add(self, within: &Node, index: usize, entry: &dyn Fn(Option<&str>) -> String) -> String {
        let (entries, whole) = (entries(within), range(within));
        let Some(neighbour) = entries.get(index.min(entries.len()).saturating_sub(1)) else {
            let (outer, inside) = (self.indent(whole.start), whole.start + 1);
            let inner = format!("{outer}  ");
            let closing = if whole.len() == 2 { format!("\n{outer}") } else { String::new() };
            return self
                .with(&[(inside..inside, format!("\n{inner}{}{closing}", entry(Some(&inner))))]);
        };
        let indent = self.begins_line(neighbour.start).then(|| self.indent(neighbour.start));
        let gap = indent.map_or(" ".to_owned(), |indent| format!("\n{indent}"));
        let (entry, start, end) = (entry(indent), neighbour.start, neighbour.end);
        if index == 0 {
            return self.with(&[(start..start, format!("{entry},{gap}"))]);
        }
        // A comment at the end of the neighbour's line stays with the neighbour.
        let (line_end, rest) = (self.line_end(end), self.0[end..self.line_end(end)].trim_start());
        match rest.strip_prefix(',') {
            Some(rest) if indent.is_some() && rest.trim_start().starts_with("//") => {
                self.with(&[(line_end..line_end, format!("{gap}{entry},"))])
            }
            None if indent.is_some()
                && rest.starts_with("//")
                && self.comma_after(end).is_none() =>
            {
                self.with(&[(end..end, ",".to_owned()), (line_end..line_end, gap + &entry)])
            }
            _ => self.with(&[(end..end, format!(",{gap}{entry}"))]),
        }
    }

    fn remove(self, within: &Node, index: usize) -> String {
        let entries = entries(within);
        let (Range { start, end }, comma) =
            (entries[index].clone(), self.comma_after(entries[index].end));
        let cut = |range: Range<usize>| (range, String::new());
        let spaces = self.0[..start].trim_end_matches([' ', '\t']).len();
        let line_break = self.0[..spaces].trim_end_matches('\n').trim_end_matches('\r').len();
        let rest = self.0[end..self.line_end(end)].trim();
        let has_own_line = self.begins_line(start) && ["", ","].contains(&rest);
        let mut cuts = Vec::new();
        if comma.is_none() && index > 0 {
            cuts.extend(self.comma_after(entries[index - 1].end).map(|at| cut(at..at + 1)));
        }
        cuts.push(cut(match (has_own_line, self.begins_line(start)) {
            (true, _) => line_break..end,
            (false, true) => start..end,
            (false, false) => spaces..end,
        }));
        cuts.extend(comma.map(|at| cut(at..at + 1)));
        self.with(&cuts)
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
}
