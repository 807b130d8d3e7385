//! Numbers as a locale writes them.

use num_format::{Locale, ToFormattedString};
use unic_langid::LanguageIdentifier;

use super::Words;

/// Smaller whole parts are not grouped, as in most typography.
const GROUPED: u64 = 10_000;

/// The marks between a number's parts, from the Unicode locale data.
#[derive(Clone, Copy)]
pub(super) struct Marks(Locale);

impl Marks {
    /// Those of the first locale that is known, by itself or by its language.
    pub(super) fn of<'a>(mut locales: impl Iterator<Item = &'a LanguageIdentifier>) -> Self {
        let known = locales.find_map(|locale| {
            Locale::from_name(locale.to_string())
                .or(Locale::from_name(locale.language.as_str()))
                .ok()
        });
        // The digits stay Western, and so must the marks between them.
        Self(known.filter(|locale| matches!(locale.decimal(), "." | ",")).unwrap_or(Locale::en))
    }

    pub(super) fn write(self, value: f64, places: usize) -> String {
        let plain = format!("{value:.places$}");
        let digits = plain.trim_start_matches('-');
        let whole = digits.split('.').next().unwrap_or(digits);
        let grouped = whole.parse::<u64>().ok().filter(|&whole| whole >= GROUPED);
        let grouped = grouped.map_or(whole.to_owned(), |it| it.to_formatted_string(&self.0));
        plain.replace('.', self.0.decimal()).replacen(whole, &grouped, 1)
    }
}

/// To so many decimal places, in the current language.
pub fn figure(value: impl Into<f64>, places: usize) -> String {
    Words::current().language.marks.write(value.into(), places)
}

/// The current language's.
pub fn decimal_mark() -> &'static str {
    Words::current().language.marks.0.decimal()
}
