//! The page: its template, with the style, the script and the data put in.

use std::collections::BTreeMap;

use serde::Serialize;
use tripole_core::{Cube, Face, Stickers};
use tripole_draw::{Scheme, picture};

use super::digest::Summary;

const TEMPLATE: &str = include_str!("assets/page.html");
const STYLE: &str = include_str!("assets/page.css");
const SCRIPT: &str = concat!(
    include_str!("assets/elements.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/viewer.js"),
    include_str!("assets/page.js"),
);

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    summary: Summary,
    /// By the sticker's letter.
    colours: BTreeMap<char, String>,
}

pub fn render(summary: Summary, scheme: &Scheme) -> String {
    let stickers =
        Face::ALL.map(|face| (face.letter(), Some(face))).into_iter().chain([('X', None)]);
    let colours =
        stickers.map(|(letter, face)| (letter, scheme.colour(face).to_string())).collect();
    TEMPLATE
        .replace("{{style}}", STYLE)
        .replace("{{script}}", SCRIPT)
        .replace("{{version}}", env!("CARGO_PKG_VERSION"))
        .replace("{{net}}", &picture::svg(&Stickers::from(&Cube::SOLVED), scheme))
        // Last, so that the user's text is never searched for these marks.
        .replace("{{data}}", &json(&Data { summary, colours }))
}

/// `value` as the page holds it. Without a `<`, no text can end the element around it.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map has text for keys").replace('<', "\\u003c")
}
