//! WebKitGTK hides dropped files from a page, but not picked ones. So after a drop, `files.js`
//! opens a file picker, which is answered here with the files that the person dropped.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gio, glib};
use url::Url;
use webkit2gtk::{FileChooserRequestExt, WebView, WebViewExt};

use crate::command::event_script;

pub const SCRIPT: &str = include_str!("files.js");

#[derive(Default)]
struct Drag {
    hovering: Vec<String>,
    dropped: Vec<String>,
}

pub fn attach(view: &WebView) {
    let shared = Rc::new(RefCell::new(Drag::default()));

    let drag = shared.clone();
    view.connect_drag_data_received(move |view, context, _, _, data, _, _| {
        let paths = Vec::from_iter(data.uris().iter().filter_map(|uri| local_path(uri)));
        // A drag that the page began could name any file.
        if !paths.is_empty() && context.drag_get_source_widget().is_none() {
            drag.borrow_mut().hovering = paths;
        }
        tell(view, if drag.borrow().hovering.is_empty() { "other" } else { "files" });
    });

    let drag = shared.clone();
    view.connect_drag_leave(move |_, _, _| {
        // GTK also signals a leave just before a drop.
        let drag = drag.clone();
        glib::idle_add_local_once(move || drag.borrow_mut().hovering.clear());
    });

    let drag = shared.clone();
    view.connect_drag_drop(move |view, _, _, _, _| {
        let mut drag = drag.borrow_mut();
        drag.dropped = std::mem::take(&mut drag.hovering);
        if !drag.dropped.is_empty() {
            tell(view, "dropped");
        }
        false
    });

    view.connect_run_file_chooser(move |_, request| {
        let dropped = std::mem::take(&mut shared.borrow_mut().dropped);
        if !dropped.is_empty() {
            request.select_files(&Vec::from_iter(dropped.iter().map(String::as_str)));
        }
        !dropped.is_empty()
    });
}

/// A script run from here counts as the person's gesture, which a picker needs.
fn tell(view: &WebView, news: &str) {
    let script = event_script("anybot-drag", &news);
    view.evaluate_javascript(&script, None, None, gio::Cancellable::NONE, drop);
}

/// Still percent-encoded, since WebKitGTK decodes the paths that it is given.
fn local_path(uri: &str) -> Option<String> {
    let uri = Url::parse(uri).ok()?;
    (uri.scheme() == "file" && uri.host().is_none()).then(|| uri.path().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_on_this_computer_has_a_path() {
        assert_eq!(local_path("file:///tmp/a%20b.txt").as_deref(), Some("/tmp/a%20b.txt"));
        assert_eq!(local_path("file://localhost/a").as_deref(), Some("/a"));
        for other in ["https://example.com/a", "file://example.com/a", "/tmp/a", ""] {
            assert_eq!(local_path(other), None, "{other}");
        }
    }
}
