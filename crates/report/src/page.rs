//! The page: its template, with the style, the script and the data put in.

use std::collections::BTreeMap;

use serde::Serialize;
use tripole_core::{Cube, Face, Stickers};
use tripole_draw::{Scheme, picture, puzzle::Net};
use tripole_registry::{BuiltIn, GRAY};

use super::{digest::Summary, job::Heading};

const TEMPLATE: &str = include_str!("assets/page.html");
const STYLE: &str = concat!(include_str!("assets/page.css"), include_str!("assets/analysis.css"));
const SHARED_SCRIPT: &str = concat!(
    include_str!("assets/elements.js"),
    include_str!("assets/header.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/viewer.js"),
    include_str!("assets/tables.js"),
    include_str!("assets/figures.js"),
);

#[derive(Serialize)]
struct Data<'a, S> {
    #[serde(flatten)]
    summary: &'a S,
    job: &'a Heading,
    /// By the sticker's letter.
    colours: BTreeMap<char, String>,
    /// By the ids of the other puzzles that can be drawn.
    nets: BTreeMap<&'static str, OtherNet>,
}

/// The page about a list of solutions.
pub fn render(summary: Summary, job: &Heading, scheme: &Scheme) -> String {
    assemble(
        (include_str!("assets/results.html"), include_str!("assets/page.js")),
        &summary,
        job,
        scheme,
    )
}

/// The page that has `body` for its main part, where `script` draws `summary`.
pub fn assemble(
    (body, script): (&str, &str),
    summary: &impl Serialize,
    job: &Heading,
    scheme: &Scheme,
) -> String {
    let stickers =
        Face::ALL.map(|face| (face.letter(), Some(face))).into_iter().chain([('X', None)]);
    let colours =
        stickers.map(|(letter, face)| (letter, scheme.colour(face).to_string())).collect();
    TEMPLATE
        .replace("{{style}}", STYLE)
        .replace("{{body}}", body)
        .replace("{{script}}", &[SHARED_SCRIPT, script].concat())
        .replace("{{version}}", env!("CARGO_PKG_VERSION"))
        .replace("{{net}}", &picture::svg(&Stickers::from(&Cube::SOLVED), scheme))
        // Last, so that the user's text is never searched for these marks.
        .replace("{{data}}", &json(&Data { summary, job, colours, nets: other_nets(scheme) }))
}

#[derive(Serialize)]
struct OtherNet {
    svg: String,
    colours: BTreeMap<char, String>,
}

fn other_nets(scheme: &Scheme) -> BTreeMap<&'static str, OtherNet> {
    let net = |puzzle: &'static BuiltIn| {
        let (net, letters) = (Net::of(puzzle, scheme)?, puzzle.faces.chars().chain([GRAY.into()]));
        let colours = letters.map(|it| (it, net.colour(it).to_string())).collect();
        Some((puzzle.id, OtherNet { svg: net.svg(&puzzle.solved()), colours }))
    };
    tripole_registry::ALL.into_iter().filter_map(net).collect()
}

/// `value` as the page holds it. Without a `<`, no text can end the element around it.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map has text for keys").replace('<', "\\u003c")
}
