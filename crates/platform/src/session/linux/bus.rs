//! Questions to services that may be missing, or stuck.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use zbus::address::transport::{Transport, UnixSocket};
use zbus::proxy::MethodFlags;
use zbus::zvariant::{DynamicDeserialize, DynamicType, OwnedValue};
use zbus::{Address, Connection, Proxy};

pub const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
pub const ANSWER_WITHIN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Service<'a> {
    pub name: &'a str,
    pub path: &'a str,
    pub interface: &'a str,
}

/// No bus is guessed or launched: it might be that of another session.
pub fn session_socket() -> Option<PathBuf> {
    socket_at(&std::env::var("DBUS_SESSION_BUS_ADDRESS").ok()?)
}

pub fn system_socket() -> Option<PathBuf> {
    socket_at(&Address::system().ok()?.to_string())
}

/// Left to connect by itself, zbus keeps a thread that wakes twice a second for ever.
pub async fn connect(socket: &Path) -> zbus::Result<Connection> {
    let stream = tokio::net::UnixStream::connect(socket).await?.into_std()?;
    zbus::connection::Builder::async_io_unix_stream(stream).build().await
}

/// Tokio takes a path that starts with NUL for an abstract name.
pub fn socket_at(address: &str) -> Option<PathBuf> {
    let address: Address = address.split(';').next()?.parse().ok()?;
    let Transport::Unix(unix) = address.transport() else { return None };
    match unix.path() {
        UnixSocket::File(path) => Some(path.into()),
        UnixSocket::Abstract(name) => {
            Some(OsString::from_iter([OsStr::new("\0"), name.as_ref()]).into())
        }
        _ => None,
    }
}

impl<'a> Service<'a> {
    /// One whose interface has its own name.
    pub const fn new(name: &'a str, path: &'a str) -> Self {
        Self { name, path, interface: name }
    }

    /// `None` unless it runs already and answers in time.
    pub async fn ask<R: for<'d> DynamicDeserialize<'d>>(
        self,
        bus: &Connection,
        method: &str,
        arguments: &(impl serde::Serialize + DynamicType),
    ) -> Option<R> {
        let proxy = Proxy::new(bus, self.name, self.path, self.interface).await.ok()?;
        let call = proxy.call_with_flags(method, MethodFlags::NoAutoStart.into(), arguments);
        tokio::time::timeout(ANSWER_WITHIN, call).await.ok()?.ok()?
    }

    pub async fn is(self, bus: &Connection, property: &str) -> bool {
        let properties = Self { interface: PROPERTIES, ..self };
        let value = properties.ask::<OwnedValue>(bus, "Get", &(self.interface, property)).await;
        value.is_some_and(|value| bool::try_from(value).unwrap_or(false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_socket_is_a_bus() {
        assert_eq!(socket_at("unix:path=/run/bus;autolaunch:"), Some("/run/bus".into()));
        assert_eq!(socket_at("unix:abstract=/tmp/dbus-a"), Some("\0/tmp/dbus-a".into()));
        for address in ["", "autolaunch:", "unixexec:path=/bin/true", "tcp:host=localhost,port=1"] {
            assert_eq!(socket_at(address), None, "{address}");
        }
    }
}
