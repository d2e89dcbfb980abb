//! The marker on a Mac. AppKit and Carbon are loaded here, so that no other start pays for them.
#![expect(unsafe_code, reason = "calls to frameworks that are loaded at run time")]

mod panel;
mod stop_key;

use std::convert::Infallible;

use libloading::Library;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyObject;
use objc2::{class, msg_send};

use super::{Failure, tell_ready};

const APP_KIT: &str = "/System/Library/Frameworks/AppKit.framework/AppKit";
const CARBON: &str = "/System/Library/Frameworks/Carbon.framework/Carbon";
/// Windows, but no place in the Dock and no menu bar.
const ACCESSORY: isize = 1;

pub fn show(line: &str) -> Result<Infallible, Failure> {
    // SAFETY: this is the main thread, the frameworks stay loaded while the app runs, and each
    // message has the types that their headers declare.
    unsafe {
        let (_app_kit, carbon) = (Library::new(APP_KIT)?, Library::new(CARBON)?);
        let app: Retained<AnyObject> = msg_send![class!(NSApplication), sharedApplication];
        let _: bool = msg_send![&app, setActivationPolicy: ACCESSORY];
        stop_key::register(&carbon)?;
        let _panel = autoreleasepool(|_| panel::open(line))?;
        tell_ready();
        let () = msg_send![&app, run];
    }
    Err("its event loop ended".into())
}
