//! A case of an algorithm set, as cubers draw it.

use std::fmt::Write;

use tripole_core::{Face, Stickers, piece::Piece};

use crate::{Colour, Scheme, picture};

/// The side of the picture.
const SIZE: usize = 100;

/// The picture of a case as an SVG element: from above, if only the top layer is unsolved; from the
/// front right, if that slot is too; and otherwise as a net.
pub fn svg(stickers: &Stickers, scheme: &Scheme) -> String {
    let is_wrong =
        |index: usize| stickers.0[index].is_some_and(|face| face != Face::ALL[index / 9]);
    let touches = |place: &Piece, face| place.faces().contains(&face);
    let below = Piece::all().filter(|place| !touches(place, Face::U));
    let (slot, others): (Vec<Piece>, Vec<Piece>) =
        below.partition(|place| touches(place, Face::F) && touches(place, Face::R));
    let any_wrong =
        |places: &[Piece]| places.iter().flat_map(|&it| Stickers::indices(it)).any(is_wrong);
    let has_gap =
        slot.iter().flat_map(|&it| Stickers::indices(it)).any(|it| stickers.0[it].is_none());
    let colour = |index: usize| scheme.colour(stickers.0[index]);
    let (label, shapes) = match any_wrong(&others) {
        true => return picture::svg(stickers, scheme),
        false if any_wrong(&slot) || has_gap => {
            ("The cube from the front right", corner_view(colour))
        }
        false => ("The top layer from above", top_view(colour)),
    };
    format!("<svg viewBox=\"0 0 {SIZE} {SIZE}\" role=\"img\" aria-label=\"{label}\">{shapes}</svg>")
}

/// The U face with F at the bottom, and around it the top row of each side.
fn top_view(colour: impl Fn(usize) -> Colour) -> String {
    /// Where each of the five rows or columns starts, and its size.
    const BANDS: [(usize, usize); 5] = [(2, 10), (14, 22), (39, 22), (64, 22), (88, 10)];
    const NONE: usize = usize::MAX;
    const GRID: [[usize; 5]; 5] = [
        [NONE, 47, 46, 45, NONE],
        [36, 0, 1, 2, 11],
        [37, 3, 4, 5, 10],
        [38, 6, 7, 8, 9],
        [NONE, 18, 19, 20, NONE],
    ];
    let mut shapes = format!(
        "<path d=\"M12 0h76v12h12v76H88v12H12V88H0V12h12z\" fill=\"{}\"/>",
        Colour::PLASTIC
    );
    for (row, (y, height)) in GRID.into_iter().zip(BANDS) {
        for (index, (x, width)) in row.into_iter().zip(BANDS).filter(|it| it.0 != NONE) {
            let fill = colour(index);
            let rect = format_args!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"");
            write!(shapes, "<rect {rect} rx=\"2\" fill=\"{fill}\"/>")
                .expect("a string takes any text");
        }
    }
    shapes
}

/// The U, F and R faces, with the corner between them in the middle.
fn corner_view(colour: impl Fn(usize) -> Colour) -> String {
    // Each maps a face's own grid, one unit to a sticker, onto the picture.
    const FACES: [(Face, &str); 3] =
        [(Face::U, "14 8 -14 8 50 2"), (Face::F, "14 8 0 16 8 26"), (Face::R, "14 -8 0 16 50 50")];
    let face = |(face, matrix): (Face, &str)| {
        let sticker = |n: usize| {
            let (x, y, fill) = (n % 3, n / 3, colour(9 * face as usize + n));
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"1\" height=\"1\" fill=\"{fill}\"/>")
        };
        let (stickers, stroke) = ((0..9).map(sticker).collect::<String>(), Colour::PLASTIC);
        format!(
            "<g transform=\"matrix({matrix})\" stroke=\"{stroke}\" stroke-width=\".12\" \
             stroke-linejoin=\"round\">{stickers}</g>"
        )
    };
    FACES.map(face).concat()
}

#[cfg(test)]
mod tests {
    use tripole_core::notation;

    use super::*;

    fn drawn(scramble: &str) -> String {
        let stickers = notation::parse(scramble, &Default::default()).unwrap().stickers();
        svg(&stickers, &"#000001,#000002,#000003,#000004,#000005,#000006".parse().unwrap())
    }

    #[test]
    fn the_top_view_has_each_side_sticker_beside_its_piece() {
        // The T permutation swaps the left and right edges, and the two right corners.
        let picture = drawn("R U R' U' R' F R2 U' R' U' R U R' F'");
        let faces = picture.split("fill=\"#00000").skip(1).map(|rest| rest.as_bytes()[0] - b'1');
        let letters: String = faces.map(|face| Face::ALL[usize::from(face)].letter()).collect();
        assert_eq!(letters, ["BBR", "LUUUF", "RUUUL", "LUUUB", "FFR"].concat());
    }

    #[test]
    fn the_view_shows_every_layer_that_is_unsolved() {
        assert!(drawn("R U R' U R U2 R'").contains("from above"));
        assert!(drawn("R U R'").contains("from the front right"));
        assert!(drawn("L U L'").contains("net"));
    }
}
