//! The menu bar. The web view's editing keys work only through the items of its Edit menu.

use tauri::menu::{
    AboutMetadata, Menu, PredefinedMenuItem as Standard, Submenu, WINDOW_SUBMENU_ID,
};
use tauri::{AppHandle, Wry};

use super::item;
use crate::command::{Action, Command};
use crate::words::Words;

type MakeStandard = fn(&AppHandle, Option<&str>) -> tauri::Result<Standard<Wry>>;

enum Row {
    Ours(&'static str, Action, &'static str),
    Keyless(&'static str, Action),
    System(&'static str, MakeStandard),
    Line,
}

use Row::{Keyless, Line, Ours, System};

const APP: &[Row] = &[
    System("menu-about", about),
    Line,
    Ours("menu-settings", Action::Page(Command::Settings), "Cmd+,"),
    Line,
    System("menu-services", Standard::services),
    Line,
    System("menu-hide", Standard::hide),
    System("menu-hide-others", Standard::hide_others),
    System("menu-show-all", Standard::show_all),
    Line,
    Keyless("menu-restart", Action::Restart),
    Ours("menu-quit", Action::Quit, "Cmd+Q"),
];

const FILE: &[Row] = &[
    Ours("menu-new-bot", Action::Page(Command::NewBot), "Cmd+N"),
    Line,
    Ours("menu-close-window", Action::Close, "Cmd+W"),
];

const EDIT: &[Row] = &[
    System("menu-undo", Standard::undo),
    System("menu-redo", Standard::redo),
    Line,
    System("menu-cut", Standard::cut),
    System("menu-copy", Standard::copy),
    System("menu-paste", Standard::paste),
    System("menu-select-all", Standard::select_all),
    Line,
    Ours("menu-search", Action::Page(Command::Search), "Cmd+K"),
];

const BOT: &[Row] = &[
    Ours("menu-stop", Action::Page(Command::Stop), "Cmd+."),
    Line,
    Ours("menu-next-bot", Action::Page(Command::NextBot), "Alt+Down"),
    Ours("menu-previous-bot", Action::Page(Command::PreviousBot), "Alt+Up"),
];

const WINDOW: &[Row] = &[
    System("menu-minimise", Standard::minimize),
    System("menu-zoom", Standard::maximize),
    System("menu-full-screen", Standard::fullscreen),
];

pub fn build(app: &AppHandle, words: &Words) -> tauri::Result<Menu<Wry>> {
    let bar = Menu::new(app)?;
    for (id, title, rows) in [
        ("app", "AnyBot".to_owned(), APP),
        ("file", words.get("menu-file"), FILE),
        ("edit", words.get("menu-edit"), EDIT),
        ("bot", words.get("menu-bot"), BOT),
        (WINDOW_SUBMENU_ID, words.get("menu-window"), WINDOW),
    ] {
        let menu = Submenu::with_id(app, id, title, true)?;
        for row in rows {
            match *row {
                Ours(key, action, keys) => {
                    menu.append(&item(app, &words.get(key), Some(action), Some(keys))?)?
                }
                Keyless(key, action) => {
                    menu.append(&item(app, &words.get(key), Some(action), None)?)?
                }
                System(key, make) => menu.append(&make(app, Some(&words.get(key)))?)?,
                Line => menu.append(&Standard::separator(app)?)?,
            }
        }
        bar.append(&menu)?;
    }
    Ok(bar)
}

fn about(app: &AppHandle, label: Option<&str>) -> tauri::Result<Standard<Wry>> {
    let facts = AboutMetadata {
        name: Some("AnyBot".into()),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    };
    Standard::about(app, label, Some(facts))
}
