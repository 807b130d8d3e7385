//! A song's title and artist.

use std::io::{BufReader, Read, Seek};

use lofty::config::{ParseOptions, ParsingMode};
use lofty::file::TaggedFileExt;
use lofty::probe::Probe;
use lofty::tag::{ItemKey, Tag, TagType};
use symphonia::core::formats::FormatReader;
use symphonia::core::meta::StandardTag;

/// In characters.
const LONGEST: usize = 200;

/// Each is empty if the file does not say. They are the file's own text, so may hold control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tags {
    /// At most 200 characters.
    pub title: String,
    /// At most 200 characters. Several are joined by ` / `.
    pub artist: String,
}

impl Tags {
    /// A damaged tag is as good as none.
    pub(super) fn read(source: &mut (impl Read + Seek)) -> Self {
        // A page saves 200 kB of its download, and makes do with what the decoder knows.
        if cfg!(target_family = "wasm") {
            return Self::default();
        }
        let options = ParseOptions::new()
            .read_properties(false)
            .read_cover_art(false)
            .parsing_mode(ParsingMode::Relaxed);
        let probe = Probe::new(BufReader::new(source)).options(options).guess_file_type();
        let Some(file) = probe.ok().and_then(|probe| probe.read().ok()) else {
            return Self::default();
        };
        let mut tags: Vec<&Tag> = file.tags().iter().collect();
        // ID3v1 cuts its text short, so it comes last.
        tags.sort_by_key(|tag| {
            (tag.tag_type() == TagType::Id3v1, tag.tag_type() != file.primary_tag_type())
        });
        let field = |key| {
            let mut values = tags.iter().map(|tag| joined(tag.get_strings(key)));
            values.find(|value| !value.is_empty()).unwrap_or_default()
        };
        Self { title: field(ItemKey::TrackTitle), artist: field(ItemKey::TrackArtist) }
    }

    /// The decoder knows fewer tags than lofty, but it knows those of FLAC in Ogg.
    pub(super) fn or_of_stream(self, reader: &mut dyn FormatReader) -> Self {
        let mut metadata = reader.metadata();
        let Some(latest) = metadata.skip_to_latest().filter(|_| self == Self::default()) else {
            return self;
        };
        let (mut titles, mut artists) = (Vec::new(), Vec::new());
        for tag in &latest.media.tags {
            match &tag.std {
                Some(StandardTag::TrackTitle(title)) => titles.push(title.as_str()),
                Some(StandardTag::Artist(artist)) => artists.push(artist.as_str()),
                _ => {}
            }
        }
        Self { title: joined(titles.into_iter()), artist: joined(artists.into_iter()) }
    }
}

fn joined<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    let values = texts.flat_map(|text| text.split('\0'));
    let trimmed =
        values.map(|text| text.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}'));
    let values: Vec<_> = trimmed.filter(|text| !text.is_empty()).collect();
    values.join(" / ").chars().take(LONGEST).collect()
}
