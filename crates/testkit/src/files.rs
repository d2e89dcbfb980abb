use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Writes a file, and the folders that it needs.
pub fn put(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

pub fn put_script(path: impl AsRef<Path>, script: &str) {
    put(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}
