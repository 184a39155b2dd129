//! The pictures of the built-in puzzles other than the 3x3x3, from their stickers' letters.

mod case;
mod faces;
mod letters;

use tripole_registry::{BuiltIn, Picture};

use crate::{
    Colour, Scheme,
    polygon::{Point, Polygon},
    terminal::{self, Cell},
};
use faces::{Face, MARGIN};

/// The side of a cube's face in a picture.
const SIDE: f32 = 104.0;

/// The net of one puzzle, in some colours.
pub struct Net {
    puzzle: &'static BuiltIn,
    faces: Vec<Face>,
    /// The row and column of each sticker among plain letters.
    spots: Vec<(usize, usize)>,
    /// By face.
    colours: Vec<Colour>,
}

/// The colours of a puzzle's faces. A scheme is made for a cube, so it changes only what it has changed there.
fn colours(puzzle: &BuiltIn, scheme: &Scheme) -> Vec<Colour> {
    let own = puzzle.colours.iter().map(|&name| match name {
        // A gray face must not look like stickers that do not matter.
        "gray" => Colour::SILVER,
        _ => name.parse().expect("the registry's colours have names"),
    });
    let (own, usual) = (Vec::from_iter(own), Scheme::default());
    let sides =
        || puzzle.faces.chars().map(tripole_core::Face::from_letter).zip(own.iter().copied());
    let is_changed = |side| scheme.colour(side) != usual.colour(side);
    // The Pyraminx has red and blue for a cube's orange and red, and gives up both or neither.
    let is_as_cube = puzzle.picture == Picture::Pyraminx
        && sides().any(|(side, own)| is_changed(side) && own != usual.colour(side));
    let mixed = sides()
        .map(|(side, own)| if is_as_cube || is_changed(side) { scheme.colour(side) } else { own });
    let mixed = Vec::from_iter(mixed);
    // A scheme such as `yellow-top` would give the Megaminx two faces of one colour.
    let has_twins = (0..mixed.len()).any(|at| mixed[..at].contains(&mixed[at]));
    if has_twins && puzzle.picture == Picture::Megaminx { own } else { mixed }
}

impl Net {
    /// The net of `puzzle`, unless that is the 3x3x3.
    pub fn of(puzzle: &'static BuiltIn, scheme: &Scheme) -> Option<Net> {
        let (faces, spots) = match puzzle.picture {
            Picture::Cube3 => return None,
            Picture::Cube2 => (faces::cube(&faces::cube2_face(2)), letters::cube(letters::CUBE2)),
            Picture::Pyraminx => (faces::pyraminx(), letters::pyraminx()),
            Picture::Skewb => (faces::cube(&faces::skewb_face()), letters::cube(letters::SKEWB)),
            Picture::Megaminx => (faces::megaminx(), letters::megaminx()),
        };
        Some(Net { puzzle, faces, spots, colours: colours(puzzle, scheme) })
    }

    fn extent(&self) -> Point {
        let corners = self.faces.iter().flat_map(|face| &face.outline);
        corners.fold([0.0; 2], |[w, h], [x, y]| [w.max(x + MARGIN), h.max(y + MARGIN)])
    }

    /// The picture's width and height.
    pub fn size(&self) -> [usize; 2] {
        self.extent().map(|it| (it * SIDE).ceil() as usize)
    }

    /// The colour of a sticker with this letter. Any that is no face's is gray.
    pub fn colour(&self, letter: char) -> Colour {
        let gray =
            if self.colours.contains(&Colour::SILVER) { Colour::DARK_GRAY } else { Colour::GRAY };
        self.puzzle.faces.find(letter).map_or(gray, |face| self.colours[face])
    }

    /// The `faces` and then their stickers, which are `gap` apart, with every length times `scale`.
    fn painted(&self, faces: &[Face], letters: &str, gap: f32, scale: f32) -> Vec<Polygon> {
        let polygon = |corners: &Vec<Point>, colour, by| {
            Polygon { corners: corners.clone(), colour }.shrunk(by, scale)
        };
        let outlines = faces.iter().map(|face| polygon(&face.outline, Colour::PLASTIC, 0.0));
        let stickers = faces.iter().flat_map(|face| &face.stickers).zip(letters.chars());
        outlines
            .chain(stickers.map(|(it, letter)| polygon(it, self.colour(letter), gap / 2.0)))
            .collect()
    }

    /// The picture from back to front: the faces, and then a sticker for each of `letters`.
    pub fn polygons(&self, letters: &str) -> Vec<Polygon> {
        self.painted(&self.faces, letters, 0.045, SIDE)
    }

    /// The net as an SVG element, which is also a whole SVG file. Its background is transparent.
    pub fn svg(&self, letters: &str) -> String {
        let elements: String = self.polygons(letters).iter().map(Polygon::svg).collect();
        let [width, height] = self.size();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The net of a puzzle\">\n\
             {elements}</svg>\n"
        )
    }

    /// The net as lines of text with ANSI colours, two dots to a character.
    pub fn ansi(&self, letters: &str) -> String {
        // A face and its margin are a whole number of dots, so that all faces look alike.
        let scale = match self.puzzle.picture {
            Picture::Pyraminx => 20.0 / (1.0 + MARGIN),
            // As large as 80 columns allow.
            Picture::Megaminx => 80.0 / self.extent()[0],
            _ => 15.0 / (1.0 + MARGIN),
        };
        let polygons = match self.puzzle.picture {
            Picture::Megaminx => {
                let faces = Vec::from_iter(self.faces.iter().map(|face| face.in_dots(scale)));
                self.painted(&faces, letters, 0.0, 1.0)
            }
            _ => self.painted(&self.faces, letters, 1.05 / scale, scale),
        };
        let shapes: Vec<_> = polygons.iter().map(|it| (it.lines(), it.colour.xterm())).collect();
        let dot = |x: usize, y: usize| {
            let [x, y] = [x, y].map(|it| it as f32 + 0.79);
            let covers =
                |lines: &[[f32; 3]]| lines.iter().all(|[a, b, c]| a * x + b * y + c >= 0.0);
            shapes.iter().rfind(|(lines, _)| covers(lines)).map(|&(_, colour)| colour)
        };
        let [width, height] = self.extent().map(|it| (it * scale) as usize);
        let row = |y| (0..width).map(|x| Cell::from_dots(dot(x, y), dot(x, y + 1))).collect();
        terminal::lines((0..height).step_by(2).map(row).collect::<Vec<Vec<Cell>>>())
    }

    /// The net as lines of letters, each about where its sticker is.
    pub fn letters(&self, letters: &str) -> String {
        letters::lines(&self.spots, letters)
    }
}

#[cfg(test)]
mod tests {
    use tripole_registry::{ALL, MEGAMINX};

    use super::*;
    use crate::polygon::middle;

    #[test]
    fn every_sticker_has_a_place_of_its_own_and_every_face_a_colour() {
        let schemes = ["white-top", "yellow-top"].map(|it| it.parse().unwrap());
        for net in schemes.iter().flat_map(|scheme| ALL.map(|it| Net::of(it, scheme))).flatten() {
            let solved = net.puzzle.solved();
            assert_eq!(net.letters(&solved).split_whitespace().count(), solved.len());
            assert_eq!(net.polygons(&solved).len(), net.faces.len() + solved.len());
            let mut colours = Vec::from_iter(
                net.puzzle.faces.chars().chain(['X']).map(|it| net.colour(it).xterm()),
            );
            colours.sort();
            assert!(colours.is_sorted_by(|a, b| a < b), "{:?}", net.puzzle);
        }
    }

    #[test]
    fn the_megaminx_s_letters_go_round_each_face_as_its_polygons_do() {
        let net = Net::of(MEGAMINX, &Scheme::default()).unwrap();
        for (face, spots) in net.faces.iter().zip(net.spots.chunks(11)) {
            for (sticker, spot) in face.stickers.iter().zip(spots).skip(1) {
                let [x, y] = [0, 1].map(|i| middle(sticker)[i] - middle(&face.outline)[i]);
                let (down, across) =
                    (2.0 * (spot.0 as f32 - spots[0].0 as f32), spot.1 as f32 - spots[0].1 as f32);
                assert!((x * across + y * down) / x.hypot(y) / across.hypot(down) > 0.94);
            }
        }
    }
}
