//! Adding a language, and what stays in English whatever the locale.

use crate::support::{Home, assert_has, texts, words};

#[test]
fn a_translation_begins_as_the_english_and_check_lists_what_it_lacks() {
    let home = Home::new();
    let (english, _) = home.expect(0, &words("language en"));
    home.write("languages/it.ftl", &english);
    assert_eq!(
        home.json(&words("check languages/it.ftl"))["files"][0]["missing"],
        serde_json::json!([])
    );
    let italian = english.replace("= English", "= Italiano").replace("hud-lap = LAP\n", "");
    home.write(
        "languages/it.ftl",
        italian.replace("Turn round, or press { $reset }", "{ $tasto }"),
    );
    let (report, _) = home.expect(1, &words("check languages/it.ftl"));
    assert_has(
        &report,
        &["is given `$reset`, and not `$tasto`", "lacks: 2\n    hud-lap\n    hud-turn-round"],
    );
    assert_has(&home.expect(0, &["language"]).0, &["de     Deutsch", "it     Italiano"]);

    home.write("italian.ftl", "word-on = Sì");
    assert_has(&home.expect(1, &words("check italian.ftl")).0, &["not a language's tag"]);
    assert_has(
        &home.expect(1, &words("shot -o a.png --language tlh")).1,
        &["no language `tlh`", "pt-BR, it"],
    );
}

#[test]
fn a_picture_changes_its_language_for_the_flag_and_not_for_the_locale() {
    let home = Home::new();
    let plan = |locale: &str, flags: &str| {
        let line = format!("shot --camera top --size 320x180 -o a.png{flags}");
        texts(home.command(&words(&line)).env("LANGUAGE", locale).output().unwrap(), 0);
        std::fs::read(home.path("a.png")).unwrap()
    };
    assert!(plan("de_DE", "") == plan("C", "") && plan("C", " --language de") != plan("C", ""));
    // Spain has a decimal comma, and Mexico a point.
    assert!(plan("es_ES", " --language es") != plan("es_MX", " --language es"));
}
