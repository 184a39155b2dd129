//! The names and the pictures' colours that the page's form offers.

use serde_json::{Value, json};
use tripole_algs::cases::Set;
use tripole_core::{Colour, Face, NamedGoal, Sides};
use tripole_draw::{Scheme, net};

pub fn about() -> Value {
    let named = |name: &str, description: &str| json!({ "name": name, "description": description });
    let colour = |face: Face| {
        let (name, shade) =
            (Sides::HOME.colour_on(face).name(), Scheme::default().colour(Some(face)));
        json!({ "name": name, "letter": face.letter(), "shade": shade.to_string() })
    };
    let sticker = |index: usize| {
        let ((column, row), letter) = (net::spot(index), net::face_of(index).letter());
        json!({ "column": column, "row": row, "letter": letter, "centre": net::is_centre(index) })
    };
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "goals": Vec::from_iter(NamedGoal::all().map(|it| named(it.name, it.description))),
        "sets": Set::ALL.map(|it| named(it.name, it.description)),
        "colours": Colour::ALL.map(|it| colour(Sides::HOME.of(it))),
        "gray": Scheme::default().colour(None).to_string(),
        "stickers": Vec::from_iter((0..54).map(sticker)),
    })
}
