//! Takes one step, and sees what came of it.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::chord::Chord;
use super::excerpt::without_focus;
use super::pointer::Purpose;
use super::refusal::{Halt, granted};
use super::report::View;
use super::settle::Stir;
use super::state::Handle;
use super::world::value;
use super::{Act, Report, Tabs, markup};
use crate::Error;

/// Suggestions, menus and tooltips commonly come after 300 ms.
const LINGER: Duration = Duration::from_millis(350);
const LONGEST_WAIT: f64 = 30.0;
const LOOK_AGAIN: Duration = Duration::from_millis(200);

impl Act {
    pub(super) fn waiting_time(&self) -> Duration {
        let Self::Wait { seconds, .. } = self else { return Duration::ZERO };
        Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT)).unwrap_or_default()
    }
}

impl Tabs {
    pub(super) async fn step(
        &self,
        act: &Act,
        shown: &mut Option<View>,
        stir: Stir,
        size: usize,
    ) -> Result<Report, Error> {
        let tab = self.current_or_new().await?;
        self.tracker.edit(|state| state.tab_mut(&tab)?.chooser.take());
        let mut stir = match self.perform(&tab, act, stir).await {
            Ok(stir) => stir,
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Explained { note, marked }) => {
                let page = markup::render(&marked, &*self.blank());
                let page = super::excerpt::page(&page, 0, size).to_owned();
                return Ok(Report { page, notes: vec![note.into()] });
            }
        };
        self.settle(stir.clone()).await;
        let mut view = self.view().await?;
        let is_same = |old: &View| {
            view.continues(old) && without_focus(&old.text()) == without_focus(&view.text())
        };
        // Before saying that nothing happened, give the page a moment more.
        if stir.linger.is_zero()
            && stir.since.elapsed() < self.limit / 10
            && shown.as_ref().is_some_and(is_same)
        {
            stir.linger = LINGER;
            self.settle(stir).await;
            view = self.view().await?;
        }
        let mut report = self.changed(shown.as_ref(), &view, size)?;
        if self.tracker.edit(|state| state.tab_mut(&tab)?.chooser.take()).is_some() {
            report.notes.push("That asks for a file. Use upload on the same element.".into());
        }
        *shown = Some(view);
        Ok(report)
    }

    async fn perform(&self, tab: &Handle, act: &Act, mut stir: Stir) -> Result<Stir, Halt> {
        match act {
            Act::Click { target, button, count } => {
                let (at, world) = self.approach(tab, target).await?;
                self.click(tab, at, *button, *count).await;
                stir.world = Some(world);
            }
            Act::Type { target, text, submit } => {
                stir.world = Some(self.type_text(tab, target.as_ref(), text).await?);
                stir.linger = LINGER;
                if *submit {
                    self.strike(tab, &Chord::named("Enter")).await;
                }
            }
            Act::Press { target, keys } => {
                stir.world = Some(self.press(tab, target.as_ref(), keys).await?)
            }
            Act::Select { target, options } => {
                let select = self.find(tab, Some(target)).await?;
                granted(select.call("choose", &[value(options.clone())]).await?)?;
                stir.world = Some(select.world.clone());
            }
            Act::Hover { target } => {
                let (at, world) = self.aim(tab, target, Purpose::Rest).await?;
                self.hover(tab, at).await;
                (stir.world, stir.linger) = (Some(world), LINGER);
            }
            Act::Drag { from, to } => stir.world = Some(self.drag(tab, from, to).await?),
            Act::Scroll { target, direction } => {
                let news = self.scroll(tab, target.as_ref(), *direction).await?;
                self.tracker.edit(|state| state.tell(news));
            }
            Act::Upload { target, files } => {
                stir.world = Some(self.upload(tab, target, files).await?)
            }
            Act::Wait { text, .. } => {
                self.wait(text.as_deref(), act.waiting_time()).await?;
                stir.since = Instant::now();
            }
            Act::Back => self.go_back().await?,
            // These must work on a page that is frozen, so they have been done already.
            Act::SwitchTab { .. } | Act::CloseTab { .. } | Act::Dialog { .. } => {}
        }
        Ok(stir)
    }

    async fn wait(&self, text: Option<&str>, time: Duration) -> Result<(), Error> {
        let simplified = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        let Some(wanted) = text.map(simplified).filter(|text| !text.is_empty()) else {
            sleep(time).await;
            return Ok(());
        };
        let deadline = Instant::now() + time;
        while !simplified(&self.view().await?.text()).contains(&wanted) {
            if Instant::now() >= deadline {
                let news = format!("The text did not show within {} s.", time.as_secs_f64());
                self.tracker.edit(|state| state.tell(news));
                return Ok(());
            }
            sleep(LOOK_AGAIN).await;
        }
        self.tracker.edit(|state| state.tell("The text is on the page.".into()));
        Ok(())
    }
}
