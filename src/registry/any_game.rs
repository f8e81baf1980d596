//! A game and its strategies, with the game's type erased.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::spec::{Spec, split_params};
use super::{Catalog, Entry};
use crate::Game;
use crate::error::{Error, Result, same_name};
use crate::game::{Info, Param, Params};
use crate::input::files::{Inputs, Place};
use crate::param::Setting;
use crate::run::table::Entrant;
use crate::run::venue::{TypedRules, Venue};
use crate::seats::human;
use crate::seats::outside::Context;
use crate::seats::starter::{Language, starter};

/// What a strategy may need beyond the rules.
pub(crate) struct Surroundings<'a> {
    pub(crate) inputs: &'a Inputs,
    pub(crate) move_timeout: Duration,
}

/// A strategy, level or protocol, as `sim list` shows it.
pub(crate) struct Offer {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
}

pub(crate) trait AnyGame: Any + Send + Sync {
    fn info(&self) -> &Info;

    fn offers(&self) -> Vec<Offer>;

    /// The strategies of the bare command.
    fn lineup(&self) -> &'static [&'static str];

    /// The text of a working bot.
    fn starter(&self, language: Language) -> String;

    /// Checks the rules. Without a preset it takes the first.
    fn venue(
        &self,
        preset: Option<&Setting>,
        options: &[Setting],
        players: usize,
        inputs: &Inputs,
    ) -> Result<Arc<Venue>>;

    /// Checks a strategy and gets it ready. `extra` parameters count over those of `spec`.
    fn entrant(
        &self,
        venue: &Venue,
        spec: &Spec,
        extra: &[Setting],
        around: &Surroundings,
    ) -> Result<Entrant>;
}

pub(super) struct Listed<G: Game> {
    pub(super) info: Arc<Info>,
    pub(super) catalog: Catalog<G>,
}

impl<G: Game> AnyGame for Listed<G> {
    fn info(&self) -> &Info {
        &self.info
    }

    fn offers(&self) -> Vec<Offer> {
        let offer = |name: &str, about: &str, params: &[Param]| Offer {
            name: name.into(),
            about: about.into(),
            params: params.into(),
        };
        let Catalog { entries, levels, protocols, .. } = &self.catalog;
        let entries = entries.iter().map(|entry| offer(&entry.name, &entry.about, &entry.params));
        let levels = levels.iter().map(|(name, meaning)| offer(name, &format!("the same as {meaning}"), &[]));
        entries
            .chain(levels)
            .chain(protocols.iter().map(|protocol| offer(protocol.form, protocol.about, &[])))
            .collect()
    }

    fn lineup(&self) -> &'static [&'static str] {
        self.catalog.lineup
    }

    fn starter(&self, language: Language) -> String {
        starter::<G>(language)
    }

    fn venue(
        &self,
        preset: Option<&Setting>,
        given: &[Setting],
        players: usize,
        inputs: &Inputs,
    ) -> Result<Arc<Venue>> {
        let info = &self.info;
        info.check_players(players)?;
        let preset = match preset {
            Some(name) => info.find_preset(&name.value).map_err(|error| error.at(&name.place))?,
            None => &info.presets[0],
        };
        let options = info.resolve_options(preset, given, players, inputs)?;
        let rules = G::rules(&options, players)?;
        let mut changes = Vec::new();
        for (key, value) in options.iter() {
            let others: Vec<_> =
                given.iter().filter(|setting| !same_name(&setting.key, key)).cloned().collect();
            if others.len() < given.len()
                && info.resolve_options(preset, &others, players, inputs)?.get(key) != Some(value)
            {
                changes.push((key.into(), value.clone()));
            }
        }
        let layout = G::layout(&rules).with_common_metrics();
        let rules = Box::new(TypedRules::<G>(rules));
        Ok(Arc::new(Venue {
            info: Arc::clone(info),
            preset: preset.name,
            options,
            changes,
            players,
            layout,
            rules,
        }))
    }

    fn entrant(
        &self,
        venue: &Venue,
        spec: &Spec,
        extra: &[Setting],
        around: &Surroundings,
    ) -> Result<Entrant> {
        let ready = || {
            let (entry, mut settings) = self.entry(venue, spec, around)?;
            settings.extend_from_slice(extra);
            let declared = [&entry.params[..], &self.info.seat_params].concat();
            let owner = format!("{} has no parameter", entry.name);
            let params = Params::resolve(&declared, &settings, venue.players, &owner, around.inputs)?;
            let rules = venue.typed_rules::<G>();
            Ok(Entrant {
                name: spec.name().into(),
                maker: Arc::new((entry.build)(&params, rules)?),
                rare_loss: (entry.rare_loss)(&params, rules),
                repeats: entry.repeats,
                declared,
                params,
            })
        };
        ready().map_err(|error: Error| error.at(&spec.place))
    }
}

impl<G: Game> Listed<G> {
    /// The strategy that `spec` names, and the parameters that it sets.
    fn entry(&self, venue: &Venue, spec: &Spec, around: &Surroundings) -> Result<(Entry<G>, Vec<Setting>)> {
        let (Catalog { entries, levels, protocols, .. }, place) = (&self.catalog, &spec.place);
        let (head, rest) = spec.head();
        let find = |name: &str| entries.iter().find(|entry| same_name(&entry.name, name)).cloned();
        if let Some(protocol) =
            protocols.iter().find(|protocol| same_name(protocol.prefix, head) && find(head).is_none())
        {
            let (target, settings) = if protocol.form.contains("COMMAND") {
                (rest.trim().into(), Vec::new())
            } else {
                split_params(rest, place)
            };
            if target.is_empty() {
                return Err(Error::new(format!("\"{}\" names no bot", spec.body))
                    .help(format!("write {}", protocol.form)));
            }
            let (inputs, move_timeout, rules) =
                (around.inputs, around.move_timeout, venue.typed_rules::<G>());
            let context = Context {
                preset: venue.preset,
                options: &venue.options,
                rules,
                players: venue.players,
                move_timeout,
                inputs,
                place,
            };
            return Ok(((protocol.load)(&target, &context)?, settings));
        }
        let (name, settings) = split_params(&spec.body, place);
        let found = find(head).map(|entry| (entry, Vec::new())).or_else(|| {
            let (_, meaning) = levels.iter().find(|(level, _)| same_name(level, head))?;
            let (name, settings) = split_params(meaning, &Place::default());
            Some((find(&name)?, settings))
        });
        match found {
            Some((entry, given)) if name == head => Ok((entry, [given, settings].concat())),
            Some(_) => Err(Error::new(format!("\"{}\" has a parameter without a value", spec.body))
                .help(format!("write {head}:KEY=VALUE"))),
            None => Err(self.unknown(spec)),
        }
    }

    fn unknown(&self, spec: &Spec) -> Error {
        let head = spec.head().0;
        if same_name(head, human::NAME) {
            return Error::new("a person can take a seat only in `sim play`")
                .help(format!("try: sim play {}", self.info.name));
        }
        let error = Error::new(format!("{} has no strategy \"{head}\"", self.info.name));
        match std::path::Path::new(head).extension().and_then(|ending| ending.to_str()) {
            Some("lua") => error.help(format!("a script is seated as lua:{head}")),
            Some("py") => error.help(format!("a program is seated as \"json:python3 {head}\"")),
            _ => error.suggest(head, self.offers().into_iter().map(|offer| offer.name)),
        }
    }
}
