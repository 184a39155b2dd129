//! `tripole show`: the net of one cube or goal.

pub mod png;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tripole_batch::output::{Document, Media};
use tripole_core::{
    NamedGoal, Stickers,
    notation::{self, Cause, FaceOrder},
};
use tripole_draw::{Scheme, net, picture, puzzle::Net, terminal};
use tripole_formats::read::Source;
use tripole_registry::BuiltIn;
use tripole_solve::Position;

use crate::{args::Force, events::say};

/// The arguments of `tripole show`.
#[derive(clap::Args)]
pub struct Args {
    /// A scramble, 54 stickers, Reid's list or a goal's name; `-` reads standard input
    #[arg(required = true)]
    cube: Vec<String>,
    /// The puzzle. The others take a scramble, their own stickers or one of their goals
    #[arg(long, default_value = "333", ignore_case = true, value_parser = puzzle_parser())]
    puzzle: &'static BuiltIn,
    /// Write a picture, .svg or .png, instead of drawing in the terminal
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    colours: Colours,
    /// The order of the faces in 54 stickers
    #[arg(long, value_name = "ORDER", default_value_t)]
    face_order: FaceOrder,
}

fn puzzle_parser() -> impl TypedValueParser<Value = &'static BuiltIn> {
    let ids = tripole_registry::ALL
        .map(|it| PossibleValue::new(it.id).aliases(it.spellings.iter().copied()));
    PossibleValuesParser::new(ids).map(|name| BuiltIn::named(&name).expect("it is one of these"))
}

/// The flag of every command that draws a cube.
#[derive(clap::Args)]
pub struct Colours {
    /// The faces' colours: white-top, yellow-top, blue-top, six colours in URFDLB order (WRGYOB), or changes
    /// such as U=black,B=#8000ff
    #[arg(long, default_value = "white-top")]
    pub scheme: Scheme,
}

/// What is drawn.
enum Subject {
    Cube(Stickers),
    Other(Net, String),
}

/// Draws the cube.
pub fn run(args: Args) -> Result<ExitCode> {
    let (text, inputs) = match args.cube.join(" ") {
        text if text == "-" => (standard_input()?, vec![Source::Stdin]),
        text => (text, Vec::new()),
    };
    let (subject, flaw) = match Net::of(args.puzzle, &args.colours.scheme) {
        Some(net) => {
            let (letters, flaw) = read_other(args.puzzle, &text)?;
            (Subject::Other(net, letters), flaw)
        }
        None => {
            let (stickers, flaw) = read(&text, args.face_order)?;
            (Subject::Cube(stickers), flaw.map(|flaw| flaw.to_string()))
        }
    };
    match &args.output {
        Some(path) => save(&args.force.picture(path, inputs)?, &subject, &args.colours.scheme)?,
        None => print(&subject, &args.colours.scheme)?,
    }
    if let Some(flaw) = flaw {
        say(format_args!("note: no real cube looks like this: {flaw}"));
    }
    Ok(ExitCode::SUCCESS)
}

/// An empty pipe means that the command before this one failed, not that the cube is solved.
fn standard_input() -> Result<String> {
    let text = io::read_to_string(io::stdin()).context("cannot read standard input")?;
    ensure!(!text.is_empty(), "there is no cube on standard input");
    Ok(text)
}

/// The stickers that `text` stands for, and the reason if no real cube has them. Those are drawn
/// all the same, because a picture is how such a mistake is found.
pub fn read(text: &str, face_order: FaceOrder) -> Result<(Stickers, Option<Cause>)> {
    if let Some(goal) = NamedGoal::find(text.trim()) {
        return Ok((goal.picture(), None));
    }
    let options = notation::Options { face_order, ..Default::default() };
    let error = match notation::parse(text, &options) {
        Ok(position) => return Ok((position.stickers(), None)),
        Err(error) => error,
    };
    match notation::parse_stickers(text, &options) {
        Ok(stickers) if stickers.fit().is_err() => Ok((stickers, Some(error.cause))),
        _ => Err(error.into()),
    }
}

/// The same for another puzzle, as letters.
fn read_other(puzzle: &'static BuiltIn, text: &str) -> Result<(String, Option<String>)> {
    if let Some(goal) = puzzle.goal(text.trim()) {
        return Ok((goal.stickers, None));
    }
    let letters =
        Some(text.split_whitespace().collect::<String>()).filter(|it| puzzle.is_stickers(it));
    match (Position::parse(puzzle, text), letters) {
        (Ok(position), _) => Ok((position.facelets().unwrap_or_default(), None)),
        (Err(flaw), Some(letters)) => Ok((letters, Some(flaw.to_string()))),
        (Err(cause), None) => Err(cause.into()),
    }
}

fn print(subject: &Subject, scheme: &Scheme) -> io::Result<()> {
    let mut out = AutoStream::auto(io::stdout().lock());
    let net = match (subject, out.current_choice()) {
        (Subject::Cube(stickers), ColorChoice::Never) => net::letters(stickers),
        (Subject::Cube(stickers), _) => terminal::ansi(stickers, scheme),
        (Subject::Other(net, letters), ColorChoice::Never) => net.letters(letters),
        (Subject::Other(net, letters), _) => net.ansi(letters),
    };
    out.write_all(net.as_bytes())
}

fn save(document: &Document, subject: &Subject, scheme: &Scheme) -> Result<()> {
    document.write(match (document.media(), subject) {
        (Media::Png, Subject::Cube(stickers)) => png::encode(&picture::tiles(stickers, scheme))?,
        (Media::Png, Subject::Other(net, letters)) => {
            png::encode_polygons(&net.polygons(letters), net.size())?
        }
        (_, Subject::Cube(stickers)) => picture::svg(stickers, scheme).into(),
        (_, Subject::Other(net, letters)) => net.svg(letters).into(),
    })
}
