//! Reading a language's file, and holding each of its messages to the English one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use chicane_data::json::read_file;
use chicane_data::{Fault, Finding, Report, close_name, decode_text, quoted};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser;

use super::{language, prose};
use crate::paths;

/// Of a file and of a message, in bytes.
const LARGEST: usize = 1 << 20;
const LONGEST: usize = 4000;
/// In a message. The parser calls itself for each, with no limit of its own.
const MOST_BRACKETS: usize = 60;
/// Beyond so many, faults are only counted.
const MOST_FAULTS: usize = 100;

/// The variables that each message is given.
static ENGLISH: LazyLock<BTreeMap<String, BTreeSet<String>>> = LazyLock::new(|| {
    let messages = parser::parse_runtime(chicane_assets::WORDS).into_iter().flat_map(|it| it.body);
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in messages {
        let Entry::Message(message) = entry else { continue };
        let uses = message.value.as_ref().map(Uses::of).unwrap_or_default();
        let within = uses.messages.iter().filter_map(|id| all.get(*id)).flatten().cloned();
        let variables = uses.variables.iter().map(ToString::to_string).chain(within).collect();
        all.insert(message.id.name.to_owned(), variables);
    }
    all.extend(prose::MESSAGES.iter().map(|(id, _)| (id.clone(), BTreeSet::new())));
    all
});

/// A language's file.
pub struct Translation {
    /// Those that can be used, in Fluent's syntax.
    pub messages: String,
    /// An error leaves out only its own message.
    pub report: Report,
    /// The identifiers of those that it lacks.
    pub missing: Vec<&'static str>,
}

impl Translation {
    /// It fails only for a fault of the whole file.
    pub fn read(path: &Path) -> Result<Self, Report> {
        let bytes = read_file(path)?;
        language::tag_of(path)?;
        Self::parse(&paths::shown(path), &bytes)
    }

    /// Likewise. `file` is its name in messages.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        if bytes.len() > LARGEST {
            let message = format!("it is over the limit of {} MB for a language", LARGEST >> 20);
            return Err(Report::of(file, Finding::error("", message)));
        }
        let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let (mut messages, mut faults, mut seen) = (String::new(), Vec::new(), BTreeSet::new());
        for span in entries(&text) {
            let (entry, has_room) = (&text[span.clone()], faults.len() < MOST_FAULTS);
            let (finding, id) = (fault_of(entry, has_room), identifier_of(entry));
            let is_sound =
                finding.as_ref().is_none_or(|(_, it)| it.severity != chicane_data::Severity::Error);
            if is_sound && let Some(id) = id {
                messages.extend([entry, "\n"]);
                if !seen.insert(id) && has_room {
                    let again =
                        Finding::warning("", format!("`{id}` is given again, and the last counts"));
                    faults.push(Fault::in_text(&text, span.start..span.start + id.len(), again));
                }
            }
            faults.extend(finding.filter(|_| has_room).map(|(at, finding)| {
                Fault::in_text(&text, span.start + at.start..span.start + at.end, finding)
            }));
        }
        if seen.is_empty() && faults.is_empty() {
            let help = "start from what `chicane language en` prints";
            faults.push(Finding::error("", "it has no messages").help(help).into());
        }
        let missing = ENGLISH.keys().map(String::as_str).filter(|id| !seen.contains(id)).collect();
        Ok(Self { messages, report: Report { file: file.to_owned(), faults }, missing })
    }
}

/// Of the message or the term that begins here, if one does.
pub(super) fn identifier_of(line: &str) -> Option<&str> {
    let end = line.find(|it: char| !it.is_ascii_alphanumeric() && it != '-' && it != '_')?;
    (end > 0 && line[end..].trim_start_matches([' ', '\t']).starts_with('=')).then(|| &line[..end])
}

/// Each message with the comments after it, and first whatever comes before them.
fn entries(text: &str) -> Vec<Range<usize>> {
    let lines = text.match_indices('\n').map(|(at, _)| at + 1);
    let starts = lines.filter(|&at| identifier_of(&text[at..]).is_some());
    let ends: Vec<_> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    ends.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Its worst fault, and where in it that is. Looking for a near name is slow, and needs `advises`.
fn fault_of(entry: &str, advises: bool) -> Option<(Range<usize>, Finding)> {
    let id = identifier_of(entry).unwrap_or_default();
    let at = |part: &str| entry.find(part).map_or(0..id.len(), |at| at..at + part.len());
    let error = |part: &str, message: String| Some((at(part), Finding::error("", message)));
    let lines = entry.lines().filter(|line| !line.starts_with('#'));
    let (length, brackets) = lines.fold((0, 0), |(length, brackets), line| {
        (length + line.len(), brackets + line.matches(['{', '(']).count())
    });
    if length > LONGEST || brackets > MOST_BRACKETS {
        return error(
            id,
            format!("it is over {LONGEST} bytes, or has over {MOST_BRACKETS} brackets"),
        );
    }
    if let Some(escape) = escape_that_splits_a_letter(entry) {
        return error(escape, format!("{} is no escape of a character's number", quoted(escape)));
    }
    let body = match parser::parse_runtime(entry) {
        Ok(resource) => resource.body,
        Err((_, errors)) => {
            let first = errors.first()?;
            // What is left open is found only at the next line.
            let at = first.pos.start.min(entry.trim_end().len());
            return Some((at..at + 1, Finding::error("", first.to_string())));
        }
    };
    let pattern = match body.first()? {
        Entry::Message(message) => message.value.as_ref(),
        _ => return error(id, "terms are not used; write the words out".to_owned()),
    };
    let Some(given) = ENGLISH.get(id) else {
        let near = advises.then(|| close_name(id, ENGLISH.keys().map(String::as_str))).flatten();
        let finding = Finding::warning("", format!("the game has no message {}", quoted(id)));
        let help = near.map(|near| format!("did you mean `{near}`?")).unwrap_or_default();
        return Some((at(id), finding.help(help)));
    };
    let Some(uses) = pattern.map(Uses::of).filter(|uses| !uses.has_other) else {
        return error(
            id,
            "a message may have only text, variables, choices by a variable, and other messages"
                .to_owned(),
        );
    };
    if let Some(name) = uses.variables.iter().find(|name| !given.contains(**name)) {
        let given: Vec<_> = given.iter().map(|name| format!("`${name}`")).collect();
        let given = if given.is_empty() { "no variable".to_owned() } else { given.join(", ") };
        return error(&format!("${name}"), format!("`{id}` is given {given}, and not `${name}`"));
    }
    if let Some(other) = uses.messages.iter().find(|it| **it == id || !ENGLISH.contains_key(**it)) {
        return error(other, format!("`{other}` is no other message of the game's"));
    }
    let swallowed = |line: &&str| identifier_of(line).is_some_and(|id| ENGLISH.contains_key(id));
    if let Some(line) = entry.lines().skip(1).map(str::trim_start).find(swallowed) {
        return error(line, "an indented line is part of the message above it".to_owned());
    }
    let is_used = |name: &&String| {
        uses.variables.contains(name.as_str())
            || uses.messages.iter().any(|it| ENGLISH[*it].contains(*name))
    };
    let unused = given.iter().find(|name| !is_used(name))?;
    Some((at(id), Finding::warning("", format!("`{id}` leaves out `${unused}`"))))
}

/// A `\u` or a `\U` whose digits are cut short by a character of several bytes. The parser panics at it.
fn escape_that_splits_a_letter(entry: &str) -> Option<&str> {
    [("\\u", 4), ("\\U", 6)].into_iter().find_map(|(mark, digits)| {
        entry.match_indices(mark).find_map(|(at, _)| {
            let mut after = entry[at + 2..].char_indices().take(digits);
            let (end, letter) = after.find(|(_, letter)| !letter.is_ascii_hexdigit())?;
            (!letter.is_ascii()).then(|| &entry[at..at + 2 + end + letter.len_utf8()])
        })
    })
}

/// What a message draws on.
#[derive(Default)]
struct Uses<'s> {
    variables: BTreeSet<&'s str>,
    messages: Vec<&'s str>,
    /// Anything else that Fluent allows.
    has_other: bool,
}

impl<'s> Uses<'s> {
    fn of(pattern: &Pattern<&'s str>) -> Self {
        let mut uses = Self::default();
        uses.add(pattern);
        uses
    }

    fn add(&mut self, pattern: &Pattern<&'s str>) {
        use InlineExpression::{MessageReference, StringLiteral, VariableReference};
        for element in &pattern.elements {
            let PatternElement::Placeable { expression } = element else { continue };
            match expression {
                Expression::Select { selector: VariableReference { id }, variants } => {
                    self.variables.insert(id.name);
                    variants.iter().for_each(|variant| self.add(&variant.value));
                }
                Expression::Inline(VariableReference { id }) => _ = self.variables.insert(id.name),
                Expression::Inline(MessageReference { id, attribute: None }) => {
                    self.messages.push(id.name)
                }
                Expression::Inline(StringLiteral { .. }) => {}
                _ => self.has_other = true,
            }
        }
    }
}
