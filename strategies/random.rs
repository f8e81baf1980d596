//! The `random` strategy of every game. What it means is part of each game's rules.

use crate::{Game, Rng, SeatView, Strategy};

#[derive(Clone)]
pub(crate) struct Random;

impl<G: Game> Strategy<G> for Random {
    const OBSERVES: bool = false;

    #[inline]
    fn choose(&mut self, view: &G::View<'_>, rng: &mut Rng) -> G::Move {
        view.random_move(rng)
    }
}
