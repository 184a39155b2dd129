//! Colours, by name or by value.

use std::{fmt, str::FromStr};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

/// The first six may also be written as their initials.
const NAMED: [(&str, Colour); 13] = [
    ("white", Colour::WHITE),
    ("red", Colour::RED),
    ("green", Colour::GREEN),
    ("yellow", Colour::YELLOW),
    ("orange", Colour::ORANGE),
    ("blue", Colour::BLUE),
    ("black", Colour::BLACK),
    ("purple", Colour([0x87, 0x3c, 0xd7])),
    ("pink", Colour([0xff, 0x87, 0xd7])),
    ("cyan", Colour([0x1e, 0xd7, 0xeb])),
    ("lime", Colour([0x9b, 0xe6, 0x28])),
    ("cream", Colour([0xf5, 0xe6, 0xaa])),
    ("gray", Colour::GRAY),
];

impl Colour {
    pub(crate) const WHITE: Colour = Colour([0xff, 0xff, 0xff]);
    pub(crate) const RED: Colour = Colour([0xd8, 0x1e, 0x28]);
    pub(crate) const GREEN: Colour = Colour([0x12, 0xa8, 0x4b]);
    pub(crate) const YELLOW: Colour = Colour([0xff, 0xd9, 0x00]);
    pub(crate) const ORANGE: Colour = Colour([0xff, 0x82, 0x00]);
    pub(crate) const BLUE: Colour = Colour([0x15, 0x60, 0xe0]);
    const BLACK: Colour = Colour([0x00, 0x00, 0x00]);
    /// A sticker that doesn't matter.
    pub(crate) const GRAY: Colour = Colour([0x80, 0x80, 0x80]);
    /// The Megaminx's gray face, and a sticker of that puzzle that doesn't matter.
    pub(crate) const SILVER: Colour = Colour([0xb2, 0xb2, 0xb2]);
    pub(crate) const DARK_GRAY: Colour = Colour([0x62, 0x62, 0x62]);
    /// The body of the cube, between the stickers.
    pub(crate) const PLASTIC: Colour = Colour([0x26, 0x26, 0x26]);

    /// Its name, or else its value as `#rrggbb`.
    pub fn name(self) -> String {
        let named = NAMED.iter().find(|(_, colour)| *colour == self);
        named.map_or_else(|| self.to_string(), |(name, _)| (*name).to_owned())
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Colour {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { Colour::BLACK } else { Colour::WHITE }
    }

    /// The nearest of xterm's 256 colours, which far more terminals have than true colour.
    /// The first 16 are left out, because themes change them.
    pub fn xterm(self) -> u8 {
        let value = |index: u8| match index - 16 {
            cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6]
                .map(|level| if level == 0 { 0 } else { 55 + 40 * level }),
            gray => [8 + 10 * (gray - 216); 3],
        };
        let distance = |&index: &u8| -> u32 {
            value(index).iter().zip(self.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (16..=255).min_by_key(distance).expect("the range is not empty")
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Colour, String> {
        let word = text.to_lowercase().replace("grey", "gray");
        let by_initial = NAMED[..6].iter().find(|(name, _)| name[..1] == word);
        if let Some(&(_, colour)) = by_initial.or(NAMED.iter().find(|(name, _)| *name == word)) {
            return Ok(colour);
        }
        let digits = word.strip_prefix('#').unwrap_or(&word).chars();
        let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Colour([r, g, b].map(|digit| 17 * digit))),
            Some(six @ [_, _, _, _, _, _]) => {
                Ok(Colour([0, 2, 4].map(|i| 16 * six[i] + six[i + 1])))
            }
            _ => {
                let names = NAMED.map(|(name, _)| name).join(", ");
                Err(format!("{text:?} is not a colour; use #rrggbb or one of {names}"))
            }
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_colours_stay_apart_on_a_terminal() {
        let mut indices = NAMED.map(|(_, colour)| colour.xterm()).to_vec();
        assert_eq!(indices[..6], [231, 160, 35, 220, 208, 26]);
        indices.push(Colour::PLASTIC.xterm());
        indices.sort_unstable();
        assert!(indices.windows(2).all(|pair| pair[0] != pair[1]));
    }
}
