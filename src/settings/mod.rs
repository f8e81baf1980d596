//! What the user asked for, from flags or from a file.

pub(crate) mod config;
pub(crate) mod keys;
pub(crate) mod request;
pub(crate) mod resolved;
