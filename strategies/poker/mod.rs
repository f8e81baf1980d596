//! Strategies for Hold'em and draw poker. Each is a way to bet, joined to a way to draw.

mod draws;
mod equity;
mod reads;
mod showdown;
mod simple;
mod starts;
mod tight;

use crate::game::{Param, Params};
use crate::games::poker::{DrawPoker, Event, Holdem, Move, Phase, Poker, Rules, View};
use crate::registry::{Catalog, Entry};
use crate::{Rng, Strategy};
use draws::Draw;
use equity::Equity;

pub(crate) fn holdem() -> Catalog<Holdem> {
    catalog()
}

pub(crate) fn draw_poker() -> Catalog<DrawPoker> {
    catalog()
}

fn catalog<const DRAW: bool>() -> Catalog<Poker<DRAW>> {
    Catalog::new()
        .with(entry("random", "folds, calls or raises any amount at random", "random", [], |_, _| {
            simple::Random
        }))
        .with(entry("call", "always calls or checks", "pat", [], |_, _| simple::Call))
        .with(entry("fold", "folds whenever it may", "pat", [], |_, _| simple::Fold))
        .with(entry("all-in", "stakes all it has", "pat", [], |_, _| simple::AllIn))
        .with(entry("tight", "raises strong hands, calls fair ones, folds the rest", "keep", [], |_, _| {
            tight::Tight
        }))
        .with(entry(
            "equity",
            "weighs its share of the pot against the hands that the bets suggest",
            "keep",
            Equity::params(),
            Equity::new,
        ))
        .levels("random", "tight", "equity")
        .lineup(&["tight", "random", "call"])
}

/// The betting half of a strategy.
trait Bettor: Clone + Send + Sync + 'static {
    fn bet(&mut self, view: &View, rng: &mut Rng) -> Move;

    #[inline]
    fn observe(&mut self, _event: &Event) {}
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

    #[inline]
    fn observe(&mut self, event: &Event) {
        self.bettor.observe(event);
    }
}

/// In draw poker the strategy also takes `draw`, with this default.
fn entry<B: Bettor, const DRAW: bool>(
    name: &str,
    about: &str,
    draw: &str,
    params: impl IntoIterator<Item = Param>,
    build: fn(&Params, &Rules) -> B,
) -> Entry<Poker<DRAW>> {
    let params = params.into_iter().chain(DRAW.then(|| Draw::param(draw)));
    Entry::new(name, about, params, move |params, rules| {
        Ok(Player { bettor: build(params, rules), draw: if DRAW { Draw::new(params) } else { Draw::Pat } })
    })
}
