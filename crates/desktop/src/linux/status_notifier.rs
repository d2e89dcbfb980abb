//! The tray icon, spoken straight to D-Bus, so that it needs no library and knows if it is shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ksni::blocking::{Handle, TrayMethods};
use ksni::menu::StandardItem;
use ksni::{Category, Icon, MenuItem, OfflineReason, ToolTip};

use crate::command::Action;
use crate::shell::{Inbox, Message};
use crate::tray::{Contents, Entry};

pub struct StatusNotifier {
    inbox: Inbox,
    shown: Option<Contents>,
    /// `None` before the first contents, and where there is no session bus.
    service: Option<Handle<Item>>,
    hosted: Arc<AtomicBool>,
}

struct Item {
    inbox: Inbox,
    contents: Contents,
    hosted: Arc<AtomicBool>,
}

impl StatusNotifier {
    pub fn new(inbox: &Inbox) -> Self {
        Self { inbox: inbox.clone(), shown: None, service: None, hosted: Arc::new(true.into()) }
    }

    pub fn show(&mut self, contents: Contents) {
        match (self.shown.replace(contents.clone()), &self.service) {
            (None, _) => {
                let item =
                    Item { inbox: self.inbox.clone(), contents, hosted: self.hosted.clone() };
                // A panel may start after the shell does.
                self.service = item.assume_sni_available(true).spawn().ok();
            }
            (Some(before), Some(service)) if before != contents => {
                service.update(|item| item.contents = contents);
            }
            _ => {}
        }
    }

    pub fn has_host(&self) -> bool {
        self.service.is_some() && self.hosted.load(Ordering::Relaxed)
    }
}

impl Item {
    fn choose(&self, action: Action) {
        if matches!(action, Action::Show | Action::Page(_)) {
            self.inbox.send(Message::Show { activation: ksni::current_xdg_activation_token() });
        }
        if action != Action::Show {
            self.inbox.act(action);
        }
    }
}

impl ksni::Tray for Item {
    fn id(&self) -> String {
        "anybot".into()
    }

    fn title(&self) -> String {
        "AnyBot".into()
    }

    fn category(&self) -> Category {
        Category::Communications
    }

    fn icon_pixmap(&self) -> Vec<Icon> {
        let icon = self.contents.icon();
        let mut data = icon.rgba().to_vec();
        // From RGBA to ARGB.
        data.chunks_exact_mut(4).for_each(|pixel| pixel.rotate_right(1));
        vec![Icon { width: icon.width().cast_signed(), height: icon.height().cast_signed(), data }]
    }

    fn tool_tip(&self) -> ToolTip {
        ToolTip { title: self.contents.tooltip.clone(), ..ToolTip::default() }
    }

    fn menu(&self) -> Vec<MenuItem<Self>> {
        let mut items = Vec::new();
        for group in &self.contents.groups {
            if !items.is_empty() {
                items.push(MenuItem::Separator);
            }
            items.extend(group.iter().map(menu_item));
        }
        items
    }

    fn activate(&mut self, _x: i32, _y: i32) {
        self.choose(Action::Show);
    }

    fn watcher_online(&self) {
        self.hosted.store(true, Ordering::Relaxed);
    }

    fn watcher_offline(&self, _: OfflineReason) -> bool {
        self.hosted.store(false, Ordering::Relaxed);
        true
    }
}

fn menu_item(&Entry { ref label, action }: &Entry) -> MenuItem<Item> {
    MenuItem::from(StandardItem {
        // A single underscore would mark a mnemonic.
        label: label.replace('_', "__"),
        enabled: action.is_some(),
        activate: Box::new(move |item: &mut Item| action.into_iter().for_each(|a| item.choose(a))),
        ..StandardItem::default()
    })
}
