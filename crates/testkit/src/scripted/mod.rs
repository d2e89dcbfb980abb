//! A provider on loopback that plays a script.
