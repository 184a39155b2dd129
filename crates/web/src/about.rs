//! Prints `about.js`, from which the page draws its form: the command's options, and the registry's puzzles.
//!
//! It runs when the page is built, so that no module has to carry the parser of flags.
//! `site/about.d.ts` has the types.

use std::any::TypeId;

use anyhow::Result;
use clap::{Arg, ArgAction, Args, Command};
use serde_json::{Value, json};
use tripole_algs::cases::Set;
use tripole_batch::InputOptions;
use tripole_core::{Cube, Face, Metric, NamedGoal, Scrambler};
use tripole_draw::{Scheme, net, picture, polygon::Polygon, puzzle::Net};
use tripole_registry::{ALL, BuiltIn, GRAY, Picture, Reach};
use tripole_scramble::{ScrambleOptions, Source, SourceOptions};
use tripole_solve::{NamedMethod, Options, PuzzleChoice, analysis::AnalysisOptions};

/// The list that the page opens with.
const CUBES: &str = "\
R' D2 L B2 U' D2 B R' D2 L D2 L U2 F2 R B2 L F2 B' U2
U F2 R D2 L' U2 D2 R' L' D2 R D' R U D' R D B R2
B R2 B2 U' D2 F2 U2 L2 U L2 D' F2 R' B2 U R2 D' L F' L
R D' F2 L2 U F2 U2 D' B2 L2 D2 B' R B' L' U' R2 F R2 B2
T perm: R U R' U' R' F R2 U' R' U' R U R' F'
Sune: R U R' U R U2 R'";

fn main() -> Result<()> {
    let about = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "options": {
            "solve": options::<Options>(),
            "analyze": options::<AnalysisOptions>(),
            "scramble": options::<ScrambleOptions>(),
            "reading": options::<InputOptions>(),
        },
        "puzzles": ALL.into_iter().map(puzzle).collect::<Result<Vec<_>>>()?,
    });
    println!("export default {about};");
    Ok(())
}

fn options<T: Args>() -> Vec<Value> {
    T::augment_args(Command::new("")).get_arguments().map(option).collect()
}

fn option(arg: &Arg) -> Value {
    let counts =
        [TypeId::of::<u16>(), TypeId::of::<u32>(), TypeId::of::<u64>(), TypeId::of::<usize>()];
    let kind = match arg.get_action() {
        ArgAction::SetTrue => "switch",
        ArgAction::Append => "list",
        _ if counts.iter().any(|count| arg.get_value_parser().type_id() == *count) => "count",
        _ => "text",
    };
    // A value's name lists its choices, as in `htm|qtm`. One in capitals, such as FILE, is no choice.
    let name = arg.get_value_names().map_or("", |names| &names[0]);
    let is_choice = |it: &&str| name.contains('|') && *it == it.to_lowercase();
    json!({
        "name": arg.get_id().as_str(),
        "flag": arg.get_long(),
        "help": arg.get_help().map(ToString::to_string),
        "heading": arg.get_help_heading(),
        "kind": kind,
        "choices": Vec::from_iter(name.split('|').filter(is_choice)),
        "usual": arg.get_default_values().first().and_then(|it| it.to_str()),
    })
}

fn puzzle(entry: &'static BuiltIn) -> Result<Value> {
    let named = |name: &str, description: &str| json!({ "name": name, "description": description });
    let (goals, sets, methods): (Vec<_>, Vec<_>, Vec<_>) = match entry.data {
        None => (
            NamedGoal::all().map(|it| named(it.name, it.description)).collect(),
            Set::ALL.map(|it| named(it.name, it.description)).into(),
            NamedMethod::ALL.map(|it| named(it.name, it.chain)).into(),
        ),
        Some(_) => (
            entry.goals().map(|it| named(it.name, it.description)).collect(),
            entry.sets().map(|it| named(it.name, it.description)).collect(),
            entry.goals().map(|it| named(&format!("{} > finish", it.name), "")).collect(),
        ),
    };
    let reach = entry.data.as_ref().and_then(|data| match data.reach {
        Reach::Within { moves } => Some(moves),
        Reach::Whole { .. } => None,
    });
    Ok(json!({
        "id": entry.id,
        "title": entry.title,
        "isInAll": entry.is_in_all,
        "hasHands": entry.data.as_ref().is_none_or(|data| data.turns_as_a_cube),
        "reach": reach,
        "goals": goals,
        "sets": sets,
        "methods": methods,
        "usualSteps": Vec::from_iter(entry.usual_steps.split(',')),
        "sample": sample(entry, reach)?,
        "solved": entry.solved(),
        "colours": colours(entry),
        "net": net_of(entry),
    }))
}

/// A few scrambles that are within the puzzle's `reach`.
fn sample(entry: &'static BuiltIn, reach: Option<u8>) -> Result<String> {
    if entry.data.is_none() {
        return Ok(CUBES.to_owned());
    }
    let (puzzle, length) = (&PuzzleChoice::BuiltIn(entry), reach.map(|it| usize::from(it) - 2));
    let options = SourceOptions { puzzle, length, moves: None, metric: Metric::Htm };
    let drawn = Source::new(options, None)?.attempts(Scrambler::new(1));
    Ok(Vec::from_iter(drawn.filter_map(|it| it?.scramble).take(6)).join("\n"))
}

/// Each face's colour, and then gray. A text has a colour's initial, unless two colours share one.
fn colours(entry: &'static BuiltIn) -> Vec<Value> {
    let scheme = Scheme::default();
    let net = Net::of(entry, &scheme);
    let shade = |letter: char| match &net {
        Some(net) => net.colour(letter),
        None => scheme.colour(Face::from_letter(letter)),
    };
    let colour = |letter: char, symbol: char, name: &str| {
        let shade = shade(letter).to_string();
        json!({ "letter": letter, "symbol": symbol, "name": name, "shade": shade })
    };
    let symbols = entry.initials().unwrap_or(entry.faces.to_owned());
    let faces = entry.faces.chars().zip(symbols.chars()).zip(entry.colours);
    let faces = faces.map(|((letter, symbol), name)| colour(letter, symbol, name));
    faces.chain([colour(GRAY.into(), GRAY.into(), "any")]).collect()
}

/// The outlines of the faces and of the stickers, and the stickers that tell which face is which.
fn net_of(entry: &'static BuiltIn) -> Value {
    let scheme = Scheme::default();
    let (size, shapes): (_, Vec<Polygon>) = match Net::of(entry, &scheme) {
        Some(net) => (net.size(), net.polygons(&entry.solved())),
        None => {
            let square = |picture::Tile { x, y, size, colour, .. }| {
                let corners = [[x, y], [x + size, y], [x + size, y + size], [x, y + size]];
                Polygon { corners: corners.map(|corner| corner.map(|it| it as f32)).into(), colour }
            };
            let tiles = picture::tiles(&(&Cube::SOLVED).into(), &scheme);
            ([picture::WIDTH, picture::HEIGHT], tiles.into_iter().map(square).collect())
        }
    };
    let rounded = |corner: &[f32; 2]| corner.map(|it| (f64::from(it) * 10.0).round() / 10.0);
    let outlines = shapes.iter().map(|it| Vec::from_iter(it.corners.iter().map(rounded)));
    let outlines = Vec::from_iter(outlines);
    let (faces, stickers) = outlines.split_at(entry.faces.len());
    let is_centre = |&sticker: &usize| match entry.picture {
        Picture::Cube3 => net::is_centre(sticker),
        Picture::Megaminx => sticker.is_multiple_of(entry.stickers_per_face),
        _ => false,
    };
    json!({
        "size": size,
        "plastic": shapes[0].colour.to_string(),
        "faces": faces,
        "stickers": stickers,
        "centres": Vec::from_iter((0..stickers.len()).filter(is_centre)),
    })
}
