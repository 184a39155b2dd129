//! What keys, clicks and pasted text do.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tripole_core::Face;
use tripole_draw::net;

use super::game::{Ending, Game, Mode};

/// An entry of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Mode(Mode),
    Reset,
    Quit,
}

/// Each entry with its key and its name.
pub const MENU: [(Item, char, &str); 5] = [
    (Item::Mode(Mode::Free), 'p', "Free play"),
    (Item::Mode(Mode::SetUp), 'e', "Set up cube"),
    (Item::Mode(Mode::Solve), 's', "Solve"),
    (Item::Reset, 'x', "Reset"),
    (Item::Quit, 'q', "Quit"),
];

/// The brushes, which the keys 1 to 7 choose.
pub const BRUSHES: [Option<Face>; 7] = {
    let [u, r, f, d, l, b] = Face::ALL;
    [Some(u), Some(r), Some(f), Some(d), Some(l), Some(b), None]
};

/// Something on the screen that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Menu(Item),
    Sticker(usize),
    Brush(Option<Face>),
}

pub fn key(game: &mut Game, key: KeyEvent) {
    game.message = None;
    let amendable = game.amendable.take();
    let in_menu = MENU.iter().find(|(_, letter, _)| key.code == KeyCode::Char(*letter));
    match (key.code, in_menu) {
        // Ctrl and Alt together are how Windows reports AltGr, which types brackets.
        (code, _) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            game.ending = (code == KeyCode::Char('c')).then_some(Ending::Interrupted);
        }
        (code, _) if game.typing.is_some() => type_key(game, code),
        (_, Some(&(item, ..))) => choose(game, item),
        (KeyCode::Tab, _) => cycle_mode(game, 1),
        (KeyCode::BackTab, _) => cycle_mode(game, 2),
        (KeyCode::Char('z') | KeyCode::Backspace, _) => game.undo(),
        (code, _) => match game.mode {
            Mode::Free => free_key(game, code, amendable),
            Mode::SetUp => set_up_key(game, code),
            Mode::Solve => solve_key(game, code),
        },
    }
}

pub fn click(game: &mut Game, target: Control) {
    (game.message, game.amendable) = (None, None);
    match target {
        Control::Menu(item) => choose(game, item),
        _ if game.mode != Mode::SetUp => {}
        Control::Brush(brush) => game.brush = brush,
        Control::Sticker(centre) if net::is_centre(centre) => {
            game.brush = game.board.stickers().0[centre];
        }
        Control::Sticker(sticker) => {
            game.cursor = sticker;
            game.paint();
        }
    }
}

/// Pasted text goes to the prompt, where its letters are not taken for keys.
pub fn paste(game: &mut Game, text: &str) {
    (game.mode, game.amendable) = (Mode::Free, None);
    // Line ends are kept because they end comments.
    let kept = text.chars().filter(|c| !c.is_control() || c.is_whitespace());
    game.typing.get_or_insert_default().extend(kept);
}

fn choose(game: &mut Game, item: Item) {
    game.typing = None;
    match item {
        Item::Mode(mode) => game.mode = mode,
        Item::Reset => game.reset(),
        Item::Quit => game.ending = Some(Ending::Quit),
    }
}

fn cycle_mode(game: &mut Game, by: usize) {
    game.mode = [Mode::Free, Mode::SetUp, Mode::Solve][(game.mode as usize + by) % 3];
}

fn type_key(game: &mut Game, code: KeyCode) {
    let text = game.typing.get_or_insert_default();
    match code {
        KeyCode::Char(character) => text.push(character),
        KeyCode::Backspace => drop(text.pop()),
        KeyCode::Enter => game.enter_typed(),
        KeyCode::Esc => game.typing = None,
        _ => {}
    }
}

fn free_key(game: &mut Game, code: KeyCode, amendable: Option<Face>) {
    match (code, amendable) {
        (KeyCode::Enter | KeyCode::Char(':'), _) => game.typing = Some(String::new()),
        (KeyCode::Char('n'), _) => game.scramble(),
        (KeyCode::Char(suffix @ ('2' | '\'')), Some(face)) => {
            game.undo();
            game.turn(face, if suffix == '2' { 2 } else { 3 });
        }
        (KeyCode::Char(letter), _) => {
            if let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) {
                game.turn(face, if letter.is_uppercase() { 3 } else { 1 });
                game.amendable = Some(face);
            }
        }
        _ => {}
    }
}

fn set_up_key(game: &mut Game, code: KeyCode) {
    match code {
        KeyCode::Left => move_cursor(game, net::COLUMNS - 1, 0),
        KeyCode::Right => move_cursor(game, 1, 0),
        KeyCode::Up => move_cursor(game, 0, net::ROWS - 1),
        KeyCode::Down => move_cursor(game, 0, 1),
        KeyCode::Enter | KeyCode::Char(' ') => game.paint(),
        KeyCode::Char(digit @ '1'..='7') => {
            game.brush = BRUSHES[digit as usize - '1' as usize];
            game.paint();
            // Stopping on centres too lets a face be typed as it is read, all nine stickers.
            game.cursor = (game.cursor + 1) % 54;
        }
        KeyCode::Char('a') => {
            let (first, brush) = (game.cursor / 9 * 9, game.brush);
            game.edit().paint(first..first + 9, brush);
        }
        KeyCode::Char('c') => game.edit().paint(0..54, None),
        KeyCode::Char(letter) => {
            if let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) {
                game.cursor = 9 * face as usize;
            }
        }
        _ => {}
    }
}

/// Moves to the next sticker in a direction, wrapping round the net and skipping its empty parts.
fn move_cursor(game: &mut Game, right: usize, down: usize) {
    let (column, row) = net::spot(game.cursor);
    let ahead =
        |n| net::sticker_at((column + n * right) % net::COLUMNS, (row + n * down) % net::ROWS);
    game.cursor = (1..=net::COLUMNS).find_map(ahead).unwrap_or(game.cursor);
}

fn solve_key(game: &mut Game, code: KeyCode) {
    match code {
        KeyCode::Char('f') | KeyCode::Enter => game.start_search(false),
        KeyCode::Char('o') => game.start_search(true),
        KeyCode::Char('g') => game.cycle_goal(1),
        KeyCode::Char('G') => game.cycle_goal(-1),
        KeyCode::Char('c') | KeyCode::Esc => game.cancel_search(),
        KeyCode::Right | KeyCode::Char(' ') => game.step(1),
        KeyCode::Left => game.step(-1),
        KeyCode::End | KeyCode::Down => game.step(isize::MAX),
        KeyCode::Home | KeyCode::Up => game.step(isize::MIN),
        _ => {}
    }
}
