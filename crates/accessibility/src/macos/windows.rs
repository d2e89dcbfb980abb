//! The window server's list, which needs no permission as long as no title is read.
#![expect(unsafe_code, reason = "the list's types and keys are only documented")]

use objc2_core_foundation::{
    CFArray, CFBoolean, CFDictionary, CFNumber, CFRetained, CFString, CFType,
};
use objc2_core_graphics::{
    CGWindowListCopyWindowInfo, CGWindowListOption, kCGWindowAlpha, kCGWindowBounds,
    kCGWindowIsOnscreen, kCGWindowLayer, kCGWindowOwnerPID,
};
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System, UpdateKind};

use crate::choose::Window;
use crate::process::Process;

type Facts = CFDictionary<CFString, CFType>;

/// Those on the screen from front to back, and then all of them in no order.
pub fn all() -> Vec<Window> {
    let lists = [CGWindowListOption::OptionOnScreenOnly, CGWindowListOption::OptionAll].into_iter();
    let lists = lists.filter_map(|which| CGWindowListCopyWindowInfo(which, 0));
    // SAFETY: each entry is a dictionary with strings for keys.
    let lists = lists.map(|list| unsafe { CFRetained::cast_unchecked::<CFArray<Facts>>(list) });
    lists.flat_map(|list| list.to_vec()).filter_map(|facts| describe(&facts)).collect()
}

fn describe(facts: &Facts) -> Option<Window> {
    let number =
        |facts: &Facts, key: &CFString| facts.get(key)?.downcast::<CFNumber>().ok()?.as_f64();
    // SAFETY: the keys are constants, and the bounds are a dictionary with strings for keys.
    unsafe {
        let bounds = facts.get(kCGWindowBounds)?.downcast::<CFDictionary>().ok()?;
        let side = |name| number(bounds.cast_unchecked(), &CFString::from_static_str(name));
        let on_screen =
            facts.get(kCGWindowIsOnscreen).and_then(|it| it.downcast::<CFBoolean>().ok());
        Some(Window {
            process: number(facts, kCGWindowOwnerPID)? as u32,
            is_ordinary: on_screen.is_some_and(|it| it.as_bool())
                && number(facts, kCGWindowLayer)? == 0.0,
            size: (side("Width")?, side("Height")?),
            opacity: number(facts, kCGWindowAlpha)?,
        })
    }
}

/// A sandbox cannot reach the window server, so none of these is a bot's program under a
/// browser's name. Even an app with no window open owns its menu bar.
pub fn owners(windows: &[Window]) -> Vec<Process> {
    let always = UpdateKind::Always;
    let wanted = ProcessRefreshKind::nothing().with_exe(always).with_cmd(always).with_cwd(always);
    let Ok(system) = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted))
    else {
        return Vec::new();
    };
    let mut ids: Vec<_> = windows.iter().map(|window| window.process).collect();
    ids.sort_unstable();
    ids.dedup();
    let describe = |id| {
        // Without its command line, AnyBot's own browser could not be told.
        let process = system.process(Pid::from_u32(id)).filter(|it| !it.cmd().is_empty())?;
        Some(Process {
            id,
            program: process.exe()?.to_owned(),
            command_line: process.cmd().join(" ".as_ref()).to_string_lossy().into_owned(),
            working_folder: process.cwd().unwrap_or("/".as_ref()).to_owned(),
        })
    };
    ids.into_iter().filter_map(describe).collect()
}
