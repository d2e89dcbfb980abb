//! The X11 back end, for the person's screen and for a bot's own.

mod aftercare;
mod capture;
mod keyboard;
mod keysyms;
mod loans;
mod readers;
pub mod root;

use std::sync::Arc;

use anybot_protocol::{MouseButton, Problem};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, MOTION_NOTIFY_EVENT};
use x11rb::protocol::xproto::{ConnectionExt as _, Rectangle, Window};
use x11rb::protocol::{randr, xtest};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub(crate) use self::aftercare::Aftercare;
use self::keyboard::Keyboard;
use crate::{Backend, Direction, Event, Frame, Point, failed};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The name of the person's display.
pub fn host_display() -> Result<String, Problem> {
    choose_display(anybot_platform::session::variable)
}

fn choose_display(variable: impl Fn(&str) -> Option<String>) -> Result<String, Problem> {
    // Xwayland has a display too, which shows and reaches only some of the windows.
    if variable("WAYLAND_DISPLAY").is_some()
        || variable("XDG_SESSION_TYPE").is_some_and(|kind| kind == "wayland")
    {
        return Err(Problem::WaylandUnsupported);
    }
    variable("DISPLAY").ok_or(Problem::NoDisplay)
}

pub struct Display {
    server: Arc<Server>,
    /// Made for the first key.
    keyboard: Option<Keyboard>,
}

struct Server {
    connection: RustConnection,
    screen: usize,
    root: Window,
}

impl Display {
    pub fn open(name: &str) -> Result<Self, Problem> {
        Ok(Self { server: Arc::new(Server::connect(name)?), keyboard: None })
    }

    fn keyboard(&mut self) -> Outcome<&mut Keyboard> {
        let keyboard = self.keyboard.take().map_or_else(|| Keyboard::new(self.server.clone()), Ok);
        Ok(self.keyboard.insert(keyboard?))
    }

    fn send(&mut self, event: &Event) -> Outcome {
        match *event {
            Event::Move(to) => self.server.move_to(to)?,
            Event::Button { button, down, at, .. } => {
                self.server.move_to(at)?;
                let number = match button {
                    MouseButton::Left => 1,
                    MouseButton::Middle => 2,
                    MouseButton::Right => 3,
                };
                self.server.button(number, down)?;
            }
            Event::Wheel { direction, amount } => {
                let number = match direction {
                    Direction::Up => 4,
                    Direction::Down => 5,
                    Direction::Left => 6,
                    Direction::Right => 7,
                };
                for down in [true, false].repeat(amount.into()) {
                    self.server.button(number, down)?;
                }
            }
            Event::Key { key, down: true } => self.keyboard()?.press(key)?,
            Event::Key { key, down: false } => self.keyboard()?.lift(key)?,
            Event::Text { ref chunk, down: true } => self.keyboard()?.write(chunk)?,
            Event::Text { down: false, .. } => {}
        }
        self.server.catch_up()
    }
}

impl Backend for Display {
    fn capture(&mut self) -> Result<Frame, Problem> {
        capture::main_monitor(&self.server).map_err(failed)
    }

    fn points(&mut self) -> Result<(f64, f64), Problem> {
        let monitor = self.server.main_monitor().map_err(failed)?;
        Ok((monitor.width.into(), monitor.height.into()))
    }

    fn post(&mut self, event: &Event) -> Result<(), Problem> {
        self.send(event).map_err(failed)
    }

    fn drain(&mut self) -> Result<(), Problem> {
        self.keyboard.take().map_or(Ok(()), Keyboard::restore).map_err(failed)?;
        self.server.catch_up().map_err(failed)
    }
}

impl Server {
    fn connect(name: &str) -> Result<Self, Problem> {
        let (connection, screen) = x11rb::connect(Some(name)).map_err(|_| Problem::NoDisplay)?;
        let root = connection.setup().roots.get(screen).ok_or(Problem::NoDisplay)?.root;
        // Otherwise a program that grabs the server could keep a key down.
        xtest::grab_control(&connection, true).map_err(|_| failed("the X server lacks XTEST"))?;
        Ok(Self { connection, screen, root })
    }

    /// The part of it that lies on the root window.
    fn main_monitor(&self) -> Outcome<Rectangle> {
        let whole = self.connection.get_geometry(self.root)?.reply()?;
        // A server without RandR 1.5 has the one monitor.
        let listed = randr::get_monitors(&self.connection, self.root, true).ok();
        let monitors = listed.and_then(|listed| listed.reply().ok()).unwrap_or_default().monitors;
        let main = monitors.iter().find(|monitor| monitor.primary).or(monitors.first());
        let within = |start: i16, length: u16, whole: u16| {
            let end = (i32::from(start) + i32::from(length)).min(whole.into());
            let length = u16::try_from(end - i32::from(start.max(0))).ok()?;
            (length > 0).then_some((start.max(0), length))
        };
        let main = main.and_then(|main| {
            within(main.x, main.width, whole.width).zip(within(main.y, main.height, whole.height))
        });
        let ((x, width), (y, height)) = main.unwrap_or(((0, whole.width), (0, whole.height)));
        Ok(Rectangle { x, y, width, height })
    }

    fn move_to(&self, to: Point) -> Outcome {
        let monitor = self.main_monitor()?;
        let along = |start: i16, length: u16, offset: f64| {
            start.saturating_add(offset.round().min(f64::from(length) - 1.0).max(0.0) as i16)
        };
        let (x, y) =
            (along(monitor.x, monitor.width, to.x), along(monitor.y, monitor.height, to.y));
        let now = self.connection.query_pointer(self.root)?.reply()?;
        // Programs would see a move to the same place as the start of a drag.
        if !now.same_screen || (now.root_x, now.root_y) != (x, y) {
            xtest::fake_input(&self.connection, MOTION_NOTIFY_EVENT, 0, 0, self.root, x, y, 0)?;
        }
        Ok(())
    }

    /// `number` is what programs should see. A left-handed mouse gives it by another button.
    fn button(&self, number: u8, down: bool) -> Outcome {
        let numbers = self.connection.get_pointer_mapping()?.reply()?.map;
        let button = (1..=u8::MAX).zip(numbers).find(|(_, gives)| *gives == number);
        let kind = if down { BUTTON_PRESS_EVENT } else { BUTTON_RELEASE_EVENT };
        self.fake(kind, button.map_or(number, |(button, _)| button))
    }

    fn fake(&self, kind: u8, detail: u8) -> Outcome {
        xtest::fake_input(&self.connection, kind, detail, 0, x11rb::NONE, 0, 0, 0)?;
        Ok(())
    }

    /// Returns once the server has done all that it was sent, and discards its events.
    fn catch_up(&self) -> Outcome {
        self.connection.sync()?;
        while self.connection.poll_for_event()?.is_some() {}
        Ok(())
    }

    fn atom(&self, name: &str) -> Outcome<u32> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}

#[test]
fn wayland_is_reported_even_with_xwayland() {
    let choose = |set: &[(&str, &str)]| {
        choose_display(|name| Some(set.iter().find(|(other, _)| *other == name)?.1.to_owned()))
    };
    let display = ("DISPLAY", ":7");
    assert_eq!(choose(&[display, ("XDG_SESSION_TYPE", "x11")]), Ok(":7".into()));
    assert_eq!(choose(&[("XDG_SESSION_TYPE", "tty")]), Err(Problem::NoDisplay));
    for wayland in [("WAYLAND_DISPLAY", "wayland-0"), ("XDG_SESSION_TYPE", "wayland")] {
        assert_eq!(choose(&[wayland]), Err(Problem::WaylandUnsupported));
        assert_eq!(choose(&[display, wayland]), Err(Problem::WaylandUnsupported));
    }
}
