//! The bar that a batch shows on a terminal.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::summary::{Summary, rate};
use crate::events::BARS;

/// A batch that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// A bar with the time left, or a count if the end is not known. It is erased when dropped.
pub struct BatchBar {
    bar: Option<ProgressBar>,
    due: Instant,
}

impl Default for BatchBar {
    fn default() -> BatchBar {
        BatchBar { bar: None, due: Instant::now() + DELAY }
    }
}

impl BatchBar {
    /// Redraws the bar if it is time to.
    pub fn show(&mut self, summary: &Summary, expected: &dyn Fn() -> Option<u64>) {
        let now = Instant::now();
        if now < self.due || BARS.is_hidden() {
            return;
        }
        self.due = now + REDRAW;
        let (done, seconds) = (summary.done(), summary.elapsed().as_secs_f64());
        let so_far = summary.earlier() + done;
        let speed = format!("{}/s", rate(done as f64 / seconds));
        let (template, total, message) = match expected().map(|total| total.max(so_far)) {
            Some(total) => {
                // The mean over the whole run: a recent rate is no guide when a cube takes hours.
                let left = seconds / done as f64 * (total - so_far) as f64;
                let left = Duration::try_from_secs_f64(left)
                    .map_or(String::new(), |left| format!(", {:#} left", HumanDuration(left)));
                let counts = format!("{}/{}", HumanCount(so_far), HumanCount(total));
                ("{wide_bar}", total, format!("{counts}, {speed}{left}"))
            }
            // Somebody may be typing the input on this line.
            None if io::stdin().is_terminal() => return,
            None => ("{spinner}", 0, format!("{} done, {speed}", HumanCount(so_far))),
        };
        let bar = self.bar.get_or_insert_with(|| BARS.add(ProgressBar::no_length()));
        // Setting the message apart would draw the bar twice.
        let style = ProgressStyle::with_template(&format!("{template} {message}"));
        bar.set_style(style.expect("a valid template"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(so_far);
        });
    }
}

impl Drop for BatchBar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
