//! Ctrl-C and SIGTERM. They end the program at once, unless a run wants to save its games first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::seats::outside;

pub(crate) const EXIT_STATUS: u8 = 130;

static IS_HELD: AtomicBool = AtomicBool::new(false);
static IS_ASKED: AtomicBool = AtomicBool::new(false);

pub(crate) fn listen() {
    // If the host program has a handler of its own, that one stays.
    let _ = ctrlc::set_handler(|| {
        IS_ASKED.store(true, SeqCst);
        if !IS_HELD.load(SeqCst) {
            outside::stop_all();
            let _ = console::Term::stderr().is_term().then(|| console::Term::stderr().show_cursor());
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

/// While it lives, a signal only sets [`is_asked`].
pub(crate) struct Hold(());

pub(crate) fn hold() -> Hold {
    IS_HELD.store(true, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        IS_HELD.store(false, SeqCst);
    }
}

pub(crate) fn is_asked() -> bool {
    IS_ASKED.load(SeqCst)
}
