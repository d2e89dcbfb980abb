//! Telling documents from other files without parsing them.

use std::path::Path;

use crate::{Result, Unreadable};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Office's old formats, and of its encrypted new ones.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

pub fn is_named_as_document(path: impl AsRef<Path>) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    ["pdf", "docx", "docm", "xlsx", "xlsm"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Servers and mail programs put marks and blank lines in front.
pub fn is_pdf(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    start.starts_with(b"%PDF-")
}

pub fn may_be_document(bytes: &[u8]) -> bool {
    is_pdf(bytes) || bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

pub fn require_zip(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(ZIP) {
        return Ok(());
    }
    if !bytes.starts_with(COMPOUND) {
        return Err(Unreadable::OtherKind);
    }
    let has_stream = |name: &str| {
        let name: Vec<_> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        // Directory entries are 128 bytes long, and start with their names.
        bytes.chunks(128).any(|entry| entry.starts_with(&name))
    };
    Err(if has_stream("EncryptedPackage") {
        Unreadable::Encrypted
    } else if ["WordDocument", "Workbook", "PowerPoint Document"].into_iter().any(has_stream) {
        Unreadable::OldFormat
    } else {
        Unreadable::OtherKind
    })
}
