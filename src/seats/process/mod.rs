//! A conversation in lines with a child process, which may misbehave in any way.
//!
//! Every wait has a deadline and every buffer a limit. What differs between systems, which is
//! waiting on pipes and ending a whole family of processes, is in `system`.

mod program;
#[cfg(target_os = "linux")]
mod strays;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::tail::{Tail, quoted};
use super::{Leaving, Reply};
use crate::input::text::{self, MEGABYTE};
pub(super) use program::Program;
pub(super) use system::{adopt_orphans, executable, stop_all};

/// The longest line that a bot may send, without its line end.
const LONGEST_LINE: usize = 64 * 1024;
/// The most that a bot may write to standard error from the start of one turn to the next.
const MOST_CHATTER: u64 = 16 * MEGABYTE;
/// How long a bot has to exit by itself, and then to obey the request to terminate.
const GRACE: Duration = Duration::from_millis(500);
/// How often a silent bot is checked for having died or flooded.
const GLANCE: Duration = Duration::from_millis(20);

/// A bot's standard error.
#[derive(Default)]
struct Chatter {
    tail: Tail,
    this_turn: u64,
}

impl Chatter {
    fn push(&mut self, bytes: &[u8]) {
        self.tail.push(bytes);
        self.this_turn += bytes.len() as u64;
    }

    fn is_flood(&self) -> bool {
        self.this_turn > MOST_CHATTER
    }
}

/// What came of waiting for a bot's standard output.
#[derive(PartialEq)]
enum Flow {
    Data,
    Nothing,
    End,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One seat's line to its program. After a fault the process is gone, until it is opened again.
pub(super) struct Channel {
    program: Program,
    timeout: Duration,
    /// Whether a bot at fault gets the same time to exit as any other.
    is_lenient: bool,
    child: Option<system::Child>,
    chatter: Arc<Mutex<Chatter>>,
    inbox: Vec<u8>,
    last_line: Vec<u8>,
    /// Its output when it was last at fault.
    evidence: Option<String>,
    turn_began: Instant,
}

impl Channel {
    pub(super) fn new(program: &Program, timeout: Duration) -> Self {
        Self {
            program: program.clone(),
            timeout,
            is_lenient: false,
            child: None,
            chatter: Arc::default(),
            inbox: Vec::new(),
            last_line: Vec::new(),
            evidence: None,
            turn_began: Instant::now(),
        }
    }

    pub(super) fn lenient(mut self) -> Self {
        self.is_lenient = true;
        self
    }

    pub(super) fn is_open(&self) -> bool {
        self.child.is_some()
    }

    /// Begins a game: starts the program unless it is running, and forgets its output.
    pub(super) fn open(&mut self) -> Reply<()> {
        self.output();
        self.last_line.clear();
        if self.child.is_none() {
            self.inbox.clear();
            self.chatter = Arc::default();
            let child = system::Child::spawn(self.program.command(), Arc::clone(&self.chatter));
            let refusal = |error| Leaving::forfeit(format!("could not be started: {}", text::reason(&error)));
            self.child = Some(child.map_err(refusal)?);
        }
        Ok(())
    }

    /// Gives the bot its whole time for what is sent and read from now on.
    pub(super) fn start_clock(&mut self) {
        self.turn_began = Instant::now();
        let mut chatter = lock(&self.chatter);
        if !chatter.is_flood() {
            chatter.this_turn = 0;
        }
    }

    /// A bot that has closed its input is not at fault until its output ends too.
    pub(super) fn send(&mut self, message: impl AsRef<[u8]>) -> Reply<()> {
        let mut rest = message.as_ref();
        let mut wait = Duration::ZERO;
        while let Some(child) = &mut self.child {
            rest = &rest[child.write(rest, wait)..];
            if rest.is_empty() {
                break;
            }
            wait = self.patience("did not read its input")?;
        }
        Ok(())
    }

    /// The next line, without its `\n`.
    pub(super) fn line(&mut self) -> Reply<String> {
        let mut searched = 0;
        loop {
            let end = self.inbox[searched..].iter().position(|&byte| byte == b'\n').map(|end| searched + end);
            searched = self.inbox.len();
            if end.unwrap_or(searched) > LONGEST_LINE {
                return Err(
                    self.fault_in_mid_line(format!("sent a line of over {} KiB", LONGEST_LINE / 1024))
                );
            }
            let wait = self.patience("gave no answer")?;
            if let Some(end) = end {
                self.last_line.clear();
                self.last_line.extend(self.inbox.drain(..=end).take(end));
                return String::from_utf8(self.last_line.clone())
                    .map_err(|_| self.fault("sent a line that is not UTF-8"));
            }
            let Some(child) = &mut self.child else { return Err(Leaving::forfeit("is not running")) };
            let mut flow = child.read(&mut self.inbox, wait);
            // A child of its own may keep the pipe open after it has died.
            if flow == Flow::Nothing && child.ending().is_some() {
                flow = if child.read(&mut self.inbox, Duration::ZERO) == Flow::Data {
                    Flow::Data
                } else {
                    Flow::End
                };
            }
            if flow == Flow::End {
                let ending = await_ending(child).unwrap_or_else(|| "closed its output".into());
                return Err(self.fault_in_mid_line(format!("{ending} without answering")));
            }
        }
    }

    /// A fault if the bot has sent more than it was asked for.
    pub(super) fn expect_silence(&mut self) -> Reply<()> {
        match self.inbox.split(|&byte| byte == b'\n').find(|line| !line.trim_ascii().is_empty()) {
            Some(line) => {
                let reason = format!("sent {} out of turn", quoted(&String::from_utf8_lossy(line)));
                Err(self.fault_in_mid_line(reason))
            }
            None => Ok(()),
        }
    }

    /// How long to wait before looking again, or the fault of having waited enough.
    fn patience(&mut self, failing: &str) -> Reply<Duration> {
        if lock(&self.chatter).is_flood() {
            let limit = MOST_CHATTER / MEGABYTE;
            return Err(self.fault(format!("flooded standard error with over {limit} MB in one turn")));
        }
        match self.timeout.checked_sub(self.turn_began.elapsed()) {
            Some(left) => Ok(left.min(GLANCE)),
            None => Err(self.fault_in_mid_line(format!("{failing} within {:?}", self.timeout))),
        }
    }

    fn fault_in_mid_line(&mut self, reason: String) -> Box<Leaving> {
        if !self.inbox.is_empty() {
            self.last_line = std::mem::take(&mut self.inbox);
        }
        self.fault(reason)
    }

    /// A forfeit after which the conversation can go on.
    pub(super) fn blame(&mut self, reason: impl Into<String>) -> Box<Leaving> {
        let mut tail = Tail::default();
        let chatter = self.output();
        tail.push(chatter.as_bytes());
        tail.push(if chatter.is_empty() { b"" } else { b"\n" });
        tail.push(&self.last_line[..self.last_line.len().min(200)]);
        self.evidence = Some(tail.take());
        Leaving::forfeit(reason)
    }

    /// A forfeit that ends the process.
    pub(super) fn fault(&mut self, reason: impl Into<String>) -> Box<Leaving> {
        let leaving = self.blame(reason);
        if self.is_lenient {
            self.close();
        }
        self.child = None;
        leaving
    }

    /// Takes what it has written to standard error, and after a fault its last line as well.
    pub(super) fn output(&mut self) -> String {
        if let Some(child) = &self.child {
            child.catch_up();
        }
        let chatter = lock(&self.chatter).tail.take();
        self.evidence.take().unwrap_or(chatter)
    }

    /// Closes the bot's input, then asks it to terminate, then kills it and all that it started.
    pub(super) fn close(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        child.close_input();
        if await_ending(&mut child).is_none() {
            child.terminate();
            await_ending(&mut child);
        }
        child.catch_up();
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.close();
    }
}

/// How the process ended, if it does within [`GRACE`].
fn await_ending(child: &mut system::Child) -> Option<String> {
    let start = Instant::now();
    loop {
        let (ending, waited) = (child.ending(), start.elapsed());
        if ending.is_some() || waited >= GRACE {
            return ending;
        }
        std::thread::sleep((waited / 4).clamp(Duration::from_micros(100), GLANCE));
    }
}

/// How a process ended, in words.
fn describe(status: std::io::Result<Option<std::process::ExitStatus>>) -> Option<String> {
    match status {
        Ok(status) => status.map(|status| match status.code() {
            Some(code) => format!("exited with status {code}"),
            None => format!("died of {status}"),
        }),
        Err(_) => Some("was stopped".into()),
    }
}
