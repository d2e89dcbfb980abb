//! The right-click menu: editing where there is text, and the app's menu elsewhere.

use std::cell::Cell;

use anybot_protocol::Language;
use gtk::gio::SimpleAction;
use webkit2gtk::{
    ContextMenuAction as Stock, ContextMenuExt, ContextMenuItem, ContextMenuItemExt, WebView,
    WebViewExt,
};

use crate::command::{Action, Command};
use crate::shell::Inbox;
use crate::words::Words;

thread_local! {
    pub static LANGUAGE: Cell<Option<Language>> = const { Cell::new(None) };
}

const APP_MENU: [&[(&str, Action)]; 2] = [
    &[
        ("menu-new-bot", Action::Page(Command::NewBot)),
        ("menu-search", Action::Page(Command::Search)),
        ("menu-settings", Action::Page(Command::Settings)),
    ],
    &[("menu-close-window", Action::Close), ("menu-quit", Action::Quit)],
];

pub fn attach(view: &WebView, inbox: &Inbox) {
    let inbox = inbox.clone();
    view.connect_context_menu(move |_, menu, _, _| {
        let words = Words::new(LANGUAGE.get());
        let mut items = Vec::from_iter(menu.items().iter().filter_map(|item| kept(item, &words)));
        if items.is_empty() {
            items = app_menu(&words, &inbox);
        }
        menu.remove_all();
        items.iter().for_each(|item| menu.append(item));
        false
    });
}

/// Leaves out a browser's items, such as Back and Reload, and words the rest.
fn kept(item: &ContextMenuItem, words: &Words) -> Option<ContextMenuItem> {
    let action = item.stock_action();
    let key = match action {
        Stock::Cut => "menu-cut",
        Stock::Copy => "menu-copy",
        Stock::Paste => "menu-paste",
        Stock::SelectAll => "menu-select-all",
        Stock::CopyLinkToClipboard => "menu-copy-link",
        Stock::CopyImageToClipboard => "menu-copy-picture",
        _ => return None,
    };
    // The original's action knows whether there is anything to cut or paste.
    Some(ContextMenuItem::from_gaction(&item.gaction()?, &words.get(key), None))
}

fn app_menu(words: &Words, inbox: &Inbox) -> Vec<ContextMenuItem> {
    let mut items = Vec::new();
    for group in APP_MENU {
        if !items.is_empty() {
            items.push(ContextMenuItem::new_separator());
        }
        for &(key, action) in group {
            let (chosen, inbox) = (SimpleAction::new(key, None), inbox.clone());
            chosen.connect_activate(move |_, _| inbox.act(action));
            items.push(ContextMenuItem::from_gaction(&chosen, &words.get(key), None));
        }
    }
    items
}
