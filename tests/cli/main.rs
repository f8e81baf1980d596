//! `sim` as its users see it. One test binary, because each costs a link.

mod common;

mod bad_input;
mod blackjack;
mod blokus;
mod bots;
mod check;
mod experiments;
mod export;
mod play;
mod poker;
mod quoridor;
mod replay;
mod report;
mod rummy;
mod runs;
mod search;
mod speed;
mod splendor;
mod uno;
mod war;
