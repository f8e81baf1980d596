//! Strategies for Rummy.

mod greedy;

use crate::games::rummy::Rummy;
use crate::registry::{Catalog, Entry};

pub(crate) fn catalog() -> Catalog<Rummy> {
    Catalog::new()
        .with(Entry::plain("greedy", "puts down all it can; discards its loneliest card", greedy::Greedy))
        .levels("random", "greedy", "mcts")
        .lineup(&["greedy", "random"])
}
