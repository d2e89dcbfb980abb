use crate::wire;

wire! {
    /// One compiled copy of AnyBot.
    pub struct Build {
        /// The release number.
        pub version: String,
        /// 0 for a release that did not record it.
        pub built_ms: i64,
    }
}
