//! Ctrl-C and SIGTERM.

use std::{thread, time::Duration};

use anyhow::{Context, Result};
use signal_hook::{consts, flag};
use tripole_solve::Cancel;

/// The exit code of an interrupted command.
pub const EXIT_CODE: u8 = 130;

const POLL: Duration = Duration::from_millis(20);

/// How long a command has to wind down. One that is stuck, as on a full pipe, is then ended.
const GRACE: Duration = Duration::from_millis(700);

/// Makes a limit on file sizes fail the write, as a full disk does, and not kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Cancel::new().flag().clone());
}

/// A switch that Ctrl-C and SIGTERM throw from now on. The process ends within a second of either.
pub fn cancel_on_signals() -> Result<Cancel> {
    let cancel = Cancel::new();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, cancel.flag().clone()).context("cannot handle signals")?;
    }

    let switch = cancel.clone();
    let watch = move || {
        while !switch.is_cancelled() {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        std::process::exit(EXIT_CODE.into());
    };
    thread::Builder::new().spawn(watch).context("cannot start a thread")?;
    Ok(cancel)
}
