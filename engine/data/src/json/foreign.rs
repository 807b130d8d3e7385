//! Names what a file is, when it was given in place of JSON.

use std::path::Path;

use infer::MatcherType;

use crate::Finding;

const OUTLINE: &str = "make a track from it with `chicane import`";
const MODEL: &str =
    "name it as the `model` of a car or of a track's prop, or see it with `chicane view`";

/// What a file that is not JSON is, by its first bytes or else by its name.
pub(super) fn identify(file: &str, bytes: &[u8]) -> Option<Finding> {
    let ending = Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let found = infer::get(bytes).map(|kind| (kind.matcher_type(), kind.extension()));
    let is_meant_as_json = matches!(bytes.trim_ascii_start(), [b'{' | b'`', ..]);
    let by_format = |format: &str, what: &str| format!("{what} ({})", format.to_uppercase());
    let (what, help) = match (found, ending.as_str()) {
        _ if bytes.starts_with(b"Chicane replay\n") => {
            ("a replay".to_owned(), "watch it with `chicane replay`")
        }
        _ if bytes.starts_with(b"glTF") => (by_format("glb", "a model"), MODEL),
        (Some((_, "zip")), "chicane") => ("a pack".to_owned(), "give it as a track or a car"),
        (Some((_, "zip")), _) => (
            "a zip archive".to_owned(),
            "unpack it or, if it holds a track or a car, give it the ending `.chicane`",
        ),
        (Some((_, "pdf")), _) => (by_format("pdf", "a document"), ""),
        (Some((MatcherType::Archive, format)), _) => (by_format(format, "an archive"), ""),
        (Some((MatcherType::Image, format)), _) => (by_format(format, "a picture"), ""),
        (Some((MatcherType::Audio, format)), _) => (by_format(format, "a sound"), ""),
        (Some((MatcherType::Video, format)), _) => (by_format(format, "a video"), ""),
        (Some((MatcherType::Font, format)), _) => (by_format(format, "a font"), ""),
        (Some((MatcherType::App, _)), _) => ("a program".to_owned(), ""),
        (Some((MatcherType::Doc | MatcherType::Book, format)), _) => {
            (by_format(format, "a document"), "")
        }
        (None, _) if is_meant_as_json => return None,
        (_, "csv" | "tsv") => (by_format(&ending, "a table"), OUTLINE),
        (_, "gpx" | "kml" | "osm") => (by_format(&ending, "an outline"), OUTLINE),
        (_, "obj") => (by_format(&ending, "a model"), MODEL),
        (Some((_, "html")), _) => ("a web page".to_owned(), "download the raw file instead"),
        (Some((_, "xml")), _) => ("XML".to_owned(), ""),
        _ => return None,
    };
    Some(Finding::error("", format!("this is {what}, and not JSON")).help(help))
}
