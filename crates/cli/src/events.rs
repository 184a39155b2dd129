//! Standard error: messages, and the progress bars that they must not tear.

use std::{
    fmt::Display,
    io::Write,
    sync::{LazyLock, Mutex},
    time::Duration,
};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tripole::{Event, units::Size};

/// Every bar on the screen. Nothing is drawn unless standard error is a terminal.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

static BUILD: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The time that finished builds took.
static BUILT: Mutex<Duration> = Mutex::new(Duration::ZERO);

const BUILD_STEPS: u64 = 10_000;
/// Shorter searches are over before a message about them could be read.
const LONG_SEARCH: Duration = Duration::from_secs(10);

/// Writes a line to standard error, above any bars.
pub fn say(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = BARS.suspend(|| writeln!(std::io::stderr(), "{line}"));
}

/// The time that this process has spent building tables.
pub fn build_time() -> Duration {
    let build = BUILD.lock().expect("no thread panics while it holds the bar");
    let built = BUILT.lock().expect("no thread panics while it holds the time");
    *built + build.as_ref().map_or(Duration::ZERO, ProgressBar::elapsed)
}

/// Shows a solver's news.
pub fn show(event: Event<'_>) {
    let mut build = BUILD.lock().expect("no thread panics while it holds the bar");
    match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            let (size, path, seconds) = (Size(bytes), path.display(), expected.as_secs_f64());
            let time = match seconds {
                ..1.0 => "under a second".to_owned(),
                ..100.0 => format!("about {seconds:.0} s"),
                _ => format!("about {:.0} minutes", seconds / 60.0),
            };
            say(format_args!("building {table} ({size}, {time}) in {path}"));
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
            let bar = ProgressBar::new(BUILD_STEPS).with_style(style.expect("a valid template"));
            *build = Some(BARS.add(bar));
        }
        Event::BuildAdvanced { done, .. } => {
            build.iter().for_each(|bar| bar.set_position((done * BUILD_STEPS as f64) as u64));
        }
        Event::BuildEnded => {
            if let Some(bar) = build.take() {
                *BUILT.lock().expect("no thread panics while it holds the time") += bar.elapsed();
                bar.finish_and_clear();
            }
        }
        Event::Searching { depth, expected, .. } if expected > LONG_SEARCH => {
            say(format_args!("searching at depth {depth}; nothing shorter solves this cube"));
        }
        Event::Notice(text) => say(format_args!("note: {text}")),
        _ => {}
    }
}
