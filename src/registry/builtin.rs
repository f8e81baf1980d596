//! The one place that names the built-in games.

use super::Registry;
use crate::strategies;

pub(super) fn add_all(registry: &mut Registry) {
    registry.add(strategies::uno::catalog());
    registry.add(strategies::blokus::catalog());
}
