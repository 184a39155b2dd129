//! Standard error: messages, and the progress bars that they must not tear.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::{Arc, LazyLock, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressStyle};
use tripole_batch::Say;
use tripole_formats::write::Printable;
use tripole_solve::{Cancel, Event, Resources};
use tripole_tables::{Monitor, Size, Wait};

/// Every bar on the screen. Nothing is drawn unless standard error is a terminal.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

static WAITS: Mutex<Waits> = Mutex::new(Waits {
    count: 0,
    since: None,
    earlier: Duration::ZERO,
    read: 0,
    bytes: 0,
    to_name: None,
    bar: None,
});

/// The tables that threads are waiting for.
struct Waits {
    count: usize,
    /// Since when there have been any.
    since: Option<Instant>,
    /// The time of the waits before that.
    earlier: Duration,
    /// How much of the latest table has been read, and its size.
    read: u64,
    bytes: u64,
    /// Its name, if that is still to be said.
    to_name: Option<String>,
    bar: Option<ProgressBar>,
}

const BAR_STEPS: u64 = 10_000;
/// A table that is there sooner gets no bar.
const SHORT_WAIT: Duration = Duration::from_millis(300);
/// A table of this size takes long enough to load that a log should name it.
const LARGE_TABLE: u64 = 500_000_000;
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

/// The time that this process has spent building and loading tables.
pub fn table_time() -> Duration {
    let waits = waits();
    waits.earlier + waits.since.map_or(Duration::ZERO, |since| since.elapsed())
}

/// Resources whose news goes to standard error.
pub fn resources() -> Resources {
    Resources {
        listener: Some(Arc::new(show)),
        waits: Some(Arc::new(|wait| Console(None).waiting(wait))),
        ..Resources::default()
    }
}

/// Shows a solver's news.
fn show(event: Event<'_>) {
    let console = Console(None);
    match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            console.started(table, bytes, path, expected);
        }
        Event::BuildAdvanced { done, .. } => console.advanced(done),
        Event::Searching { depth, expected, .. } if expected > LONG_SEARCH => show_depth(depth),
        Event::SweepStarted { cubes, depth, expected, .. } => start_sweep(cubes, depth, expected),
        Event::SweepAdvanced { done, .. } => {
            sweep().iter().for_each(|bar| bar.set_position((done * BAR_STEPS as f64) as u64));
        }
        Event::SweepEnded => sweep().take().iter().for_each(ProgressBar::finish_and_clear),
        Event::Notice(text) => console.notice(text),
        _ => {}
    }
}

/// The bar of the sweep that is under way.
fn sweep() -> MutexGuard<'static, Option<ProgressBar>> {
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    BAR.lock().expect("no thread panics while it holds the bar")
}

/// Shows a bar for a sweep, or where there is no terminal, says that a long one begins.
fn start_sweep(cubes: usize, depth: u32, expected: Duration) {
    let cubes = if cubes == 1 {
        "1 cube".to_owned()
    } else {
        format!("{} cubes together", HumanCount(cubes as u64))
    };
    let what = format!("searching {cubes} from depth {depth}");
    if !BARS.is_hidden() {
        let style =
            ProgressStyle::with_template(&format!("{{wide_bar}} {{percent:>3}}% of {what}"));
        let bar =
            BARS.add(ProgressBar::new(BAR_STEPS).with_style(style.expect("a valid template")));
        *sweep() = Some(bar);
    } else if expected > LONG_SEARCH {
        say(format_args!("{what}, for {}", roughly(expected)));
    }
}

fn roughly(time: Duration) -> String {
    match time.as_secs_f64() {
        ..1.0 => "under a second".to_owned(),
        seconds @ ..100.0 => format!("about {seconds:.0} s"),
        seconds => format!("about {:.0} minutes", seconds / 60.0),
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

fn waits() -> MutexGuard<'static, Waits> {
    WAITS.lock().expect("no thread panics while it holds the bar")
}

impl Waits {
    fn show(&mut self, done: f64) {
        if self.since.is_some_and(|since| since.elapsed() > SHORT_WAIT) {
            let new = || {
                let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
                BARS.add(ProgressBar::new(BAR_STEPS).with_style(style.expect("a valid template")))
            };
            self.bar.get_or_insert_with(new).set_position((done * BAR_STEPS as f64) as u64);
        }
    }
}

impl Monitor for Console {
    fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(Cancel::is_cancelled)
    }

    fn started(&self, table: &str, bytes: u64, path: &Path, expected: Duration) {
        let (size, path, time) = (Size(bytes), Printable(path.display()), roughly(expected));
        waits().to_name = None;
        say(format_args!("building {table} ({size}, {time}) in {path}"));
    }

    fn advanced(&self, done: f64) {
        waits().show(done);
    }

    fn waiting(&self, wait: Wait<'_>) {
        let mut waits = waits();
        match wait {
            Wait::Began(table, bytes) => {
                waits.since.get_or_insert_with(Instant::now);
                (waits.count, waits.read, waits.bytes) = (waits.count + 1, 0, bytes);
                waits.to_name = (bytes >= LARGE_TABLE).then(|| table.to_owned());
            }
            Wait::Read(bytes) => {
                if let Some(table) = waits.to_name.take() {
                    say(format_args!("loading {table} ({})", Size(waits.bytes)));
                }
                waits.read += bytes;
                let done = waits.read as f64 / waits.bytes.max(1) as f64;
                waits.show(done);
            }
            Wait::Ended => {
                waits.count -= 1;
                if waits.count == 0 {
                    let time = waits.since.take().map_or(Duration::ZERO, |since| since.elapsed());
                    waits.earlier += time;
                    waits.bar.take().inspect(|bar| bar.finish_and_clear());
                }
            }
        }
    }

    fn notice(&self, text: &str) {
        say(format_args!("note: {}", Printable(text)));
    }
}
