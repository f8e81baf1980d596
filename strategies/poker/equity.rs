//! Estimates its share of the pot against the hands that the betting suggests. It calls when that
//! beats the pot odds, and raises when it would be well ahead even of those who call.
//!
//! Until someone raises in the first round there is nothing to read, and it goes by the rank of
//! its starting hand.

use arrayvec::ArrayVec;

use super::Bettor;
use super::reads::Reads;
use super::showdown::{Rival, share};
use super::starts::share_above;
use crate::Rng;
use crate::game::{MAX_SEATS, Param, Params};
use crate::games::poker::{Event, Move, Phase, Rules, View};

#[derive(Clone)]
pub(super) struct Equity {
    samples: u32,
    open: f64,
    margin: f64,
    ahead: f64,
    size: f64,
    bluff: f64,
    reads: Reads,
}

impl Equity {
    pub(super) fn params() -> [Param; 8] {
        [
            Param::int("samples", 1..=1_000_000, 200, "deals behind each estimate of its share").untuned(),
            Param::real("open", 0.0..=10.0, 1.0, "the share of hands that it opens, times its opponents")
                .tuned_within(0.2..=2.0),
            Param::real("margin", -1.0..=1.0, 0.01, "by how much its share must beat the pot odds to call")
                .tuned_within(-0.1..=0.2),
            Param::real("ahead", 0.0..=1.0, 0.15, "the lead it needs to raise: 0 = a fair share, 1 = all")
                .tuned_within(0.0..=0.6),
            Param::real("size", 0.0..=1000.0, 1.0, "its raises, in pots").tuned_within(0.3..=3.0),
            Param::real("bluff", 0.0..=1.0, 0.5, "how often it bets a weak hand at one quiet opponent"),
            Param::real("trust", 0.0..=1.0, 0.8, "the chance that an opponent's bets depend on its cards"),
            Param::real("respect", 0.0..=10.0, 0.8, "how much strength it reads into such bets")
                .tuned_within(0.0..=3.0),
        ]
    }

    pub(super) fn new(params: &Params, rules: &Rules) -> Self {
        Self {
            samples: params.int("samples") as u32,
            open: params.real("open"),
            margin: params.real("margin"),
            ahead: params.real("ahead"),
            size: params.real("size"),
            bluff: params.real("bluff"),
            reads: Reads::new(rules, params.real("trust"), params.real("respect")),
        }
    }

    /// The first round, before any raise. It pays a blind with twice the hands that it raises.
    fn open(&self, view: &View) -> Move {
        let (above, raised) = (share_above(view.hand()), self.open / view.opponents().count() as f64);
        let is_cheap = view.to_call() * 5 <= view.pot();
        if above < raised {
            view.raise_pots(self.size)
        } else if is_cheap && above < 2.0 * raised {
            Move::Call
        } else {
            view.give_up()
        }
    }

    /// The share that pays for a call. Seats that have yet to answer the bet, and rounds still to
    /// be bet, each add to the risk.
    fn price(&self, view: &View, undecided: usize) -> f64 {
        let stake = view.staked(view.seat()) + view.to_call();
        let within_reach: u64 = (0..view.rules().players).map(|seat| view.staked(seat).min(stake)).sum();
        let is_last = matches!(view.phase(), Phase::River | Phase::AfterDraw)
            || view.to_call() == view.stack(view.seat());
        let risks = f64::from(!is_last) + 1.0 + undecided as f64 / 2.0;
        view.to_call() as f64 / (within_reach + view.to_call()) as f64 + self.margin * risks
    }

    /// Bluffs work on few opponents, who have chips to save and have shown nothing lately.
    fn bluffs(&self, view: &View, rng: &mut Rng) -> bool {
        let may_fold = |seat: usize| view.stack(seat) > 0 && self.reads.seats[seat].late == 0.0;
        let count = view.opponents().count() as f64;
        view.opponents().all(may_fold) && rng.unit() * count * count < self.bluff
    }
}

impl Bettor for Equity {
    fn observe(&mut self, event: &Event) {
        self.reads.observe(event);
    }

    fn bet(&mut self, view: &View, rng: &mut Rng) -> Move {
        if !self.reads.is_late && !self.reads.is_raised && view.raises().is_some() {
            return self.open(view);
        }
        let has_answered = |&seat: &usize| view.bet(seat) == view.highest_bet() || view.stack(seat) == 0;
        let rival = |seat: usize| Rival { read: self.reads.seats[seat], drawn: view.drawn(seat) };
        let mut rivals: ArrayVec<Rival, MAX_SEATS> =
            view.opponents().filter(has_answered).map(rival).collect();
        let fair = 1.0 / (1 + rivals.len()) as f64;
        let lead = fair + self.ahead * (1.0 - fair);
        if view.to_call() > 0 {
            let share = share(view, &rivals, self.samples, rng);
            if share < self.price(view, view.opponents().count() - rivals.len()) {
                return Move::Fold;
            }
            if share < lead || view.raises().is_none() {
                return Move::Call;
            }
        }
        rivals.iter_mut().for_each(|rival| rival.read = rival.read.after_call(&self.reads));
        if share(view, &rivals, self.samples, rng) >= lead || view.to_call() == 0 && self.bluffs(view, rng) {
            return view.raise_pots(self.size);
        }
        Move::Call
    }
}
