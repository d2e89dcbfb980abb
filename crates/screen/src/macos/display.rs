//! Posts to CoreGraphics.

use std::time::{Duration, Instant};

use anybot_platform::privacy::Permission;
use anybot_protocol::Problem;
use objc2_core_foundation::{CFRetained, CGPoint};
use objc2_core_graphics::{
    CGDisplayBounds, CGEvent, CGEventField, CGEventFilterMask, CGEventFlags, CGEventSource,
    CGEventSourceStateID, CGEventSuppressionState, CGEventTapLocation, CGEventType,
    CGMainDisplayID, CGMouseButton, CGScrollEventUnit,
};

use super::capture;
use super::hands::{Hands, Post};
use crate::{Backend, Event, Frame, Point, failed};

/// Nothing tells when the window server has handed an event on.
pub const DELIVERY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Display {
    hands: Hands,
    /// Where it last put the pointer, and when.
    pointer: Option<(Point, Instant)>,
    has_posted: bool,
}

/// Whether both permissions are on. It shows the person nothing.
pub fn check() -> Result<(), Problem> {
    Permission::ScreenRecording.check()?;
    Permission::Accessibility.check()
}

impl Display {
    pub fn open() -> Result<Self, Problem> {
        anybot_platform::desktop::has_display().then(Self::default).ok_or(Problem::NoDisplay)
    }

    pub(super) fn send(&mut self, post: Post, flags: u64) -> Result<(), Problem> {
        let event = self.make(post).ok_or_else(|| failed("macOS did not make the event"))?;
        CGEvent::set_flags(Some(&event), CGEventFlags(flags));
        CGEvent::post(CGEventTapLocation::HIDEventTap, Some(&event));
        Ok(())
    }

    fn make(&mut self, post: Post) -> Option<CFRetained<CGEvent>> {
        let source = source()?;
        let source = Some(&*source);
        // The newest move may not have arrived yet. After a while, the person may have moved on.
        let pointer = self.pointer.filter(|(_, when)| when.elapsed() < DELIVERY).map(|(at, _)| at);
        match post {
            Post::Mouse { kind, button, at, clicks } => {
                let to = CGPoint::new(at.x, at.y);
                let event =
                    CGEvent::new_mouse_event(source, CGEventType(kind), to, CGMouseButton(button))?;
                let set =
                    |field, value| CGEvent::set_integer_value_field(Some(&event), field, value);
                set(CGEventField::MouseEventClickState, clicks.into());
                // Some programs follow a drag by its deltas alone.
                let from = pointer.unwrap_or(at);
                self.pointer = Some((at, Instant::now()));
                set(CGEventField::MouseEventDeltaX, (at.x.round() - from.x.round()) as i64);
                set(CGEventField::MouseEventDeltaY, (at.y.round() - from.y.round()) as i64);
                Some(event)
            }
            Post::Key { code, down, text } => {
                let event = CGEvent::new_keyboard_event(source, code, down)?;
                if !text.is_empty() {
                    #[expect(unsafe_code, reason = "it copies this many units from the pointer")]
                    unsafe {
                        CGEvent::keyboard_set_unicode_string(
                            Some(&event),
                            text.len() as _,
                            text.as_ptr(),
                        );
                    }
                }
                Some(event)
            }
            Post::Scroll { up, left } => {
                let event = CGEvent::new_scroll_wheel_event2(
                    source,
                    CGScrollEventUnit::Pixel,
                    2,
                    up,
                    left,
                    0,
                )?;
                if let Some(at) = pointer {
                    CGEvent::set_location(Some(&event), CGPoint::new(at.x, at.y));
                }
                Some(event)
            }
        }
    }
}

impl Backend for Display {
    fn capture(&mut self) -> Result<Frame, Problem> {
        Permission::ScreenRecording.require()?;
        Ok(Frame { pixels: capture::pixels(CGMainDisplayID())?, points: self.points()? })
    }

    fn points(&mut self) -> Result<(f64, f64), Problem> {
        let size = CGDisplayBounds(CGMainDisplayID()).size;
        (size.width > 0.0).then_some((size.width, size.height)).ok_or(Problem::NoDisplay)
    }

    fn post(&mut self, event: &Event) -> Result<(), Problem> {
        // Without it events vanish in silence. Lifting what is down never opens the pane again.
        let lifts = matches!(
            event,
            Event::Button { down: false, .. }
                | Event::Key { down: false, .. }
                | Event::Text { down: false, .. }
        );
        if !self.has_posted && !lifts {
            Permission::Accessibility.require()?;
            self.has_posted = true;
        }
        let (post, flags) = self.hands.plan(event)?;
        self.send(post, flags)
    }

    fn drain(&mut self) -> Result<(), Problem> {
        if self.has_posted {
            std::thread::sleep(DELIVERY);
        }
        Ok(())
    }
}

/// The person's own mouse and keyboard go on working, the stop key above all.
fn source() -> Option<CFRetained<CGEventSource>> {
    let source = CGEventSource::new(CGEventSourceStateID::HIDSystemState)?;
    CGEventSource::set_local_events_suppression_interval(Some(&source), 0.0);
    for state in [
        CGEventSuppressionState::EventSuppressionStateSuppressionInterval,
        CGEventSuppressionState::EventSuppressionStateRemoteMouseDrag,
    ] {
        CGEventSource::set_local_events_filter_during_suppression_state(
            Some(&source),
            CGEventFilterMask::all(),
            state,
        );
    }
    Some(source)
}
