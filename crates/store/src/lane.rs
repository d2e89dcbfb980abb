use anybot_protocol::{BotId, ItemId, TurnId};

/// One context of a bot. Steps are numbered within it. A bot's id stands for its chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lane {
    pub bot: BotId,
    /// 0 for the chat, a run's turn, or the negative of the call that started a helper.
    pub(crate) number: i64,
}

impl From<BotId> for Lane {
    fn from(bot: BotId) -> Self {
        Self { bot, number: 0 }
    }
}

impl Lane {
    pub fn of_run(bot: BotId, turn: TurnId) -> Self {
        Self { bot, number: turn.0 }
    }

    pub fn of_helper(bot: BotId, call: ItemId) -> Self {
        Self { bot, number: -call.0 }
    }

    pub fn is_chat(self) -> bool {
        self.number == 0
    }

    /// The call that started it, if it is a helper's.
    pub fn helper(self) -> Option<ItemId> {
        helper(self.number)
    }
}

pub(crate) fn helper(number: i64) -> Option<ItemId> {
    (number < 0).then_some(ItemId(-number))
}
