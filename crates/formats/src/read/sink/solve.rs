//! A timed solve, in the same terms whichever timer recorded it.

use std::time::{Duration, UNIX_EPOCH};

use crate::read::{puzzle::PuzzleKind, words::folded};

/// What is unknown is empty.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    /// In seconds, with any penalty of two seconds.
    pub time: String,
    /// `+2` or `DNF`.
    pub penalty: &'static str,
    pub date: String,
    pub session: String,
    pub event: String,
    pub comment: String,
}

/// What timers call the parts of a solve, best first.
const TIMES: &[&str] = &["timemillis", "time", "timems", "millis", "duration", "solvetime"];
const DATES: &[&str] =
    &["datemillis", "date", "startedat", "starttime", "timestamp", "createdat", "datetime"];
const PENALTIES: [&str; 7] = ["dnf", "isdnf", "plustwo", "plus2", "isplustwo", "penalty", "result"];
pub const SESSIONS: &[&str] = &["sessionname", "session", "category", "sessionid"];
const EVENTS: &[&str] = &["event", "eventid", "puzzle", "cubetype"];
const COMMENTS: &[&str] = &["comment", "notes", "note"];

impl Solve {
    /// What its parts are kept as.
    pub const NAMES: [&str; 6] = ["time", "penalty", "date", "session", "event", "comment"];

    /// Takes the solve out of `fields`, if a timer wrote them. People's own tables keep their names.
    pub fn take_from(fields: &mut Vec<(String, String)>) -> Option<Solve> {
        let mut names: Vec<String> = fields.iter().map(|(name, _)| folded(name)).collect();
        let place = |names: &[String], wanted: &[&str]| {
            wanted.iter().find_map(|&it| names.iter().position(|name| name == it))
        };
        let has = |wanted: &[&str]| place(&names, wanted).is_some();
        let is_timers = has(&["timemillis", "cubetype", "rawtime", "p1"])
            || has(DATES) && (has(&PENALTIES) || has(&["comment"]));
        if !has(TIMES) || !is_timers {
            return None;
        }
        let is_in_millis = has(&["timemillis", "timems", "millis"]);
        // CubeDesk counts in seconds, and gives a DNF the time -1.
        let raw_time = place(&names, &["rawtime"]).map(|i| fields[i].1.clone());
        let mut take = |wanted: &[&str]| {
            let place = place(&names, wanted).inspect(|&i| _ = names.remove(i));
            place.map_or(String::new(), |i| fields.remove(i).1)
        };
        let time = take(TIMES);
        let mut solve = match (raw_time, time.parse::<u64>()) {
            (Some(raw_time), _) if time.starts_with('-') => {
                Solve { penalty: "DNF", ..Solve::from_time(&raw_time) }
            }
            // A whole number that large is far more likely milliseconds than seconds.
            (None, Ok(millis)) if is_in_millis || millis >= 1000 => {
                Solve { time: seconds(millis), ..Solve::default() }
            }
            _ => Solve::from_time(&time),
        };
        for name in PENALTIES {
            let penalty = match (take(&[name]).to_lowercase().as_str(), name) {
                ("true" | "1" | "y" | "yes", "dnf" | "isdnf")
                | ("dnf" | "2" | "-1", "penalty" | "result") => "DNF",
                (
                    "true" | "1" | "y" | "yes" | "+2" | "2000" | "plus2" | "plustwo" | "plus_two",
                    _,
                ) => "+2",
                _ => "",
            };
            solve.penalty = solve.penalty.max(penalty);
        }
        solve.date = iso_date(&take(DATES));
        (solve.session, solve.event, solve.comment) =
            (take(SESSIONS), take(EVENTS), take(COMMENTS));
        Some(solve)
    }

    /// Reads a time as timers print it: `14.20`, `1:02.33+`, `DNF(15.01)`, `(9.80=2.10+7.70)`.
    pub fn from_time(text: &str) -> Solve {
        let total = text.split('=').next().unwrap_or_default().trim_end_matches(')');
        let penalty = match total {
            _ if total.contains("DNF") => "DNF",
            _ if total.contains('+') => "+2",
            _ => "",
        };
        let figures =
            total.trim_start_matches(|c: char| !c.is_ascii_digit()).split(['+', 's']).next();
        let figures = figures.unwrap_or_default().replace(',', ".");
        let in_seconds = figures
            .split(':')
            .try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?));
        let time = match in_seconds {
            Some(time) => seconds((time * 1000.0).round() as u64),
            None if penalty == "DNF" => String::new(),
            None => text.to_owned(),
        };
        Solve { time, penalty, ..Solve::default() }
    }

    /// Its six names and values, for a scramble that was judged to be for `kind`.
    pub fn pairs(self, kind: Option<PuzzleKind>) -> Vec<(String, String)> {
        let event = match kind {
            Some(PuzzleKind::Cube3(event)) => event.to_string(),
            _ => {
                kind.and_then(PuzzleKind::puzzle).map_or(self.event, |puzzle| puzzle.id.to_owned())
            }
        };
        let values =
            [self.time, self.penalty.to_owned(), self.date, self.session, event, self.comment];
        Solve::NAMES.into_iter().map(str::to_owned).zip(values).collect()
    }
}

pub fn seconds(millis: u64) -> String {
    (millis as f64 / 1000.0).to_string()
}

/// A date in ISO 8601, from seconds or milliseconds since 1970 or from `2025-03-01 10:00:00`. Any
/// other is left as it is: `3/9/2026` does not say which is the month.
pub fn iso_date(text: &str) -> String {
    const YEARS_1973_TO_5138: std::ops::Range<u64> = 100_000_000..100_000_000_000;
    let number = text.parse::<u64>().ok().into_iter().flat_map(|number| [number, number / 1000]);
    match { number }.find(|seconds| YEARS_1973_TO_5138.contains(seconds)) {
        Some(seconds) => {
            humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds)).to_string()
        }
        None if text.as_bytes().get(4) == Some(&b'-') => text.replacen(' ', "T", 1),
        None => text.to_owned(),
    }
}
