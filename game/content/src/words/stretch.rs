//! A test language: English with accents, and a third longer.

use std::borrow::Cow;

const VOWELS: [(char, char); 10] = [
    ('a', 'ä'),
    ('e', 'é'),
    ('i', 'ï'),
    ('o', 'ô'),
    ('u', 'ü'),
    ('A', 'Å'),
    ('E', 'É'),
    ('I', 'Î'),
    ('O', 'Ö'),
    ('U', 'Ü'),
];

/// Each vowel is followed by itself with an accent.
pub(super) fn stretched(text: &str) -> Cow<'_, str> {
    let accented = |letter| VOWELS.iter().find(|(plain, _)| *plain == letter).map(|pair| pair.1);
    text.chars().flat_map(|letter| [Some(letter), accented(letter)]).flatten().collect()
}
