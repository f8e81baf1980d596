//! Playing games: one at a time under a referee, and millions at a time on all cores.

pub(crate) mod engine;
pub(crate) mod position;
mod queue;
pub(crate) mod record;
mod referee;
pub(crate) mod seating;
pub(crate) mod stage;
pub(crate) mod table;
pub(crate) mod tally;
pub(crate) mod venue;
pub(crate) mod worker;
