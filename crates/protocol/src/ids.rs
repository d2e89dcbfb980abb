macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        crate::wire! {
            $(#[$doc])*
            #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
            pub struct $name(pub i64);
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// Never reused, so a new bot cannot inherit a removed bot's folder.
    BotId
    ProviderId
    TurnId
    GrantId
    RoutineId
    RunId
    NoteId
    /// Never reused, so a grant cannot pass to a later profile.
    ProfileId
    /// Never reused, so a grant cannot pass to a later server.
    ServerId
    /// Grows with time, so it orders a chat.
    ItemId
}
