//! Reads the person's own browser.
