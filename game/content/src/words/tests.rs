use super::numbers::Marks;
use super::*;
use crate::tr;

fn nearest(tags: &[&str]) -> Option<String> {
    let tags: Vec<_> = tags.iter().map(|tag| tag.parse().unwrap()).collect();
    Language::nearest(&tags.iter().collect::<Vec<_>>()).map(|(language, _)| language.tag())
}

fn italian(file: &[u8]) -> (Words, Translation) {
    let read = Translation::parse("it.ftl", file).unwrap();
    (Words::of(Language::over("it".parse().unwrap(), &read.messages)), read)
}

#[test]
fn every_shipped_language_has_every_message_and_no_fault() {
    for (tag, _) in chicane_assets::LANGUAGES {
        let source = Language::find(tag).unwrap().0.source();
        let read = Translation::parse(tag, source.as_bytes()).unwrap();
        assert_eq!((read.report.to_string(), read.missing), (String::new(), vec![]), "{tag}");
    }
}

#[test]
fn the_first_locale_that_has_a_language_gets_it() {
    for (wanted, got) in [
        (&["de_AT"][..], Some("de")),
        (&["pt-PT"], Some("pt-BR")),
        (&["es-419", "en"], Some("es")),
        (&["en-GB", "fr"], Some("en")),
        (&["ja", "fr-CA", "en"], Some("fr")),
        (&["ja"], None),
    ] {
        assert_eq!(nearest(wanted).as_deref(), got, "{wanted:?}");
    }
}

#[test]
fn numbers_take_the_marks_of_their_region() {
    for (tag, small, large) in [
        ("en", "-1234.50", "12,345.7"),
        ("de-DE", "-1234,50", "12.345,7"),
        ("de-CH", "-1234.50", "12’345.7"),
        ("fr", "-1234,50", "12\u{202f}345,7"),
        ("es-MX", "-1234.50", "12,345.7"),
        ("pt-BR", "-1234,50", "12.345,7"),
        ("ar", "-1234.50", "12,345.7"),
    ] {
        let marks = Marks::of([tag.parse().unwrap()].iter());
        assert_eq!([marks.write(-1234.5, 2), marks.write(12_345.67, 1)], [small, large], "{tag}");
    }
}

#[test]
fn a_language_has_its_own_plurals_and_the_shipped_prose_but_leaves_other_text_alone() {
    confine_to_this_thread();
    speak(Language::find("fr").unwrap().0);
    assert_eq!(
        [0, 2].map(|count| tr!("model-textures", count = count)),
        ["0 texture", "2 textures"]
    );
    assert_eq!([prose("Driving School"), prose("My own cup")], ["École de pilotage", "My own cup"]);
    assert!(["Joueur", "Spieler", "Player"].iter().all(|it| Words::current().is_default_name(it)));
    assert!(!Words::current().is_default_name("Robin"));
    assert_eq!(std::thread::spawn(|| tr!("row-quit")).join().unwrap(), "Quit");
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let clean = "# Prova\nword-on = Sì\nlobby-players = { $count ->\n    [one] 1 pilota\n   *[other] { $count } piloti\n}\n";
    let crlf = clean.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = crlf.chars().map(|letter| letter as u8).collect();
    for file in [clean.into(), format!("\u{feff}{crlf}").into_bytes(), utf16, latin] {
        let (words, read) = italian(&file);
        assert_eq!(read.report.faults, []);
        let said =
            [tr!(words, "word-on"), tr!(words, "lobby-players", count = 2), tr!(words, "word-off")];
        assert_eq!(said, ["Sì", "2 piloti", "Off"]);
        assert!(read.missing.contains(&"word-off") && !read.missing.contains(&"word-on"));
    }
}

#[test]
fn a_faulty_message_is_named_with_its_line_and_left_in_english() {
    let deep = format!("word-off = {}", "{".repeat(100_000));
    for (message, line, cause) in [
        ("word-off = { Spento", 2, "Expected a token"),
        ("word-off = { $stato }", 2, "is given no variable, and not `$stato`"),
        ("word-off = { word-off }", 2, "no other message"),
        ("word-off = { 99999999999999999999999 ->\n *[one] a\n}", 2, "may have only text"),
        ("word-off = No\n  word-first = Primo", 3, "an indented line"),
        ("word-of = Spento", 2, "did you mean `word-off`"),
        (&deep, 2, "over 60 brackets"),
    ] {
        let (words, read) =
            italian(format!("word-on = Acceso\n{message}\nword-last = Ultimo").as_bytes());
        assert!(read.report.to_string().contains(cause), "{}", read.report);
        assert_eq!(read.report.faults[0].line, line, "{cause}");
        let said = ["word-on", "word-off", "word-last"].map(|id| words.format(id, []));
        assert_eq!(said, ["Acceso", "Off", "Ultimo"]);
    }
}

#[test]
fn a_players_own_words_cannot_command_a_terminal() {
    let (words, _) = italian(b"word-on = \x1b[2J{ \"\\u001b\" }");
    assert_eq!(tr!(words, "word-on"), "\u{fffd}[2J\u{fffd}");
}
