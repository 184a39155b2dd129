//! `tripole play`: turn, paint and solve a cube on a full screen.
//!
//! [`game`] is the state, [`input`] changes it and [`view`] draws it. None of them touches the
//! terminal or a solver: this file joins them to [`screen`] and [`worker`].

mod advice;
mod board;
mod game;
mod input;
mod layout;
mod panel;
mod screen;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event, KeyEventKind, MouseButton, MouseEventKind};
use tripole_core::notation::FaceOrder;
use tripole_solve::{Options, Solver};

use crate::{args::Global, interrupt, show};
use game::{Ending, Game};
use layout::ScreenLayout;
use screen::Screen;
use worker::Worker;

/// The longest that news of a search waits to be shown.
const TICK: Duration = Duration::from_millis(100);

/// The arguments of `tripole play`.
#[derive(clap::Args)]
pub struct Args {
    /// The cube to start from: a scramble, or 54 stickers such as quitting prints
    cube: Vec<String>,
    /// The goal to start with, as `solve` takes it; the key g goes through the named ones
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    #[command(flatten)]
    colours: show::Colours,
}

/// Plays until the user quits, then prints the cube.
pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let (stickers, _) = show::read(&args.cube.join(" "), FaceOrder::default())?;
    let mut game = Game::new(stickers, args.colours.scheme, rand::random());
    if let Some(goal) = &args.goal {
        // A mistyped goal is refused before the screen is taken over.
        Solver::new(
            Options { goal: vec![goal.clone()], ..Options::default() },
            global.resources(),
        )?;
    }
    game.goal = args.goal;
    let mut screen = Screen::open()?;
    let mut worker = Worker::start(global.resources());
    // However the game ends, the painting is not lost.
    let ended = panic::catch_unwind(AssertUnwindSafe(|| play(&mut game, &mut screen, &mut worker)));
    drop(screen);
    writeln!(io::stdout(), "{}", game.board.facelets())?;
    match ended.unwrap_or_else(|cause| panic::resume_unwind(cause))? {
        Ending::Quit => Ok(ExitCode::SUCCESS),
        Ending::Interrupted => Err(tripole_solve::Error::Cancelled.into()),
    }
}

fn play(game: &mut Game, screen: &mut Screen, worker: &mut Worker) -> Result<Ending> {
    let signalled = interrupt::cancel_on_signals()?;
    loop {
        if let Some(ending) = game.ending {
            return Ok(ending);
        }
        worker.work_on(game.request());
        while let Some(news) = worker.news() {
            game.hear(news);
        }
        let coloured = screen.coloured;
        let area = screen.draw(|frame| view::draw(frame, game, coloured))?;
        if event::poll(TICK)? {
            handle(event::read()?, game, ScreenLayout::fit(area));
        }
        if signalled.is_cancelled() {
            return Ok(Ending::Interrupted);
        }
    }
}

fn handle(event: Event, game: &mut Game, layout: Option<ScreenLayout>) {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => input::key(game, key),
        Event::Paste(text) => input::paste(game, &text),
        Event::Mouse(mouse) => {
            let target = layout.and_then(|layout| layout.target_at(mouse.column, mouse.row));
            match (mouse.kind, target) {
                (MouseEventKind::Down(MouseButton::Left), Some(target))
                | (
                    MouseEventKind::Drag(MouseButton::Left),
                    Some(target @ input::Control::Sticker(_)),
                ) => {
                    input::click(game, target);
                }
                _ => {}
            }
        }
        _ => {}
    }
}
