//! Text as people save and type it.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const CLOSE: f64 = 0.6;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Anything else is taken to be
/// Windows-1252, which is what Western spreadsheets and old editors write.
///
/// With no mark, UTF-16 is known by a first character below U+0100 and at least one more.
pub fn decode_text(bytes: &[u8]) -> String {
    let has_zero_from = |first| bytes.iter().skip(first).step_by(2).any(|&byte| byte == 0);
    // `chardetng` and `charset-normalizer-rs` do not detect UTF-16 that has no mark.
    let unmarked = match bytes {
        [1..=255, 0, ..] if has_zero_from(3) => UTF_16LE,
        [0, 1..=255, ..] if has_zero_from(2) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    unmarked.decode(bytes).0.into_owned()
}

/// Text from a file, with anything that would command a terminal replaced, one character for one.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// The first 40 characters of a user's word, [`printable`] and in backticks, for a message.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(40).collect();
    format!("`{}{}`", printable(&start), if start.len() < word.len() { "…" } else { "" })
}

/// The name that is most like `word`, and how alike they are, from 0 to 1.
pub fn nearest_name<'a>(
    word: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    let word = start_in_lower_case(word);
    let measure = |name: &'a str| {
        let lower = start_in_lower_case(name);
        let spelling = strsim::normalized_damerau_levenshtein(&word, &lower);
        let likeness = (strsim::jaro_winkler(&word, &lower) + spelling) / 2.0;
        // People seldom slip on the first letter, and often give part of a name, or more than it.
        let starts_alike = word.chars().next() == lower.chars().next();
        let overlaps = overlap(&word, &lower);
        (likeness + 0.2 * f64::from(starts_alike) + 0.25 * f64::from(overlaps), (name, likeness))
    };
    names.into_iter().map(measure).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, nearest)| nearest)
}

/// The [nearest name](nearest_name), if `word` may well be a slip for it.
pub fn close_name<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (name, likeness) = nearest_name(word, names)?;
    let [word, lower] = [word, name].map(start_in_lower_case);
    let slips = strsim::damerau_levenshtein(&word, &lower);
    let [a, b] = [&word, &lower].map(|text| text.chars().count());
    let is_alike = likeness >= CLOSE && 3 * slips <= a.max(b);
    // Two slips leave little of a short word, so its first letter must vouch for it.
    let is_mistyped = word.chars().next() == lower.chars().next() && slips <= 2 && slips < a.min(b);
    (is_alike || is_mistyped || overlap(&word, &lower)).then_some(name)
}

fn start_in_lower_case(text: &str) -> String {
    text.chars().take(64).flat_map(char::to_lowercase).collect()
}

fn overlap(a: &str, b: &str) -> bool {
    a.len().min(b.len()) > 2 && (a.contains(b) || b.contains(a))
}
