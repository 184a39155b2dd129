//! The packed cube against the plain sticker model, which shares no code with it.

use tripole_core::{
    Alg, Cube, Face, Metric, Move, Scrambler, Stickers, Symmetry,
    simd::{Kernel, Routine, Simd},
};
use tripole_model as model;

fn spelled(moves: &[Move]) -> model::Sequence {
    moves.iter().map(|turn| format!("{turn} ")).collect::<String>().parse().unwrap()
}

fn modelled(moves: &[Move]) -> model::Cube {
    model::Cube::solved().after(&spelled(moves))
}

fn stickers(cube: &Cube) -> model::Cube {
    Stickers::from(cube).to_string().parse().unwrap()
}

fn sequences(count: usize) -> impl Iterator<Item = Vec<Move>> {
    let mut scrambler = Scrambler::new(54);
    (0..count).map(move |n| scrambler.moves(Metric::Axial, 1 + n % 25))
}

struct Product<'a>(&'a [Cube]);

impl Routine for Product<'_> {
    type Output = Cube;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Cube {
        self.0.iter().fold(Cube::SOLVED, |product, factor| product.compose(factor, kernel))
    }
}

#[test]
fn each_of_the_45_moves_turns_the_stickers_that_it_names() {
    for turn in Move::all() {
        assert_eq!(stickers(turn.cube()), modelled(&[turn]), "{turn}");
    }
}

#[test]
fn every_kernel_composes_moves_and_whole_cubes_as_the_model_does() {
    for moves in sequences(200) {
        let mut factors: Vec<Cube> = moves.iter().map(|turn| *turn.cube()).collect();
        factors.push(Cube::SOLVED.after(moves.iter().copied()));
        let twice = modelled(&moves.repeat(2));
        for simd in Simd::available() {
            assert_eq!(stickers(&simd.run(Product(&factors))), twice, "{simd}: {moves:?}");
        }
    }
}

#[test]
fn the_inverse_is_the_cube_that_the_moves_solve() {
    for moves in sequences(200) {
        let inverse = Cube::SOLVED.after(moves.iter().copied()).inverse();
        assert_eq!(stickers(&inverse).after(&spelled(&moves)), model::Cube::solved());
    }
}

#[test]
fn the_48_symmetries_are_the_grips_and_their_mirror_images() {
    for moves in sequences(25) {
        let (alg, plain) = (Alg::from_iter(moves.iter().copied()), modelled(&moves));
        let views: Vec<_> = plain.grips().chain(plain.mirrored().grips()).collect();
        for symmetry in Symmetry::all() {
            let is_image = |view: &model::Cube| {
                let lands =
                    |&face: &Face| view.centres()[symmetry.face(face) as usize] == face.letter();
                Face::ALL.iter().all(lands)
            };
            let place = views.iter().position(is_image).unwrap();
            assert_eq!(symmetry.is_reflection(), place >= 24);
            assert_eq!(stickers(&symmetry.cube(&alg.cube())), views[place].renamed());
            assert_eq!(stickers(&symmetry.alg(&alg).cube()), views[place].renamed());
        }
    }
}

#[test]
fn lengths_agree_where_no_slice_turn_is_needed() {
    for moves in sequences(100) {
        for metric in [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm] {
            let counted = spelled(&moves).length(metric.name().parse().unwrap());
            assert_eq!(Alg::from_iter(moves.iter().copied()).length(metric), counted);
        }
    }
}
