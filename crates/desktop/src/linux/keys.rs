//! The keys that neither WebKitGTK nor the page can act on.

use gtk::gdk::ModifierType;
use gtk::gdk::keys::{Key, constants};
use gtk::prelude::*;
use gtk::{AccelFlags, AccelGroup};
use webkit2gtk::{WebView, WebViewExt};

use crate::command::Action;
use crate::shell::Inbox;

pub fn attach(view: &WebView, inbox: &Inbox) {
    let Some(window) = view.toplevel().and_downcast::<gtk::Window>() else { return };
    let group = AccelGroup::new();
    let control = ModifierType::CONTROL_MASK;
    for (key, action) in [(constants::w, Action::Close), (constants::q, Action::Quit)] {
        let inbox = inbox.clone();
        bind(&group, &key, control, move || inbox.act(action));
    }
    // WebKitGTK binds Cut, Copy, Paste and Select all, and leaves these to the program.
    for (key, modifiers, command) in [
        (constants::z, control, "Undo"),
        (constants::z, control | ModifierType::SHIFT_MASK, "Redo"),
        (constants::y, control, "Redo"),
    ] {
        let view = view.downgrade();
        bind(&group, &key, modifiers, move || {
            view.upgrade().inspect(|view| view.execute_editing_command(command));
        });
    }
    window.add_accel_group(&group);
}

fn bind(group: &AccelGroup, key: &Key, modifiers: ModifierType, act: impl Fn() + 'static) {
    group.connect_accel_group(**key, modifiers, AccelFlags::empty(), move |_, _, _, _| {
        act();
        true
    });
}
