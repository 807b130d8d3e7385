//! Holds off the screen saver, in each system's own way.
//!
//! `keepawake` is not used: on Linux it brings a D-Bus stack of some 50 crates, and needs a
//! desktop's service where the window system alone will do.

use std::sync::Arc;

use winit::window::Window;

/// The screen saver waits until this is dropped.
#[cfg(target_os = "linux")]
pub(crate) enum Inhibitor {
    Wayland { _inhibitor: Box<super::wayland::IdleInhibitor> },
    X11(Box<x11rb::rust_connection::RustConnection>),
}

#[cfg(target_os = "linux")]
impl Inhibitor {
    pub(crate) fn new(window: &Arc<Window>, is_wayland: bool) -> Option<Self> {
        Some(match is_wayland {
            true => {
                Self::Wayland { _inhibitor: super::wayland::IdleInhibitor::new(window)?.into() }
            }
            false => {
                Self::X11(x11rb::rust_connection::RustConnection::connect(None).ok()?.0.into())
            }
        })
    }

    /// Call this every few seconds.
    pub(crate) fn renew(&self) {
        use x11rb::connection::Connection;
        use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
        if let Self::X11(server) = self {
            _ = server.force_screen_saver(ScreenSaver::RESET);
            _ = server.flush();
            // Every client is sent some events, such as changes of the key map.
            while let Ok(Some(_)) = server.poll_for_event() {}
        }
    }
}

/// The screen saver waits while this is renewed.
#[cfg(not(target_os = "linux"))]
pub(crate) struct Inhibitor;

#[cfg(not(target_os = "linux"))]
impl Inhibitor {
    pub(crate) fn new(_: &Arc<Window>, _is_wayland: bool) -> Option<Self> {
        cfg!(windows).then_some(Self)
    }

    /// Call this every few seconds.
    pub(crate) fn renew(&self) {
        #[cfg(windows)]
        crate::platform::windows::reset_display_timer();
    }
}
