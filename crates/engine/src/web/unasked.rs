//! A guard for connections that nobody is asked about. What would be a question is a refusal.

use std::sync::Arc;

use anybot_network::{Connector, Failure, Guard, Lookup, Pass, System, interfaces};
use anybot_permissions::Situation;
use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Answers, Attempt, Judgement, Sites, judge};
use anybot_protocol::Subject;
use futures_util::future::BoxFuture;

use crate::Result;
use crate::network::reasons;
use crate::services::Services;

/// What a connection is judged by.
pub(crate) struct Terms {
    pub situation: Situation,
    /// Given where the connection could carry the person's private data.
    pub sites: Option<Sites>,
}

/// `terms` is read again whenever the rules change, for as long as a connection is open.
pub(crate) fn unasked(
    services: &Arc<Services>,
    terms: impl Fn() -> Result<Terms> + Send + Sync + 'static,
) -> Connector {
    let guard = Arc::new(Unasked { services: services.clone(), terms: Arc::new(terms) });
    Connector { guard, surroundings: Arc::new(System), own_servers: None }
}

#[derive(Clone)]
struct Unasked {
    services: Arc<Services>,
    terms: Arc<dyn Fn() -> Result<Terms> + Send + Sync>,
}

impl Unasked {
    fn judge(&self, attempt: &Attempt) -> std::result::Result<Judgement, Failure> {
        let Terms { situation, sites } = (self.terms)().map_err(|_| reasons::unchecked())?;
        Ok(judge(attempt, &situation, sites.as_ref()))
    }
}

impl Guard for Unasked {
    fn admit<'a>(
        &'a self,
        destination: &'a Destination,
        mut lookup: Lookup<'a>,
    ) -> BoxFuture<'a, std::result::Result<Pass, Failure>> {
        Box::pin(async move {
            let mut changes = self.services.rules_changed.subscribe();
            let mut attempt = Attempt {
                destination: destination.clone(),
                own_port: self.services.port.get().copied(),
                interfaces: interfaces().map_err(|_| reasons::unchecked())?,
                addresses: None,
                answers: Answers::default(),
            };
            let route = loop {
                let refusal = match self.judge(&attempt)? {
                    Judgement::LookUp => {
                        attempt.addresses = Some((&mut lookup).await?);
                        continue;
                    }
                    Judgement::Open { route, .. } => break route,
                    Judgement::Ask { subject: Subject::Site { host }, .. } => format!(
                        "{host} is a site that the person has not named, and private data has been read."
                    ),
                    Judgement::Ask { .. } => reasons::unlisted(destination),
                    Judgement::Refuse(why) => reasons::closed(destination, &why),
                };
                return Err(Failure::Refused(refusal));
            };
            let guard = self.clone();
            let revoked = async move {
                while changes.changed().await.is_ok()
                    && matches!(guard.judge(&attempt), Ok(Judgement::Open { .. }))
                {}
            };
            Ok(Pass { route, revoked: Box::pin(revoked) })
        })
    }
}
