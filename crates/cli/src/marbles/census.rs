//! `tripole marbles census`: how many boards lie at each distance.

use std::io;

use anyhow::{Result, bail, ensure};
use tripole_formats::write::Rows;
use tripole_marbles::{Census, Level};
use tripole_tables::{Size, memory};

use super::counted;
use crate::{args::Global, events::say, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// How many marbles; 12 take 120 MB, and 13 take 1.6 GB
    #[arg(value_name = "N", value_parser = super::size_from(1))]
    size: usize,
}

#[derive(serde::Serialize)]
struct Row {
    distance: u32,
    count: u64,
}

pub fn run(global: &Global, args: &Args) -> Result<()> {
    check_fit(args.size, memory::available())?;
    // Every row is out as soon as it is known, so there is nothing to wind down.
    interrupt::cancel_on_signals()?;
    let (pool, mut census) = (super::pool(global)?, Census::new(args.size)?);
    let mut rows = Rows::new(global.format.unwrap_or_default(), io::stdout());
    let (mut total, mut last) = (0, None);
    while let Some(level) = pool.install(|| census.next()) {
        rows.write(&Row { distance: level.distance, count: level.count })?;
        total += level.count;
        last = Some(level);
    }
    let Level { distance, count, examples } = last.expect("the solved board is a level");
    let (all, moves) = (counted(total, "board"), counted(distance.into(), "move"));
    let among = if count > examples.len() as u64 { ", among them" } else { "" };
    say(format_args!("{all}; the hardest, at {moves}: {}{among}", counted(count, "board")));
    examples.iter().for_each(say);
    Ok(())
}

fn check_fit(size: usize, available: u64) -> Result<()> {
    let fits = |&size: &usize| Census::bytes(size).is_some_and(|bytes| bytes <= available);
    let advice = format!("the largest that fits here is {}", (1..).take_while(fits).count());
    let Some(bytes) = Census::bytes(size) else {
        bail!("a census of {size} marbles needs more memory than any machine has; {advice}")
    };
    ensure!(
        bytes <= available,
        "a census of {size} marbles needs {} of memory, and {} is free; {advice}",
        Size(bytes),
        Size(available),
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirteen_marbles_fit_in_four_gibibytes_and_fourteen_do_not() {
        assert!(check_fit(13, 4 << 30).is_ok());
        let refusal = check_fit(14, 4 << 30).unwrap_err().to_string();
        assert!(refusal.ends_with("the largest that fits here is 13"), "{refusal}");
    }
}
