//! Keys and text, whatever the layout.

use std::sync::Arc;

use x11rb::protocol::xkb::{self, Group, ID};
use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode, ModMask};

use super::keysyms::{self, Keymap, Stroke};
use super::loans::Loans;
use super::{Outcome, Server};
use crate::keys::Key;

pub struct Keyboard {
    server: Arc<Server>,
    loans: Loans,
    /// With the codes that each holds down. Two keys may share one, such as Shift.
    down: Vec<(Key, Vec<Keycode>)>,
    /// The person's, while they are set aside.
    locks: Option<Locks>,
}

/// What changes the characters that keys give, although no key is down.
#[derive(Clone, Copy, PartialEq)]
struct Locks {
    capitals: ModMask,
    group: Group,
}

impl Keyboard {
    pub fn new(server: Arc<Server>) -> Outcome<Self> {
        xkb::use_extension(&server.connection, 1, 0)?.reply()?;
        Ok(Self { server, loans: Loans::default(), down: Vec::new(), locks: None })
    }

    pub fn press(&mut self, key: Key) -> Outcome {
        let (strokes, shift) = self.strokes(&[key])?;
        let codes: Vec<_> = strokes.iter().flat_map(|stroke| codes(*stroke, shift)).collect();
        if let Key::Char(_) = key {
            self.set_locks_aside()?;
        }
        let pressed = self.send(&codes, KEY_PRESS_EVENT);
        self.down.push((key, codes));
        pressed
    }

    pub fn lift(&mut self, key: Key) -> Outcome {
        let lifted = self.down.extract_if(.., |(other, _)| *other == key);
        let mut codes: Vec<_> = lifted.flat_map(|(_, codes)| codes).collect();
        codes.reverse();
        self.send(&codes, KEY_RELEASE_EVENT)?;
        self.loans.note_use(&self.server, &codes)?;
        self.put_locks_back()
    }

    pub fn write(&mut self, text: &str) -> Outcome {
        let mut keys: Vec<_> = text.chars().map(Key::Char).collect();
        while !keys.is_empty() {
            let (strokes, shift) = self.strokes(&keys)?;
            keys.drain(..strokes.len());
            self.set_locks_aside()?;
            for stroke in &strokes {
                let mut codes = codes(*stroke, shift);
                self.send(&codes, KEY_PRESS_EVENT)?;
                codes.reverse();
                self.send(&codes, KEY_RELEASE_EVENT)?;
            }
            self.put_locks_back()?;
            let used: Vec<_> = strokes.iter().map(|stroke| stroke.code).collect();
            self.loans.note_use(&self.server, &used)?;
        }
        Ok(())
    }

    /// Leaves the keyboard as it was found.
    pub fn restore(mut self) -> Outcome {
        while let Some(&(key, _)) = self.down.last() {
            self.lift(key)?;
        }
        self.put_locks_back()?;
        self.loans.give_back(&self.server)
    }

    /// For the first key and as many more as can be had now. Also gives the code of Shift.
    fn strokes(&mut self, keys: &[Key]) -> Outcome<(Vec<Stroke>, Option<Keycode>)> {
        let map = Keymap::read(&self.server)?;
        let shift = map.find(keysyms::of(Key::Shift)).map(|shift| shift.code);
        let symbols: Vec<_> = keys.iter().copied().map(keysyms::of).collect();
        let held: Vec<_> = self.down.iter().flat_map(|(_, codes)| codes).copied().collect();
        Ok((self.loans.strokes(&self.server, &map, &symbols, &held)?, shift))
    }

    /// Leaves alone the codes that another key holds.
    fn send(&self, codes: &[Keycode], kind: u8) -> Outcome {
        let is_free = |code: &&Keycode| !self.down.iter().any(|(_, held)| held.contains(code));
        codes.iter().filter(is_free).try_for_each(|code| self.server.fake(kind, *code))
    }

    fn set_locks_aside(&mut self) -> Outcome {
        let state = xkb::get_state(&self.server.connection, ID::USE_CORE_KBD.into())?.reply()?;
        let found = Locks { capitals: state.locked_mods & capitals(), group: state.locked_group };
        let none = Locks { capitals: ModMask::default(), group: Group::M1 };
        if found != none {
            self.locks = Some(found);
            self.lock(none)?;
        }
        Ok(())
    }

    fn put_locks_back(&mut self) -> Outcome {
        let is_typing = self.down.iter().any(|(key, _)| matches!(key, Key::Char(_)));
        self.locks.take_if(|_| !is_typing).map_or(Ok(()), |locks| self.lock(locks))
    }

    fn lock(&self, locks: Locks) -> Outcome {
        xkb::latch_lock_state(
            &self.server.connection,
            ID::USE_CORE_KBD.into(),
            capitals(),
            locks.capitals,
            true,
            locks.group,
            ModMask::default(),
            false,
            0,
        )?;
        Ok(())
    }
}

/// Caps Lock, and the Shift Lock of some layouts.
fn capitals() -> ModMask {
    ModMask::LOCK | ModMask::SHIFT
}

fn codes(stroke: Stroke, shift: Option<Keycode>) -> Vec<Keycode> {
    shift.filter(|_| stroke.shifted).into_iter().chain([stroke.code]).collect()
}
