//! A person as a player.
//!
//! Only this file knows the game's type; the [`Desk`] deals in text. All that a person is shown
//! comes from a state sampled from their view, so no drawing or refusal can give a card away.

mod desk;
mod entry;
mod keyboard;
mod shorthand;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Leaving, Maker, Player, Reply};
use crate::error::Error;
use crate::game::Log;
use crate::run::table::Entrant;
use crate::{Game, Rng, SeatView};
pub(crate) use desk::{Desk, Quitting};

/// The strategy that stands for a person.
pub(crate) const NAME: &str = "human";

/// The one terminal that all people at a table use.
#[derive(Clone)]
pub(crate) struct SharedDesk(Arc<Mutex<Desk>>);

impl SharedDesk {
    pub(crate) fn new(desk: Desk) -> Self {
        Self(Arc::new(Mutex::new(desk)))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A decision that a person has to make.
trait Turn {
    fn draw(&self) -> String;

    fn moves(&self) -> Vec<String>;

    /// How the table would be told of each of those moves, in the same order.
    fn tellings(&self) -> Vec<String>;

    /// Whether the time that it takes counts in the game.
    fn is_timed(&self) -> bool;

    /// What the adviser would do, if it comes up with a legal move.
    fn hint(&self) -> Option<String>;

    /// Settles on a move.
    fn take(&mut self, text: &str) -> Result<(), Refusal>;
}

enum Refusal {
    NotAMove(Error),
    Illegal(String),
}

pub(crate) fn entrant<G: Game>(name: &str, desk: &SharedDesk, adviser: &Entrant) -> Entrant {
    let advice: &Maker<G> = adviser.maker.downcast_ref().expect("an entrant is made for its venue");
    let (desk, advice) = (desk.clone(), Arc::clone(advice));
    let maker: Maker<G> = Arc::new(move || {
        Box::new(Person { desk: desk.clone(), adviser: Arc::clone(&advice), heard: Vec::new(), millis: None })
    });
    Entrant { name: name.into(), maker: Arc::new(maker), repeats: false, ..adviser.clone() }
}

struct Person<G: Game> {
    desk: SharedDesk,
    adviser: Maker<G>,
    /// Every event of the game, for an adviser that is seated only when a hint is wanted.
    heard: Vec<G::Event>,
    millis: Option<u32>,
}

impl<G: Game> Player<G> for Person<G> {
    fn begin(&mut self, _seat: usize, _rng: &mut Rng) -> Reply<()> {
        self.heard.clear();
        Ok(())
    }

    fn hear(&mut self, events: &[G::Event]) -> Reply<()> {
        for event in events {
            let data = serde_json::to_value(event).unwrap_or_default();
            self.desk.lock().hear(self.heard.len(), event.to_string(), &data);
            self.heard.push(*event);
        }
        Ok(())
    }

    fn choose(&mut self, events: &[G::Event], view: &G::View<'_>, rng: &mut Rng) -> Reply<G::Move> {
        self.hear(events)?;
        let mut turn =
            TypedTurn { person: self, view, game: view.sample(&mut rng.clone()), rng, taken: None };
        let millis = self.desk.lock().ask(view.seat(), &mut turn);
        let taken = turn.taken;
        // The seat's next hint gets other random numbers.
        rng.next_u64();
        self.millis = taken.and(millis);
        taken.ok_or_else(|| Leaving::resignation("left the table"))
    }

    fn is_live(&self) -> bool {
        true
    }

    fn took(&self) -> Option<u32> {
        self.millis
    }

    fn calls_off(&self) -> bool {
        self.desk.lock().calls_off()
    }
}

struct TypedTurn<'a, 'v, G: Game> {
    person: &'a Person<G>,
    view: &'a G::View<'v>,
    game: G,
    rng: &'a Rng,
    taken: Option<G::Move>,
}

impl<G: Game> Turn for TypedTurn<'_, '_, G> {
    fn draw(&self) -> String {
        self.game.draw(Some(self.view.seat()))
    }

    fn moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.view.list_moves(&mut moves);
        moves.iter().map(ToString::to_string).collect()
    }

    fn tellings(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.view.list_moves(&mut moves);
        let telling = |mv| {
            let mut log = Log::on();
            self.game.clone().play(mv, &mut log);
            log.events.first().map(ToString::to_string).unwrap_or_default()
        };
        moves.into_iter().map(telling).collect()
    }

    fn is_timed(&self) -> bool {
        self.game.clone().time_move(1)
    }

    fn hint(&self) -> Option<String> {
        let (mut adviser, mut rng) = ((self.person.adviser)(), self.rng.clone());
        adviser.begin(self.view.seat(), &mut rng).ok()?;
        let mv = adviser.choose(&self.person.heard, self.view, &mut rng).ok()?;
        self.game.is_legal(mv).then(|| mv.to_string())
    }

    fn take(&mut self, text: &str) -> Result<(), Refusal> {
        let mv = text.parse().map_err(Refusal::NotAMove)?;
        if !self.game.is_legal(mv) {
            return Err(Refusal::Illegal(self.game.why_illegal(mv)));
        }
        self.taken = Some(mv);
        Ok(())
    }
}
