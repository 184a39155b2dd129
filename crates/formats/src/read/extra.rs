//! What a file says of a cube besides its text, for `--keep`.

use std::{
    borrow::Cow,
    collections::HashMap,
    fmt,
    str::FromStr,
    time::{Duration, UNIX_EPOCH},
};

use super::{columns::Name, label::Kind};

/// Which of the input's other columns or fields an entry carries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// None of them.
    #[default]
    Nothing,
    /// All of them, in the file's order.
    All,
    /// Those with these names, in any case. They come in this order and spelling.
    Only(Vec<String>),
}

impl FromStr for Keep {
    type Err = String;

    fn from_str(text: &str) -> Result<Keep, String> {
        let names: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
        match &names[..] {
            [all] if all.eq_ignore_ascii_case("all") => Ok(Keep::All),
            _ if names.iter().any(String::is_empty) => {
                Err("give `all`, or names parted by commas".into())
            }
            _ => Ok(Keep::Only(names)),
        }
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Keep::Nothing => Ok(()),
            Keep::All => f.pad("all"),
            Keep::Only(names) => f.pad(&names.join(",")),
        }
    }
}

/// Everything that is known of one cube, before [`Keep`] chooses from it.
#[derive(Clone, Debug, Default)]
pub struct Extra {
    pub solve: Option<Solve>,
    pub fields: Vec<(String, String)>,
    /// The session that the file has it in, which outranks what its own fields say.
    pub session: String,
}

/// A timed solve, in the same terms whichever timer recorded it. What is unknown is empty.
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
const SESSIONS: &[&str] = &["sessionname", "session", "category", "sessionid"];
const EVENTS: &[&str] = &["event", "eventid", "puzzle", "cubetype"];
const COMMENTS: &[&str] = &["comment", "notes", "note"];

impl Extra {
    pub fn in_session(session: &str) -> Extra {
        Extra { session: session.to_owned(), ..Extra::default() }
    }

    /// The cells of a row or an object, but for those that `is_used`.
    pub fn of_record(
        names: &[Cow<str>],
        cells: &[Cow<str>],
        is_used: impl Fn(usize) -> bool,
    ) -> Extra {
        let name = |i: usize| match names.get(i).filter(|name| !name.is_empty()) {
            Some(name) => name.to_string(),
            None => format!("column_{}", i + 1),
        };
        let others = (0..names.len().max(cells.len())).filter(|&i| !is_used(i));
        let mut fields: Vec<_> =
            others.map(|i| (name(i), cells.get(i).map_or("", |cell| cell).to_owned())).collect();
        Extra { solve: Solve::take_from(&mut fields), fields, session: String::new() }
    }

    /// The `name=value` pairs of a line's comment, which semicolons part.
    pub fn of_comment(comment: &str) -> Vec<(String, String)> {
        let pair = |text: &str| {
            let (name, value) = text.split_once('=')?;
            let is_word = !name.trim().is_empty()
                && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
            is_word.then(|| (name.trim().to_owned(), value.trim().to_owned()))
        };
        comment.split(';').map(pair).collect::<Option<_>>().unwrap_or_default()
    }

    /// The name of its session, which is empty if it has none.
    pub fn session(&self) -> &str {
        let of_solve = self.solve.iter().map(|solve| &solve.session);
        let is_session = |it: &&(String, String)| SESSIONS.contains(&Name::new(&it.0).as_str());
        let of_fields = self.fields.iter().filter(is_session).map(|(_, value)| value);
        let mut names = [&self.session].into_iter().chain(of_solve).chain(of_fields);
        names.find(|name| !name.is_empty()).map_or("", |name| name)
    }

    /// The pairs that `keep` asks for, of a scramble that was judged to be for `kind`.
    pub fn select(self, keep: &Keep, kind: Option<Kind>) -> Vec<(String, String)> {
        let mut all = self.solve.map_or(Vec::new(), |solve| match self.session {
            session if session.is_empty() => solve.pairs(kind),
            session => Solve { session, ..solve }.pairs(kind),
        });
        all.extend(self.fields);
        let names = match keep {
            Keep::Nothing => return Vec::new(),
            Keep::All => return all,
            Keep::Only(names) => names,
        };
        // Of two with one name, the first is inserted last.
        let pairs = || all.iter().rev();
        let exact: HashMap<_, _> = pairs().map(|(name, value)| (name, value)).collect();
        let loose: HashMap<_, _> =
            pairs().map(|(name, value)| (name.to_lowercase(), value)).collect();
        let value = |name: &String| exact.get(name).or_else(|| loose.get(&name.to_lowercase()));
        names.iter().filter_map(|name| Some((name.clone(), value(name)?.to_string()))).collect()
    }
}

impl Solve {
    /// Takes the solve out of `fields`, if a timer wrote them. People's own tables keep their names.
    fn take_from(fields: &mut Vec<(String, String)>) -> Option<Solve> {
        let place = |fields: &[(String, String)], wanted: &[&str]| {
            wanted
                .iter()
                .find_map(|&it| fields.iter().position(|(name, _)| Name::new(name).as_str() == it))
        };
        let has = |wanted: &[&str]| place(fields, wanted).is_some();
        let is_timers = has(&["timemillis", "cubetype", "p1"])
            || has(DATES) && (has(&PENALTIES) || has(&["comment"]));
        if !has(TIMES) || !is_timers {
            return None;
        }
        let is_in_millis = has(&["timemillis", "timems", "millis"]);
        let mut take =
            |wanted: &[&str]| place(fields, wanted).map_or(String::new(), |i| fields.remove(i).1);
        let time = take(TIMES);
        let mut solve = match time.parse::<u64>() {
            // A whole number that large is far more likely milliseconds than seconds.
            Ok(millis) if is_in_millis || millis >= 1000 => {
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

    fn pairs(self, kind: Option<Kind>) -> Vec<(String, String)> {
        let event = match kind {
            Some(Kind::Cube3(event)) => event.to_string(),
            _ => kind.and_then(Kind::puzzle).map_or(self.event, |puzzle| puzzle.id().to_owned()),
        };
        let values =
            [self.time, self.penalty.to_owned(), self.date, self.session, event, self.comment];
        let names = ["time", "penalty", "date", "session", "event", "comment"];
        names.into_iter().map(str::to_owned).zip(values).collect()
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
