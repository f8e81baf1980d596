//! Running the binary in a folder of its own, and reading what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

/// A row of a CSV file, by column.
pub type Row = BTreeMap<String, String>;

/// A path within the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty working directory, removed afterwards.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `sim` with these arguments, quoted as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
        command.args(shell_words::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn sim(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        String::from_utf8(self.sim(line).success().get_output().stdout.clone()).unwrap()
    }

    /// Checks that a command is refused as bad input, with a message that holds each fragment.
    #[track_caller]
    pub fn refused(&self, line: &str, fragments: &[&str]) {
        let message = String::from_utf8(self.sim(line).code(2).get_output().stderr.clone()).unwrap();
        for fragment in fragments {
            assert!(message.contains(fragment), "sim {line}: no {fragment:?} in:\n{message}");
        }
    }

    /// The main table of a command that must succeed.
    #[track_caller]
    pub fn table(&self, line: &str) -> Vec<Row> {
        parse(&self.ok(&format!("{line} --csv -")))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn rows(&self, name: &str) -> Vec<Row> {
        parse(&self.read(name))
    }

    /// The name and contents of each file in a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }
}

pub fn parse(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The low end of the interval of the first strategy's win rate, in a run without forfeits.
#[track_caller]
pub fn wins_at_least(command: &str, strategies: &str, games: u32) -> f64 {
    let rows = Sandbox::new().table(&format!("{command} --strategies {strategies} --games {games} --seed 7"));
    assert!(rows.iter().all(|row| row["forfeits"] == "0"));
    let first = strategies.split(',').next().unwrap();
    number(rows.iter().find(|row| row["strategy"] == first).unwrap(), "win_rate_low")
}

/// Checks the counts of move sequences of a game, for each depth from the given one on.
#[track_caller]
pub fn perft(game: &str, counts: &[u64], from_depth: usize) {
    for (depth, count) in (from_depth..).zip(counts) {
        let printed = Sandbox::new().ok(&format!("perft {game} --depth {depth}"));
        assert_eq!(printed.split_whitespace().last(), Some(&*count.to_string()), "{game}, depth {depth}");
    }
}

/// Checks every row of `tests/data/known/NAME.csv`. Its tolerances are for independent games.
pub fn known_values_hold(name: &str) {
    let rows = parse(&fs::read_to_string(repo(&format!("tests/data/known/{name}.csv"))).unwrap());
    assert!(!rows.is_empty());
    let mut misses = Vec::new();
    for rows in rows.chunk_by(|a, b| (&a["command"], &a["games"]) == (&b["command"], &b["games"])) {
        let (sandbox, command, games) = (Sandbox::new(), &rows[0]["command"], &rows[0]["games"]);
        sandbox.ok(&format!("{command} --games {games} --seed 20261225 --deals fresh --quiet --out run"));
        for row in rows {
            let (table, key, column) = (&row["table"], &row["key"], &row["column"]);
            let key_column = if table == "summary" { "strategy" } else { table.trim_end_matches('s') };
            let cells = sandbox.rows(&format!("run/{table}.csv"));
            let found = number(cells.iter().find(|cells| cells[key_column] == *key).expect(key), column);
            if (found - number(row, "expected")).abs() > number(row, "tolerance") {
                misses.push(format!(
                    "sim {command}: {table} {key} {column} is {found}, not {}",
                    row["expected"]
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// Checks by `sim compare` that `hard` beats `normal` and `normal` beats `easy`.
#[track_caller]
pub fn levels_win_comparisons(table: &str) {
    for pair in ["normal easy", "hard normal"] {
        let (game, flags) = table.split_once(' ').unwrap_or((table, ""));
        let rows = Sandbox::new().table(&format!("compare {game} {pair} {flags} --games 200000 --seed 1"));
        assert_eq!(rows[0]["verdict"], "a", "{table}: {pair}");
    }
}
