//! `chicane language`, and the flag that chooses one.

use std::process::ExitCode;

use chicane_content::tr;
use chicane_content::words::{self, Language, Words};
use chicane_data::Report;
use chicane_system::console;

use super::output;
use crate::app::speak_as_set;
use crate::store::Settings;

/// List the languages, or print one's messages to translate from
#[derive(clap::Args)]
pub(super) struct Args {
    /// A tag from the list, such as en
    tag: Option<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(tag) = args.tag {
        output::bytes(Language::find(&tag)?.0.source().as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    for tag in Language::tags() {
        let words = Words::of(Language::find(&tag)?.0);
        output::line(format_args!("{tag:6} {}", tr!(words, "language-name")))?;
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
pub(super) struct LanguageFlag {
    /// A tag from `chicane language`, or a .ftl file [default: a window's is as in the settings]
    #[arg(long, value_name = "TAG|FILE")]
    language: Option<String>,
}

impl LanguageFlag {
    /// Speaks the flag's language or else, given a window's `settings`, the player's. The report is
    /// of messages that were left out.
    pub(super) fn speak(&self, settings: Option<&Settings>) -> anyhow::Result<Option<Report>> {
        let Some(argument) = &self.language else { return Ok(settings.and_then(speak_as_set)) };
        let (language, broken) = Language::find(argument)?;
        words::speak(language);
        Ok(broken)
    }

    /// Likewise, with any faults on standard error.
    pub(super) fn speak_or_warn(&self, settings: Option<&Settings>) -> anyhow::Result<()> {
        self.speak(settings).map(|broken| broken.into_iter().for_each(console::warn))
    }
}
