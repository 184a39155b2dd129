//! A case of an algorithm set from above, with the front at the bottom, as each puzzle's solvers draw it.

use tripole_registry::{GRAY, Picture};

use super::{
    Net,
    faces::{self, CORNER_SHARE, Face},
};
use crate::{
    Colour,
    polygon::{Point, Polygon, between, towards},
};

/// The picture is 100 by 100.
const MIDDLE: Point = [50.0; 2];

/// The faces that are seen, each with the number of its first sticker.
type CaseView = Vec<(Face, usize)>;

impl Net {
    /// The picture of a case as an SVG element: the smallest view that hides nothing unsolved, or else the net.
    pub fn case_svg(&self, letters: &str) -> String {
        let (views, implied): (Vec<CaseView>, &[usize]) = match self.puzzle.picture {
            Picture::Cube2 => {
                let view =
                    |rows, half| cube(&faces::cube2_face(2), &faces::cube2_face(rows), half, half);
                (vec![view(1, 36.0), view(2, 26.0)], &[])
            }
            Picture::Skewb => {
                (vec![cube(&faces::skewb_face(), &faces::skewb_face(), 21.0, 27.0)], &[])
            }
            // The other edges tell what is under the front one.
            Picture::Pyraminx => (vec![pyraminx(&self.faces)], &[29]),
            Picture::Megaminx => (vec![megaminx()], &[]),
            Picture::Cube3 => (Vec::new(), &[]),
        };
        let places = |(face, first): &(Face, usize)| *first..first + face.stickers.len();
        let (solved, bytes) = (self.puzzle.solved().into_bytes(), letters.as_bytes());
        let shows_all = |view: &CaseView| {
            let is_seen =
                |at: &usize| implied.contains(at) || view.iter().any(|it| places(it).contains(at));
            bytes.len() == solved.len()
                && (0..solved.len())
                    .all(|at| [solved[at], GRAY].contains(&bytes[at]) || is_seen(&at))
        };
        let Some(view) = views.into_iter().find(shows_all) else { return self.svg(letters) };
        let seen = String::from_iter(view.iter().flat_map(places).map(|at| char::from(bytes[at])));
        let faces = Vec::from_iter(view.into_iter().map(|(face, _)| face));
        // Many small stickers need thin lines between them.
        let gap = if seen.len() > 20 { 1.6 } else { 2.4 };
        let polygons = self.painted(&faces, &seen, gap, 1.0);
        let (body, stickers) = polygons.split_at(faces.len());
        let [body, stickers] =
            [body, stickers].map(|it| String::from_iter(it.iter().map(Polygon::svg)));
        format!(
            "<svg viewBox=\"0 0 100 100\" role=\"img\" aria-label=\"The puzzle from above\">\
             <g stroke=\"{}\" stroke-width=\"{gap}\" stroke-linejoin=\"round\">{body}</g>{stickers}</svg>",
            Colour::PLASTIC
        )
    }
}

/// A face in the unit square, stretched over the four `corners`, clockwise from its top left one.
fn stretched(face: &Face, [a, b, c, d]: [Point; 4]) -> Face {
    face.mapped(|[x, y]| between(between(a, b, x), between(d, c, x), y))
}

/// The `top` face, and a `side` folded out from each edge. Those are `near` and `far` wide, by halves.
fn cube(top: &Face, side: &Face, near: f32, far: f32) -> CaseView {
    const EDGE: f32 = 48.5;
    let at =
        |degrees: f32, across, out| towards(towards(MIDDLE, degrees, out), degrees - 90.0, across);
    let corners = [(-near, -near), (near, -near), (near, near), (-near, near)];
    let mut view = vec![(stretched(top, corners.map(|(x, y)| at(0.0, x, y))), 0)];
    // F, L, B and R, by their places in URFDLB.
    for (degrees, nth) in [(0.0, 2), (90.0, 4), (180.0, 5), (270.0, 1)] {
        let corners = [(-near, near), (near, near), (far, EDGE), (-far, EDGE)];
        view.push((
            stretched(side, corners.map(|(x, y)| at(degrees, x, y))),
            nth * top.stickers.len(),
        ));
    }
    view
}

/// The three faces of `net` that meet at the top vertex.
fn pyraminx(net: &[Face]) -> CaseView {
    let u = [50.0, 64.0];
    let [l, b, r] = [60.0, 180.0, 300.0].map(|degrees| towards(u, degrees, 56.0));
    let face = |(nth, [p, q, r]): (usize, [Point; 3])| {
        let [a, b, c] = [0, 1, 2].map(|at| net[nth].outline[at]);
        let area =
            |[x, y]: Point, b: Point, c: Point| (b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x);
        // A point keeps its share of each vertex.
        let map = |it: Point| {
            [0, 1].map(|i| {
                (area(it, b, c) * p[i] + area(it, c, a) * q[i] + area(it, a, b) * r[i])
                    / area(a, b, c)
            })
        };
        (net[nth].mapped(map), nth * net[nth].stickers.len())
    };
    [[u, r, l], [l, b, u], [r, u, b]].into_iter().enumerate().map(face).collect()
}

/// U, and the top row of each face around it.
fn megaminx() -> CaseView {
    let [top, rim] = [38.5, 51.0].map(|radius| faces::pentagon([50.0, 55.0], radius, 0.0));
    // F, L, BL, BR and R, by their places among the faces. A row runs against the clockwise edge of U.
    let side = |(edge, nth): (usize, usize)| {
        let along =
            |face: &Face, share| between(face.outline[(edge + 1) % 5], face.outline[edge], share);
        let part = |from: f32, to: f32| {
            let (near, middle) = (|it| along(&top, it), along(&top, 0.5));
            // The cuts are at right angles to the edge, and the ends meet those of the next rows.
            let far = |it: f32| match it {
                0.0 | 1.0 => along(&rim, it),
                _ => [0, 1].map(|i| near(it)[i] + along(&rim, 0.5)[i] - middle[i]),
            };
            vec![near(from), near(to), far(to), far(from)]
        };
        let cuts = [0.0, CORNER_SHARE, 1.0 - CORNER_SHARE, 1.0];
        let stickers = cuts.windows(2).map(|it| part(it[0], it[1])).collect();
        (Face { outline: part(0.0, 1.0), stickers }, nth * top.stickers.len() + 1)
    };
    let sides = [1, 5, 4, 3, 2].into_iter().enumerate().map(side);
    [(top.clone(), 0)].into_iter().chain(sides).collect()
}

#[cfg(test)]
mod tests {
    use tripole_model::{Metric, SmallPuzzle};
    use tripole_registry::{BuiltIn, CUBE2, MEGAMINX, PYRAMINX, SKEWB};

    use super::*;
    use crate::{Scheme, polygon::middle};

    fn model(puzzle: &BuiltIn, moves: &str) -> SmallPuzzle {
        SmallPuzzle::solved(puzzle.id).unwrap().after(moves, Metric::Htm).unwrap().0
    }

    #[test]
    fn a_turn_about_the_top_turns_the_picture() {
        let (square, skewb) = (faces::cube2_face(2), faces::skewb_face());
        for (puzzle, view, turn, [x0, y0], degrees) in [
            (CUBE2, cube(&square, &square, 26.0, 26.0), "y", MIDDLE, 90f32),
            (SKEWB, cube(&skewb, &skewb, 24.0, 48.0), "y", MIDDLE, 90.0),
            (PYRAMINX, pyraminx(&faces::pyraminx()), "U", [50.0, 64.0], 120.0),
            (MEGAMINX, megaminx(), "U", [50.0, 55.0], 72.0),
        ] {
            let stickers = view.iter().flat_map(|(face, first)| {
                (*first..).zip(face.stickers.iter().map(|it| middle(it)))
            });
            let spots = std::collections::BTreeMap::from_iter(stickers);
            let (turned, (sin, cos)) = (model(puzzle, turn), degrees.to_radians().sin_cos());
            for (&place, to) in
                spots.iter().filter(|it| usize::from(turned.origins()[*it.0]) != *it.0)
            {
                let [x, y] = spots[&usize::from(turned.origins()[place])];
                let (x, y) = (x - x0, y - y0);
                let miss = (x0 + x * cos - y * sin - to[0]).hypot(y0 + x * sin + y * cos - to[1]);
                assert!(miss < 0.01, "{puzzle:?}, sticker {place}");
            }
        }
    }

    #[test]
    fn the_view_shows_all_that_is_unsolved() {
        for (puzzle, moves, polygons) in [
            (CUBE2, "R U R' U R U2 R'", 5 + 12),
            (CUBE2, "R2 F2 R2", 5 + 20),
            (CUBE2, "R", 6 + 24),
            (PYRAMINX, "R U R'", 3 + 27),
            (PYRAMINX, "B", 4 + 36),
            (MEGAMINX, "R U R' U R U2' R'", 6 + 26),
            (MEGAMINX, "R U R'", 12 + 132),
        ] {
            let svg = Net::of(puzzle, &Scheme::default())
                .unwrap()
                .case_svg(&model(puzzle, moves).to_string());
            assert_eq!(svg.matches("<polygon").count(), polygons, "{puzzle:?}: {moves}");
        }
    }
}
