//! Quoridor as a search sees it: two sides, the moves worth trying, and who is ahead.
//!
//! At a table of four, the opponent that is nearest home plays for all three. The other two
//! only run.

use crate::games::quoridor::{Move, Position, Walls};

/// The value of a win. One step of lead is worth [`STEP`].
pub(super) const WON: i32 = 1_000_000;
pub(super) const STEP: i32 = 100;
/// For a lead that the other side has no wall left to undo.
const CLEAR_RUN: i32 = 20 * STEP;

#[derive(Clone, Copy, Default)]
pub(super) struct Duel {
    me: usize,
    rival: usize,
    /// What each wall in hand is worth.
    wall: i32,
    /// What the last wall in hand is worth on top of that.
    last_wall: i32,
}

impl Duel {
    /// The seat to move against its nearest rival.
    pub(super) fn new(position: &Position, wall: i32, last_wall: i32) -> Self {
        let me = position.seat();
        let rival =
            (0..position.players()).filter(|&seat| seat != me).min_by_key(|&seat| position.arrival(seat));
        Self { me, rival: rival.expect("there is an opponent"), wall, last_wall }
    }

    /// The position when the other side is to move.
    #[inline]
    pub(super) fn after(&self, position: &Position, mv: Move) -> Position {
        let mut next = *position;
        next.play(mv);
        while next.seat() != self.me && next.seat() != self.rival && next.winner().is_none() {
            next.play(next.best_steps().iter().next().map_or(Move::Pass, Move::Pawn));
        }
        next
    }

    /// 0 if the searching seat is to move, else 1.
    #[inline]
    pub(super) fn side(&self, position: &Position) -> usize {
        usize::from(position.seat() != self.me)
    }

    /// Whether a seat is on the given side.
    #[inline]
    pub(super) fn is_on(&self, seat: usize, side: usize) -> bool {
        usize::from(seat != self.me) == side
    }

    /// The walls that would cut a shortest path of the side that is not to move.
    pub(super) fn attacks(&self, position: &Position) -> Walls {
        if position.free_walls() == Walls::default() {
            return Walls::default();
        }
        let side = self.side(position);
        let targets = (0..position.players()).filter(|&seat| !self.is_on(seat, side));
        position.free_walls()
            & targets.fold(Walls::default(), |walls, seat| walls | position.walls_against(seat))
    }

    /// The other walls that may matter: those that close a gap or stand by a pawn, and so guard
    /// a path or prepare a trap.
    pub(super) fn preparations(&self, position: &Position) -> Walls {
        let near = position.walls_near(self.me) | position.walls_near(self.rival);
        position.free_walls() & (position.risky_walls() | near)
    }

    /// What an unfinished position is worth to the side to move.
    #[inline]
    pub(super) fn value(&self, position: &Position) -> i32 {
        let players = position.players() as i32;
        let others = (0..position.players()).filter(|&seat| seat != self.me);
        let lead = others.map(|seat| position.arrival(seat)).min().unwrap_or(0) - position.arrival(self.me);
        let [mine, theirs] = [self.me, self.rival].map(|seat| position.walls_left(seat) as i32);
        let stock = |walls: i32| self.wall * walls + self.last_wall * walls.min(1);
        // A jump can turn a lead of less than one step.
        let clear = i32::from(theirs == 0 && lead > players) - i32::from(mine == 0 && lead < -players);
        let value = lead * STEP / players + stock(mine) - stock(theirs) + clear * CLEAR_RUN;
        if self.side(position) == 0 { value } else { -value }
    }
}
