//! Standard error: messages, and the progress bars that they must not tear.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::{Arc, LazyLock, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tripole_batch::Say;
use tripole_formats::write::Printable;
use tripole_solve::{Cancel, Event};
use tripole_tables::{Monitor, Size};

/// Every bar on the screen. Nothing is drawn unless standard error is a terminal.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

static BUILD: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The time that finished builds took.
static BUILT: Mutex<Duration> = Mutex::new(Duration::ZERO);

const BUILD_STEPS: u64 = 10_000;
/// Shorter searches are over before a message about them could be read.
const LONG_SEARCH: Duration = Duration::from_secs(2);

/// Writes a line to standard error, above any bars.
pub fn say(line: impl Display) {
    // In one write, so that the end of the process cannot cut another thread's line short.
    let line = format!("{line}\n");
    // With standard error gone there is nobody left to tell.
    let _ = BARS.suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// [`say`], for a batch.
pub fn voice() -> Say {
    Arc::new(|line| say(line))
}

/// Standard output, above any bars if it is a terminal too.
pub fn stdout() -> Box<dyn Write + Send> {
    struct AboveBars;

    impl Write for AboveBars {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            BARS.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            io::stdout().flush()
        }
    }

    if io::stdout().is_terminal() { Box::new(AboveBars) } else { Box::new(io::stdout()) }
}

/// The time that this process has spent building tables.
pub fn build_time() -> Duration {
    let build = build_bar();
    let built = BUILT.lock().expect("no thread panics while it holds the time");
    *built + build.as_ref().map_or(Duration::ZERO, ProgressBar::elapsed)
}

/// Shows a solver's news.
pub fn show(event: Event<'_>) {
    let console = Console(None);
    match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            console.started(table, bytes, path, expected);
        }
        Event::BuildAdvanced { done, .. } => console.advanced(done),
        Event::BuildEnded => console.ended(),
        Event::Searching { depth, expected, .. } if expected > LONG_SEARCH => show_depth(depth),
        Event::Notice(text) => console.notice(text),
        _ => {}
    }
}

/// Says how deep a long search is, unless that was said a moment ago of another cube.
fn show_depth(depth: u32) {
    static LAST: Mutex<Option<(u32, Instant)>> = Mutex::new(None);
    let mut last = LAST.lock().expect("no thread panics while it holds the time");
    if last.is_none_or(|(said, when)| depth > said || when.elapsed().as_secs() >= 60) {
        *last = Some((depth, Instant::now()));
        say(format_args!("searching at depth {depth}; nothing shorter solves this cube"));
    }
}

/// Shows table builds, and stops them if it has a switch and that is thrown.
pub struct Console(pub Option<Cancel>);

fn build_bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BUILD.lock().expect("no thread panics while it holds the bar")
}

impl Monitor for Console {
    fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(Cancel::is_cancelled)
    }

    fn started(&self, table: &str, bytes: u64, path: &Path, expected: Duration) {
        let (size, path, seconds) =
            (Size(bytes), Printable(path.display()), expected.as_secs_f64());
        let time = match seconds {
            ..1.0 => "under a second".to_owned(),
            ..100.0 => format!("about {seconds:.0} s"),
            _ => format!("about {:.0} minutes", seconds / 60.0),
        };
        say(format_args!("building {table} ({size}, {time}) in {path}"));
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::new(BUILD_STEPS).with_style(style.expect("a valid template"));
        *build_bar() = Some(BARS.add(bar));
    }

    fn advanced(&self, done: f64) {
        build_bar().iter().for_each(|bar| bar.set_position((done * BUILD_STEPS as f64) as u64));
    }

    fn ended(&self) {
        if let Some(bar) = build_bar().take() {
            *BUILT.lock().expect("no thread panics while it holds the time") += bar.elapsed();
            bar.finish_and_clear();
        }
    }

    fn notice(&self, text: &str) {
        say(format_args!("note: {}", Printable(text)));
    }
}
