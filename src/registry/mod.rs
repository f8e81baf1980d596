//! Finding games and strategies by name.

mod builtin;
mod catalog;

pub(crate) use catalog::{Catalog, Entry};

pub(crate) struct Registry;

impl Registry {
    pub(crate) fn add<G: crate::Game>(&mut self, _catalog: Catalog<G>) {}
}
