//! What this machine knows of the network.

use std::io;
use std::net::{IpAddr, ToSocketAddrs};

use anybot_permissions::address::Interface;
use futures_util::future::BoxFuture;
use hyper_util::client::proxy::matcher::Matcher;
use if_addrs::IfAddr;
use tokio::sync::Semaphore;

/// Each lookup holds a thread that the rest of the engine could need, and cannot be called off.
static LOOKUPS: Semaphore = Semaphore::const_new(32);

pub trait Surroundings: Send + Sync {
    fn look_up(&self, name: String) -> BoxFuture<'_, io::Result<Vec<IpAddr>>>;

    /// The person's own proxies.
    fn upstreams(&self) -> Matcher;
}

pub struct System;

impl Surroundings for System {
    fn look_up(&self, name: String) -> BoxFuture<'_, io::Result<Vec<IpAddr>>> {
        Box::pin(async {
            let place = LOOKUPS.acquire().await;
            let lookup = tokio::task::spawn_blocking(move || {
                let _place = place;
                Ok((name, 0).to_socket_addrs()?.map(|found| found.ip()).collect())
            });
            lookup.await?
        })
    }

    /// Read each time, because macOS changes them with the network.
    fn upstreams(&self) -> Matcher {
        Matcher::from_system()
    }
}

pub fn interfaces() -> io::Result<Vec<Interface>> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter().map(|interface| match interface.addr {
        IfAddr::V4(own) => Interface { address: own.ip.into(), prefix: own.prefixlen },
        IfAddr::V6(own) => Interface { address: own.ip.into(), prefix: own.prefixlen },
    });
    Ok(interfaces.collect())
}
