//! A chart as an SVG or a PNG file.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use plotters::{coord::Shift, prelude::*, style::register_font};

use crate::{
    overwrite::{Kind, Overwrite},
    show::png,
};

pub const FONT: &str = "sans-serif";
const SIZE: (u32, u32) = (860, 540);

/// What can be drawn on either kind of picture.
pub trait Chart {
    fn draw<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        area: &DrawingArea<B, Shift>,
    ) -> Result<()>;
}

/// Fails if no chart could be written to `path`, so that no work is spent on one.
pub fn check(path: &Path, overwrite: Overwrite) -> Result<Kind> {
    let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Kind::Svg,
        Some("png") => Kind::Png,
        _ => bail!("the plot is an SVG or a PNG file; end its name with .svg or .png"),
    };
    overwrite.check(path, kind).map(|()| kind)
}

pub fn write(path: &Path, overwrite: Overwrite, chart: &impl Chart) -> Result<()> {
    let kind = check(path, overwrite)?;
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| anyhow!("cannot read the plot's font"))?;
    if matches!(kind, Kind::Svg) {
        let mut text = String::new();
        draw(SVGBackend::with_string(&mut text, SIZE), chart)?;
        return overwrite.write(path, kind, text);
    }
    let mut pixels = vec![[0; 3]; (SIZE.0 * SIZE.1) as usize];
    draw(BitMapBackend::with_buffer(pixels.as_flattened_mut(), SIZE), chart)?;
    let opaque: Vec<_> = pixels.into_iter().map(|[r, g, b]| [r, g, b, u8::MAX]).collect();
    overwrite.write(path, kind, png::file(&opaque, SIZE.0 as usize)?)
}

fn draw(backend: impl DrawingBackend<ErrorType: 'static>, chart: &impl Chart) -> Result<()> {
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;
    chart.draw(&area)?;
    Ok(area.present()?)
}
