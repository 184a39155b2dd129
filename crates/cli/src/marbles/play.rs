//! `tripole marbles play`: the puzzle as a game, a line at a time.

use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::Result;
use tripole_formats::write::Printable;
use tripole_marbles::{Board, Move};

use super::counted;

const HELP: &str = "s switches the first two, r rotates the first to the end (or several: rrs); \
                    ? shows the fewest moves left, h a hint; u undoes, q quits";

#[derive(clap::Args)]
pub struct Args {
    /// How many marbles
    #[arg(value_name = "N", value_parser = super::size_from(2))]
    size: usize,
    /// Deal the same board for this number in every release
    #[arg(long)]
    seed: Option<u64>,
}

struct Game {
    board: Board,
    played: Vec<Move>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut random = super::scrambler(args.seed);
    let mut dealt = Board::solved(args.size);
    while dealt.is_solved() {
        dealt = Board::random(args.size, &mut random);
    }
    let mut game = Game { board: dealt.clone(), played: Vec::new() };
    let (mut out, mut lines) = (io::stdout(), io::stdin().lock().split(b'\n'));
    writeln!(out, "Put the marbles in order.\n{HELP}\n{dealt}")?;
    while !game.board.is_solved() {
        if io::stdin().is_terminal() {
            write!(out, "> ").and_then(|()| out.flush())?;
        }
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        match game.reply(&String::from_utf8_lossy(&line).trim().to_lowercase())? {
            Some(reply) => writeln!(out, "{reply}")?,
            None => return Ok(()),
        }
    }
    let (played, fewest) = (counted(game.played.len() as u64, "move"), dealt.solve()?.length());
    Ok(writeln!(out, "Solved in {played}; the fewest possible is {fewest}.")?)
}

impl Game {
    /// Obeys a line. `None` ends the game.
    fn reply(&mut self, line: &str) -> Result<Option<String>> {
        Ok(Some(match line {
            "q" | "quit" | "exit" => return Ok(None),
            "help" => HELP.to_owned(),
            "?" => format!("{} left at best", counted(self.board.solve()?.length(), "move")),
            "h" | "hint" => match self.board.solve()?.moves().next() {
                Some(Move::Switch) => "switch".to_owned(),
                _ => "rotate".to_owned(),
            },
            "u" | "undo" => self.undo(),
            _ => match moves(line) {
                Some(moves) => self.play(moves),
                None => format!("\"{}\" is not a move. {HELP}", Printable(line)),
            },
        }))
    }

    fn play(&mut self, moves: Vec<Move>) -> String {
        moves.iter().for_each(|&step| self.board.play(step));
        self.played.extend(moves);
        self.board.to_string()
    }

    fn undo(&mut self) -> String {
        let Some(last) = self.played.pop() else { return "there is no move to undo".to_owned() };
        let repeats = if last == Move::Rotate { self.board.size() - 1 } else { 1 };
        (0..repeats).for_each(|_| self.board.play(last));
        self.board.to_string()
    }
}

fn moves(line: &str) -> Option<Vec<Move>> {
    let letters = line.replace("switch", "s").replace("rotate", "r").replace([' ', ','], "");
    let step = |letter| match letter {
        's' => Some(Move::Switch),
        'r' => Some(Move::Rotate),
        _ => None,
    };
    letters.chars().map(step).collect()
}
