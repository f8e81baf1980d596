//! The values that a set of declared parameters has in one run.

use std::fmt;

use super::{Fallback, Param};
use crate::error::{Error, Result, same_name};
use crate::input::files::{DataFile, Inputs, Place};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Int(i64),
    Real(f64),
    Flag(bool),
    Text(String),
    File(Option<DataFile>),
}

impl Value {
    /// The value as outside bots and records get it.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Int(value) => (*value).into(),
            Self::Real(value) => (*value).into(),
            Self::Flag(value) => (*value).into(),
            Self::Text(_) | Self::File(_) => self.to_string().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Flag(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::File(file) => file.as_ref().map_or("", |file| &file.name).fmt(f),
        }
    }
}

/// A `KEY=VALUE` as the user gave it.
#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(crate) place: Place,
}

impl Setting {
    pub(crate) fn new(key: &str, value: &str, place: &Place) -> Self {
        Self { key: key.trim().into(), value: value.trim().into(), place: place.clone() }
    }
}

/// Checked values for a list of [`Param`]s.
///
/// The getters panic on a name that was not declared with that type.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Params(Vec<(String, Value)>);

impl Params {
    /// Checks `given` against the declarations and fills in the defaults. Of two settings of
    /// one key the later counts. `owner` begins the complaint about an unknown key, as in
    /// `uno has no option`.
    pub(crate) fn resolve(
        declared: &[Param],
        given: &[Setting],
        players: usize,
        owner: &str,
        inputs: &Inputs,
    ) -> Result<Self> {
        if let Some(stray) =
            given.iter().find(|setting| !declared.iter().any(|param| same_name(&param.name, &setting.key)))
        {
            return Err(Error::new(format!("{owner} \"{}\"", stray.key))
                .suggest(&stray.key, declared.iter().map(|param| &param.name))
                .at(&stray.place));
        }
        let mut params = Self::default();
        for param in declared {
            let setting = given.iter().rfind(|setting| same_name(&param.name, &setting.key));
            let value = match (setting, &param.default) {
                (Some(Setting { value, place, .. }), _) => {
                    param.parse(value, place, inputs).map_err(|error| error.at(place))?
                }
                (None, Fallback::Fixed(value)) => value.clone(),
                (None, Fallback::Derived(derive)) => Value::Int(derive(&params, players)),
            };
            params.0.push((param.name.clone(), value));
        }
        Ok(params)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Only the values that these declarations name.
    pub(crate) fn only(&self, declared: &[Param]) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(name, _)| declared.iter().any(|param| param.name == *name))
                .cloned()
                .collect(),
        )
    }

    pub(crate) fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        self.iter().map(|(name, value)| (name.into(), value.to_json())).collect()
    }

    /// The value of a [`Param::int`].
    pub fn int(&self, name: &str) -> i64 {
        let Some(Value::Int(value)) = self.get(name) else { undeclared(name) };
        *value
    }

    /// The value of a [`Param::real`].
    pub fn real(&self, name: &str) -> f64 {
        let Some(Value::Real(value)) = self.get(name) else { undeclared(name) };
        *value
    }

    /// The value of a [`Param::flag`].
    pub fn flag(&self, name: &str) -> bool {
        let Some(Value::Flag(value)) = self.get(name) else { undeclared(name) };
        *value
    }

    /// The value of a [`Param::choice`].
    pub fn text(&self, name: &str) -> &str {
        let Some(Value::Text(value)) = self.get(name) else { undeclared(name) };
        value
    }

    pub(crate) fn file(&self, name: &str) -> Option<&DataFile> {
        let Some(Value::File(value)) = self.get(name) else { undeclared(name) };
        value.as_ref()
    }
}

fn undeclared(name: &str) -> ! {
    panic!("no parameter \"{name}\" of this type was declared")
}
