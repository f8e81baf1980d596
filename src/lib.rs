//! Which strategy wins, by how much, and how sure are we?
//!
//! `sim` plays millions of seeded bot-vs-bot games in parallel. As a library it lets another
//! crate add to it:
//!
//! - A bot implements [`Strategy`] for one of the [`games`], and goes to [`Sim::add_strategy`].
//! - A game implements [`Game`], with the types in [`game`], and goes to [`Sim::add_game`].
//! - [`Sim::run`] then plays a [`Run`] and gives a [`Report`]; or [`Sim::main`] offers the whole
//!   command line, with the additions.
//!
//! ```
//! use sim::{Run, Sim};
//!
//! let report = Sim::new().run(&Run::new("uno").strategies(["smart", "random"]).games(1000).seed(42))?;
//! assert!(report.strategies[0].win_rate.value > 0.5);
//! # Ok::<(), sim::Error>(())
//! ```

mod analysis;
mod api;
mod cli;
mod cluster;
mod conduct;
mod error;
mod experiments;
mod export;
#[cfg(test)]
mod fuzz;
pub mod game;
pub mod games;
mod input;
mod output;
mod param;
mod records;
mod registry;
mod report;
mod rng;
mod run;
mod seats;
mod settings;
mod show;
mod store;
#[path = "../strategies/mod.rs"]
mod strategies;
mod strategy;
mod text;
mod vectors;

pub use analysis::estimate::Estimate;
pub use api::{Report, Run, Sim, StrategyReport};
pub use error::Error;
pub use game::{Game, SeatView};
pub use rng::Rng;
pub use strategy::Strategy;
