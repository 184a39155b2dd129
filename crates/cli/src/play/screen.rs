//! Taking over the terminal, and giving it back whatever happens.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Result, ensure};
use ratatui::{
    Frame, Terminal,
    backend::CrosstermBackend,
    crossterm::{
        cursor::Show,
        event::{
            DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        },
        execute,
        style::Colored,
        terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
    },
    layout::Rect,
};

/// Whether the terminal still has to be given back. Doing so twice would move the cursor.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, on its alternate screen, until this is dropped.
pub struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Box<dyn Write>>>>,
    /// False under `NO_COLOR`.
    pub coloured: bool,
}

impl Screen {
    pub fn open() -> Result<Screen> {
        ensure!(
            io::stdin().is_terminal() && (io::stdout().is_terminal() || io::stderr().is_terminal()),
            "`tripole play` needs a terminal; in a script, use `tripole show` or `tripole solve`"
        );
        // A panic's message must land on the ordinary screen, or it vanishes with this one.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |cause| {
            give_back();
            report(cause);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(output())))?;
        let screen = Screen { terminal, coloured: !Colored::ansi_color_disabled() };
        TAKEN.store(true, Ordering::Relaxed);
        terminal::enable_raw_mode()?;
        execute!(output(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles lack this, and send a paste as keys.
        let _ = execute!(output(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Draws a frame and returns its area, unless another thread's panic has closed the screen.
    pub fn draw(&mut self, view: impl FnOnce(&mut Frame)) -> Result<Rect> {
        ensure!(TAKEN.load(Ordering::Relaxed), "the search has crashed");
        Ok(self.terminal.draw(view)?.area)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Standard error serves when standard output is taken, as in `tripole play > cube.txt`.
fn output() -> Box<dyn Write> {
    if io::stdout().is_terminal() { Box::new(io::stdout()) } else { Box::new(io::stderr()) }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::Relaxed) {
        // Each step is worth trying even if the one before it failed.
        let _ = execute!(output(), DisableBracketedPaste);
        let _ = execute!(output(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
