//! The nets of the 2x2x2, the Pyraminx and the Skewb, as polygons.
//!
//! The cubes unfold as the 3x3x3 does. The Pyraminx has its front face in the middle, with the left
//! and right ones beside it and the bottom one below. Stickers go face by face, in reading order.

use tripole_core::Face;

use crate::{
    Colour, Scheme, net,
    terminal::{self, Cell},
};

/// Across and down, in the lengths of a face's side.
type Point = [f32; 2];

/// The side of a face in a picture.
const SIDE: f32 = 104.0;

/// One of the three nets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Net {
    Cube2,
    Pyraminx,
    Skewb,
}

/// A convex polygon whose corners go clockwise.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// Its corners.
    pub corners: Vec<Point>,
    /// What it is filled with.
    pub colour: Colour,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Each edge's line, as `[a, b, c]` such that `a x + b y + c` is how far inside it a point is.
    pub fn lines(&self) -> Vec<[f32; 3]> {
        let line = |([x0, y0], [x1, y1]): (Point, Point)| {
            let length = (x1 - x0).hypot(y1 - y0);
            let (a, b) = ((y0 - y1) / length, (x1 - x0) / length);
            [a, b, -a * x0 - b * y0]
        };
        self.edges().map(line).collect()
    }

    /// With every edge moved `by` inward, and then scaled.
    fn shrunk(&self, by: f32, scale: f32) -> Polygon {
        let lines = self.lines();
        let corner = |at: usize| {
            let ([a, b, c], [d, e, f]) = (lines[(at + lines.len() - 1) % lines.len()], lines[at]);
            let (c, f) = (by - c, by - f);
            [c * e - b * f, a * f - c * d].map(|it| scale * it / (a * e - b * d))
        };
        Polygon { corners: (0..lines.len()).map(corner).collect(), ..*self }
    }
}

/// The corners of each face, and of each sticker on it.
type Faces = Vec<(Vec<Point>, Vec<Vec<Point>>)>;

/// The room around a face.
const MARGIN: f32 = 0.04;
/// The height of a triangle with sides of 1.
const RISE: f32 = 0.866_025_4;
/// The side of a Pyraminx's face.
const TRIANGLE: f32 = 1.7;

fn cube_faces(stickers: &[&[Point]]) -> Faces {
    let face = |face: Face| {
        let (column, row) = net::face_spot(face);
        let [left, top] = [column, row].map(|n| MARGIN + n as f32 * (1.0 + MARGIN));
        let placed = |corners: &[Point]| corners.iter().map(|[x, y]| [left + x, top + y]).collect();
        (
            placed(&[[0., 0.], [1., 0.], [1., 1.], [0., 1.]]),
            stickers.iter().map(|it| placed(it)).collect(),
        )
    };
    Face::ALL.map(face).into()
}

fn pyraminx_faces() -> Faces {
    // Each face's apex, and whether the face lies below it or above.
    let (gap, side) = (MARGIN / TRIANGLE, 1.0 / 3.0);
    let apexes = [
        (1.0, gap / 2.0, 1.0),
        (0.5 - gap, RISE, -1.0),
        (1.5 + gap, RISE, -1.0),
        (1.0, 2.0 * RISE + 1.5 * gap, -1.0),
    ];
    let face = |(x, y, down): (f32, f32, f32)| {
        // By row from the apex, and by half sides from the face's middle line.
        let at = |(row, across): (i8, i8)| {
            let (x, y) =
                (x + gap + f32::from(across) * side / 2.0, y + down * f32::from(row) * side * RISE);
            [MARGIN + TRIANGLE * x, MARGIN + TRIANGLE * y]
        };
        let clockwise = |[a, b, c]: [(i8, i8); 3]| {
            if down > 0.0 { [a, b, c] } else { [a, c, b] }.map(at).to_vec()
        };
        let sticker = |row: i8, across: i8| match (row + across) % 2 {
            0 => clockwise([(row, across), (row + 1, across + 1), (row + 1, across - 1)]),
            _ => clockwise([(row + 1, across), (row, across - 1), (row, across + 1)]),
        };
        let rows = if down > 0.0 { [0, 1, 2] } else { [2, 1, 0] };
        let stickers = rows.into_iter().flat_map(|row| (-row..=row).map(move |it| (row, it)));
        (clockwise([(0, 0), (3, 3), (3, -3)]), stickers.map(|(row, it)| sticker(row, it)).collect())
    };
    apexes.map(face).into()
}

impl Net {
    /// The net of the WCA's event `222`, `pyram` or `skewb`.
    pub fn of_id(id: &str) -> Option<Net> {
        [("222", Net::Cube2), ("pyram", Net::Pyraminx), ("skewb", Net::Skewb)]
            .into_iter()
            .find_map(|(name, net)| (name == id).then_some(net))
    }

    fn faces(self) -> Faces {
        let square = |x: f32, y: f32| [[x, y], [x + 0.5, y], [x + 0.5, y + 0.5], [x, y + 0.5]];
        let [top, right, bottom, left] = [[0.5, 0.], [1., 0.5], [0.5, 1.], [0., 0.5]];
        match self {
            Net::Cube2 => cube_faces(&[
                &square(0., 0.),
                &square(0.5, 0.),
                &square(0., 0.5),
                &square(0.5, 0.5),
            ]),
            Net::Pyraminx => pyraminx_faces(),
            Net::Skewb => cube_faces(&[
                &[[0., 0.], top, left],
                &[[1., 0.], right, top],
                &[top, right, bottom, left],
                &[[0., 1.], left, bottom],
                &[[1., 1.], bottom, right],
            ]),
        }
    }

    fn extent(self) -> Point {
        let corners = self.faces().into_iter().flat_map(|(outline, _)| outline);
        corners.fold([0.0; 2], |[w, h], [x, y]| [w.max(x + MARGIN), h.max(y + MARGIN)])
    }

    /// The picture's width and height.
    pub fn size(self) -> [usize; 2] {
        self.extent().map(|it| (it * SIDE).ceil() as usize)
    }

    /// The colour of a sticker with this letter.
    pub fn colour(self, letter: char, scheme: &Scheme) -> Colour {
        let colour = |scheme: &Scheme, letter| scheme.colour(Face::from_letter(letter));
        let is_usual = |letter| colour(scheme, letter) == colour(&Scheme::default(), letter);
        // The WCA's Pyraminx is red on the left and blue on the right.
        match (self == Net::Pyraminx && is_usual('L') && is_usual('R'), letter) {
            (true, 'L') => Colour::RED,
            (true, 'R') => Colour::BLUE,
            _ => colour(scheme, letter),
        }
    }

    /// The faces and then the stickers, which are `gap` apart, with a face's side as `scale`.
    fn painted(self, letters: &str, scheme: &Scheme, gap: f32, scale: f32) -> Vec<Polygon> {
        let (outlines, stickers): (Vec<_>, Vec<_>) = self.faces().into_iter().unzip();
        let plastic = |corners| Polygon { corners, colour: Colour::PLASTIC }.shrunk(0.0, scale);
        let sticker = |(corners, letter)| {
            Polygon { corners, colour: self.colour(letter, scheme) }.shrunk(gap / 2.0, scale)
        };
        let stickers = stickers.into_iter().flatten().zip(letters.chars()).map(sticker);
        outlines.into_iter().map(plastic).chain(stickers).collect()
    }

    /// The picture from back to front: the faces, and then a sticker for each of `letters`.
    pub fn polygons(self, letters: &str, scheme: &Scheme) -> Vec<Polygon> {
        self.painted(letters, scheme, 0.045, SIDE)
    }

    /// The net as an SVG element, which is also a whole SVG file. Its background is transparent.
    pub fn svg(self, letters: &str, scheme: &Scheme) -> String {
        let element = |Polygon { corners, colour }| {
            let points: Vec<_> = corners.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            format!("<polygon points=\"{}\" fill=\"{colour}\"/>\n", points.join(" "))
        };
        let elements: String = self.polygons(letters, scheme).into_iter().map(element).collect();
        let [width, height] = self.size();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The net of a puzzle\">\n\
             {elements}</svg>\n"
        )
    }

    /// The net as lines of text with ANSI colours, two dots to a character.
    pub fn ansi(self, letters: &str, scheme: &Scheme) -> String {
        // A face and its margin are a whole number of dots, so that all faces look alike.
        let scale = if self == Net::Pyraminx { 20.0 } else { 15.0 } / (1.0 + MARGIN);
        let polygons = self.painted(letters, scheme, 1.05 / scale, scale);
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
    pub fn letters(self, letters: &str) -> String {
        let (mut lines, mut letters) = (vec![Vec::new(); 9], letters.chars());
        let mut put = |row: usize, column: usize| {
            let line: &mut Vec<char> = &mut lines[row];
            line.resize(line.len().max(column + 1), ' ');
            line[column] = letters.next().unwrap_or(' ');
        };
        if self == Net::Pyraminx {
            // Each face's first row, the column of its middle, and its rows' half widths.
            for (top, middle, halves) in
                [(0, 11, [0, 1, 2]), (0, 4, [2, 1, 0]), (0, 18, [2, 1, 0]), (3, 11, [2, 1, 0])]
            {
                for (row, half) in (top..).zip(halves) {
                    (0..=2 * half).for_each(|at| put(row, middle + 2 * at - 2 * half));
                }
            }
        } else {
            let (spots, side): (&[_], _) = match self {
                Net::Skewb => (&[(0, 0), (0, 4), (1, 2), (2, 0), (2, 4)], 3),
                _ => (&[(0, 0), (0, 2), (1, 0), (1, 2)], 2),
            };
            for (column, row) in Face::ALL.map(net::face_spot) {
                spots.iter().for_each(|(y, x)| put(row * side + y, column * (2 * side + 1) + x));
            }
        }
        lines.iter().filter(|it| !it.is_empty()).map(|it| String::from_iter(it) + "\n").collect()
    }
}
