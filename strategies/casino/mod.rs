//! What the strategies for the casino games share.

mod betting;

pub(crate) use betting::{catalog, entry, plain};
