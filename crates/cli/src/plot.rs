//! A chart as an SVG or a PNG file.

use anyhow::{Result, anyhow};
use plotters::{coord::Shift, prelude::*, style::register_font};
use tripole_batch::output::{Document, Media};

use crate::show::png;

pub const FONT: &str = "sans-serif";
const SIZE: (u32, u32) = (860, 540);

/// What can be drawn on either kind of picture.
pub trait Chart {
    fn draw<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        area: &DrawingArea<B, Shift>,
    ) -> Result<()>;
}

pub fn write(picture: &Document, chart: &impl Chart) -> Result<()> {
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| anyhow!("cannot read the plot's font"))?;
    if picture.media() == Media::Svg {
        let mut text = String::new();
        draw(SVGBackend::with_string(&mut text, SIZE), chart)?;
        return picture.write(text);
    }
    let mut pixels = vec![[0; 3]; (SIZE.0 * SIZE.1) as usize];
    draw(BitMapBackend::with_buffer(pixels.as_flattened_mut(), SIZE), chart)?;
    let opaque: Vec<_> = pixels.into_iter().map(|[r, g, b]| [r, g, b, u8::MAX]).collect();
    picture.write(png::file(&opaque, SIZE.0 as usize)?)
}

fn draw(backend: impl DrawingBackend<ErrorType: 'static>, chart: &impl Chart) -> Result<()> {
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;
    chart.draw(&area)?;
    Ok(area.present()?)
}
