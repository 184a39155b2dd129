//! The side panel: what the mode shows, with its keys underneath.

use std::borrow::Cow;

use ratatui::{
    layout::Rect,
    style::{Color, Stylize},
    text::{Line, Span},
};
use tripole_draw::net;

use super::{
    game::{Game, Mode, Progress, Search, Solution},
    input::BRUSHES,
};

const FREE_KEYS: &[(&str, &str)] = &[
    ("urfdlb", "turn clockwise"),
    ("URFDLB", "turn back"),
    ("then 2", "half turn"),
    ("Enter", "type moves"),
    ("n", "scramble"),
    ("z", "undo"),
];

const SET_UP_KEYS: &[(&str, &str)] = &[
    ("urfdlb", "choose a face"),
    ("arrows", "choose a sticker"),
    ("1 to 7", "paint and go on"),
    ("Space", "paint again"),
    ("a", "paint the face"),
    ("c", "clear to gray"),
    ("z", "undo"),
    ("mouse", "pick and paint"),
];

const SOLVE_KEYS: &[(&str, &str)] = &[
    ("f", "solve fast"),
    ("o", "solve optimally"),
    ("g G", "change the goal"),
    ("Esc", "cancel"),
    ("→ ←", "step on, or back"),
    ("↑ ↓", "first, last step"),
];

/// The name of a key, as it is shown everywhere.
pub fn key<'a>(name: impl Into<Cow<'a, str>>) -> Span<'a> {
    Span::raw(name).cyan().bold()
}

/// The lines that fill `area`.
pub fn lines(game: &Game, area: Rect, coloured: bool) -> Vec<Line<'_>> {
    let (mut lines, keys) = match game.mode {
        Mode::Free => (turns(game, area), FREE_KEYS),
        Mode::SetUp => (brushes(game, coloured), SET_UP_KEYS),
        Mode::Solve => (search(game, area), SOLVE_KEYS),
    };
    lines.resize(usize::from(area.height) - keys.len() - 1, Line::default());
    lines.extend(
        keys.iter().map(|&(name, job)| Line::from(vec![key(format!("{name:8}")), job.into()])),
    );
    lines
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Moves in columns, as many to a line as fit.
fn grid<'a>(moves: Vec<Span<'a>>, area: Rect) -> Vec<Line<'a>> {
    let width = moves.iter().map(Span::width).fold(3, usize::max) + 1;
    let padded = |name: &Span<'a>| [name.clone(), " ".repeat(width - name.width()).into()];
    let rows = moves.chunks((usize::from(area.width) / width).max(1));
    rows.map(|row| row.iter().flat_map(padded).collect()).collect()
}

fn turns(game: &Game, area: Rect) -> Vec<Line<'_>> {
    const ROWS: usize = 10;
    let turns = game.board.turns();
    let heading = counted(turns.len(), "turn").bold().into();
    let rows = grid(turns.into_iter().map(Span::raw).collect(), area);
    let older = rows.len().saturating_sub(ROWS);
    [heading, Line::default()].into_iter().chain(rows.into_iter().skip(older)).collect()
}

fn brushes(game: &Game, coloured: bool) -> Vec<Line<'_>> {
    let (face, position) = (net::face_of(game.cursor), game.cursor % 9 + 1);
    let heading = format!("Face {face}, sticker {position}").bold().into();
    let brush = |(brush, digit): (Option<tripole_core::Face>, usize)| {
        let colour = game.scheme.colour(brush);
        let swatch = if coloured {
            "▆▆▆".fg(Color::Indexed(colour.xterm()))
        } else {
            format!(" {} ", brush.map_or('X', |face| face.letter())).into()
        };
        let (count, full) = (game.board.count(brush), if brush.is_some() { " of 9" } else { "" });
        let label = Span::raw(format!(" {:8}{count:2}{full}", colour.name()));
        let (pointer, label) =
            if brush == game.brush { ("> ", label.bold()) } else { ("  ", label) };
        Line::from(vec![pointer.bold(), key(format!("{digit} ")), swatch, label])
    };
    [heading, Line::default()].into_iter().chain(BRUSHES.into_iter().zip(1..).map(brush)).collect()
}

fn search(game: &Game, area: Rect) -> Vec<Line<'_>> {
    let goal = match (&game.goal, game.board.count(None)) {
        (Some(goal), _) => format!("Goal: {goal}"),
        (None, 0) => "The whole cube".to_owned(),
        (None, gray) => format!("The {} coloured stickers", 54 - gray),
    };
    let mut lines = vec![goal.bold().into(), Line::default()];
    match &game.search {
        Search::Idle => lines.extend(
            ["To solve just a part,", "choose a goal, or", "paint the rest gray."]
                .map(|line| line.dim().into()),
        ),
        Search::Running(Progress { request, best, .. }) => {
            lines.push(if request.optimal { "Solving optimally…" } else { "Solving fast…" }.into());
            if let Some(Solution { steps, .. }) = best {
                lines.push(format!("Best so far: {}", counted(steps.len(), "move")).into());
                lines.push(Line::default());
                lines.extend(grid(steps.iter().map(|it| it.name.as_str().into()).collect(), area));
            }
        }
        Search::Found(found) => lines.extend(solution(found, area)),
    }
    lines
}

fn solution(solution: &Solution, area: Rect) -> Vec<Line<'_>> {
    let Solution { steps, made, optimal, time } = solution;
    let proof = if *optimal { ", optimal" } else { "" };
    let names = steps.iter().zip(1..).map(|(step, nth)| match made.cmp(&nth) {
        std::cmp::Ordering::Greater => step.name.as_str().dim(),
        std::cmp::Ordering::Equal => step.name.as_str().reversed(),
        std::cmp::Ordering::Less => step.name.as_str().into(),
    });
    let mut lines = vec![
        format!("{}{proof}", counted(steps.len(), "move")).into(),
        format!("found in {:.1} s", time.as_secs_f64()).dim().into(),
        Line::default(),
    ];
    lines.extend(grid(names.collect(), area));
    lines.extend([Line::default(), format!("Step {made} of {}", steps.len()).into()]);
    lines
}
