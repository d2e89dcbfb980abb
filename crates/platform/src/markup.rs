//! Text between XML tags: in a notification's body, and in a property list.

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(any(test, target_os = "macos"))]
pub fn unescape(markup: &str) -> String {
    markup.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")
}
