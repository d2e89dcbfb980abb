//! Control+Option+Esc as a hot key. Unlike an event tap, that needs no permission and is heard
//! while a password field has the focus.

use std::ffi::c_void;
use std::ptr::null_mut;

use libloading::Library;

use crate::marker::{Failure, tell_stop};

const ESCAPE: u32 = 53;
const COMMAND: u32 = 1 << 8;
const SHIFT: u32 = 1 << 9;
const OPTION: u32 = 1 << 11;
const CONTROL: u32 = 1 << 12;
const HOT_KEY_PRESSED: EventType = EventType { class: u32::from_be_bytes(*b"keyb"), kind: 5 };

#[repr(C)]
struct EventType {
    class: u32,
    kind: u32,
}

#[repr(C)]
struct HotKeyId {
    signature: u32,
    id: u32,
}

type Opaque = *mut c_void;
type Handler = extern "C" fn(Opaque, Opaque, Opaque) -> i32;
type Target = unsafe extern "C" fn() -> Opaque;
type Install =
    unsafe extern "C" fn(Opaque, Handler, usize, *const EventType, Opaque, *mut Opaque) -> i32;
type Register = unsafe extern "C" fn(u32, u32, HotKeyId, Opaque, u32, *mut Opaque) -> i32;

pub fn register(carbon: &Library) -> Result<(), Failure> {
    // SAFETY: the signatures are those of CarbonEvents.h.
    unsafe {
        let target = carbon.get::<Target>(c"GetApplicationEventTarget")?();
        let install = carbon.get::<Install>(c"InstallEventHandler")?;
        let register = carbon.get::<Register>(c"RegisterEventHotKey")?;
        let installed = install(target, pressed, 1, &HOT_KEY_PRESSED, null_mut(), null_mut());
        // The bot may be holding the other modifiers down.
        let [registered, ..] = [0, SHIFT, COMMAND, SHIFT | COMMAND].map(|others| {
            let id = HotKeyId { signature: u32::from_be_bytes(*b"AnyB"), id: others };
            register(ESCAPE, CONTROL | OPTION | others, id, target, 0, &mut null_mut())
        });
        match (installed, registered) {
            (0, 0) => Ok(()),
            statuses => Err(format!("macOS refused the stop key {statuses:?}").into()),
        }
    }
}

extern "C" fn pressed(_call: Opaque, _event: Opaque, _data: Opaque) -> i32 {
    tell_stop();
    0
}
