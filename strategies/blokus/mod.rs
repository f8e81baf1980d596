//! Strategies for Blokus.

mod largest;
mod lookahead;
mod smart;

use crate::games::blokus::Blokus;
use crate::registry::{Catalog, Entry};
use crate::seats::{gtp, line};

pub(crate) fn catalog() -> Catalog<Blokus> {
    Catalog::new()
        .with(Entry::plain(
            "largest",
            "places one of its largest pieces that fit, at random",
            largest::Largest,
        ))
        .with(smart::entry())
        .with(lookahead::entry())
        .protocol(line::protocol())
        .protocol(gtp::protocol())
        .levels("largest", "smart", "lookahead")
        .lineup(&["smart", "largest", "random", "largest"])
}
