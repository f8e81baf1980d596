//! The one place that names the built-in games.

use super::Registry;
use crate::strategies;

pub(super) fn add_all(registry: &mut Registry) {
    registry.add(strategies::uno::catalog());
    registry.add(strategies::splendor::catalog());
    registry.add(strategies::quoridor::catalog());
    registry.add(strategies::blokus::catalog());
    registry.add(strategies::war::catalog());
    registry.add(strategies::blackjack::catalog());
    registry.add(strategies::rummy::catalog());
    registry.add(strategies::speed::catalog());
    registry.add(strategies::poker::draw_poker());
    registry.add(strategies::poker::holdem());
}
