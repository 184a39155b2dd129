//! Convex polygons, of which every picture but the 3x3x3's is made.

use crate::Colour;

/// Across and down.
pub type Point = [f32; 2];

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
    pub(crate) fn shrunk(&self, by: f32, scale: f32) -> Polygon {
        let lines = self.lines();
        let corner = |at: usize| {
            let ([a, b, c], [d, e, f]) = (lines[(at + lines.len() - 1) % lines.len()], lines[at]);
            let (c, f) = (by - c, by - f);
            [c * e - b * f, a * f - c * d].map(|it| scale * it / (a * e - b * d))
        };
        Polygon { corners: (0..lines.len()).map(corner).collect(), ..*self }
    }

    /// It as an SVG element, on a line of its own.
    pub(crate) fn svg(&self) -> String {
        let points = Vec::from_iter(self.corners.iter().map(|[x, y]| format!("{x:.1},{y:.1}")));
        format!("<polygon points=\"{}\" fill=\"{}\"/>\n", points.join(" "), self.colour)
    }
}

/// The point that is this `share` of the way from `a` to `b`.
pub(crate) fn between(a: Point, b: Point, share: f32) -> Point {
    [0, 1].map(|i| a[i] + share * (b[i] - a[i]))
}

/// The point that is `far` from `from`, at so many `degrees` clockwise from straight down.
pub(crate) fn towards([x, y]: Point, degrees: f32, far: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x - far * sin, y + far * cos]
}

/// The mean of `corners`.
pub(crate) fn middle(corners: &[Point]) -> Point {
    [0, 1].map(|i| corners.iter().map(|it| it[i]).sum::<f32>() / corners.len() as f32)
}
