//! Where things are on the screen, for drawing them and for finding them under the mouse.

use ratatui::layout::{Position, Rect};
use tripole_draw::terminal;

use super::input::{BRUSHES, Control, MENU};

pub const WIDTH: u16 = 80;
pub const HEIGHT: u16 = 24;

/// The line of the side panel that shows the first brush.
const FIRST_BRUSH: u16 = 2;

#[derive(Clone, Copy)]
pub struct ScreenLayout {
    pub menu: Rect,
    pub net: Rect,
    pub panel: Rect,
    pub status: Rect,
}

impl ScreenLayout {
    /// The layout in the middle of `area`, if there is room for it.
    pub fn fit(area: Rect) -> Option<ScreenLayout> {
        let (x, y) = (area.width.checked_sub(WIDTH)? / 2, area.height.checked_sub(HEIGHT)? / 2);
        let net = Rect::new(x + 1, y + 2, terminal::WIDTH as u16, terminal::HEIGHT as u16);
        Some(ScreenLayout {
            menu: Rect::new(x, y, WIDTH, 1),
            net,
            panel: Rect::new(net.right() + 2, net.y, WIDTH - net.width - 3, net.height),
            status: Rect::new(net.x, net.bottom(), WIDTH - 2, 2),
        })
    }

    /// The place of each entry of [`MENU`].
    pub fn menu_entries(&self) -> impl Iterator<Item = Rect> {
        let (menu, width) = (self.menu, WIDTH / MENU.len() as u16);
        (0..MENU.len() as u16).map(move |nth| Rect { x: menu.x + nth * width, width, ..menu })
    }

    pub fn target_at(&self, column: u16, row: u16) -> Option<Control> {
        let at = Position::new(column, row);
        if self.net.contains(at) {
            let (column, row) = (column - self.net.x, row - self.net.y);
            terminal::sticker_at(column.into(), row.into()).map(Control::Sticker)
        } else if self.panel.contains(at) {
            let nth = row.checked_sub(self.panel.y + FIRST_BRUSH)?;
            BRUSHES.get(usize::from(nth)).copied().map(Control::Brush)
        } else {
            let nth = self.menu_entries().position(|entry| entry.contains(at))?;
            Some(Control::Menu(MENU[nth].0))
        }
    }
}
