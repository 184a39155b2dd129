//! Prints the mean lengths of shortest solutions and of bubble sort, as in `docs/reference/marbles.md`.

use tripole_core::Scrambler;
use tripole_marbles::{Board, FailedReplay};

fn main() -> Result<(), FailedReplay> {
    println!("marbles\tboards\tshortest\tbubble sort");
    for (size, boards) in [(10, 100_000), (100, 10_000), (1000, 200)] {
        let mut random = Scrambler::new(1);
        let (mut shortest, mut bubble) = (0, 0);
        for _ in 0..boards {
            let board = Board::random(size, &mut random);
            shortest += board.solve()?.length();
            bubble += board.bubble_sort_length();
        }
        let mean = |total: u64| total as f64 / f64::from(boards);
        println!("{size}\t{boards}\t{:.1}\t{:.1}", mean(shortest), mean(bubble));
    }
    Ok(())
}
