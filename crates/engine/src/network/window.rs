//! The way out for a profile's window, in which the person logs in. No bot is behind it.

use std::sync::{Arc, Weak};

use anybot_network::{Connector, Failure, Guard, Lookup, Pass, System, interfaces};
use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Answers, Attempt, Judgement, judge};
use anybot_permissions::{Rights, Situation};
use futures_util::future::BoxFuture;

use super::reasons;
use crate::services::Services;

impl Services {
    /// Reaches public addresses and those that the person has listed.
    pub fn window_connector(self: &Arc<Self>) -> Connector {
        let guard = Arc::new(WindowGuard(Arc::downgrade(self)));
        Connector { guard, surroundings: Arc::new(System), own_servers: None }
    }
}

struct WindowGuard(Weak<Services>);

impl WindowGuard {
    fn case(&self, destination: &Destination) -> Option<(Attempt, Situation)> {
        let services = self.0.upgrade()?;
        let attempt = Attempt {
            destination: destination.clone(),
            own_port: services.port.get().copied(),
            interfaces: interfaces().ok()?,
            addresses: None,
            answers: Answers::default(),
        };
        let rights = vec![Rights { network: true, ..Rights::default() }];
        Some((
            attempt,
            Situation { rights, settings: services.settings().ok()?, ..Situation::default() },
        ))
    }
}

impl Guard for WindowGuard {
    fn admit<'a>(
        &'a self,
        destination: &'a Destination,
        mut lookup: Lookup<'a>,
    ) -> BoxFuture<'a, Result<Pass, Failure>> {
        Box::pin(async move {
            let (mut attempt, situation) = self.case(destination).ok_or_else(reasons::unchecked)?;
            loop {
                match judge(&attempt, &situation, None) {
                    Judgement::LookUp => attempt.addresses = Some((&mut lookup).await?),
                    Judgement::Open { route, .. } => {
                        return Ok(Pass { route, revoked: Box::pin(std::future::pending()) });
                    }
                    Judgement::Ask { .. } => {
                        return Err(Failure::Refused(reasons::unlisted(destination)));
                    }
                    Judgement::Refuse(why) => {
                        return Err(Failure::Refused(reasons::closed(destination, &why)));
                    }
                }
            }
        })
    }
}
