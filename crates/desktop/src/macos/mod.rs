//! The shell on macOS: a menu bar, a menu-bar icon and the Dock.

mod attention;
mod menu_bar;

use anybot_protocol::Language;
use objc2_app_kit::{NSAlert, NSAlertSecondButtonReturn};
use objc2_foundation::{MainThreadMarker, NSString};
use tauri::menu::{Menu, MenuItem, PredefinedMenuItem};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, RunEvent, WebviewWindow, WebviewWindowBuilder, Wry};

pub use self::attention::Attention;
use crate::command::Action;
use crate::engine;
use crate::failure::{Alert, Failure};
use crate::shell::Inbox;
use crate::tray::{Contents, Entry};
use crate::words::Words;

/// AppKit needs nothing before Tauri starts it.
pub fn prepare() -> Result<(), Failure> {
    Ok(())
}

pub fn handle(event: RunEvent, inbox: &Inbox) {
    match event {
        RunEvent::Reopen { .. } => inbox.act(Action::Show),
        RunEvent::MenuEvent(chosen) => {
            if let Ok(action) = serde_json::from_str(chosen.id().as_ref()) {
                inbox.act(action);
            }
        }
        // Quit in the Dock, and logging out, end the app without asking the shell.
        RunEvent::Exit => {
            if let Err(failure) = engine::quit() {
                failure.report(&Words::new(None));
            }
        }
        _ => {}
    }
}

pub fn build_window(
    builder: WebviewWindowBuilder<'_, Wry, AppHandle>,
    _: &Inbox,
) -> tauri::Result<WebviewWindow> {
    builder.build()
}

pub fn raise(window: &WebviewWindow, _activation: Option<String>) {
    let _ = window.unminimize().and_then(|()| window.show()).and_then(|()| window.set_focus());
}

pub fn size(window: &WebviewWindow) -> Option<(u32, u32)> {
    Some(window.inner_size().ok()?.to_logical::<u32>(window.scale_factor().ok()?).into())
}

/// On the main thread. Returns once it is dismissed.
pub fn alert(alert: &Alert) -> bool {
    let Some(main_thread) = MainThreadMarker::new() else { return false };
    let panel = NSAlert::new(main_thread);
    panel.setMessageText(&NSString::from_str(&alert.headline));
    panel.setInformativeText(&NSString::from_str(&alert.detail));
    panel.addButtonWithTitle(&NSString::from_str(&alert.dismiss));
    if let Some(remedy) = &alert.remedy {
        panel.addButtonWithTitle(&NSString::from_str(remedy));
    }
    panel.runModal() == NSAlertSecondButtonReturn
}

pub struct Menus {
    app: AppHandle,
    icon: Option<TrayIcon>,
    shown: Option<(Option<Language>, Contents)>,
}

impl Menus {
    /// Chosen items arrive in `handle`.
    pub fn new(app: &AppHandle, _: &Inbox) -> Self {
        Self { app: app.clone(), icon: None, shown: None }
    }

    pub fn update(&mut self, language: Option<Language>, tray: Contents) {
        if let Err(error) = self.draw(language, &tray) {
            eprintln!("anybot-desktop: cannot show the menus: {error}");
        }
        self.shown = Some((language, tray));
    }

    /// The Dock shows the app even where the menu bar has no room for its icon.
    pub fn has_tray(&self) -> bool {
        true
    }

    fn draw(&mut self, language: Option<Language>, tray: &Contents) -> tauri::Result<()> {
        let shown = self.shown.as_ref();
        if shown.is_none_or(|(before, _)| *before != language) {
            self.app.set_menu(menu_bar::build(&self.app, &Words::new(language))?)?;
        }
        if shown.is_some_and(|(_, before)| before == tray) {
            return Ok(());
        }
        let icon = match &self.icon {
            Some(icon) => icon,
            None => self.icon.insert(TrayIconBuilder::new().build(&self.app)?),
        };
        icon.set_icon_templated(Some(tray.icon()))?;
        icon.set_tooltip(Some(&tray.tooltip))?;
        icon.set_menu(Some(tray_menu(&self.app, tray)?))
    }
}

fn tray_menu(app: &AppHandle, tray: &Contents) -> tauri::Result<Menu<Wry>> {
    let menu = Menu::new(app)?;
    for (place, group) in tray.groups.iter().enumerate() {
        if place > 0 {
            menu.append(&PredefinedMenuItem::separator(app)?)?;
        }
        for Entry { label, action } in group {
            menu.append(&item(app, label, *action, None)?)?;
        }
    }
    Ok(menu)
}

/// An item's id is its action, as JSON.
fn item(
    app: &AppHandle,
    label: &str,
    action: Option<Action>,
    keys: Option<&str>,
) -> tauri::Result<MenuItem<Wry>> {
    // A single ampersand would be dropped as a mnemonic.
    let label = label.replace('&', "&&");
    MenuItem::with_id(app, serde_json::to_string(&action)?, label, action.is_some(), keys)
}
