//! The `view` that a script's `choose` gets: a table that fills in a field when it is first read.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use mlua::{Function, Lua, LuaString, Table, Value};

use crate::Game;
use crate::seats::fields::{Fields, printed};

pub(super) struct Viewer<G: Game> {
    source: Rc<Source<G>>,
    metatable: Table,
}

struct Source<G: Game> {
    fields: RefCell<Fields<G>>,
    buffer: RefCell<String>,
    /// Points to a `G::View` while `choose` runs. `Lua::scope` would lend it safely, but costs
    /// more than a whole decision may.
    view: Cell<Option<NonNull<()>>>,
}

/// Takes the view back, even on a panic.
struct Loan<'a>(&'a Cell<Option<NonNull<()>>>);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.set(None);
    }
}

impl<G: Game> Viewer<G> {
    pub(super) fn new(lua: &Lua, players: usize) -> mlua::Result<Self> {
        let fields = RefCell::new(Fields::new(players));
        let source = Rc::new(Source { fields, buffer: RefCell::default(), view: Cell::new(None) });
        let reader = Rc::clone(&source);
        let index = lua.create_function(move |lua, (table, name): (Table, LuaString)| {
            let value = reader.read(lua, &name.as_bytes())?;
            table.raw_set(name, &value)?;
            Ok(value)
        })?;
        let metatable = lua.create_table_from([("__index", index)])?;
        metatable.set_readonly(true);
        Ok(Self { source, metatable })
    }

    /// Calls `choose` with the view.
    pub(super) fn show(&self, lua: &Lua, view: &G::View<'_>, choose: &Function) -> mlua::Result<Value> {
        let table = lua.create_table_with_capacity(0, 4)?;
        table.set_metatable(Some(self.metatable.clone()))?;
        let loan = Loan(&self.source.view);
        loan.0.set(Some(NonNull::from(view).cast()));
        choose.call(table)
    }
}

impl<G: Game> Source<G> {
    fn read(&self, lua: &Lua, name: &[u8]) -> mlua::Result<Value> {
        let mut fields = self.fields.borrow_mut();
        let Some(index) = fields.described().position(|(known, _)| known.as_bytes() == name) else {
            let known: Vec<_> = fields.described().map(|(known, _)| known).collect();
            let (name, known) = (String::from_utf8_lossy(name), known.join(", "));
            return Err(mlua::Error::runtime(format!("the view has no field {name:?}, only {known}")));
        };
        let view =
            self.view.get().ok_or_else(|| mlua::Error::runtime("a view can be read only in choose"))?;
        // SAFETY: the pointer is set only while `show` borrows a view of this very type, and
        // nothing that is borrowed from the view leaves this function.
        let view = unsafe { view.cast::<G::View<'_>>().as_ref() };
        if index != Fields::<G>::LEGAL {
            return to_lua(lua, &fields.read(index, view));
        }
        let (moves, mut buffer) = (fields.legal(view), self.buffer.borrow_mut());
        let table = lua.create_table_with_capacity(moves.len(), 0)?;
        for (index, mv) in moves.iter().enumerate() {
            table.raw_seti(index + 1, printed(&mut buffer, mv))?;
        }
        Ok(Value::Table(table))
    }
}

/// A null is `nil`, except in a list, where that would leave a hole: there it is `false`.
pub(super) fn to_lua(lua: &Lua, value: &serde_json::Value) -> mlua::Result<Value> {
    use serde_json::Value as Json;
    Ok(match value {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                match item {
                    Json::Null => table.raw_seti(index + 1, false)?,
                    Json::String(text) => table.raw_seti(index + 1, text.as_str())?,
                    item => table.raw_seti(index + 1, to_lua(lua, item)?)?,
                }
            }
            Value::Table(table)
        }
        Json::Object(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            entries.iter().try_for_each(|(key, item)| table.raw_set(key.as_str(), to_lua(lua, item)?))?;
            Value::Table(table)
        }
    })
}
