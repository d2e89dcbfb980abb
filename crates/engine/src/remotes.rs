//! The person's SSH computers. All bots share one connection to each.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anybot_computers::remote::{KnownHosts, Remote, Ssh, is_destination};
use anybot_computers::{Computer, Error};
use anybot_permissions::Places;
use anybot_protocol::{Event, HOST, OWN_COMPUTER, Problem, SshComputer};
use futures_util::future::join_all;
use parking_lot::Mutex;

use crate::services::Services;
use crate::{Engine, Result, validate};

const DESTINATION_BYTES: usize = 500;
const PATH_BYTES: usize = 4_000;

#[derive(Default)]
pub(crate) struct Remotes {
    /// Those that have been used, by name. Also held while a computer is added or removed.
    used: Mutex<HashMap<String, Arc<Remote>>>,
}

impl Remotes {
    pub fn computer(
        &self,
        services: &Services,
        name: &str,
    ) -> std::result::Result<Arc<dyn Computer>, Error> {
        Ok(self.remote(services, name)?)
    }

    pub async fn places(
        &self,
        services: &Services,
        name: &str,
        paths: Vec<String>,
    ) -> std::result::Result<Places, Error> {
        self.remote(services, name)?.places(&paths).await
    }

    /// Returns once file operations whose futures were dropped can have no more effect.
    pub async fn settle(&self) {
        join_all(self.all().iter().map(|remote| remote.settle())).await;
    }

    pub async fn shut_down(&self) {
        join_all(self.all().iter().map(|remote| remote.shut_down())).await;
    }

    fn all(&self) -> Vec<Arc<Remote>> {
        self.used.lock().values().cloned().collect()
    }

    fn remote(&self, services: &Services, name: &str) -> std::result::Result<Arc<Remote>, Error> {
        let mut used = self.used.lock();
        let computer = services.store.read(|tables| tables.computer(name));
        let computer = computer.map_err(|_| Error::NoSuchComputer(name.to_owned()))?;
        let entry = used.entry(computer.name.clone());
        let new = || Arc::new(Remote::new(Ssh::new(computer, &known_hosts(services))));
        Ok(entry.or_insert_with(new).clone())
    }
}

impl Engine {
    pub fn computers(&self) -> Result<Vec<SshComputer>> {
        self.services.store.read(|tables| tables.computers())
    }

    pub async fn add_computer(
        &self,
        computer: SshComputer,
        accept_key: Option<String>,
    ) -> Result<SshComputer> {
        let computer = validated(computer)?;
        let known = known_hosts(&self.services);
        self.require_free(&computer.name)?;
        let key = Ssh::test(&computer, &known, accept_key.as_deref().map(str::trim)).await?;
        {
            let _changing = self.services.remotes.used.lock();
            self.require_free(&computer.name)?;
            known.set(&computer.name, key.as_ref())?;
            self.services.store.write(|tables| tables.add_computer(&computer))?;
        }
        self.announce_computers()?;
        self.services.sync().await?;
        Ok(computer)
    }

    pub async fn test_computer(&self, name: String) -> Result<()> {
        let computer = self.services.store.read(|tables| tables.computer(&name))?;
        Ssh::test(&computer, &known_hosts(&self.services), None).await.map(drop)
    }

    pub async fn remove_computer(&self, name: String) -> Result<()> {
        let remote = {
            let mut used = self.services.remotes.used.lock();
            let name = self.services.store.read(|tables| tables.computer(&name))?.name;
            known_hosts(&self.services).set(&name, None)?;
            self.services.store.write(|tables| tables.remove_computer(&name))?;
            used.remove(&name)
        };
        if let Some(remote) = remote {
            remote.shut_down().await;
        }
        self.announce_computers()?;
        self.announce_bots().await
    }

    fn require_free(&self, name: &str) -> Result<()> {
        let reserved = [OWN_COMPUTER, HOST].iter().any(|own| own.eq_ignore_ascii_case(name));
        if reserved || self.services.store.read(|tables| tables.computer(name)).is_ok() {
            return Err(Problem::NameTaken { name: name.to_owned() });
        }
        Ok(())
    }

    fn announce_computers(&self) -> Result<()> {
        let _announcing = self.services.announcing.lock();
        self.services.hub.publish(Event::Computers { computers: self.computers()? });
        Ok(())
    }
}

fn known_hosts(services: &Services) -> KnownHosts {
    KnownHosts::new(services.folders.data.join("ssh"))
}

fn validated(SshComputer { name, destination, config }: SshComputer) -> Result<SshComputer> {
    let invalid = |field: &str, value: &str| Problem::Invalid {
        field: field.into(),
        value: value.escape_debug().to_string(),
    };
    let name = validate::line("name", &name)?;
    let destination = validate::text("destination", &destination, DESTINATION_BYTES)?;
    if destination.is_empty() {
        return Err(Problem::Required { field: "destination".into() });
    }
    if !is_destination(&destination) {
        return Err(invalid("destination", &destination));
    }
    let config = validate::text("ssh_config", &config.unwrap_or_default(), PATH_BYTES)?;
    let path = Path::new(&config);
    let config = match config.is_empty() {
        true => None,
        false if path.is_absolute() && path.is_file() => Some(config),
        false => return Err(invalid("ssh_config", &config)),
    };
    Ok(SshComputer { name, destination, config })
}
