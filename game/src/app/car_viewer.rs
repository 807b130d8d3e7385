//! A car in a window, under an orbit camera.

use std::sync::Arc;
use std::time::Duration;

use chicane_content::car_library::CarSource;
use chicane_content::tr;
use chicane_content::watch::{self, Watcher};
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_engine::overlay::Overlay;
use chicane_engine::platform::{App, Drawn, Event, Host, Key};
use chicane_physics::CarSpec;
use chicane_system::console;
use chicane_view::hud::{self, Layout};
use chicane_view::{Orbit, Paintwork, Quality, Showroom};
use glam::{Vec2, vec2};

use super::drawing::centred_pen;
use super::orbiting::Orbiting;

pub(crate) struct CarViewer {
    showroom: Showroom,
    name: String,
    home: Orbit,
    orbit: Orbit,
    orbiting: Orbiting,
    /// The picture on show: its size and its orbit.
    drawn: Option<([u32; 2], Orbit)>,
    overlay: Overlay,
    /// A shipped car has no file.
    watcher: Option<Watcher<Arc<CarSpec>>>,
    /// Why the last save was not loaded.
    broken_save: Option<Report>,
}

impl CarViewer {
    /// `angles` are the first view's, in degrees. `aspect` is the window's width over its height.
    pub(crate) fn new(source: &CarSource, angles: Vec2, aspect: f32) -> Result<Self, Report> {
        let (car, mut showroom) = (source.load()?, Showroom::new(Quality::Ultra));
        showroom.show(Some((&car, Paintwork::own(&car, Default::default()))));
        let (name, home) = (car.name.clone(), showroom.orbit(angles, aspect));
        let watcher = match source {
            CarSource::Own(path) => Some(watch::watch_car_file(path)),
            CarSource::Shipped { .. } => None,
        };
        let (orbiting, drawn, overlay, broken_save) = Default::default();
        Ok(Self {
            showroom,
            name,
            home,
            orbit: home,
            orbiting,
            drawn,
            overlay,
            watcher,
            broken_save,
        })
    }

    fn reload_saved(&mut self) {
        let Some(saved) = self.watcher.as_ref().and_then(Watcher::poll) else { return };
        match &saved {
            Ok(car) => {
                self.showroom.show(Some((car, Paintwork::own(car, Default::default()))));
                self.name.clone_from(&car.name);
            }
            Err(report) => console::warn(format_args!("the last good car stays\n{report}")),
        }
        (self.broken_save, self.drawn) = (saved.err(), None);
    }
}

impl App for CarViewer {
    fn event(&mut self, event: Event, host: &mut Host) {
        self.orbiting.handle(event, &mut self.orbit, host);
        if let Event::KeyDown { key: Key::Home, .. } = event {
            self.orbit = self.home;
        }
    }

    fn draw(&mut self, frame: &mut Frame, _: Duration, _: &mut Host) -> Drawn<'_> {
        self.reload_saved();
        let wanted = ([frame.width(), frame.height()], self.orbit);
        if self.drawn.replace(wanted) == Some(wanted) {
            return Drawn::Nothing;
        }
        self.orbiting.height = frame.height() as f32;
        self.showroom.draw_from(&self.orbit, frame);
        let mut canvas = self.overlay.on(frame);
        let pen = &mut centred_pen(&mut canvas, &Layout::shipped());
        pen.text_within(&self.name, vec2(-570.0, -315.0), 1000.0, pen.figures(48.0).shadowed());
        hud::notice(pen, &tr!("viewer-car-keys"), 330.0);
        self.broken_save.iter().for_each(|it| hud::draw_report(pen.canvas, it, hud::REPORT_TOP));
        Drawn::Everything
    }
}
