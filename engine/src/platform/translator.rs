//! Turns winit's events into the engine's own.

use glam::Vec2;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::{Event, Modifiers, layout};

/// A touchpad's pixels in one notch of a wheel.
const NOTCH: f32 = 50.0;

#[derive(Default)]
pub(super) struct Translator {
    held: ModifiersState,
    is_focused: bool,
}

impl Translator {
    pub(super) fn translate(&mut self, event: WindowEvent, mut emit: impl FnMut(Event)) {
        match event {
            WindowEvent::CloseRequested => emit(Event::CloseRequested),
            // A new window is told that it has no focus, which is no loss of it.
            WindowEvent::Focused(now) if now != self.is_focused => {
                self.is_focused = now;
                emit(Event::Focus(now));
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if !is_synthetic {
                    self.typed(&event).map(Event::Typed).for_each(&mut emit);
                }
                key(&event, is_synthetic).into_iter().for_each(emit);
            }
            WindowEvent::ModifiersChanged(held) => {
                self.held = held.state();
                emit(Event::Modifiers(self.modifiers()));
            }
            WindowEvent::CursorMoved { position, .. } => {
                emit(Event::MouseMoved(Vec2::new(position.x as f32, position.y as f32)))
            }
            WindowEvent::MouseInput { state, button, .. } => emit(match state {
                ElementState::Pressed => Event::MouseDown(button),
                ElementState::Released => Event::MouseUp(button),
            }),
            WindowEvent::MouseWheel { delta, .. } => emit(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(by) => by.y as f32 / NOTCH,
            })),
            _ => {}
        }
    }

    fn modifiers(&self) -> Modifiers {
        let control = self.held.control_key() || cfg!(target_os = "macos") && self.held.super_key();
        Modifiers { shift: self.held.shift_key(), control }
    }

    /// A shortcut types nothing. Control with Alt is none, since Windows takes that for AltGr.
    fn typed<'e>(&self, event: &'e KeyEvent) -> impl Iterator<Item = char> + use<'e> {
        let is_shortcut = self.modifiers().control && !self.held.alt_key();
        let text = event.text.as_deref().filter(|_| event.state.is_pressed() && !is_shortcut);
        text.unwrap_or_default().chars().filter(|it| !it.is_control())
    }
}

fn key(event: &KeyEvent, is_synthetic: bool) -> Option<Event> {
    let PhysicalKey::Code(key) = event.physical_key else { return None };
    let first = |text: &str| text.chars().next()?.to_lowercase().next();
    layout::learn(key, event.key_without_modifiers().to_text().and_then(first));
    let label = event.logical_key.to_text().and_then(first);
    let label = label.map(|typed| layout::shortcut_letter(key, typed));
    Some(match event.state {
        // A key that was down as the window gained focus is held, not pressed.
        ElementState::Pressed => {
            Event::KeyDown { key, character: label, repeats: event.repeat || is_synthetic }
        }
        ElementState::Released => Event::KeyUp(key),
    })
}
