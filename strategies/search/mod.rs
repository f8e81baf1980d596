//! Search that serves every game.

pub(crate) mod mcts;
