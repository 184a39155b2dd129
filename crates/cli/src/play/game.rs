//! The state of a game, and what can be done to it.

use std::time::{Duration, Instant};

use tripole_core::{
    Cube, Face, Position, Scrambler, Stickers,
    notation::{Layers, Turn},
};
use tripole_draw::{Scheme, Step, net};
use tripole_solve::Outcome;

use super::{
    advice::Advice,
    board::Board,
    worker::{News, Request},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    SetUp,
    Solve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Interrupted,
}

/// Where the search for the cube on the board stands. Any change to the cube makes it idle.
pub enum Search {
    Idle,
    Running(Progress),
    Found(Solution),
}

pub struct Progress {
    pub request: Request,
    pub since: Instant,
    /// The table that the search is waiting for, and the share of it that is built.
    pub building: Option<(String, f64)>,
    pub depth: Option<u32>,
}

pub struct Solution {
    pub steps: Vec<Step>,
    /// How many of the steps have been made on the board.
    pub made: usize,
    pub optimal: bool,
    pub time: Duration,
}

pub struct Game {
    pub board: Board,
    pub scheme: Scheme,
    pub mode: Mode,
    pub search: Search,
    /// The sticker that keys paint.
    pub cursor: usize,
    pub brush: Option<Face>,
    /// The moves being typed, while the prompt is open.
    pub typing: Option<String>,
    /// The face that the last key turned, which a `2` or a `'` can still amend.
    pub amendable: Option<Face>,
    /// Something to tell the player, until the next key.
    pub message: Option<String>,
    pub ending: Option<Ending>,
    scrambler: Scrambler,
}

impl Game {
    /// An unfinished or impossible painting opens where it can be carried on.
    pub fn new(stickers: Stickers, scheme: Scheme, seed: u64) -> Game {
        Game {
            board: Board::new(stickers),
            scheme,
            mode: if stickers.to_cube().is_ok() { Mode::Free } else { Mode::SetUp },
            search: Search::Idle,
            cursor: 0,
            brush: Some(Face::U),
            typing: None,
            amendable: None,
            message: None,
            ending: None,
            scrambler: Scrambler::new(seed),
        }
    }

    pub fn advice(&self) -> Advice {
        Advice::new(&self.board, &self.scheme)
    }

    /// The board, for a change that makes any search or solution out of date.
    pub fn edit(&mut self) -> &mut Board {
        self.search = Search::Idle;
        &mut self.board
    }

    pub fn turn(&mut self, face: Face, quarters: u8) {
        self.edit().turn(&Turn::new(Layers::Face, face, quarters).into());
    }

    /// Makes the typed moves and closes the prompt, or else says what is wrong with them.
    pub fn enter_typed(&mut self) {
        match Step::all(self.typing.as_deref().unwrap_or_default()) {
            Ok(steps) => {
                steps.iter().for_each(|step| self.edit().turn(step));
                self.typing = None;
            }
            Err(error) => self.message = Some(error.to_string()),
        }
    }

    pub fn undo(&mut self) {
        if !self.edit().undo() {
            self.message = Some("There is nothing to undo.".to_owned());
        }
    }

    pub fn scramble(&mut self) {
        let stickers = Stickers::from(&self.scrambler.cube());
        self.edit().replace(stickers);
    }

    pub fn reset(&mut self) {
        self.edit().replace(Stickers::from(&Cube::SOLVED));
        self.message = Some("The cube is reset. Press z to undo that.".to_owned());
    }

    /// Paints the sticker at the cursor with the brush.
    pub fn paint(&mut self) {
        let (cursor, brush) = (self.cursor, self.brush);
        if !net::is_centre(cursor) {
            self.edit().paint([cursor].into_iter(), brush);
        } else if self.board.stickers().0[cursor] != brush {
            self.message =
                Some("A centre keeps its colour: it says which face this is.".to_owned());
        }
    }

    pub fn start_search(&mut self, optimal: bool) {
        // The status line already says why an impossible cube cannot be solved.
        let Ok(position) = Position::from_stickers(self.board.facelets()) else { return };
        let request = Request { cube: position, optimal };
        if self.request() != Some(request) {
            let progress = Progress { request, since: Instant::now(), building: None, depth: None };
            self.search = Search::Running(progress);
        }
    }

    pub fn cancel_search(&mut self) {
        if self.request().is_some() {
            self.search = Search::Idle;
            self.message = Some("The search is cancelled.".to_owned());
        }
    }

    /// The search that should be running.
    pub fn request(&self) -> Option<Request> {
        match &self.search {
            Search::Running(progress) => Some(progress.request),
            _ => None,
        }
    }

    /// Takes in news of the running search.
    pub fn hear(&mut self, news: News) {
        let Search::Running(progress) = &mut self.search else { return };
        match news {
            News::Building(table) => progress.building = table.map(|table| (table, 0.0)),
            News::Built(share) => progress.building.iter_mut().for_each(|build| build.1 = share),
            News::Depth(depth) => progress.depth = Some(depth),
            News::Notice(text) => self.message = Some(text),
            News::Ended(outcome) => {
                let time = progress.since.elapsed();
                let found = outcome.map_err(|error| error.to_string());
                match found.and_then(|outcome| Solution::new(&outcome, time)) {
                    Ok(solution) => self.search = Search::Found(solution),
                    Err(cause) => {
                        self.search = Search::Idle;
                        self.message = Some(format!("Not solved: {cause}"));
                    }
                }
            }
        }
    }

    /// Goes this many steps through the solution, or back, as far as there are any.
    pub fn step(&mut self, by: isize) {
        let Search::Found(Solution { steps, made, .. }) = &mut self.search else { return };
        let wanted = made.saturating_add_signed(by).min(steps.len());
        for _ in wanted..*made {
            self.board.undo();
        }
        steps.iter().take(wanted).skip(*made).for_each(|step| self.board.turn(step));
        *made = wanted;
    }
}

impl Solution {
    fn new(outcome: &Outcome, time: Duration) -> Result<Solution, String> {
        let moves = outcome.solution.as_ref().ok_or("the search found no solution")?;
        let steps = Step::all(moves).map_err(|error| error.to_string())?;
        Ok(Solution { steps, made: 0, optimal: outcome.optimal, time })
    }
}
