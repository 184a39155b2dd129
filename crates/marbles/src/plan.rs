//! Choosing how often to rotate and which marbles go backward, so that the moves are fewest.
//!
//! The board is a ring under a head. Each rotation moves the head one place forward, and each
//! switch moves one marble forward and one backward. The steps and rules named here are those of
//! the proof in `docs/inside/marbles.md`.

use std::cmp::Reverse;

use crate::Board;

/// All that is needed to write out a shortest solution.
#[derive(Clone, Debug)]
pub struct Plan {
    /// How far forward the marble at each place goes in all; negative for backward.
    pub travel: Vec<i64>,
    pub rotations: u64,
    /// No solution has fewer moves than this.
    pub length: u64,
}

/// A marble, once it is known where the head ends.
#[derive(Clone, Copy)]
struct Marble {
    place: i64,
    /// How far it is from home going forward. Going backward, it is N less this.
    ahead: i64,
}

impl Marble {
    /// Its place from 1 to N: the order in which the head can first move each marble back.
    fn turn(self, n: i64) -> i64 {
        if self.place == 0 { n } else { self.place }
    }

    /// The fewest rotations that can bring it home backward, at one place a lap (rule 1).
    fn deadline(self, n: i64) -> i64 {
        self.turn(n) - 1 + (n - self.ahead - 1) * (n - 1)
    }
}

/// The board as seen for one final place of the head.
struct Ending {
    n: i64,
    /// Where the head ends.
    head: i64,
    /// Farthest ahead first, which is both cheapest and quickest to send backward.
    marbles: Vec<Marble>,
}

impl Plan {
    /// The plan of a shortest solution, in time N² and space N.
    pub fn shortest(board: &Board) -> Plan {
        if board.size() < 2 {
            return Plan { travel: vec![0; board.size()], rotations: 0, length: 0 };
        }
        let mut ending = Ending::first(board);
        let n = ending.n;
        // N times the switches is this, plus the sum of the squares of the travels (step 2).
        let offsets = board.marbles().zip(0..).map(|(marble, place)| marble as i64 - place);
        let base = n * inversions(board) - offsets.map(|offset| offset * offset).sum::<i64>();

        let mut best = Plan { travel: Vec::new(), rotations: 0, length: u64::MAX };
        let mut backward = Vec::new();
        for _ in 0..n {
            let count = ending.backward_count();
            let (cheapest, fewest) = (&ending.marbles[..count], ending.fewest_rotations(count));
            let all_forward: i64 = ending.marbles.iter().map(|marble| marble.ahead.pow(2)).sum();
            let length = |rotations: i64, backward: &[Marble]| {
                let change: i64 = backward.iter().map(|marble| n - 2 * marble.ahead).sum();
                (rotations + (base + all_forward) / n + change) as u64
            };
            // With one more lap the cheapest marbles meet every rule, so later laps gain nothing.
            for rotations in [fewest, fewest + n] {
                if length(rotations, cheapest) < best.length
                    && ending.choose(count, rotations, &mut backward)
                    && length(rotations, &backward) < best.length
                {
                    best = Plan {
                        travel: ending.travel(&backward),
                        rotations: rotations as u64,
                        length: length(rotations, &backward),
                    };
                }
            }
            ending.advance();
        }
        best
    }
}

impl Ending {
    /// The ending with the head back at place 0.
    fn first(board: &Board) -> Ending {
        let n = board.size() as i64;
        let marble = |(home, place)| Marble { place, ahead: (home as i64 - place).rem_euclid(n) };
        let mut marbles: Vec<_> = board.marbles().zip(0i64..).map(marble).collect();
        marbles.sort_unstable_by_key(|marble| (Reverse(marble.ahead), marble.turn(n)));
        Ending { n, head: 0, marbles }
    }

    /// Lets the head end one place later, and every home with it.
    fn advance(&mut self) {
        self.head += 1;
        self.marbles.iter_mut().for_each(|marble| marble.ahead += 1);
        let home = self.marbles.partition_point(|marble| marble.ahead == self.n);
        self.marbles[..home].iter_mut().for_each(|marble| marble.ahead = 0);
        self.marbles.rotate_left(home);
    }

    /// How many marbles go backward: so many that the travels add up to zero.
    fn backward_count(&self) -> usize {
        (self.marbles.iter().map(|marble| marble.ahead).sum::<i64>() / self.n) as usize
    }

    /// The fewest rotations that end here and meet the deadlines of `count` marbles.
    fn fewest_rotations(&self, count: usize) -> i64 {
        let deadline = self.marbles[..count].last().map_or(0, |last| last.deadline(self.n));
        deadline + (self.head - deadline).rem_euclid(self.n)
    }

    /// Fills `backward` with the cheapest `count` marbles that meet the three rules, if any do.
    fn choose(&self, count: usize, rotations: i64, backward: &mut Vec<Marble>) -> bool {
        let n = self.n;
        let (laps, cut) = ((rotations + 1) / n, (rotations + 1) % n);
        // Rule 2: few marbles can go forward over both the head's start and the cut.
        let is_late = |marble: &Marble| marble.place + marble.ahead > n + cut;
        let late = self.marbles.iter().filter(|marble| is_late(marble)).count() as i64;
        let mut late_wanted = (late - (laps - 1).max(0)).max(0);
        // Rule 3: few can go backward over both.
        let is_early = |marble: &Marble| marble.place + marble.ahead <= cut;
        let mut early_allowed = laps + 1 + cut - n;

        let mut free = count as i64 - late_wanted;
        backward.clear();
        let in_time = |marble: &&Marble| marble.ahead > 0 && marble.deadline(n) <= rotations;
        for marble in self.marbles.iter().take_while(in_time) {
            if is_late(marble) && late_wanted > 0 {
                late_wanted -= 1;
            } else if free > 0 && (!is_early(marble) || early_allowed > 0) {
                free -= 1;
                early_allowed -= i64::from(is_early(marble));
            } else {
                continue;
            }
            backward.push(*marble);
        }
        late_wanted == 0 && free == 0
    }

    fn travel(&self, backward: &[Marble]) -> Vec<i64> {
        let mut travel = vec![0; self.marbles.len()];
        self.marbles.iter().for_each(|marble| travel[marble.place as usize] = marble.ahead);
        backward.iter().for_each(|marble| travel[marble.place as usize] -= self.n);
        travel
    }
}

/// How many pairs of marbles are out of order.
fn inversions(board: &Board) -> i64 {
    let marbles: Vec<_> = board.marbles().collect();
    let larger_before = |at: usize| marbles[..at].iter().filter(|&&m| m > marbles[at]).count();
    (0..marbles.len()).map(|at| larger_before(at) as i64).sum()
}
