//! Loads a file again whenever it is saved, off the main thread.
//!
//! The file is polled by its name, and not watched through the system. That costs one `stat` a
//! poll, and works alike for editors that save by renaming, through links and on network drives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use chicane_engine::{Files, Folder};
use chicane_physics::CarSpec;
use chicane_tracks::json::{Document, read_file};
use chicane_tracks::{Finding, Report, Severity, Track};
use glam::vec2;

use crate::models::{self, CarModel, Loaded};
use crate::track_library;

const POLL: Duration = Duration::from_millis(10);
/// The files that it names may be many, so they are polled less often.
const FOLDER_POLL: Duration = Duration::from_millis(50);
/// A broken file is not reported until it has stood this long: it may be half written.
const PATIENCE: Duration = Duration::from_millis(120);
/// For this long after a change the content is compared too, since a file's time can be coarse.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// Stops watching when it is dropped.
pub(crate) struct Watcher<T> {
    loaded: Receiver<Result<T, Report>>,
    _alive: Sender<()>,
}

/// Watches a track's file and its models. `files` are those that it was last loaded with.
pub(crate) fn watch_track(path: &Path, files: &Files) -> Watcher<Arc<Track>> {
    let (name, mut text, mut beside) =
        (path.display().to_string(), Text::new(path), Beside::new(path));
    // What the track names, and where that is missing, is only learnt by loading it.
    let mut known = Some(files.clone()).filter(|files| !files.is_empty());
    Watcher::polling(move || {
        let (is_saved, known) = (text.has_changed(), known.take());
        if !is_saved && known.is_none() && !beside.has_changed() {
            return None;
        }
        let document = text.content.clone().and_then(|bytes| Document::parse(&name, &bytes));
        let track = document.and_then(|it| track_library::draft(&it, beside.afresh()).finish());
        let is_news = is_saved
            || known.is_none()
            || track.as_ref().ok().map(|it| &it.files) != known.as_ref();
        is_news.then(|| track.map(Arc::new))
    })
}

/// Watches a model's file and those that it names.
pub(crate) fn watch_model(path: &Path, shown: Arc<Loaded>) -> Watcher<Arc<Loaded>> {
    let name = models::place_of(path).1;
    let load = move |folder: &Folder| {
        models::load(folder, &name).map_err(|why| Report::of(&name, Finding::error("", why)))
    };
    Watcher::beside(path, move |first| Arc::ptr_eq(first, &shown), load)
}

/// Watches a car's model, and gives the car with its new files. Its figures stay as they are.
pub(crate) fn watch_car(car: &Arc<CarSpec>) -> Option<Watcher<CarSpec>> {
    let (path, name, shown) = (car.path.as_ref()?, car.model.clone()?, car.clone());
    let spec = car.clone();
    let load = move |folder: &Folder| match CarModel::fit(&spec, folder, &name) {
        Ok(_) => Ok(CarSpec { files: folder.files(), ..CarSpec::clone(&spec) }),
        Err(finding) => Err(Report::of(&name, finding)),
    };
    let is_shown = move |first: &CarSpec| {
        first.files.iter().all(|(name, it)| shown.files.get(name) == Some(it))
    };
    Some(Watcher::beside(path, is_shown, load))
}

impl<T: Send + 'static> Watcher<T> {
    pub(crate) fn new(
        path: &Path,
        mut load: impl FnMut(&[u8]) -> Result<T, Report> + Send + 'static,
    ) -> Self {
        let mut text = Text::new(path);
        Self::polling(move || {
            text.has_changed()
                .then(|| text.content.as_deref().map_err(Report::clone).and_then(&mut load))
        })
    }

    /// Watches whatever `load` reads from the folder of `path`. It loads at once to learn what that
    /// is, and passes that on too unless it `is_shown` already.
    fn beside(
        path: &Path,
        is_shown: impl FnOnce(&T) -> bool + Send + 'static,
        mut load: impl FnMut(&Folder) -> Result<T, Report> + Send + 'static,
    ) -> Self {
        let (mut beside, mut at_first) = (Beside::new(path), Some(is_shown));
        Self::polling(move || {
            let loaded =
                (at_first.is_some() || beside.has_changed()).then(|| load(beside.afresh()))?;
            let is_old =
                at_first.take().is_some_and(|is_shown| loaded.as_ref().is_ok_and(is_shown));
            (!is_old).then_some(loaded)
        })
    }

    /// `look` loads whatever has been saved since it was last called.
    fn polling(mut look: impl FnMut() -> Option<Result<T, Report>> + Send + 'static) -> Self {
        let ((sender, loaded), (_alive, alive)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut broken = None;
            while alive.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if let Some(saved) = look() {
                    broken = match saved {
                        Ok(good) => sender.send(Ok(good)).ok().and(None),
                        Err(report) => Some((report, Instant::now())),
                    };
                } else if let Some((report, _)) = broken.take_if(|it| it.1.elapsed() >= PATIENCE) {
                    let _ = sender.send(Err(report));
                }
            }
        });
        Self { loaded, _alive }
    }

    /// The latest save, if there has been one since the last call. It never waits.
    pub(crate) fn poll(&self) -> Option<Result<T, Report>> {
        self.loaded.try_iter().last()
    }
}

/// One file, and what it held when it was last looked at.
struct Text {
    path: PathBuf,
    content: Result<Vec<u8>, Report>,
    stamp: Option<(Option<SystemTime>, u64)>,
    stamped: Instant,
}

impl Text {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            content: read_file(path),
            stamp: None,
            stamped: Instant::now(),
        }
    }

    fn has_changed(&mut self) -> bool {
        let latest = self.path.metadata().ok().map(|it| (it.modified().ok(), it.len()));
        if latest != self.stamp {
            (self.stamp, self.stamped) = (latest, Instant::now());
        }
        let read = (self.stamped.elapsed() < COARSEST_CLOCK).then(|| read_file(&self.path));
        read.filter(|read| *read != self.content).map(|read| self.content = read).is_some()
    }
}

/// The files that have been read from beside one.
pub(crate) struct Beside {
    path: PathBuf,
    pub(crate) folder: Folder,
    polled: Instant,
}

impl Beside {
    pub(crate) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), folder: Folder::beside(path), polled: Instant::now() }
    }

    pub(crate) fn has_changed(&mut self) -> bool {
        let is_due = self.polled.elapsed() >= FOLDER_POLL;
        if is_due {
            self.polled = Instant::now();
        }
        is_due && self.folder.has_changed()
    }

    /// The folder, with all that was read from it forgotten.
    pub(crate) fn afresh(&mut self) -> &Folder {
        self.folder = Folder::beside(&self.path);
        &self.folder
    }
}

/// Shows why a save was not loaded, across the top of the picture.
pub(crate) fn draw_report(canvas: &mut Canvas, report: &Report) {
    const SHOWN: usize = 3;
    let line = (canvas.size().y / 32.0).max(13.0);
    let errors: Vec<_> = report.faults.iter().filter(|it| it.severity == Severity::Error).collect();
    let name = Path::new(&report.file).file_name().unwrap_or_default().to_string_lossy();
    let style = TextStyle::new(line * 0.85, Rgba::WHITE);
    let title =
        format!("{} was not loaded. This is the last good save.", chicane_tracks::printable(&name));
    let mut lines = vec![(title, style.coloured(Rgba::rgb(0xffd24a)))];
    for fault in errors.iter().take(SHOWN) {
        let is_placed = (fault.line, fault.column) != (1, 1);
        let place = is_placed.then(|| format!("Line {}, column {}: ", fault.line, fault.column));
        lines.push((place.unwrap_or_default() + &fault.message, style));
        lines.push((format!("      {}", fault.help), style.coloured(Rgba::rgb(0xe8c4c0))));
    }
    if errors.len() > SHOWN {
        lines.push((format!("`chicane check` lists all {} errors.", errors.len()), style));
    }
    let size = vec2(canvas.size().x * 0.62, line * (lines.len() + 1) as f32);
    let area = Area::new(vec2((canvas.size().x - size.x) / 2.0, canvas.size().y * 0.17), size);
    canvas.panel(area, line / 3.0, Rgba::rgb(0x4a1216).faded(0.92));
    for (row, (text, style)) in lines.iter().enumerate() {
        let text = canvas.shorten(text, size.x - 2.0 * line, *style);
        canvas.text(&text, area.min + vec2(line, line * (row + 1) as f32), *style);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use chicane_engine::Frame;
    use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup};

    use super::*;
    use crate::camera::CameraPose;
    use crate::hud::Layout;
    use crate::line_up::{LineUp, Usual};
    use crate::play::{Mode, Racing, Stage};
    use crate::store::Settings;
    use crate::view::{Quality, TrackView};

    fn track(name: &str) -> String {
        let points = r#"[{"x":0,"z":0},{"x":180,"z":0},{"x":90,"z":160}]"#;
        format!("{{\"format\": 1,\n\"name\": \"{name}\",\n\"road\": {{\"points\": {points}}}}}")
    }

    fn next<T: Send + 'static>(watcher: &Watcher<T>) -> Result<T, Report> {
        watcher.loaded.recv_timeout(Duration::from_secs(60)).expect("the save was not noticed")
    }

    #[test]
    fn saves_are_loaded_however_they_are_made_and_a_broken_one_names_its_place() {
        let folder = tempfile::tempdir().unwrap();
        let [path, other] = ["track.json", "track.json~"].map(|name| folder.path().join(name));
        fs::write(&path, track("One")).unwrap();
        let watcher = watch_track(&path, &Files::new());

        fs::write(&path, track("Two")).unwrap();
        assert_eq!(next(&watcher).unwrap().name, "Two");
        for name in ["Six", "Ten"] {
            fs::write(&other, track(name)).unwrap();
            fs::rename(&other, &path).unwrap();
            assert_eq!(next(&watcher).unwrap().name, name);
        }
        fs::write(&path, track("Ten").replace("\"name\"", "\"nmae\"")).unwrap();
        let report = next(&watcher).unwrap_err();
        assert_eq!((report.faults[0].line, report.faults[0].column), (2, 1));
        fs::remove_file(&path).unwrap();
        assert!(next(&watcher).unwrap_err().to_string().contains("cannot read"));
        fs::write(&path, track("Back")).unwrap();
        assert_eq!(next(&watcher).unwrap().name, "Back");
    }

    #[test]
    fn a_saved_model_or_a_texture_that_arrives_loads_its_track_again() {
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
        let sail = |height: u32| format!("usemtl cloth\nv 0 0 0\nv 2 0 0\nv 0 {height} 1\nf 1 2 3");
        let prop = r#"1, "props": [{ "model": "sail.obj", "x": 90, "z": 60 }],"#;
        write("track.json", track("One").replace("1,", prop).as_bytes());
        write("sail.obj", sail(3).as_bytes());
        write("sail.mtl", b"newmtl cloth\nmap_Kd cloth.png");
        let path = folder.path().join("track.json");
        let first = track_library::TrackSource::File(path.clone()).load().unwrap();
        let watcher = watch_track(&path, &first.files);

        write("sail.obj", sail(12).as_bytes());
        assert_eq!(next(&watcher).unwrap().own_props().next().unwrap().scale.y, 12.0);
        let mut png = Vec::new();
        Frame::new(2, 2).write_png(&mut png).unwrap();
        crate::save::create(&folder.path().join("cloth.png"), &png).unwrap();
        assert!(next(&watcher).unwrap().files.contains_key("cloth.png"));
        write("sail.obj", b"v 0 0");
        assert!(next(&watcher).unwrap_err().to_string().contains("line 1: `v` needs 3 numbers"));
        write("sail.obj", sail(5).as_bytes());
        assert_eq!(next(&watcher).unwrap().own_props().next().unwrap().scale.y, 5.0);
    }

    #[test]
    fn a_saved_model_changes_the_look_of_its_car_in_the_race() {
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
        write("cart.json", r#"{ "format": 1, "name": "Cart", "model": "cart.obj" }"#);
        write("cart.obj", "usemtl glow\nv -1 0 -2\nv 1 0 -2\nv 0 2 2\nf 1 2 3");
        write("cart.mtl", "newmtl glow\nKd 0 0 0");
        let cart = crate::car_library::load(folder.path().join("cart.json").to_str()).unwrap();
        let setup = RaceSetup::new(vec![Entrant::new("You", cart, Driver::Player)], 1);
        let race = Race::new(Track::from_json("t", track("One").as_bytes()).unwrap().into(), setup);
        let mut screen =
            Racing::new(Stage::new(race, Quality::Low, Layout::shipped()), Mode::QuickRace, None);
        let mut is_magenta = |_| {
            let mut frame = Frame::new(320, 180);
            std::thread::sleep(Duration::from_millis(10));
            screen.take_saves(&Settings::default());
            screen.draw(&mut frame);
            frame.pixels().iter().filter(|&&pixel| pixel & 0xc0c0c0 == 0xc000c0).count() > 200
        };
        assert!(!is_magenta(0));
        write("cart.mtl", "newmtl glow\nKd 0 0 0\nKe 1 0 1");
        assert!((0..3000).any(is_magenta), "the save never showed");
    }

    #[test]
    fn a_view_that_has_changed_track_draws_what_a_new_one_does() {
        let night =
            track("Two").replace("180", "240").replace("1,", r#"1, "theme": "city", "time": 23,"#);
        let [day, night] =
            [track("One"), night].map(|it| Track::from_json("t", it.as_bytes()).unwrap());
        let picture = |view: &mut TrackView| {
            let (eye, target) = (glam::vec3(-30.0, 12.0, 30.0), glam::Vec3::ZERO);
            let mut frame = Frame::new(320, 180);
            view.draw(&CameraPose { eye, target, fov_y: 1.0 }, &mut frame);
            frame
        };
        let mut view = TrackView::new(&day, Quality::Low);
        for track in [&night, &day] {
            view.set_track(track);
            assert!(picture(&mut view) == picture(&mut TrackView::new(track, Quality::Low)));
        }
    }

    #[test]
    fn a_save_changes_the_race_under_the_car_and_a_broken_one_leaves_the_last_good_track() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("track.json");
        fs::write(&path, track("One")).unwrap();
        let usual = Usual { cars: 1, difficulty: Difficulty::Hard, autopilot: true };
        let race = LineUp::default().race(Track::load(&path).unwrap(), usual).unwrap();
        let mut stage = Stage::new(race, Quality::Low, Layout::shipped());
        stage.run_to(5.0);
        let mut screen = Racing::new(stage, Mode::QuickRace, Some(&path));
        let car = |screen: &Racing| {
            let state = screen.race().cars()[0].state();
            (state.pose.body.position, state.velocity)
        };
        let before = car(&screen);

        // No time passes in the race, so only a save can change the picture.
        let mut save = |text: String, has_come: &dyn Fn(&Racing, bool) -> bool| {
            fs::write(&path, text).unwrap();
            let mut frame = Frame::new(320, 180);
            let mut shows = |_| {
                std::thread::sleep(Duration::from_millis(10));
                screen.take_saves(&Settings::default());
                screen.draw(&mut frame);
                let [red, _, blue] = frame.rgb(252, 40);
                has_come(&screen, red < 100 && blue < 50)
            };
            assert!((0..6000).any(&mut shows), "the save never showed");
            assert_eq!(car(&screen), before);
            screen.race().track().name.clone()
        };
        save(track("Two"), &|screen, _| screen.race().track().name == "Two");
        assert_eq!(save(track("Six").replace("180,", "180"), &|_, shows_error| shows_error), "Two");
        assert_eq!(save(track("Ten"), &|_, shows_error| !shows_error), "Ten");
    }
}
