//! cubing.js's patterns: for each kind of piece, which one is at each place and how it is turned.

use std::collections::BTreeMap;

use serde::Deserialize;

/// cubing.js numbers the places in Reid's order.
const EDGES: [&str; 12] = ["UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL"];
const CORNERS: [&str; 8] = ["UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR"];
const CENTRES: [char; 6] = ['U', 'L', 'F', 'R', 'B', 'D'];

#[derive(Deserialize)]
struct Orbit {
    #[serde(alias = "permutation")]
    pieces: Vec<usize>,
    #[serde(default)]
    orientation: Vec<usize>,
}

fn orbits(text: &str) -> Option<BTreeMap<String, Orbit>> {
    // A derived struct would also take an array.
    let could_be =
        text.starts_with('{') && (text.contains("\"pieces\"") || text.contains("\"permutation\""));
    could_be.then(|| serde_json::from_str(text).ok())?
}

/// Whether `text` is a pattern of any puzzle.
pub fn is_pattern(text: &str) -> bool {
    orbits(text).is_some()
}

/// The pattern in `text` as Reid's list, or `None` if it is no pattern.
pub fn to_reid(text: &str) -> Option<Result<String, &'static str>> {
    const CAUSE: &str =
        "a pattern of the 3x3x3 has 12 EDGES, 8 CORNERS and 6 CENTERS, each numbered from 0";
    Some(reid(&orbits(text)?).ok_or(CAUSE))
}

fn reid(orbits: &BTreeMap<String, Orbit>) -> Option<String> {
    let centres = orbits.get("CENTERS").map_or(&[0, 1, 2, 3, 4, 5][..], |orbit| &orbit.pieces);
    // A colour is named after the side that its centre is on.
    let side = |colour: char| {
        let place = centres.iter().position(|&centre| CENTRES.get(centre) == Some(&colour));
        CENTRES.get(place.filter(|_| centres.len() == 6)?).copied()
    };
    let mut list = Vec::new();
    for (kind, names) in [("EDGES", &EDGES[..]), ("CORNERS", &CORNERS[..])] {
        let Orbit { pieces, orientation } = orbits.get(kind)?;
        if pieces.len() != names.len() || orientation.len() != names.len() {
            return None;
        }
        for (&piece, &twist) in pieces.iter().zip(orientation) {
            let name = names.get(piece).filter(|name| twist < name.len())?;
            let colours = name.chars().cycle().skip(twist).take(name.len());
            list.push(colours.map(side).collect::<Option<String>>()?);
        }
    }
    Some(list.join(" "))
}
