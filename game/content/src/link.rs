//! What a link to the game asks for. It is all after the `#`, which no server is sent.

use crate::tr;

/// What stands before the `#` when no site is known. Any game takes it when it is pasted.
pub const NO_SITE: &str = "chicane:";
/// In characters. Firefox takes twice as many.
pub const LONGEST: usize = 500_000;
/// Of a track's name or a server's address, in characters.
const LONGEST_NAME: usize = 200;

/// A link, by its key.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// `#challenge=`, and what [`crate::challenge::prove`] takes.
    Challenge(String),
    /// `#join=`, and a server's web address. With `#join` alone, it is the link's own.
    Join(String),
    /// `#race=`, and a track's name or `today`: a race there.
    Race(String),
    /// `#watch=`, likewise: eight rivals race there.
    Watch(String),
}

impl Link {
    /// Takes a whole link, as it comes out of a letter: wrapped, or with punctuation round it.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(tr!("link-too-long", limit = LONGEST));
        }
        let text: String = text.split_whitespace().collect();
        let text = text.trim_end_matches(['.', ',', ';', '!', '>', ')', '"', '\'', '`']);
        let (site, fragment) = text.split_once('#').ok_or_else(|| tr!("link-unknown"))?;
        let (key, value) = fragment.split_once('=').unwrap_or((fragment, ""));
        // Never a path: a stranger's link must not reach this machine's files.
        let name = |name: &str, marks: &str| {
            let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || marks.contains(it));
            let fits = is_plain && (1..=LONGEST_NAME).contains(&name.len());
            fits.then(|| name.to_owned()).ok_or_else(|| tr!("link-cut"))
        };
        match key {
            "challenge" => Ok(Self::Challenge(value.to_owned())),
            "join" => {
                let own =
                    site.rfind("http://").max(site.rfind("https://")).map(|start| &site[start..]);
                let own = own.and_then(|it| it.split('?').next()).unwrap_or_default();
                let url = name(
                    if value.is_empty() { own.trim_end_matches("index.html") } else { value },
                    "-_~.:/[]",
                )?;
                Ok(Self::Join(if url.contains("://") { url } else { format!("http://{url}") }))
            }
            "race" => name(value, "-_").map(Self::Race),
            "watch" => name(value, "-_").map(Self::Watch),
            _ => Err(tr!("link-unknown")),
        }
    }

    /// The whole link, which opens at `site`.
    pub fn at(&self, site: &str) -> String {
        let (key, value) = match self {
            Self::Challenge(value) => ("challenge", value),
            Self::Join(value) => ("join", value),
            Self::Race(value) => ("race", value),
            Self::Watch(value) => ("watch", value),
        };
        format!("{}#{key}={value}", site.split('#').next().unwrap_or(site))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_survives_a_letter_and_names_no_file() {
        let link = Link::Challenge("1.ab-_cd".into());
        let text = link.at("https://example.org/play/#old");
        assert_eq!(text, "https://example.org/play/#challenge=1.ab-_cd");
        assert_eq!(Link::parse(&format!("Beat <{}\r\n {}>.", &text[..40], &text[40..])), Ok(link));
        assert_eq!(
            Link::parse("http://[::1]:80/a/#join"),
            Ok(Link::Join("http://[::1]:80/a/".into()))
        );
        for bad in
            ["#race=../a.json", "#watch=/etc/passwd", "#join=a b<i>c", "#join", "#top", "race"]
        {
            assert!(Link::parse(bad).is_err(), "{bad}");
        }
        assert!(Link::parse(&"#".repeat(LONGEST + 1)).unwrap_err().contains("limit"));
    }
}
