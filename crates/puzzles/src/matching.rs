//! Giving each place a piece of its own, where only some pieces fit some places.

/// For each of `count` places a different one of `count` pieces that `fits` it, if there is a way.
///
/// This is Kuhn's method of augmenting paths.
pub(crate) fn perfect(count: usize, fits: &dyn Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    let mut places = vec![None; count];
    for place in 0..count {
        augment(place, fits, &mut places, &mut vec![false; count]).then_some(())?;
    }
    let mut pieces = vec![0; count];
    places.into_iter().flatten().enumerate().for_each(|(piece, place)| pieces[place] = piece);
    Some(pieces)
}

/// Finds `place` a piece: a free one, or else one whose place can take another.
fn augment(
    place: usize,
    fits: &dyn Fn(usize, usize) -> bool,
    places: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    let free = (0..places.len()).find(|&piece| places[piece].is_none() && fits(place, piece));
    let found = free.or_else(|| {
        (0..places.len()).find(|&piece| {
            fits(place, piece)
                && !std::mem::replace(&mut tried[piece], true)
                && places[piece].is_some_and(|other| augment(other, fits, places, tried))
        })
    });
    found.map(|piece| places[piece] = Some(place)).is_some()
}
