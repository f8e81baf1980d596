//! Strategies for Splendor.

mod dumb;
mod greedy;
mod prospects;
mod rollout;

use crate::games::splendor::Splendor;
use crate::registry::{Catalog, Entry};

pub(crate) fn catalog() -> Catalog<Splendor> {
    Catalog::new()
        .with(Entry::plain("dumb", "buys the highest tier that it can; else takes at random", dumb::Dumb))
        .with(greedy::entry())
        .with(rollout::entry())
        .levels("dumb", "greedy", "rollout")
        .lineup(&["greedy", "dumb", "random"])
}
