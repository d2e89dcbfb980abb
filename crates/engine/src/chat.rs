//! What a client can do in one bot's chat.

use anybot_protocol::request::{Hit, PAGE_LIMIT, Page, Sent};
use anybot_protocol::{BotId, ItemId, Offer, Settlement, TurnId};

use crate::worker::{Halt, Message};
use crate::{Engine, Picture, Result, validate};

impl Engine {
    /// Starts a turn or steers the running one. Returns once the message is on disk.
    pub async fn send(&self, bot: BotId, text: String, attachments: Vec<String>) -> Result<Sent> {
        validate::message(&text, attachments.len())?;
        let worker = self.worker(bot)?;
        let (attachments, pictures) = self.inspect_attachments(bot, attachments).await?;
        let sent = worker.send(Message { text, attachments, pictures }).await?;
        self.services.sync().await?;
        Ok(sent)
    }

    pub fn draft(&self, bot: BotId) -> Result<String> {
        self.services.store.read(|tables| tables.draft(bot))
    }

    pub fn save_draft(&self, bot: BotId, text: &str) -> Result<()> {
        validate::draft(text)?;
        self.worker(bot)?;
        self.services.store.write(|tables| tables.save_draft(bot, text))
    }

    pub fn mark_read(&self, bot: BotId) -> Result<()> {
        let worker = self.worker(bot)?;
        self.services.store.write(|tables| tables.mark_read(bot))?;
        worker.announce_status();
        Ok(())
    }

    pub async fn search(&self, query: String) -> Result<Vec<Hit>> {
        validate::query(&query)?;
        self.services.blocking(move |services| services.store.search(&query)).await
    }

    pub fn resume(&self, bot: BotId, offer: Offer) -> Result<TurnId> {
        self.worker(bot)?.resume(offer)
    }

    pub fn retry_now(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.retry_now()
    }

    /// Returns once the turn has settled.
    pub async fn stop(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.halt(Halt::Stop).await;
        Ok(())
    }

    pub async fn restart_bot(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.restart().await;
        Ok(())
    }

    pub fn new_topic(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.new_topic()
    }

    pub fn history(
        &self,
        bot: BotId,
        before: Option<ItemId>,
        after: Option<ItemId>,
        limit: u32,
    ) -> Result<Page> {
        let worker = self.worker(bot)?;
        // Streaming items are ahead of the disk. Holding them keeps the two consistent.
        let drafts = worker.drafts.lock();
        let mut page = self
            .services
            .store
            .read(|tables| tables.page(bot, before, after, limit.clamp(1, PAGE_LIMIT)))?;
        for draft in drafts.values() {
            page.items
                .iter_mut()
                .filter(|item| item.id == draft.id)
                .for_each(|item| item.clone_from(draft));
        }
        Ok(page)
    }

    pub fn turns(&self, bot: BotId, after: Option<TurnId>) -> Result<Vec<Settlement>> {
        self.worker(bot)?;
        self.services.store.read(|tables| tables.settlements(bot, after, PAGE_LIMIT))
    }

    pub fn picture(&self, item: ItemId, position: u32) -> Result<Option<Picture>> {
        self.services.store.read(|tables| tables.picture(item, position))
    }
}
