//! Boards as people write them.

use std::str::FromStr;

use crate::Board;

/// Why some text or list of numbers is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBoard(String);

/// How many marbles of one kind of fault a message names.
const NAMED: usize = 5;

/// How much of a word that is not a number a message quotes.
const QUOTED: usize = 20;

impl Board {
    /// The board with these marbles, which count from 1 if none is 0.
    pub fn from_marbles(marbles: &[usize]) -> Result<Board, BadBoard> {
        let lowest = usize::from(!marbles.contains(&0));
        let mut copies = vec![0usize; marbles.len()];
        let mut strays = Vec::new();
        for &marble in marbles {
            match copies.get_mut(marble - lowest) {
                Some(count) => *count += 1,
                None => strays.push(marble),
            }
        }
        let having = |fault: fn(usize) -> bool| -> Vec<usize> {
            (0..copies.len()).filter(|&at| fault(copies[at])).map(|at| at + lowest).collect()
        };
        let missing = having(|count| count == 0);
        if missing.is_empty() {
            return Ok(Board(marbles.iter().map(|marble| marble - lowest).collect()));
        }
        let range = format!("outside {lowest} to {}", lowest + marbles.len() - 1);
        let faults = [
            name(&having(|count| count > 1), "repeated"),
            name(&strays, &range),
            name(&missing, "missing"),
        ];
        Err(BadBoard(faults.into_iter().flatten().collect::<Vec<_>>().join("; ")))
    }

    /// The words of `text` that should be marbles.
    pub fn words(text: &str) -> impl Iterator<Item = &str> {
        let separates = |c: char| c.is_whitespace() || ",;[](){}\"'".contains(c);
        text.split(separates).filter(|word| !word.is_empty())
    }
}

fn name(marbles: &[usize], fault: &str) -> Option<String> {
    let named: Vec<_> = marbles.iter().take(NAMED).map(usize::to_string).collect();
    let named = named.join(", ");
    match marbles.len() {
        0 => None,
        1 => Some(format!("marble {named} is {fault}")),
        2..=NAMED => Some(format!("marbles {named} are {fault}")),
        all => Some(format!("marbles {named} and {} more are {fault}", all - NAMED)),
    }
}

impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Board, BadBoard> {
        let refuse = |what: String| BadBoard(format!("{what}; write a board like 1 3 0 2"));
        let number = |word: &str| {
            word.parse().map_err(|_| {
                let start: String = word.chars().take(QUOTED).collect();
                refuse(format!("{start:?} is not a marble's number"))
            })
        };
        match Board::words(text).map(number).collect::<Result<Vec<usize>, _>>()?[..] {
            [] => Err(refuse("there are no marbles".to_owned())),
            [only] if only > 1 => Err(refuse(format!("marble {only} is alone"))),
            ref marbles => Board::from_marbles(marbles),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<Board>().map_or_else(|error| error.to_string(), |board| board.to_string())
    }

    #[test]
    fn any_usual_spelling_is_read() {
        for text in [" 1  3\t0 2 ", "1,3,0,2", "[1, 3, 0, 2],", "(2 4 1 3)", "\"2;4;1;3\""] {
            assert_eq!(read(text), "1 3 0 2", "{text}");
        }
        assert_eq!([read("0"), read("1")], ["0", "0"]);
    }

    #[test]
    fn faulty_marbles_are_named_as_the_user_counts() {
        assert_eq!(read("0 1 1 3"), "marble 1 is repeated; marble 2 is missing");
        assert_eq!(read("1 2 2 4"), "marble 2 is repeated; marble 3 is missing");
        assert_eq!(read("0 1 7"), "marble 7 is outside 0 to 2; marble 2 is missing");
        assert_eq!(
            read("0 0 0 0 0 0 0 0"),
            "marble 0 is repeated; marbles 1, 2, 3, 4, 5 and 2 more are missing"
        );
    }

    #[test]
    fn what_is_not_a_list_of_numbers_is_refused() {
        assert!(read("0 -1").starts_with("\"-1\" is not a marble's number"));
        assert!(read("0 \x1b[2J").starts_with("\"\\u{1b}\" is not"));
        assert!(read("[]").starts_with("there are no marbles"));
        assert!(read("1302").starts_with("marble 1302 is alone"));
    }
}
