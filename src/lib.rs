//! Which strategy wins, by how much, and how sure are we?

mod error;
pub mod game;
pub mod games;
mod input;
mod param;
mod registry;
mod rng;
mod seats;
#[path = "../strategies/mod.rs"]
mod strategies;
mod strategy;

pub use error::Error;
pub use game::{Game, SeatView};
pub use rng::Rng;
pub use strategy::Strategy;
