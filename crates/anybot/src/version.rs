//! A build's version, as `--version` prints it: `0.4.0 (2027-01-05T08:30:00Z)`.

use anybot_protocol::Build;
use jiff::Timestamp;

const BUILT_SECONDS: &str = match option_env!("SOURCE_DATE_EPOCH") {
    Some(seconds) if !seconds.is_empty() => seconds,
    _ => anybot_build_time::now!(),
};

pub fn own() -> Build {
    let built = BUILT_SECONDS.parse().ok().and_then(|it| Timestamp::from_second(it).ok());
    let built_ms = built.unwrap_or_default().as_millisecond();
    Build { version: env!("CARGO_PKG_VERSION").into(), built_ms }
}

pub fn text(Build { version, built_ms }: &Build) -> String {
    match Timestamp::from_millisecond(*built_ms) {
        Ok(built) if *built_ms != 0 => format!("{version} ({built:.0})"),
        _ => version.clone(),
    }
}

/// Reads the output of `anybot --version`.
pub fn read(printed: &str) -> Option<Build> {
    let (version, built) = printed.trim().strip_prefix("anybot ")?.split_once(" (")?;
    let built_ms = built.strip_suffix(')')?.parse::<Timestamp>().ok()?.as_millisecond();
    let is_plain = version.chars().all(|it| it.is_ascii_alphanumeric() || ".-+".contains(it));
    (is_plain && numbers(version).is_some()).then(|| Build { version: version.into(), built_ms })
}

/// A later release is newer whenever it was built. Within one, the later build is.
pub fn age(build: &Build) -> impl Ord + use<> {
    (numbers(&build.version), build.built_ms)
}

fn numbers(version: &str) -> Option<Vec<u64>> {
    version.split(['-', '+']).next()?.split('.').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_printed_is_read_back_and_nothing_else_is() {
        assert_eq!(read(&format!("anybot {}\n", text(&own()))), Some(own()));
        for printed in [
            "",
            "anybot 0.3.0",
            "other 9.0.0 (2027-01-05T08:30:00Z)",
            "anybot 9.0.0 (2027-01-05T08:3",
            "anybot nine (2027-01-05T08:30:00Z)",
            "anybot 9.0.0-\u{1b}[2J (2027-01-05T08:30:00Z)",
        ] {
            assert_eq!(read(printed), None, "{printed}");
        }
    }

    #[test]
    fn the_release_counts_before_the_build_time() {
        let builds = [("0.9.0", 7), ("0.10.0-rc1", 2), ("0.10.0", 3), ("0.10.0", 4), ("1.0.0", 1)];
        let builds = builds.map(|(version, built_ms)| Build { version: version.into(), built_ms });
        assert!(builds.is_sorted_by(|older, newer| age(older) < age(newer)));
    }
}
