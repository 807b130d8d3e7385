//! Every word that a player reads, from the Fluent catalogue in `assets/words`.

use std::sync::LazyLock;

pub use fluent_bundle::FluentValue as Value;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

static SHIPPED: LazyLock<Words> = LazyLock::new(|| Words::replacing([]));

/// A message of the catalogue, by its identifier, with any variables that it takes. It comes from
/// the shipped [`Words`] unless others are given first.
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
        $crate::tr!($crate::words::Words::shipped(), $id $($variables)*)
    };
    ($words:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format($id, [$((stringify!($name), $crate::words::Value::from($value))),*])
    };
}

/// A catalogue of messages.
pub struct Words(FluentBundle<FluentResource>);

/// An empty one.
impl Default for Words {
    fn default() -> Self {
        Self(FluentBundle::new_concurrent(vec!["en".parse().unwrap_or_default()]))
    }
}

impl Words {
    /// The catalogue as it is shipped.
    pub fn shipped() -> &'static Self {
        &SHIPPED
    }

    /// The shipped catalogue, with plain text in place of the messages of these identifiers.
    pub fn replacing<'a>(messages: impl IntoIterator<Item = (String, &'a str)>) -> Self {
        let Self(mut bundle) = Self::default();
        // The fonts have no glyphs for the marks that isolate a variable's direction.
        bundle.set_use_isolating(false);
        // Every character is escaped, so that none is taken for Fluent's syntax.
        let escape = |letter| format!("\\U{:06X}", u32::from(letter));
        let own = messages.into_iter().map(|(id, text)| {
            format!("{id} = {{ \"{}\" }}\n", text.chars().map(escape).collect::<String>())
        });
        for source in [chicane_assets::WORDS.to_owned(), own.collect()] {
            let resource = FluentResource::try_new(source).unwrap_or_else(|(partial, _)| partial);
            bundle.add_resource_overriding(resource);
        }
        Self(bundle)
    }

    /// Of every shipped message.
    pub fn identifiers() -> impl Iterator<Item = &'static str> {
        let messages =
            chicane_assets::WORDS.lines().filter(|line| line.starts_with(char::is_alphabetic));
        messages.filter_map(|line| line.split(' ').next())
    }

    /// A message that takes no variables, if there is one of that identifier.
    pub fn find(&self, id: &str) -> Option<String> {
        self.0.has_message(id).then(|| self.format(id, []))
    }

    /// What [`tr!`] calls. A message that is missing shows as its identifier.
    pub fn format<const N: usize>(&self, id: &str, variables: [(&str, Value); N]) -> String {
        let pattern = self.0.get_message(id).and_then(|message| message.value());
        let variables = FluentArgs::from_iter(variables);
        let format = |pattern| self.0.format_pattern(pattern, Some(&variables), &mut Vec::new());
        pattern.map_or(id.into(), format).into_owned()
    }
}
