//! Refuses a text that would take too long, or too much memory, to parse.

use std::collections::HashSet;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::{Fault, Finding, quoted};

/// More than any format of ours allows. A value takes some 200 bytes however short it is.
const MOST_OBJECTS: usize = 150_000;
const MOST_VALUES: usize = 3_000_000;
const MOST_KEYS: usize = 1_400_000;
/// Our formats have a few hundred different keys, and a map's tags a few thousand.
const MOST_DIFFERENT_KEYS: usize = 10_000;
/// Of keys that the reader does not know, however many of them are alike.
const MOST_UNKNOWN_KEYS: usize = 20_000;

pub(super) fn check(text: &str, is_known: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
    let count =
        |marks: [u8; 2]| text.bytes().filter(|&it| it == marks[0] || it == marks[1]).count();
    for (marks, most, what) in
        [(*b"{{", MOST_OBJECTS, "{objects}"), (*b",[", MOST_VALUES, "values")]
    {
        if count(marks) > most {
            return Err(too_many(most, what));
        }
    }
    if count(*b"::") > MOST_DIFFERENT_KEYS { check_keys(text, is_known) } else { Ok(()) }
}

fn too_many(most: usize, what: &str) -> Fault {
    let message = format!("the file has more than the limit of {most} {what}");
    let help = "thin it out: keep its longest list, such as one of points, to 100000 entries";
    Finding::error("", message).help(help).into()
}

/// A fault of syntax ends the count, and is left for the parser to report.
fn check_keys(text: &str, is_known: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut different, mut keys, mut unknown) = (HashSet::new(), 0, 0);
    let mut last = None;
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            Token::String(word) => last = Some((word, span)),
            Token::Word(word) | Token::Number(word) => last = Some((word.into(), span)),
            Token::Colon => {
                let Some((key, span)) = last.take() else { continue };
                (keys, unknown) = (keys + 1, unknown + usize::from(!is_known(&key)));
                let excess = if keys > MOST_KEYS {
                    return Err(too_many(MOST_KEYS, "keys"));
                } else if unknown > MOST_UNKNOWN_KEYS {
                    format!("{MOST_UNKNOWN_KEYS} unknown keys")
                } else if different.insert(key.clone()) && different.len() > MOST_DIFFERENT_KEYS {
                    format!("{MOST_DIFFERENT_KEYS} different keys")
                } else {
                    continue;
                };
                let message = format!(
                    "the file has more than the limit of {excess}, such as {}",
                    quoted(&key)
                );
                let finding = Finding::error("", message).help("remove the unknown keys");
                return Err(Fault::in_text(text, span, finding));
            }
            _ => {}
        }
    }
    Ok(())
}
