//! The checks on a step that can carry something out: typing, uploading and submitting.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anybot_browser::Browser;
use anybot_browser::page::Act;
use anybot_computers::Folder;
use anybot_protocol::request::FILE_LIMIT;
use anybot_protocol::{Problem, Profile, Submission};
use anybot_tools::browser::BrowserCall;
use anybot_tools::one_line;

use super::{Found, Leave, Setback, Tried, found};
use crate::files::safe_name;
use crate::turn::Turn;

impl Turn<'_> {
    /// What this step would submit, if anything. It does nothing to the page.
    pub(in crate::turn) async fn submission(
        &self,
        call: &BrowserCall,
        profile: &Profile,
    ) -> Found<Option<Submission>> {
        let BrowserCall::Act(call) = call else { return Ok(Ok(None)) };
        let look = async {
            let lease = self.lease_open_page(profile.id).await?;
            let _floor = self.worker.floor(self.running).await;
            Ok(lease.browser.submission(&call.act()?).await?)
        };
        found(look.await)
    }

    /// The step as the browser is to be given it.
    pub(super) async fn cleared(
        &self,
        mut act: Act,
        browser: &Browser,
        leave: Leave<'_>,
    ) -> Tried<Act> {
        // The page may be older than what the topic has read since, and its scripts never ask.
        for url in browser.recipients(&act).await? {
            let checked = anybot_web::check(&self.worker.ways.for_visits(), &url).await;
            checked.map_err(|why| format!("Nothing was entered. {why}"))?;
        }
        if leave.may_submit
            && leave.profile.has_logins
            && let Some(now) = browser.submission(&act).await?
            && leave.submission != Some(&now)
        {
            return Err(Setback::Advice(
                "Nothing was done, because the page changed after this step was checked. Read it \
                 again first."
                    .into(),
            ));
        }
        if let Act::Upload { files, .. } = &mut act {
            for file in files {
                *file = self.copy_for_upload(&file.to_string_lossy(), browser).await?;
            }
        }
        Ok(act)
    }

    /// The browser runs outside the sandbox, and would follow a link that the bot swapped in.
    async fn copy_for_upload(&self, path: &str, browser: &Browser) -> Tried<PathBuf> {
        let original = Folder::new(self.worker.folder.clone()).open(path).map_err(|_| {
            format!(
                "Cannot upload {}: only plain files in your own folder can be uploaded.",
                one_line(path)
            )
        })?;
        let name = safe_name(path);
        let copy = browser.upload_file(&name).map_err(Problem::from)?;
        let fill = move |_: &_| match io::copy(
            &mut original.take(FILE_LIMIT + 1),
            &mut File::create(&copy)?,
        )? {
            ..=FILE_LIMIT => Ok(copy),
            _ => Err(Problem::file_too_large(&name)),
        };
        Ok(self.worker.services.blocking(fill).await?)
    }
}
