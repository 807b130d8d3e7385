//! Models of the old formats, from their files to a picture.

use chicane_content::models;
use chicane_data::Folder;
use chicane_engine::Frame;
use chicane_view::{Aid, ModelView, Quality};
use glam::Vec2;

use super::samples::{self, MODELS};
use super::{fuzz, mutate_text};

#[test]
fn old_models() {
    let files = samples::files();
    // The first byte says which file the rest replaces.
    let make = |rng: &mut fastrand::Rng| {
        let number = rng.usize(..MODELS.len());
        let seed = &files[MODELS[number]];
        let damage =
            if seed.is_ascii() && !seed.contains(&0) { mutate_text } else { samples::damaged };
        [vec![number as u8], damage(seed, rng)].concat()
    };
    let read = |file: &[u8]| {
        let (name, mut files) = (MODELS[usize::from(file[0])], files.clone());
        files.insert(name.to_owned(), file[1..].into());
        // Loading catches a panic, and says only this.
        let loaded = models::load(&Folder::in_memory(files), name);
        let Ok(model) = loaded.map_err(|why| assert_ne!(why, "it is damaged")) else {
            return false;
        };
        let clips = model.asset.default_clips();
        let mut view = ModelView::new(model, clips, (Vec2::ZERO, 1.0), Quality::Low.settings());
        (view.seconds, view.aids) = (0.07, vec![Aid::Joints, Aid::Tangents]);
        view.draw(None, &mut Frame::new(48, 48));
        true
    };
    fuzz("old-model", 120, make, read);
}
