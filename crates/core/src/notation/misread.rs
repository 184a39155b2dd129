//! Finding the one sticker that a camera or a typist got wrong.

/// The one sticker whose change makes `symbols` legal, and the symbol that it would have to be.
/// There is none if several would do. A legal puzzle has `per_face` stickers of each colour.
pub fn misread_sticker(
    symbols: &[char],
    per_face: usize,
    is_legal: impl Fn(&[char]) -> bool,
) -> Option<(usize, char)> {
    let count = |symbol: char| symbols.iter().filter(|&&other| other == symbol).count();
    let missing = symbols.iter().copied().find(|&symbol| count(symbol) == per_face - 1)?;
    let mut fixes = (0..symbols.len()).filter(|&at| {
        let is_spare = [1, per_face + 1].contains(&count(symbols[at]));
        is_spare && is_legal(&[&symbols[..at], &[missing], &symbols[at + 1..]].concat())
    });
    fixes.next().filter(|_| fixes.next().is_none()).map(|at| (at, missing))
}
