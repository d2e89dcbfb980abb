// PLACEHOLDER(web)
#![allow(unused)]

use anybot_protocol::{SearchService, Secret};

use crate::{Engine, Result};

impl Engine {
    pub fn search_service(&self) -> Result<Option<SearchService>> {
        Ok(None)
    }

    pub async fn set_search_service(&self, service: Option<SearchService>, key: Option<Secret>) -> Result<()> {
        Ok(())
    }
}
