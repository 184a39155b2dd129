//! Which colour each face has.

use std::str::FromStr;

use tripole_core::Face;

use crate::Colour;

/// The colours of the six faces, in URFDLB order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme([Colour; 6]);

const WHITE_TOP: Scheme = Scheme([
    Colour::WHITE,
    Colour::RED,
    Colour::GREEN,
    Colour::YELLOW,
    Colour::ORANGE,
    Colour::BLUE,
]);

const YELLOW_TOP: Scheme = Scheme([
    Colour::YELLOW,
    Colour::ORANGE,
    Colour::GREEN,
    Colour::WHITE,
    Colour::RED,
    Colour::BLUE,
]);

const BLUE_TOP: Scheme = Scheme([
    Colour::BLUE,
    Colour::ORANGE,
    Colour::YELLOW,
    Colour::GREEN,
    Colour::RED,
    Colour::WHITE,
]);

const FORMS: &str = "a scheme is white-top, yellow-top, blue-top, six colours in URFDLB order \
    (white,red,green,yellow,orange,blue or WRGYOB), or changes such as U=black,B=#8000ff";

impl Scheme {
    /// The colour of a sticker.
    pub fn colour(&self, sticker: Option<Face>) -> Colour {
        sticker.map_or(Colour::GRAY, |face| self.0[face as usize])
    }

    fn from_list(words: &[&str]) -> Result<Scheme, String> {
        let colours = words.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()?;
        colours.try_into().map(Scheme).map_err(|_| FORMS.to_owned())
    }

    fn from_changes(changes: &[&str]) -> Result<Scheme, String> {
        let mut scheme = Scheme::default();
        for change in changes {
            let (name, colour) = change.split_once('=').ok_or(FORMS)?;
            let face = name.to_uppercase().parse().ok().and_then(Face::from_letter);
            let face = face.ok_or_else(|| format!("{name:?} is not one of the faces URFDLB"))?;
            scheme.0[face as usize] = colour.parse()?;
        }
        Ok(scheme)
    }
}

impl Default for Scheme {
    /// White on top and green in front.
    fn default() -> Scheme {
        WHITE_TOP
    }
}

impl FromStr for Scheme {
    type Err = String;

    fn from_str(text: &str) -> Result<Scheme, String> {
        let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [name] if name.eq_ignore_ascii_case("white-top") => Ok(WHITE_TOP),
            [name] if name.eq_ignore_ascii_case("yellow-top") => Ok(YELLOW_TOP),
            [name] if name.eq_ignore_ascii_case("blue-top") => Ok(BLUE_TOP),
            _ if text.contains('=') => Scheme::from_changes(&words),
            [initials] => {
                let initials: Vec<&str> = initials.split_inclusive(|_| true).collect();
                Scheme::from_list(&initials).map_err(|_| FORMS.to_owned())
            }
            _ => Scheme::from_list(&words),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blue_top_can_be_written_four_ways() {
        for text in [
            "blue-top",
            "BOYGRW",
            "blue, orange, yellow, green, red, #FFF",
            "U=blue,L=red,F=yellow,R=orange,B=white,d=#12a84b",
        ] {
            assert_eq!(text.parse(), Ok(BLUE_TOP), "{text}");
        }
    }

    #[test]
    fn a_refusal_says_what_is_allowed() {
        let refusal = |text: &str| text.parse::<Scheme>().unwrap_err();
        assert!(refusal("U=mauve").starts_with("\"mauve\" is not a colour"));
        assert!(refusal("Q=red").starts_with("\"Q\" is not one of the faces"));
        for text in ["", "red-top", "red,green", "é", "U=red,blue"] {
            assert_eq!(refusal(text), FORMS);
        }
    }
}
