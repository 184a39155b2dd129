//! A net's tiles or polygons as a PNG file.

use tripole_draw::{
    picture::{self, Tile},
    polygon::Polygon,
};

/// Pixels for each unit of the picture, so that it stays sharp on dense screens.
const SCALE: usize = 2;
const WIDTH: usize = SCALE * picture::WIDTH;
const HEIGHT: usize = SCALE * picture::HEIGHT;

/// The file's bytes. The background is transparent.
pub fn encode(tiles: &[Tile]) -> Result<Vec<u8>, png::EncodingError> {
    let mut pixels = vec![[0; 4]; WIDTH * HEIGHT];
    for tile in tiles {
        let size = SCALE * tile.size;
        for (y, x) in (0..size).flat_map(|y| (0..size).map(move |x| (y, x))) {
            let pixel = &mut pixels[(SCALE * tile.y + y) * WIDTH + SCALE * tile.x + x];
            *pixel = over(*pixel, tile.colour.0, coverage(tile, x, y));
        }
    }
    file(&pixels, WIDTH)
}

/// The same for polygons, in a picture of this `size`.
pub fn encode_polygons(
    polygons: &[Polygon],
    size: [usize; 2],
) -> Result<Vec<u8>, png::EncodingError> {
    let [width, height] = size.map(|it| SCALE * it);
    let mut pixels = vec![[0; 4]; width * height];
    for polygon in polygons {
        let span = |axis: usize, most: usize| {
            let ends = polygon.corners.iter().map(|corner| (SCALE as f32 * corner[axis]) as usize);
            ends.clone().min().unwrap_or(0)..ends.max().map_or(0, |last| most.min(last + 1))
        };
        let lines = polygon.lines();
        for (y, x) in span(1, height).flat_map(|y| span(0, width).map(move |x| (y, x))) {
            let inside = |&[a, b, c]: &[f32; 3]| {
                a * (x as f32 + 0.5) + b * (y as f32 + 0.5) + c * SCALE as f32
            };
            let coverage = lines.iter().map(inside).fold(0.5, f32::min) + 0.5;
            if coverage > 0.0 {
                pixels[y * width + x] = over(pixels[y * width + x], polygon.colour.0, coverage);
            }
        }
    }
    file(&pixels, width)
}

/// A PNG file of rows of RGBA pixels.
pub fn file(pixels: &[[u8; 4]], width: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// How much of a pixel of the tile's square is inside its rounded corners, from 0 to 1.
fn coverage(tile: &Tile, x: usize, y: usize) -> f32 {
    let (half, radius) = ((SCALE * tile.size) as f32 / 2.0, (SCALE * tile.radius) as f32);
    let [dx, dy] = [x, y].map(|n| ((n as f32 + 0.5 - half).abs() - (half - radius)).max(0.0));
    (radius - dx.hypot(dy) + 0.5).clamp(0.0, 1.0)
}

/// `colour` laid over a pixel. A tile lies either on nothing or wholly on an opaque one.
fn over(pixel: [u8; 4], colour: [u8; 3], coverage: f32) -> [u8; 4] {
    let mix = |under: u8, top: u8| {
        (f32::from(under) * (1.0 - coverage) + f32::from(top) * coverage).round() as u8
    };
    let [red, green, blue] =
        if pixel[3] == 0 { colour } else { std::array::from_fn(|i| mix(pixel[i], colour[i])) };
    [red, green, blue, mix(pixel[3], 255)]
}
