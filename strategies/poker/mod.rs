//! Strategies for Hold'em and draw poker. Each is a way to bet, joined to a way to draw.

mod draws;
mod simple;
mod tight;

use crate::game::{Param, Params};
use crate::games::poker::{DrawPoker, Holdem, Move, Phase, Poker, View};
use crate::registry::{Catalog, Entry};
use crate::{Rng, Strategy};
use draws::Draw;

pub(crate) fn holdem() -> Catalog<Holdem> {
    catalog()
}

pub(crate) fn draw_poker() -> Catalog<DrawPoker> {
    catalog()
}

fn catalog<const DRAW: bool>() -> Catalog<Poker<DRAW>> {
    Catalog::new()
        .with(entry("random", "folds, calls or raises any amount at random", "random", [], |_| {
            simple::Random
        }))
        .with(entry("call", "always calls or checks", "pat", [], |_| simple::Call))
        .with(entry("fold", "folds whenever it may", "pat", [], |_| simple::Fold))
        .with(entry("all-in", "stakes all it has", "pat", [], |_| simple::AllIn))
        .with(entry("tight", "raises strong hands, calls fair ones, folds the rest", "keep", [], |_| {
            tight::Tight
        }))
        .levels("random", "tight", "tight")
        .lineup(&["tight", "random", "call"])
}

/// The betting half of a strategy.
trait Bettor: Clone + Send + Sync + 'static {
    fn bet(&mut self, view: &View, rng: &mut Rng) -> Move;
}

#[derive(Clone)]
struct Player<B> {
    bettor: B,
    draw: Draw,
}

impl<B: Bettor, const DRAW: bool> Strategy<Poker<DRAW>> for Player<B> {
    #[inline]
    fn choose(&mut self, view: &View, rng: &mut Rng) -> Move {
        if DRAW && view.phase() == Phase::Draw {
            return Move::Draw(self.draw.discards(view.hand(), rng));
        }
        self.bettor.bet(view, rng)
    }
}

/// In draw poker the strategy also takes `draw`, with this default.
fn entry<B: Bettor, const DRAW: bool>(
    name: &str,
    about: &str,
    draw: &str,
    params: impl IntoIterator<Item = Param>,
    build: fn(&Params) -> B,
) -> Entry<Poker<DRAW>> {
    let params = params.into_iter().chain(DRAW.then(|| Draw::param(draw)));
    Entry::new(name, about, params, move |params, _rules| {
        Ok(Player { bettor: build(params), draw: if DRAW { Draw::new(params) } else { Draw::Pat } })
    })
}
