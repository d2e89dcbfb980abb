//! A back end, and all that is down on it.

use anybot_protocol::Problem;

use crate::{Backend, Event};

/// Dropping it lifts everything.
pub struct Held {
    pub backend: Box<dyn Backend>,
    /// For each thing that is down, oldest first, the event that lifts it.
    lifts: Vec<Event>,
}

impl Held {
    pub fn new(backend: Box<dyn Backend>) -> Self {
        Self { backend, lifts: Vec::new() }
    }

    /// Leaves out a press of what is down, and a release of what is not.
    pub fn post(&mut self, event: &Event) -> Result<(), Problem> {
        if let Event::Move(to) | Event::Button { at: to, .. } = event {
            for lift in &mut self.lifts {
                if let Event::Button { at, .. } = lift {
                    *at = *to;
                }
            }
        }
        let mut lift = event.clone();
        let goes_down = match &mut lift {
            Event::Button { down, .. } | Event::Key { down, .. } | Event::Text { down, .. } => {
                std::mem::take(down)
            }
            Event::Move(_) | Event::Wheel { .. } => return self.backend.post(event),
        };
        // A post that fails may have got through or not, so either way the thing counts as down.
        match (goes_down, self.lifts.iter().position(|other| lift_the_same(other, &lift))) {
            (true, None) => {
                self.lifts.push(lift);
                self.backend.post(event)
            }
            (false, Some(index)) => self.backend.post(event).map(|()| _ = self.lifts.remove(index)),
            _ => Ok(()),
        }
    }

    /// One failure does not keep the rest down.
    pub fn lift_all(&mut self) {
        while let Some(lift) = self.lifts.pop() {
            let _ = self.backend.post(&lift);
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.lift_all();
        let _ = self.backend.drain();
    }
}

fn lift_the_same(one: &Event, other: &Event) -> bool {
    match (one, other) {
        (Event::Button { button: one, .. }, Event::Button { button: other, .. }) => one == other,
        _ => one == other,
    }
}
