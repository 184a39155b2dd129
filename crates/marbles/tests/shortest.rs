//! The solver and the census against a plain breadth-first search and published numbers.

use std::collections::VecDeque;

use tripole_core::{Perm, Scrambler};
use tripole_marbles::{Board, Census, Level, Move};

/// The hardest board's distance, for 1 marble and up (OEIS A039745).
const HARDEST: [u64; 10] = [0, 1, 2, 6, 11, 18, 25, 35, 45, 58];

/// The reversed board's distance, for 1 marble and up (OEIS A048200).
const REVERSED: [u64; 14] = [0, 1, 2, 4, 10, 15, 23, 32, 42, 55, 67, 84, 98, 119];

fn board(marbles: impl Iterator<Item = usize>) -> Board {
    Board::from_marbles(&marbles.collect::<Vec<_>>()).unwrap()
}

fn length(board: &Board) -> u64 {
    board.solve().unwrap().length()
}

/// The distance of every board, by rank.
fn plain_search(size: usize) -> Vec<u8> {
    let mut distances = vec![u8::MAX; Perm::count(size) as usize];
    distances[0] = 0;
    let mut queue = VecDeque::from([(Perm::IDENTITY, 0)]);
    while let Some((perm, distance)) = queue.pop_front() {
        for before in [perm.swap(0, 1), perm.rotate_right(size)] {
            let known = &mut distances[before.rank(size) as usize];
            if *known == u8::MAX {
                *known = distance + 1;
                queue.push_back((before, distance + 1));
            }
        }
    }
    distances
}

fn check_every_board(size: usize) {
    let mut counts = vec![0; HARDEST[size - 1] as usize + 1];
    for (distance, rank) in plain_search(size).into_iter().zip(0..) {
        let board = board(Perm::unrank(size, rank).items(size));
        assert_eq!(length(&board), u64::from(distance), "{board}");
        counts[usize::from(distance)] += 1;
    }
    let levels: Vec<Level> = Census::new(size).unwrap().collect();
    assert_eq!(levels.iter().map(|level| level.count).collect::<Vec<_>>(), counts);
    for Level { distance, count, examples } in levels {
        assert_eq!(examples.len(), Level::EXAMPLES.min(count as usize));
        assert!(examples.iter().all(|board| length(board) == u64::from(distance)));
    }
}

#[test]
fn solver_and_census_agree_with_plain_search_on_every_board_up_to_9() {
    (2..=9).for_each(check_every_board);
}

#[test]
#[ignore = "solves 3.6 million boards"]
fn solver_and_census_agree_with_plain_search_on_every_board_of_10() {
    check_every_board(10);
}

#[test]
fn the_census_has_the_published_counts() {
    let counts = |size| Census::new(size).unwrap().map(|level| level.count).collect::<Vec<_>>();
    assert_eq!([counts(0), counts(1)], [[1], [1]]);
    assert_eq!(counts(4), [1, 2, 3, 5, 5, 5, 3]);
    assert_eq!(counts(5), [1, 2, 3, 5, 8, 12, 15, 20, 22, 19, 11, 2]);
}

#[test]
fn the_census_takes_two_bits_a_board() {
    assert_eq!(Census::bytes(13), Some(Perm::count(13) / 4));
    assert!(Census::new(17).is_err());
}

#[test]
fn known_boards_have_their_published_lengths() {
    for (known, size) in REVERSED.into_iter().zip(1..) {
        assert_eq!(length(&board((0..size).rev())), known, "{size} marbles");
    }
    assert_eq!(length(&"3 6 7 4 1 0 8 2 5".parse().unwrap()), 30);
    let example: Board = "1 3 0 2".parse().unwrap();
    assert_eq!((length(&example), example.bubble_sort_length()), (3, 7));
    assert_eq!(length(&Board::solved(0)), 0);
}

/// A function that is 0 only when solved, and else one more than its least value after a move, is
/// the distance. This checks that equation where no search can go.
#[test]
fn lengths_of_large_boards_are_consistent_with_their_neighbours() {
    let mut random = Scrambler::new(7);
    let after = |board: &Board, step| {
        let mut next = board.clone();
        next.play(step);
        next
    };
    for size in (11..=40).chain([64, 101]) {
        for mut board in [Board::solved(size), Board::random(size, &mut random)] {
            for _ in 0..400 {
                let next = [after(&board, Move::Switch), after(&board, Move::Rotate)];
                if !board.is_solved() {
                    assert_eq!(length(&board), 1 + length(&next[0]).min(length(&next[1])));
                }
                // Undoing moves leads away from the solved board through every distance.
                if random.below(3) == 0 {
                    board.play(Move::Switch);
                }
                (1..size).for_each(|_| board.play(Move::Rotate));
            }
        }
    }
}

#[test]
fn a_thousand_marbles_take_under_a_million_moves() {
    for board in [board((0..1000).rev()), Board::random(1000, &mut Scrambler::new(1))] {
        let solution = board.solve().unwrap();
        assert!(solution.length() < 1_000_000);
        assert_eq!(solution.to_string().len() as u64, solution.length());
    }
}
