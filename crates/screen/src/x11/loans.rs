//! Spare keys, borrowed for the symbols that the layout lacks.
//!
//! A program looks a key up when it gets round to the event, in the layout of that moment. So a
//! key keeps its symbol until those who were sent it have read it.

use std::time::Duration;

use x11rb::protocol::xproto::{ConnectionExt as _, Keycode, Keysym};

use super::keysyms::{Keymap, Stroke};
use super::readers::Readers;
use super::{Outcome, Server};

/// For a program that cannot be asked whether it has.
const TIME_TO_NOTICE: Duration = Duration::from_millis(200);
const TIME_TO_READ: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Loans {
    /// The least recently used first.
    keys: Vec<Loan>,
    readers: Readers,
}

struct Loan {
    code: Keycode,
    symbol: Keysym,
    is_unread: bool,
}

impl Loans {
    /// For the first symbol, and as many more as need no wait. The keys in `held` are not changed.
    pub fn strokes(
        &mut self,
        server: &Server,
        map: &Keymap,
        symbols: &[Keysym],
        held: &[Keycode],
    ) -> Outcome<Vec<Stroke>> {
        // The person may have switched to another layout.
        self.keys.retain(|loan| map.gives(loan.code, loan.symbol));
        let mut spare = map.spare();
        let (mut strokes, mut bindings) = (Vec::new(), Vec::new());
        for &symbol in symbols {
            let own = map.find(symbol).filter(|own| self.keys.iter().all(|it| it.code != own.code));
            if let Some(own) = own {
                strokes.push(own);
                continue;
            }
            let code = match self.keys.iter().position(|loan| loan.symbol == symbol) {
                Some(index) => self.keys.remove(index).code,
                None => {
                    let mut free = spare.next().or_else(|| self.reclaim(held));
                    if free.is_none() && !strokes.is_empty() {
                        break;
                    } else if free.is_none() {
                        self.outwait_readers(server)?;
                        free = self.reclaim(held);
                    }
                    let code = free.ok_or("the keyboard layout has no spare key to type with")?;
                    bindings.push((code, symbol));
                    code
                }
            };
            self.keys.push(Loan { code, symbol, is_unread: true });
            strokes.push(Stroke { code, shifted: false });
        }
        if !bindings.is_empty() {
            bind(server, bindings)?;
            // Xlib can overlook a change that arrives while it fetches another, until the program
            // gets to that change's own event. Tk would have looked the key up by then.
            let mut readers = Readers::default();
            readers.add_focused(server, TIME_TO_NOTICE)?;
            readers.outwait(server)?;
        }
        Ok(strokes)
    }

    /// Call it after sending these keys.
    pub fn note_use(&mut self, server: &Server, codes: &[Keycode]) -> Outcome {
        let used = self.keys.iter_mut().filter(|loan| codes.contains(&loan.code));
        match used.map(|loan| loan.is_unread = true).count() {
            0 => Ok(()),
            _ => self.readers.add_focused(server, TIME_TO_READ),
        }
    }

    pub fn give_back(mut self, server: &Server) -> Outcome {
        self.outwait_readers(server)?;
        let map = Keymap::read(server)?;
        let intact = self.keys.iter().filter(|loan| map.gives(loan.code, loan.symbol));
        bind(server, intact.map(|loan| (loan.code, x11rb::NO_SYMBOL)).collect())
    }

    fn reclaim(&mut self, held: &[Keycode]) -> Option<Keycode> {
        let index = self.keys.iter().position(|it| !it.is_unread && !held.contains(&it.code))?;
        Some(self.keys.remove(index).code)
    }

    fn outwait_readers(&mut self, server: &Server) -> Outcome {
        std::mem::take(&mut self.readers).outwait(server)?;
        self.keys.iter_mut().for_each(|loan| loan.is_unread = false);
        Ok(())
    }
}

/// On both levels, or the server would make a lone capital the shifted one of a pair.
pub fn bind(server: &Server, bindings: Vec<(Keycode, Keysym)>) -> Outcome {
    let change =
        |(code, symbol)| server.connection.change_keyboard_mapping(1, code, 2, &[symbol; 2]);
    // All are sent before any is checked, so that programs hear of them together.
    let changes = bindings.into_iter().map(change).collect::<Result<Vec<_>, _>>()?;
    Ok(changes.into_iter().try_for_each(|change| change.check())?)
}
