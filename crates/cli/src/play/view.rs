//! Drawing a game: the menu, the net and the status lines.

use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Style, Stylize},
    text::Line,
    widgets::{Paragraph, Wrap},
};
use tripole_draw::terminal;

use super::{
    game::{Game, Mode, Progress, Search},
    input::{Item, MENU},
    layout::{self, ScreenLayout},
    panel,
};

/// Draws the whole screen. Without colour, stickers are letters.
pub fn draw(frame: &mut Frame, game: &Game, coloured: bool) {
    let Some(layout) = ScreenLayout::fit(frame.area()) else {
        let (width, height) = (layout::WIDTH, layout::HEIGHT);
        let text = format!("Make the window at least {width} by {height}, or press q to quit.");
        return frame.render_widget(wrapped([text.into()]), frame.area());
    };
    for (area, (item, key, name)) in layout.menu_entries().zip(MENU) {
        let entry = Line::from(vec![panel::key(key.to_string()), " ".into(), name.into()]);
        let chosen = item == Item::Mode(game.mode);
        let entry = if chosen { Line::from(entry.to_string()).reversed().bold() } else { entry };
        frame.render_widget(entry.centered(), area);
    }
    frame.render_widget("─".repeat(layout::WIDTH.into()).dim(), below(layout.menu));
    draw_net(frame.buffer_mut(), layout.net, game, coloured);
    frame.render_widget(Paragraph::new(panel::lines(game, layout.panel, coloured)), layout.panel);
    match &game.typing {
        Some(text) => draw_prompt(frame, layout.status, text, game),
        None => frame.render_widget(wrapped([status(game)]), layout.status),
    }
}

fn wrapped<const N: usize>(lines: [Line<'_>; N]) -> Paragraph<'_> {
    Paragraph::new(lines.to_vec()).wrap(Wrap { trim: true })
}

/// The line under the first line of `area`.
fn below(area: Rect) -> Rect {
    Rect { y: area.y + 1, height: 1, ..area }
}

fn draw_net(buffer: &mut Buffer, area: Rect, game: &Game, coloured: bool) {
    let stickers = game.board.stickers();
    let at = |x: usize, y: usize| Position::new(area.x + x as u16, area.y + y as u16);
    if coloured {
        for (y, row) in terminal::cells(stickers, &game.scheme).iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                let [fg, bg] = [cell.foreground, cell.background]
                    .map(|colour| colour.map_or(Color::Reset, Color::Indexed));
                buffer[at(x, y)].set_char(cell.symbol).set_fg(fg).set_bg(bg);
            }
        }
    }
    let mut mark = |sticker: usize, column: usize, symbol: char| {
        let (x, y) = terminal::label_spot(sticker);
        let ink = Color::Indexed(game.scheme.colour(stickers.0[sticker]).ink().xterm());
        let style = if coloured { Style::new().fg(ink).bold() } else { Style::new() };
        buffer[at(x - 1 + column, y)].set_char(symbol).set_style(style);
    };
    if !coloured {
        (0..54)
            .zip(stickers.letters())
            .for_each(|(sticker, letter)| mark(sticker, 1, letter.into()));
    }
    if game.mode == Mode::SetUp {
        let beside_any_letter = if coloured { 1 } else { 2 };
        game.advice()
            .suspects
            .into_iter()
            .for_each(|sticker| mark(sticker, beside_any_letter, '!'));
        mark(game.cursor, 0, '[');
        mark(game.cursor, 2, ']');
    }
}

fn draw_prompt(frame: &mut Frame, area: Rect, text: &str, game: &Game) {
    let hidden = text.chars().count().saturating_sub(usize::from(area.width) - 8);
    let tail: String =
        text.chars().skip(hidden).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let prompt = Line::from(vec!["Moves: ".bold(), tail.into()]);
    frame.set_cursor_position((area.x + area.width.min(prompt.width() as u16), area.y));
    frame.render_widget(prompt, area);
    let hint = "Such as R U R' U', M2 or [R, U]. Enter makes them; Esc goes back.".dim();
    frame.render_widget(game.message.as_deref().map_or(hint, Stylize::red), below(area));
}

fn status(game: &Game) -> Line<'_> {
    let advice = game.advice();
    match (&game.message, &game.search) {
        (Some(message), _) => message.as_str().bold().into(),
        (_, Search::Running(progress)) => searching(progress).into(),
        _ if advice.impossible => advice.text.red().bold().into(),
        _ if game.mode == Mode::SetUp => advice.text.into(),
        _ if !game.board.is_solved() => Line::default(),
        _ if game.board.stickers().has_gray() => "Every coloured sticker is home.".green().into(),
        _ => "The cube is solved.".green().into(),
    }
}

fn searching(progress: &Progress) -> String {
    let doing = match (&progress.building, progress.depth) {
        (Some((table, done)), _) => format!("Building a table, {:.0}% of {table}", 100.0 * done),
        (_, Some(depth)) => format!("Searching at depth {depth}; nothing shorter solves it"),
        _ => "Searching".to_owned(),
    };
    format!("{doing} ({} s)", progress.since.elapsed().as_secs())
}
