//! What a supervisor on `host` does where mounts alone fall short.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags, fchmod, fstat, unlinkat};

use crate::exact;
#[cfg(target_os = "linux")]
use crate::wire::Pin;

/// bubblewrap mounts by name, so a link that was swapped in meanwhile would have steered it.
#[cfg(target_os = "linux")]
pub fn is_in_place(pin: &Pin) -> bool {
    use rustix::fs::{StatxAttributes, StatxFlags, statx};

    let look = || {
        let place = exact::open(Path::new(&pin.path), exact::HANDLE)?;
        let found = statx(&place, "", AtFlags::EMPTY_PATH, StatxFlags::empty())?;
        // Kernels before 5.8 cannot tell.
        let is_mount = found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)
            || !found.stx_attributes_mask.contains(StatxAttributes::MOUNT_ROOT);
        let identity = Pin::identity(place)?;
        io::Result::Ok(is_mount && pin.identity.is_none_or(|expected| expected == identity))
    };
    look().unwrap_or(false)
}

/// Removes the files that were not to be made.
pub fn clear(absent: &[OsString]) {
    for path in absent.iter().map(Path::new) {
        let _ = remove(path);
    }
}

fn remove(path: &Path) -> io::Result<()> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
    let folder = exact::open(folder, OFlags::RDONLY | OFlags::DIRECTORY)?;
    // The command may have made the folder read-only.
    let mode = Mode::from_raw_mode(fstat(&folder)?.st_mode);
    if !mode.contains(Mode::RWXU) {
        fchmod(&folder, mode | Mode::RWXU)?;
    }
    Ok(unlinkat(folder, name, AtFlags::empty())?)
}
