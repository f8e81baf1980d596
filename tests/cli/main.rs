//! `sim` as its users see it. One test binary, because each costs a link.

mod common;

mod blackjack;
mod blokus;
mod bots;
mod poker;
mod quoridor;
mod rummy;
mod speed;
mod splendor;
mod uno;
mod war;
