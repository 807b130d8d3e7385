//! Wayland's idle-inhibit protocol, which winit does not offer.

use std::sync::Arc;

use wayland_backend::client::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::Window;

/// The compositor keeps the screen awake while this lives and the window shows.
pub(crate) struct IdleInhibitor {
    inhibitor: ZwpIdleInhibitorV1,
    _queue: EventQueue<NoEvents>,
    connection: Connection,
    /// Last, so that the display and the surface outlive the fields above.
    _window: Arc<Window>,
}

impl IdleInhibitor {
    /// None if the compositor lacks the protocol.
    #[expect(unsafe_code, reason = "winit gives its connection and its surface only as pointers")]
    pub(super) fn new(window: &Arc<Window>) -> Option<Self> {
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(handle)) =
            (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw())
        else {
            return None;
        };
        // SAFETY: these are the window's `wl_display` and `wl_surface`, and `_window` keeps both.
        let (backend, surface) = unsafe {
            (
                Backend::from_foreign_display(display.display.as_ptr().cast()),
                ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()).ok()?,
            )
        };
        let connection = Connection::from_backend(backend);
        let surface = WlSurface::from_id(&connection, surface).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        let inhibitor = manager.create_inhibitor(&surface, &queue.handle(), ());
        manager.destroy();
        connection.flush().ok()?;
        Some(Self { inhibitor, _queue: queue, connection, _window: window.clone() })
    }
}

impl Drop for IdleInhibitor {
    fn drop(&mut self) {
        self.inhibitor.destroy();
        _ = self.connection.flush();
    }
}

struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
