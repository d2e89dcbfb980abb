//! The browser's command line and environment.

use std::env;
use std::ffi::OsString;

use super::Mode;

const ALWAYS: &[&str] = &[
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    "--hide-crash-restore-bubble",
    "--deny-permission-prompts",
    // Sites refuse a login when `navigator.webdriver` is set.
    "--disable-blink-features=AutomationControlled",
    // The system's keychain would ask the person.
    "--password-store=basic",
    "--use-mock-keychain",
    // No cache on disk: a page may repeat what the person typed.
    "--disk-cache-dir=/dev/null",
    // Some sites keep their login in local storage.
    "--enable-aggressive-domstorage-flushing",
    // Nothing goes around the proxy.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // It sends nothing of its own.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-crash-reporter",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    // It would ask who is logged in whenever a page had just opened the way there.
    "--gaia-url=https://accounts.invalid",
    "--metrics-recording-only",
    "--no-pings",
    "--no-service-autorun",
];

const HEADLESS: &[&str] = &[
    "--headless=new",
    "--window-size=1280,960",
    "--screen-info={1920x1080}",
    "--force-device-scale-factor=1",
    "--force-color-profile=srgb",
    "--mute-audio",
    "--disable-smooth-scrolling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Without a mouse, pages would take it for a device that cannot hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// Without the last, a bar across the window warns of the other switches.
const WINDOW: &[&str] = &["--window-size=1280,900", "--test-type"];

const FEATURES_OFF: &[&str] = &[
    "AimEnabled",
    "AutofillServerCommunication",
    "BackForwardCache",
    "CertificateTransparencyComponentUpdater",
    "DialMediaRouteProvider",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Prerender2",
    "Translate",
    "WebRtcHideLocalIpsWithMdns",
    // Each of these keeps a process for a part of the window that nobody needs.
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
];

const VARIABLES: &[&str] =
    &["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "TMPDIR", "TZ", "USER", "XDG_RUNTIME_DIR"];

const DESKTOP_VARIABLES: &[&str] = &[
    "DBUS_SESSION_BUS_ADDRESS",
    "DISPLAY",
    "GTK_IM_MODULE",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_CURRENT_DESKTOP",
    "XDG_SESSION_TYPE",
    "XMODIFIERS",
];

pub(super) fn switches(mode: Mode) -> Vec<String> {
    let own = if mode == Mode::Headless { HEADLESS } else { WINDOW };
    let mut all: Vec<String> = ALWAYS.iter().chain(own).map(|&it| it.to_owned()).collect();
    all.push(format!("--disable-features={}", FEATURES_OFF.join(",")));
    // Its sandbox refuses to run as root.
    if rustix::process::geteuid().is_root() {
        all.push("--no-sandbox".into());
    }
    all
}

pub(super) fn environment(mode: Mode) -> Vec<(&'static str, OsString)> {
    let (desktop, mut all): (&[&str], _) = match mode {
        Mode::Window => (DESKTOP_VARIABLES, Vec::new()),
        // Left unset, the person's bus would be found in its usual place.
        Mode::Headless => (&[], vec![("DBUS_SESSION_BUS_ADDRESS", "disabled:".into())]),
    };
    all.extend(
        VARIABLES.iter().chain(desktop).filter_map(|&name| Some((name, env::var_os(name)?))),
    );
    all
}

/// What the same browser calls itself in a window, from what `--version` prints.
pub(super) fn user_agent(version: &str) -> Option<String> {
    let number = |word: &str| word.split_once('.')?.0.parse::<u32>().ok();
    let major = version.split_whitespace().find_map(number)?;
    let system = if cfg!(target_os = "macos") {
        "Macintosh; Intel Mac OS X 10_15_7"
    } else {
        "X11; Linux x86_64"
    };
    let edge = if version.contains("Edge") { format!(" Edg/{major}.0.0.0") } else { String::new() };
    Some(format!(
        "Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) \
         Chrome/{major}.0.0.0 Safari/537.36{edge}"
    ))
}

#[cfg(test)]
mod tests {
    use super::user_agent;

    #[test]
    fn the_user_agent_follows_the_version() {
        for (version, end) in [
            ("Chromium 140.0.7339.80 built on Debian 12.1", "Chrome/140.0.0.0 Safari/537.36"),
            ("Brave Browser 139.1.81.137 ", "Chrome/139.0.0.0 Safari/537.36"),
            ("Microsoft Edge 141.0.3537.57", "Safari/537.36 Edg/141.0.0.0"),
        ] {
            assert!(user_agent(version).unwrap().ends_with(end), "{version}");
        }
        assert_eq!(user_agent("no such option"), None);
    }
}
