//! The state of a game, and what can be done to it.

use std::time::{Duration, Instant};

use tripole_core::{
    Cube, Face, NamedGoal, Position, Scrambler, Stickers,
    notation::{Layers, Turn},
};
use tripole_draw::{AnimatedMove, Scheme, net};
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
    /// What an earlier search found for this cube. It stands until this one finds better.
    pub best: Option<Solution>,
}

pub struct Solution {
    pub steps: Vec<AnimatedMove>,
    /// How many of the steps have been made on the board.
    pub made: usize,
    pub optimal: bool,
    pub time: Duration,
}

pub struct Game {
    pub board: Board,
    pub scheme: Scheme,
    pub mode: Mode,
    /// As `--goal` takes it, unless it is the solved cube.
    pub goal: Option<String>,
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
            goal: None,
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
        match AnimatedMove::all(self.typing.as_deref().unwrap_or_default()) {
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

    /// Goes this many places on through the named goals, which the solved cube comes before.
    pub fn cycle_goal(&mut self, by: isize) {
        let names = NamedGoal::all().map(|goal| goal.name).filter(|&name| name != "solved");
        let goals: Vec<_> = [None].into_iter().chain(names.map(Some)).collect();
        let at = goals.iter().position(|&name| name == self.goal.as_deref()).unwrap_or(0);
        let next = (at as isize + by).rem_euclid(goals.len() as isize);
        (self.goal, self.search) = (goals[next as usize].map(str::to_owned), Search::Idle);
    }

    pub fn start_search(&mut self, optimal: bool) {
        // The status line already says why an impossible cube cannot be solved.
        let Ok(cube) = Position::from_stickers(self.board.facelets()) else { return };
        let request = Request { cube, goal: self.goal.clone(), optimal };
        if self.request() != Some(&request) {
            let best = self.take_best().map(Solution::rest);
            let since = Instant::now();
            self.search =
                Search::Running(Progress { request, since, building: None, depth: None, best });
        }
    }

    pub fn cancel_search(&mut self) {
        if self.request().is_some() {
            self.end_search(None);
            self.message = Some("The search is cancelled.".to_owned());
        }
    }

    /// Shows what the search `found`, unless the best so far is shorter.
    fn end_search(&mut self, found: Option<Solution>) {
        let both = found.into_iter().chain(self.take_best());
        let best = both.min_by_key(|it| (!it.optimal, it.steps.len()));
        self.search = best.map_or(Search::Idle, Search::Found);
    }

    fn take_best(&mut self) -> Option<Solution> {
        match std::mem::replace(&mut self.search, Search::Idle) {
            Search::Idle => None,
            Search::Running(progress) => progress.best,
            Search::Found(solution) => Some(solution),
        }
    }

    /// The search that should be running.
    pub fn request(&self) -> Option<&Request> {
        match &self.search {
            Search::Running(progress) => Some(&progress.request),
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
                let found = found.and_then(|outcome| Solution::new(&outcome, time));
                if let Err(cause) = &found {
                    self.message = Some(format!("Not solved: {cause}"));
                }
                self.end_search(found.ok());
            }
        }
    }

    /// Goes this many steps through the solution, or back, as far as there are any.
    pub fn step(&mut self, by: isize) {
        if matches!(self.search, Search::Running(Progress { best: Some(_), .. })) && by > 0 {
            self.cancel_search();
        }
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
        let steps = AnimatedMove::all(moves).map_err(|error| error.to_string())?;
        Ok(Solution { steps, made: 0, optimal: outcome.optimal, time })
    }

    /// The steps that are not yet made. The rest of a shortest solution is a shortest one too.
    fn rest(mut self) -> Solution {
        self.steps.drain(..std::mem::take(&mut self.made));
        self
    }
}
