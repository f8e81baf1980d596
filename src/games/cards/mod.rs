//! The 52-card deck that poker, Rummy and Speed share.
//!
//! A set of cards is one word with 16 bits for each suit, and in a suit one bit for each rank,
//! the ace lowest. So neighbours in a suit are a shift apart, and the spare bits keep a run from
//! spilling into the next suit.

mod card;
mod pile;
mod set;

pub use card::{Card, Suit};
pub(crate) use pile::Pile;
pub use set::Cards;
