//! The files beside a model: skins, lists of animations, tags, and other models' files.

use chicane_data::Folder;
use chicane_legacy::Options;

use crate::player::{Glb, gap, samples_with, y_up};
use crate::samples::{self, TIP};

#[test]
fn a_skin_gives_the_textures_and_another_can_be_asked_for() {
    for (model, stem) in
        [("md3/post.md3", "md3/post"), ("mds/bend.mds", "mds/bend"), ("mdm/post.mdm", "mdm/post")]
    {
        let (blue, usual) = (format!("{stem}_blue.skin"), format!("{stem}_default.skin"));
        let files = samples_with(&[
            (&blue, b"\xef\xbb\xbfbody, \"blue.tga\" // new\r\n"),
            (&usual, b"tag_tip,\nBODY,usual.tga"),
        ]);
        let textures = |skin: Option<&str>| {
            let mut options = Options::default();
            options.skin = skin.map(str::to_owned);
            Glb::convert(&Folder::in_memory(files.clone()), model, &options).map(|it| it.textures)
        };
        assert_eq!(textures(None).unwrap(), ["usual.tga"]);
        assert_eq!(textures(Some("blue")).unwrap(), ["blue.tga"]);
        assert_eq!(textures(Some(&blue[4..])).unwrap(), ["blue.tga"]);
        let refusal = textures(Some("red")).unwrap_err().to_string();
        assert!(
            refusal.contains("the skin `red` is not beside it") && refusal.contains(&blue[4..]),
            "{refusal}"
        );
    }
}

#[test]
fn a_nodraw_texture_hides_its_surface() {
    let glb =
        Glb::of(samples_with(&[("md3/post.skin", b"Body,textures/common/nodraw")]), "md3/post.md3")
            .unwrap();
    assert!(glb.corners(None).is_empty() && glb.textures.is_empty());
}

#[test]
fn a_players_list_names_the_animations_of_each_half() {
    let list = b"sex m\n0 1 0 25 // BOTH_DEATH1\n1 1 0 20 // TORSO_GESTURE\n2 1 1 15 // LEGS_WALK\n3 9 0 15 // LEGS_RUN\n";
    let md3 = &samples::files()["md3/post.md3"];
    let files = samples_with(&[("upper.md3", md3), ("lower_1.md3", md3), ("animation.cfg", list)]);
    let [upper, lower] =
        ["upper.md3", "lower_1.md3"].map(|name| Glb::of(files.clone(), name).unwrap());
    assert_eq!(upper.clips(), [("BOTH_DEATH1", 1), ("TORSO_GESTURE", 1)]);
    assert_eq!(lower.clips(), [("BOTH_DEATH1", 1), ("LEGS_WALK", 1)]);
    assert!(
        gap(&lower.corners(Some(("LEGS_WALK", 0))), &upper.corners(Some(("TORSO_GESTURE", 0))))
            < 1e-6
    );
    assert!(lower.notes[0].contains("run past the model's 2 frames"), "{:?}", lower.notes);
    let wolf = Glb::of(
        samples_with(&[("mds/wolfanim.cfg", b"version 2\nSTARTANIMS\nbow 1 1 0 20 0\n")]),
        "mds/bend.mds",
    );
    assert_eq!(wolf.unwrap().clips(), [("bow", 1)]);
}

#[test]
fn quake_twos_numbered_animations_are_told_apart() {
    let mut md2 = samples::files()["md2/post.md2"].to_vec();
    for (old, new) in [(b"bend01\0", b"pain104"), (b"bend02\0", b"pain201")] {
        let at = md2.windows(7).position(|it| it == old).unwrap();
        md2[at..at + 7].copy_from_slice(new);
    }
    assert_eq!(
        Glb::of(samples_with(&[("a.md2", &md2)]), "a.md2").unwrap().clips(),
        [("pain", 1), ("pain2", 1)]
    );
}

#[test]
fn a_tag_file_adds_its_tags_to_the_md3_of_its_name() {
    let files = samples_with(&[("md3/post.tag", &samples::files()["tag/mounts.tag"])]);
    let glb = Glb::of(files, "md3/post.md3").unwrap();
    assert_eq!(glb.tag("tag_front", Some(("bend", 0))).w_axis.truncate(), y_up(TIP[1]));
}

#[test]
fn only_the_files_that_belong_to_a_model_are_kept_with_it() {
    let own = samples::files();
    let animation = String::from_utf8(own["md5/bend.md5anim"].to_vec()).unwrap();
    let folder = Folder::in_memory(samples_with(&[
        ("md5/again.md5anim", animation.as_bytes()),
        ("md5/other.md5anim", animation.replace("elbow", "knee").as_bytes()),
        ("md5/cut.md5anim", &animation.as_bytes()[..animation.len() - 9]),
        ("mdm/again.mdx", &own["mdm/bend.mdx"]),
        ("mdm/a_kingpin.mdx", &own["kingpin/post.mdx"]),
    ]));
    let [md5, mdm] = ["md5/post.md5mesh", "mdm/post.mdm"]
        .map(|name| Glb::convert(&folder, name, &Options::default()).unwrap());
    assert!([&md5, &mdm].iter().all(|it| it.clips() == [("again", 2), ("bend", 2)]));
    assert!(
        md5.notes.len() == 1 && md5.notes[0].contains("`cut.md5anim`: line 25"),
        "{:?}",
        md5.notes
    );
    let kept = [
        "md5/again.md5anim",
        "md5/bend.md5anim",
        "md5/post.md5mesh",
        "mdm/again.mdx",
        "mdm/bend.mdx",
        "mdm/post.mdm",
    ];
    assert_eq!(Vec::from_iter(folder.files().into_keys()), kept);
    assert!(Glb::of(folder.files(), "md5/post.md5mesh").unwrap().bytes == md5.bytes);
}
