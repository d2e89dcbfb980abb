//! Where a link may lead. Links come from models, so none is trusted.

use url::{Origin, Url};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// The window itself.
    View,
    /// The person's browser or mail program.
    System,
    Nowhere,
}

pub fn destination(view: &Origin, link: &Url) -> Destination {
    // The scheme comes first, because a `blob:` address shares the origin that made it.
    match link.scheme() {
        "http" if link.origin() == *view => Destination::View,
        "http" | "https" | "mailto" => Destination::System,
        _ => Destination::Nowhere,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(links: &[&str], expected: Destination) {
        let view = Url::parse("http://127.0.0.1:4100/#code=abc").unwrap().origin();
        for link in links {
            assert_eq!(destination(&view, &Url::parse(link).unwrap()), expected, "{link}");
        }
    }

    #[test]
    fn the_window_stays_on_the_engine() {
        check(&["http://127.0.0.1:4100/", "http://127.0.0.1:4100/#code=def"], Destination::View);
    }

    #[test]
    fn other_pages_and_mail_go_to_the_system() {
        check(
            &[
                "https://example.com/a?b=c d",
                "http://127.0.0.1:4101/",
                "https://127.0.0.1:4100/",
                "http://127.0.0.1:4100@example.com/",
                "mailto:someone@example.com",
            ],
            Destination::System,
        );
    }

    #[test]
    fn every_other_scheme_leads_nowhere() {
        check(
            &[
                "file:///tmp/page.html",
                "javascript:void(0)",
                "data:text/html,hello",
                "blob:http://127.0.0.1:4100/1234",
                "ssh://example.com",
                "tauri://localhost/",
            ],
            Destination::Nowhere,
        );
    }
}
