//! The freedesktop.org notification service.

use std::collections::HashMap;
use std::ffi::OsStr;

use futures_util::StreamExt;
use tokio::sync::mpsc::Sender;
use zbus::message::Type;
use zbus::zvariant::{DynamicType, Value};
use zbus::{Connection, MatchRule, Message, MessageStream};

use super::bus::Service;
use crate::session::{Click, Notification};
use crate::{desktop, markup};

const DAEMON: Service =
    Service::new("org.freedesktop.Notifications", "/org/freedesktop/Notifications");
const DUNST: Service = Service { interface: "org.dunstproject.cmd0", ..DAEMON };
const SOUND: &str = "message-new-instant";
const NEVER_EXPIRES: i32 = 0;
const EXPIRES_AS_USUAL: i32 = -1;

/// A daemon that is started again gives out the same numbers, to other programs too.
#[derive(Debug, PartialEq)]
pub struct Shown {
    daemon: String,
    number: u32,
}

pub async fn show(bus: &Connection, notification: &Notification) -> zbus::Result<Shown> {
    let Notification { title, body, stays } = notification;
    let capabilities = capabilities(bus).await?;
    let can = |wanted| capabilities.iter().any(|capability| capability == wanted);
    // A title is never markup.
    let body = if can("body-markup") { markup::escape(body) } else { body.clone() };
    let actions = vec!["default", "AnyBot"];
    let hints = HashMap::from([
        ("sound-name", Value::from(SOUND)),
        ("category", Value::from("im.received")),
    ]);
    let expiry = if *stays { NEVER_EXPIRES } else { EXPIRES_AS_USUAL };
    let arguments = ("AnyBot", 0u32, "", title, body, actions, hints, expiry);
    let reply = call(bus, "Notify", &arguments).await?;
    if !can("sound") && !is_paused(bus).await {
        let arguments = ["--id", SOUND].map(OsStr::new);
        tokio::task::spawn_blocking(move || {
            desktop::launch("canberra-gtk-play".as_ref(), &arguments, None)
        });
    }
    Ok(Shown { daemon: sender(&reply), number: reply.body().deserialize()? })
}

pub async fn withdraw(bus: &Connection, Shown { daemon, number }: Shown) {
    Service { name: &daemon, ..DAEMON }.ask::<()>(bus, "CloseNotification", &number).await;
}

/// Whether the daemon holds notifications back. An error if there is no daemon.
pub async fn are_held(bus: &Connection) -> zbus::Result<bool> {
    capabilities(bus).await?;
    Ok(is_paused(bus).await)
}

/// Goes on for as long as the connection does. The clicks may be on others' notifications.
pub async fn pass_on_clicks(bus: &Connection, clicks: Sender<Click>) -> zbus::Result<()> {
    let rule = MatchRule::builder().msg_type(Type::Signal).interface(DAEMON.interface)?.build();
    let mut signals = MessageStream::for_match_rule(rule, bus, None).await?;
    tokio::spawn(async move {
        // The token comes just before the click that it is for.
        let mut token: Option<(Shown, String)> = None;
        while let Some(Ok(signal)) = signals.next().await {
            let Ok((number, text)) = signal.body().deserialize() else { continue };
            let on = Shown { daemon: sender(&signal), number };
            match signal.header().member().map(|member| member.as_str()) {
                Some("ActivationToken") => token = Some((on, text)),
                Some("ActionInvoked") => {
                    let activation = token.take().filter(|(of, _)| *of == on).map(|(_, it)| it);
                    let _ = clicks.try_send(Click { on, activation });
                }
                _ => {}
            }
        }
    });
    Ok(())
}

async fn is_paused(bus: &Connection) -> bool {
    DAEMON.is(bus, "Inhibited").await || DUNST.is(bus, "paused").await
}

async fn capabilities(bus: &Connection) -> zbus::Result<Vec<String>> {
    call(bus, "GetCapabilities", &()).await?.body().deserialize()
}

/// Unlike a question, this lets the bus start the daemon, as many desktops expect.
async fn call(
    bus: &Connection,
    method: &str,
    arguments: &(impl serde::Serialize + DynamicType),
) -> zbus::Result<Message> {
    bus.call_method(Some(DAEMON.name), DAEMON.path, Some(DAEMON.interface), method, arguments).await
}

fn sender(message: &Message) -> String {
    message.header().sender().map(ToString::to_string).unwrap_or_default()
}
