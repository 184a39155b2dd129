//! The sheet: each case of an algorithm set, drawn, with its best algorithms.
//!
//! It is plain markup, so it reads and prints without its script, which only searches and copies.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use tripole_core::Stickers;
use tripole_draw::{Scheme, case, puzzle::Net};
use tripole_formats::record::Record;
use tripole_registry::BuiltIn;

use super::{
    job::Heading,
    rows::{built_in, clip},
};

const TEMPLATE: &str = include_str!("assets/sheet.html");
/// The most cases that are shown. The whole last layer has 3,915.
const MAX_CASES: usize = 5_000;
/// The most algorithms of one case.
const MAX_ALGS: usize = 10;

/// A result file of cases, as far as it has been read.
pub struct Sheet {
    scheme: Scheme,
    /// The markup of each group's cases, in the order in which groups first came.
    groups: IndexMap<String, String>,
    cases: usize,
    unsolved: usize,
    /// The cases whose search a limit cut short.
    incomplete: usize,
    length: Mean,
    cost: Mean,
    metric: Option<String>,
    /// That of the first case that has stickers.
    puzzle: Option<&'static BuiltIn>,
}

/// A mean over cases, each weighted by how often it comes up.
#[derive(Default)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, value: Option<f64>, probability: Option<f64>) {
        if let (Some(value), Some(probability)) = (value, probability) {
            (self.sum, self.weight) = (self.sum + value * probability, self.weight + probability);
        }
    }

    fn get(&self) -> Option<f64> {
        Some(self.sum / self.weight).filter(|mean| mean.is_finite())
    }
}

impl Sheet {
    /// Whether a file that begins with `record` is of a set of cases.
    pub fn suits(record: &Record) -> bool {
        record.probability.is_some() && record.metric.is_some()
    }

    pub fn new(scheme: Scheme) -> Sheet {
        let (groups, cases, unsolved, incomplete, length, cost, metric, puzzle) =
            Default::default();
        Sheet { scheme, groups, cases, unsolved, incomplete, length, cost, metric, puzzle }
    }

    pub fn add(&mut self, record: &Record) {
        let probability = record.probability.filter(|&it| it > 0.0 && it <= 1.0);
        self.cases += 1;
        self.unsolved += usize::from(!record.is_solved());
        self.incomplete += usize::from(record.is_solved() && record.complete == Some(false));
        self.length.add(record.length.map(f64::from), probability);
        self.cost.add(record.cost, probability);
        self.metric = self.metric.take().or_else(|| record.metric.as_deref().map(clip));
        self.puzzle = self.puzzle.or_else(|| built_in(record));
        if self.cases <= MAX_CASES {
            let group = self.groups.entry(clip(record.group.as_deref().unwrap_or("Cases")));
            write_case(group.or_default(), record, probability, &self.scheme)
                .expect("a string takes any text");
        }
    }

    pub fn render(&self, job: &Heading, unreadable: u64) -> String {
        let section = |(group, cases): (&String, &String)| {
            format!("<section><h2>{}</h2><div>\n{cases}</div></section>\n", Text(group))
        };
        let option = |group: &String| format!("<option>{}</option>", Text(group));
        let data = self.puzzle.and_then(|puzzle| puzzle.data.as_ref());
        let parentheses = match data {
            _ if self.puzzle.is_none() => "Turns in parentheses are free, and are not counted.",
            Some(data) if !data.free_turns.contains(&"U") => {
                "Rotations in parentheses only say how to hold the puzzle."
            }
            _ => "Turns in parentheses only line up the top layer.",
        };
        // Users' text has no `{` once it is escaped, so none is taken for a later mark.
        TEMPLATE
            .replace(
                "{{style}}",
                concat!(include_str!("assets/page.css"), include_str!("assets/sheet.css")),
            )
            .replace("{{script}}", include_str!("assets/sheet.js"))
            .replace("{{version}}", env!("CARGO_PKG_VERSION"))
            .replace("{{puzzle}}", self.puzzle.map_or("", |puzzle| puzzle.id))
            .replace("{{moves}}", data.map_or("", |data| data.moves))
            .replace("{{parentheses}}", parentheses)
            .replace("{{source}}", &Text(&job.source).to_string())
            .replace("{{flags}}", &Text(&job.flags).to_string())
            .replace("{{coverage}}", &Text(&job.coverage).to_string())
            .replace("{{coverage class}}", if job.is_whole { "note" } else { "notice" })
            .replace("{{summary}}", &Text(&self.summary(unreadable)).to_string())
            .replace("{{options}}", &self.groups.keys().map(option).collect::<String>())
            .replace("{{groups}}", &self.groups.iter().map(section).collect::<String>())
    }

    fn summary(&self, unreadable: u64) -> String {
        let metric = self.metric.as_deref().unwrap_or("moves");
        let count = |count: usize, what: &str| (count > 0).then(|| format!("{count} {what}"));
        let parts = [
            count(self.cases, if self.cases == 1 { "case" } else { "cases" }),
            count(self.unsolved, "without an algorithm"),
            count(self.incomplete, "with an incomplete list"),
            count(unreadable as usize, "damaged and left out"),
            (self.cases > MAX_CASES).then(|| format!("the first {MAX_CASES} are shown")),
            self.length.get().map(|mean| format!("{mean:.2} {metric} in the average solve")),
            self.cost.get().map(|mean| format!("at a cost of {mean:.1}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn write_case(
    out: &mut String,
    record: &Record,
    probability: Option<f64>,
    scheme: &Scheme,
) -> fmt::Result {
    let picture = picture(record, scheme).unwrap_or_default();
    let id = record.id.as_deref().map_or_else(|| format!("Case {}", record.index), clip);
    write!(out, "<article><figure>{picture}</figure><h3>{}</h3><p class=\"chance\">", Text(&id))?;
    if let Some(probability) = probability {
        write!(out, "1 in {}", (10.0 / probability).round() / 10.0)?;
    }
    out.push_str("</p>");
    if !record.is_solved() {
        return writeln!(out, "<p class=\"bad\">{}</p></article>", Text(&clip(&record.cause())));
    }
    let (algs, costs): (Vec<&str>, &[f64]) = match &record.solutions {
        Some(list) if !list.is_empty() => {
            (list.iter().map(String::as_str).collect(), record.costs.as_deref().unwrap_or_default())
        }
        _ => (record.solution.as_deref().into_iter().collect(), record.cost.as_slice()),
    };
    out.push_str("<ol>");
    for (place, alg) in algs.iter().take(MAX_ALGS).enumerate() {
        write!(out, "<li><code>{}</code>", Text(&clip(alg)))?;
        if let Some(cost) = costs.get(place) {
            write!(out, "<span>cost {cost:.1}</span>")?;
        }
        out.push_str("<button hidden>Copy</button></li>");
    }
    out.push_str("</ol>");
    // The script counts again whenever it shows or hides some.
    let (all, more) = (algs.len(), algs.len().saturating_sub(MAX_ALGS));
    let hidden = if more == 0 { " hidden" } else { "" };
    write!(out, "<p class=\"more\" data-all=\"{all}\"{hidden}>{more} more in the result file</p>")?;
    if record.complete == Some(false) {
        out.push_str("<p class=\"incomplete\">Incomplete: a limit cut this search short.</p>");
    }
    writeln!(out, "</article>")
}

fn picture(record: &Record, scheme: &Scheme) -> Option<String> {
    let letters = record.facelets.as_deref()?;
    if let Some(net) = Net::of(built_in(record)?, scheme) {
        return Some(net.case_svg(letters));
    }
    Some(case::svg(&Stickers::from_letters(letters)?, scheme))
}

/// Text that stays text, in an element or in a quoted attribute.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '{' => write!(f, "&#{};", u32::from(character)),
            _ if character.is_control() => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
