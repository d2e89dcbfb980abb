//! Setting up a display that has just started.

use anybot_protocol::Problem;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, CreateWindowAux, EventMask, MapState,
    PropMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Outcome, Server};
use crate::failed;

pub struct Root {
    server: Server,
    /// A speck of a window, for the window manager to show.
    trial: Option<Window>,
}

impl Root {
    pub fn open(name: &str) -> Result<Self, Problem> {
        Ok(Self { server: Server::connect(name)?, trial: None })
    }

    /// `background` is a pixel of the screen, and `resources` are as `xrdb` takes them.
    pub fn furnish(&self, background: u32, resources: &str) -> Result<(), Problem> {
        let Server { connection, root, .. } = &self.server;
        let furnish = || {
            let look = ChangeWindowAttributesAux::new().background_pixel(background);
            connection.change_window_attributes(*root, &look)?;
            connection.clear_area(false, *root, 0, 0, 0, 0)?;
            let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
            connection.change_property8(
                PropMode::REPLACE,
                *root,
                name,
                kind,
                resources.as_bytes(),
            )?;
            self.server.catch_up()
        };
        furnish().map_err(failed)
    }

    /// Whether a window manager is showing new windows yet. Ask until it is: one that is still
    /// starting can miss a window.
    pub fn is_managed(&mut self) -> Result<bool, Problem> {
        self.try_a_window().map_err(failed)
    }

    fn try_a_window(&mut self) -> Outcome<bool> {
        let Server { connection, root, .. } = &self.server;
        let listeners = connection.get_window_attributes(*root)?.reply()?.all_event_masks;
        if !listeners.contains(EventMask::SUBSTRUCTURE_REDIRECT) {
            return Ok(false);
        }
        let window = match self.trial {
            Some(window) => window,
            None => {
                let (window, plain) = (connection.generate_id()?, CreateWindowAux::new());
                let class = WindowClass::INPUT_OUTPUT;
                connection.create_window(0, window, *root, 0, 0, 1, 1, 0, class, 0, &plain)?;
                *self.trial.insert(window)
            }
        };
        connection.map_window(window)?;
        Ok(connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE)
    }
}
