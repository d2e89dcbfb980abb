//! What an administrator has pinned. A policy that makes no sense locks its switches off.

use std::path::Path;

use anybot_protocol::Locks;

const DIRECT_MODE: &str = "AllowDirectMode";
const LOCAL_EXECUTION: &str = "AllowLocalExecution";

/// Reads the policy afresh.
#[cfg(not(target_os = "macos"))]
pub fn locks(person_home: &Path) -> Locks {
    files::locks(Path::new("/etc/anybot/policy.json"), &person_home.join(".anybot/policy.json"))
}

/// Reads the policy afresh.
#[cfg(target_os = "macos")]
pub fn locks(_person_home: &Path) -> Locks {
    Locks {
        direct_mode: defaults::lock(DIRECT_MODE),
        local_execution: defaults::lock(LOCAL_EXECUTION),
    }
}

/// A value that was given as text.
fn lock_from(text: &str) -> Option<bool> {
    let text = text.trim();
    (!text.is_empty()).then(|| text.eq_ignore_ascii_case("true"))
}

#[cfg(target_os = "macos")]
mod defaults {
    use objc2_core_foundation::{CFBoolean, CFPreferencesCopyAppValue, CFString};

    const DOMAIN: &str = "com.anybot.AnyBot";

    /// A value from a configuration profile comes before the person's own.
    pub fn lock(key: &str) -> Option<bool> {
        let value =
            CFPreferencesCopyAppValue(&CFString::from_str(key), &CFString::from_str(DOMAIN))?;
        match value.downcast_ref::<CFString>() {
            Some(text) => super::lock_from(&text.to_string()),
            None => Some(value.downcast_ref::<CFBoolean>().is_some_and(CFBoolean::as_bool)),
        }
    }
}

#[cfg(not(target_os = "macos"))]
mod files {
    use std::fs;
    use std::io::ErrorKind;
    use std::path::Path;

    use anybot_protocol::Locks;
    use serde_json::{Map, Value};

    use super::{DIRECT_MODE, LOCAL_EXECUTION, lock_from};

    const MAX_BYTES: u64 = 64 * 1024;
    const OFF: Locks = Locks { direct_mode: Some(false), local_execution: Some(false) };

    pub fn locks(system: &Path, personal: &Path) -> Locks {
        let [system, personal] = [system, personal].map(|file| read(file).unwrap_or(OFF));
        Locks {
            direct_mode: system.direct_mode.or(personal.direct_mode),
            local_execution: system.local_execution.or(personal.local_execution),
        }
    }

    /// `None` if the file is there and cannot be understood.
    fn read(file: &Path) -> Option<Locks> {
        if let Err(error) = file.symlink_metadata() {
            return matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
                .then(Locks::default);
        }
        // Reading a pipe would never end.
        file.metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_BYTES)?;
        let text = fs::read_to_string(file).ok()?;
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Some(Locks::default());
        }
        let policy: Map<String, Value> = serde_json::from_str(text).ok()?;
        let lock = |key| match policy.get(key)? {
            Value::Null => None,
            Value::String(text) => lock_from(text),
            other => Some(other.as_bool().unwrap_or(false)),
        };
        Some(Locks { direct_mode: lock(DIRECT_MODE), local_execution: lock(LOCAL_EXECUTION) })
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn locks_of(
            system: Option<&[u8]>,
            personal: Option<&[u8]>,
        ) -> (Option<bool>, Option<bool>) {
            let scratch = tempfile::tempdir().unwrap();
            let [system, personal] =
                [("system", system), ("personal", personal)].map(|(name, text)| {
                    let file = scratch.path().join(name);
                    text.inspect(|text| fs::write(&file, text).unwrap());
                    file
                });
            let found = locks(&system, &personal);
            (found.direct_mode, found.local_execution)
        }

        #[test]
        fn a_missing_or_blank_policy_leaves_it_to_the_person() {
            assert_eq!(locks_of(None, None), (None, None));
            for text in [
                "",
                " \r\n",
                "\u{feff}",
                "{}",
                r#"{"AllowDirectMode": " ", "AllowLocalExecution": null}"#,
            ] {
                assert_eq!(locks_of(Some(text.as_bytes()), None), (None, None), "{text:?}");
            }
        }

        #[test]
        fn true_and_false_pin_however_they_are_typed() {
            for text in [
                r#"{"AllowDirectMode": false, "AllowLocalExecution": true}"#,
                "\u{feff}{\r\n\"AllowDirectMode\": \"false\",\r\n\"AllowLocalExecution\": \" True \"\r\n}\r\n",
            ] {
                assert_eq!(
                    locks_of(None, Some(text.as_bytes())),
                    (Some(false), Some(true)),
                    "{text:?}"
                );
            }
        }

        #[test]
        fn any_other_value_locks_its_switch_off() {
            for value in ["1", "\"yes\"", "\"ture\"", "[true]", "{}"] {
                let text = format!(r#"{{"AllowDirectMode": {value}}}"#);
                assert_eq!(locks_of(Some(text.as_bytes()), None), (Some(false), None), "{value}");
            }
        }

        #[test]
        fn a_malformed_or_unreadable_policy_locks_everything_off() {
            let huge = vec![b' '; MAX_BYTES as usize + 1];
            for text in
                [&b"{\"AllowDirectMode\": true"[..], b"true", b"[]", b"\xff\xfe{\0}\0", &huge]
            {
                assert_eq!(locks_of(Some(text), None), (Some(false), Some(false)));
            }
            let scratch = tempfile::tempdir().unwrap();
            let (missing, dangling) =
                (scratch.path().join("missing"), scratch.path().join("dangling"));
            std::os::unix::fs::symlink(&missing, &dangling).unwrap();
            assert_eq!(locks(scratch.path(), &missing), OFF);
            assert_eq!(locks(&missing, &dangling), OFF);
        }

        #[test]
        fn the_systems_file_wins_key_by_key() {
            let personal = br#"{"AllowDirectMode": true, "AllowLocalExecution": true}"#;
            assert_eq!(
                locks_of(Some(br#"{"AllowDirectMode": false}"#), Some(personal)),
                (Some(false), Some(true))
            );
            assert_eq!(
                locks_of(Some(br#"{"AllowDirectMode": true}"#), Some(b"{")),
                (Some(true), Some(false))
            );
            assert_eq!(locks_of(Some(b"{"), Some(personal)), (Some(false), Some(false)));
        }
    }
}
