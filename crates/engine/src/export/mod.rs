//! A chat as Markdown, a page of items at a time.

mod entries;
mod markdown;
mod saving;

use std::io::Write;

use anybot_protocol::request::PAGE_LIMIT;
use anybot_protocol::{BotId, ExportPiece, ItemId};
use anybot_words::Words;

use crate::services::{Services, time_zone};
use crate::{Engine, Result};
use entries::Writer;

impl Engine {
    pub async fn export_chat(&self, bot: BotId, after: Option<ItemId>) -> Result<ExportPiece> {
        self.services.blocking(move |services| services.export_piece(bot, after)).await
    }

    /// Into the person's Downloads folder. Returns the path.
    pub async fn save_chat(&self, bot: BotId) -> Result<String> {
        let name = self.services.store.read(|tables| tables.bot(bot))?.settings.name;
        let save = move |services: &Services| {
            services.save_export(&name, "md", |file| {
                let mut after = None;
                loop {
                    let piece = services.export_piece(bot, after)?;
                    file.write_all(piece.markdown.as_bytes())?;
                    after = piece.next;
                    if after.is_none() {
                        return Ok(());
                    }
                }
            })
        };
        self.services.blocking(save).await
    }
}

impl Services {
    fn export_piece(&self, bot: BotId, after: Option<ItemId>) -> Result<ExportPiece> {
        let (record, settings, page) = self.store.read(|tables| {
            let page = tables.page(bot, None, after.or(Some(ItemId(0))), PAGE_LIMIT)?;
            Ok((tables.bot(bot)?, tables.settings()?, page))
        })?;
        let writer = Writer {
            bot: record.settings.name,
            words: Words::new(settings.language, |_| ""),
            zone: time_zone(&settings),
        };
        let title = after.is_none().then(|| writer.title());
        let entries = page.items.iter().filter_map(|item| writer.entry(item));
        Ok(ExportPiece {
            markdown: title.into_iter().chain(entries).map(|block| block + "\n\n").collect(),
            next: page.items.last().filter(|_| page.more).map(|item| item.id),
        })
    }
}
