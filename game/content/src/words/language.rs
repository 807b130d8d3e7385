//! The languages that there are, and which of them a player gets.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use chicane_assets::{LANGUAGES, WORDS};
use chicane_data::json::read_file;
use chicane_data::{Finding, Report, quoted};
use chicane_system::files;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use unic_langid::LanguageIdentifier;

use super::numbers::Marks;
use super::{ENDING, Translation, prose};
use crate::paths;

/// In the user's data folder.
const FOLDER: &str = "languages";
/// English in longer, accented words, by the tag that Android and Chromium give it.
const STRETCHED: &str = "en-XA";

static SYSTEM_LOCALES: OnceLock<Vec<LanguageIdentifier>> = OnceLock::new();

/// Says which locales the user prefers, best first. Until the shell does, that is English.
pub fn set_system_locales(locales: impl IntoIterator<Item = String>) {
    // These two mean that nothing is to be translated, whatever follows them.
    let wanted = locales.into_iter().take_while(|tag| tag != "C" && tag != "POSIX");
    _ = SYSTEM_LOCALES.set(wanted.filter_map(|tag| tag.parse().ok()).collect());
}

/// A language's messages, and the way that it writes numbers.
#[derive(Clone)]
pub struct Language {
    tag: LanguageIdentifier,
    /// In Fluent's syntax.
    pub(super) messages: Arc<str>,
    pub(super) marks: Marks,
    /// Whether any of it is from the user's file.
    pub(super) is_own: bool,
}

impl Language {
    pub(super) fn english() -> Self {
        Self::shipped("en".parse().unwrap_or_default())
    }

    /// With no messages, if none is shipped for that tag.
    fn shipped(tag: LanguageIdentifier) -> Self {
        let source = LANGUAGES[1..].iter().find(|(shipped, _)| tag == *shipped);
        let messages = source.map_or("", |(_, source)| source).into();
        let locales = SYSTEM_LOCALES.get().into_iter().flatten();
        let regional = locales.filter(|locale| locale.language == tag.language);
        Self { marks: Marks::of(regional.chain([&tag])), tag, messages, is_own: false }
    }

    /// The tags of the shipped ones, and then of the user's own.
    pub fn tags() -> Vec<String> {
        let mut tags: Vec<_> = LANGUAGES.iter().map(|(tag, _)| (*tag).to_owned()).collect();
        for tag in own_files().map(|(tag, _)| tag.to_string()) {
            tags.extend((!tags.contains(&tag)).then_some(tag));
        }
        tags
    }

    /// The one that a setting names or, with none or one that has gone, the nearest to the system's.
    pub fn chosen(setting: Option<&str>) -> (Self, Option<Report>) {
        let named = setting.and_then(|tag| tag.parse().ok());
        let wanted = named.iter().chain(SYSTEM_LOCALES.get().into_iter().flatten());
        Self::nearest(&wanted.collect::<Vec<_>>()).unwrap_or((Self::english(), None))
    }

    /// By its tag, or from a file. The report has the faults of messages that were left out.
    pub fn find(argument: &str) -> anyhow::Result<(Self, Option<Report>)> {
        if paths::has_extension(Path::new(argument), ENDING) {
            return Ok(Self::read(Path::new(argument))?);
        }
        argument.parse().ok().and_then(|tag| Self::nearest(&[&tag])).ok_or_else(|| {
            let (tag, tags) = (quoted(argument), Self::tags().join(", "));
            anyhow::anyhow!("there is no language {tag}; there are {tags}, and any .{ENDING} file")
        })
    }

    pub(super) fn nearest(wanted: &[&LanguageIdentifier]) -> Option<(Self, Option<Report>)> {
        if let Some(&tag) = wanted.first().filter(|tag| ***tag == STRETCHED) {
            return Some((Self::shipped(tag.clone()), None));
        }
        let tags: Vec<LanguageIdentifier> =
            Self::tags().iter().filter_map(|tag| tag.parse().ok()).collect();
        let tag =
            *negotiate_languages(wanted, &tags, None, NegotiationStrategy::Matching).first()?;
        let own = own_files().find(|(own, _)| own == tag).map(|(_, path)| Self::read(&path));
        Some(match own.transpose() {
            Ok(Some(read)) => read,
            unread => (Self::shipped(tag.clone()), unread.err()),
        })
    }

    /// The file's name is its tag. It lies over the shipped language of that tag, if there is one.
    fn read(path: &Path) -> Result<(Self, Option<Report>), Report> {
        let Translation { messages, report, .. } = Translation::read(path)?;
        Ok((Self::over(tag_of(path)?, &messages), report.has_errors().then_some(report)))
    }

    /// The shipped language of that tag, with some of a [`Translation`]'s messages in place of its own.
    pub fn over(tag: LanguageIdentifier, messages: &str) -> Self {
        let shipped = Self::shipped(tag);
        Self {
            messages: format!("{}\n{messages}", shipped.messages).into(),
            is_own: true,
            ..shipped
        }
    }

    /// Such as `pt-BR`.
    pub fn tag(&self) -> String {
        self.tag.to_string()
    }

    /// Every message of it, as a file to translate from.
    pub fn source(&self) -> String {
        match self.messages.trim_start() {
            "" => format!("{WORDS}\n{}", prose::source()),
            messages => messages.to_owned(),
        }
    }

    pub(super) fn identifier(&self) -> LanguageIdentifier {
        self.tag.clone()
    }

    pub(super) fn is_stretched(&self) -> bool {
        self.tag == STRETCHED
    }
}

/// Copies a file among the user's languages, and returns its tag. An older one is kept beside it.
pub fn install(path: &Path) -> Result<String, Report> {
    let (Translation { messages, report, .. }, tag) = (Translation::read(path)?, tag_of(path)?);
    if messages.trim().is_empty() {
        return Err(report);
    }
    let own = own_files().find(|(own, _)| *own == tag).map(|(_, path)| path);
    let place = own.or(paths::user_data(&format!("{FOLDER}/{tag}.{ENDING}"))).unwrap_or_default();
    let (bytes, mut spare) =
        (read_file(path)?, (1..).map(|it| place.with_extension(format!("old-{it}"))));
    let copied = files().make_folder(place.parent().unwrap_or(&place)).and_then(|()| {
        if files().read(&place).is_ok_and(|old| old != bytes) {
            files().rename(&place, &spare.find(|it| !files().exists(it)).unwrap_or_default())?;
        }
        files().replace(&place, &bytes)
    });
    let fault = |error| Finding::error("", format!("it cannot be written: {error}"));
    copied.map(|()| tag.to_string()).map_err(|it| Report::of(&paths::shown(&place), fault(it)))
}

fn own_files() -> impl Iterator<Item = (LanguageIdentifier, PathBuf)> {
    let paths = paths::user_data(FOLDER).map(|folder| paths::visible_in(&folder));
    let paths = paths.into_iter().flatten().filter(|path| paths::has_extension(path, ENDING));
    paths.filter_map(|path| Some((tag_of(&path).ok()?, path)))
}

pub(super) fn tag_of(path: &Path) -> Result<LanguageIdentifier, Report> {
    let tag = path.file_stem().and_then(|stem| stem.to_str()?.parse::<LanguageIdentifier>().ok());
    // A longer first part is a word, such as `italian`, which no system would ask for.
    tag.filter(|tag| tag.language.as_str().len() <= 3).ok_or_else(|| {
        let finding = Finding::error("", "the file's name is not a language's tag");
        Report::of(&paths::shown(path), finding.help("call it `it.ftl` or `zh-TW.ftl`, say"))
    })
}
