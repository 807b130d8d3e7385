//! Every word that a player reads, from the Fluent catalogues in `assets/words` and the player's own.

mod current;
mod language;
mod numbers;
mod prose;
mod stretch;
#[cfg(test)]
mod tests;
mod translation;

use std::sync::{Arc, LazyLock};

pub use current::{confine_to_this_thread, speak};
pub use fluent_bundle::FluentValue as Value;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
pub use language::{Language, install, set_system_locales};
pub use numbers::{decimal_mark, figure};
pub use prose::prose;
pub use translation::Translation;

/// The ending of a language's file.
pub const ENDING: &str = "ftl";

/// A message of the catalogue, by its identifier, with any variables that it takes. It comes from
/// the [current](Words::current) words unless others are given first.
///
/// ```
/// use chicane_content::tr;
///
/// assert_eq!(tr!("editor-faults", count = 1), "1 fault");
/// assert_eq!(tr!("editor-faults", count = 2), "2 faults");
/// ```
#[macro_export]
macro_rules! tr {
    ($id:literal $($variables:tt)*) => {
        $crate::tr!($crate::words::Words::current(), $id $($variables)*)
    };
    ($words:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format($id, [$((stringify!($name), $crate::words::Value::from($value))),*])
    };
}

/// One language's messages, with English for those that it lacks.
pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

/// An empty one.
impl Default for Words {
    fn default() -> Self {
        Self { language: Language::english(), bundle: FluentBundle::new_concurrent(Vec::new()) }
    }
}

impl Words {
    /// Those of the language that was last [spoken](speak), which is English at first.
    pub fn current() -> Arc<Self> {
        static ENGLISH: LazyLock<Arc<Words>> =
            LazyLock::new(|| Arc::new(Words::of(Language::english())));
        current::words().unwrap_or_else(|| ENGLISH.clone())
    }

    /// The messages of a language.
    pub fn of(language: Language) -> Self {
        let bundle = FluentBundle::new_concurrent(vec![language.identifier()]);
        let mut words = Self { language, bundle };
        // Lines are laid out one at a time, and the marks would send each to the shaper.
        words.bundle.set_use_isolating(false);
        if words.language.is_stretched() {
            words.bundle.set_transform(Some(stretch::stretched));
        }
        words.add(chicane_assets::WORDS.to_owned());
        words.add(words.language.messages.to_string());
        words
    }

    /// The same, with plain text in place of the messages of these identifiers.
    pub fn replacing<'a>(&self, messages: impl IntoIterator<Item = (String, &'a str)>) -> Self {
        // Every character is escaped, so that none is taken for Fluent's syntax.
        let escape = |letter| format!("\\U{:06X}", u32::from(letter));
        let own = messages.into_iter().map(|(id, text)| {
            format!("{id} = {{ \"{}\" }}\n", text.chars().map(escape).collect::<String>())
        });
        let mut words = Self::of(self.language.clone());
        words.add(own.collect());
        words
    }

    fn add(&mut self, source: String) {
        let resource = FluentResource::try_new(source).unwrap_or_else(|(partial, _)| partial);
        self.bundle.add_resource_overriding(resource);
    }

    /// The one that they are in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Of every message in the English catalogue.
    pub fn identifiers() -> impl Iterator<Item = &'static str> {
        chicane_assets::WORDS.lines().filter_map(translation::identifier_of)
    }

    /// Whether it is what some language calls a player who has chosen no name.
    pub fn is_default_name(&self, name: &str) -> bool {
        let mut lines = chicane_assets::LANGUAGES.iter().flat_map(|(_, source)| source.lines());
        name == tr!(self, "default-name")
            || lines.any(|line| line.strip_prefix("default-name = ") == Some(name))
    }

    /// A message that takes no variables, if there is one of that identifier.
    pub fn find(&self, id: &str) -> Option<String> {
        self.bundle.has_message(id).then(|| self.format(id, []))
    }

    /// What [`tr!`] calls. A message that is missing shows as its identifier.
    pub fn format<const N: usize>(&self, id: &str, variables: [(&str, Value); N]) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        let variables = FluentArgs::from_iter(variables);
        let format =
            |pattern| self.bundle.format_pattern(pattern, Some(&variables), &mut Vec::new());
        let text = pattern.map_or(id.into(), format);
        // Warnings go to the terminal too.
        if self.language.is_own { chicane_data::printable(&text) } else { text.into_owned() }
    }
}
