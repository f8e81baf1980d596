//! Statistics: from exact sums to estimates. `docs/statistics.md` gives the methods and sources.

pub(crate) mod difference;
pub(crate) mod estimate;
pub(crate) mod optimiser;
pub(crate) mod ratings;
pub(crate) mod reading;
