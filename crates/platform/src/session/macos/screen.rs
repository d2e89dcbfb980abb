use std::time::Duration;

use objc2_core_foundation::{CFBoolean, CFDictionary, CFRetained, CFString, CFType};
use objc2_core_graphics::{
    CGEventSource, CGEventSourceStateID, CGEventType, CGSessionCopyCurrentDictionary,
};

use crate::session::Screen;

/// `kCGAnyInputEventType`, which is a macro in C.
const ANY_INPUT: CGEventType = CGEventType(u32::MAX);

pub fn look() -> Screen {
    let Some(session) = CGSessionCopyCurrentDictionary() else {
        return Screen { locked: false, idle: None };
    };
    #[expect(unsafe_code, reason = "the binding does not know what the dictionary holds")]
    // SAFETY: its keys are strings, and its values are Core Foundation objects.
    let session = unsafe { CFRetained::cast_unchecked::<CFDictionary<CFString, CFType>>(session) };
    let flag = |key: &str| {
        let value = session.get(&CFString::from_str(key))?;
        value.downcast_ref::<CFBoolean>().map(CFBoolean::as_bool)
    };
    let seconds = CGEventSource::seconds_since_last_event_type(
        CGEventSourceStateID::HIDSystemState,
        ANY_INPUT,
    );
    Screen {
        // Off the console, another user has the screen.
        locked: flag("CGSSessionScreenIsLocked") == Some(true)
            || flag("kCGSSessionOnConsoleKey") == Some(false),
        idle: Duration::try_from_secs_f64(seconds).ok(),
    }
}
