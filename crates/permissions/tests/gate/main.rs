//! The gate's decisions. No command here is ever run.

mod browser;
mod commands;
mod files;
mod grants;
mod modes;
mod order;
mod properties;
mod scene;
mod screen;
