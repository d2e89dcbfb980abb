//! What a command and the model are told about a connection.

use anybot_network::Failure;
use anybot_permissions::address::Destination;
use anybot_permissions::connect::Closed;

const NO_OTHER_WAY: &str = "Do not look for another way there.";

pub fn closed(to: &Destination, closed: &Closed) -> String {
    match closed {
        Closed::NoNetwork => {
            "The network is turned off for this bot. Work offline, or ask the person to turn it on."
                .into()
        }
        Closed::OwnPort => format!("{to} is AnyBot's own port, which is never open to bots."),
        Closed::LinkLocal => {
            format!("{to} is a link-local or cloud metadata address, and is closed. {NO_OTHER_WAY}")
        }
        Closed::Unusable => format!(
            "{to} is a reserved address, and is closed. For a server that you started, use localhost."
        ),
        Closed::Never(_) => format!("The person has set {to} to never be allowed. {NO_OTHER_WAY}"),
        Closed::Denied(_) => {
            format!("{to} is closed, because the person denied it. {NO_OTHER_WAY}")
        }
    }
}

pub fn nobody_to_ask(to: &Destination) -> String {
    format!(
        "{to} needs the person's permission, which is only asked for during a turn. Try it again."
    )
}

pub fn denied(place: &str, reason: &str) -> String {
    match reason {
        "" => format!("The person denied the connection to {place}."),
        _ => format!("The person denied the connection to {place}, and said: {reason}"),
    }
}

pub fn allowed_late(site: &str) -> String {
    format!("The person allowed {site} after the command had stopped waiting. Run it again.")
}

pub fn cut(to: &Destination) -> String {
    format!("An open connection to {to} was cut, because it is no longer allowed.")
}

pub fn unlisted(to: &Destination) -> String {
    format!("{to} is a private address, and is not among those allowed in AnyBot's settings.")
}

pub fn unchecked() -> Failure {
    Failure::Unreachable("The connection could not be checked.".into())
}
