//! `sim` as its users see it. One test binary, because each costs a link.

mod common;

mod blokus;
mod quoridor;
mod splendor;
mod blackjack;
mod bots;
mod uno;
mod war;
