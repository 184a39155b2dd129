//! The benchmark as a picture: time for a cube against the depth limit, a line for each thread count.

use anyhow::Result;
use plotters::prelude::*;

use super::Row;

const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

pub(super) fn svg(title: &str, rows: &[Row]) -> Result<String> {
    let point = |row: &Row| (i32::from(row.depth), row.cubes_per_second.recip());
    let (depths, times): (Vec<i32>, Vec<f64>) = rows.iter().map(point).unzip();
    let depths = depths[0] - 1..depths[depths.len() - 1] + 1;
    let decade = |time: f64, round: fn(f64) -> f64| 10f64.powf(round(time.log10()));
    let times = decade(times.iter().copied().fold(f64::MAX, f64::min), f64::floor)
        ..decade(times.iter().copied().fold(0.0, f64::max) * 1.01, f64::ceil);

    let mut text = String::new();
    {
        let area = SVGBackend::with_string(&mut text, (720, 460)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(72)
            .build_cartesian_2d(depths, times.log_scale())?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .label_style(("sans-serif", 15))
            .x_desc("depth limit")
            .y_desc("time for a cube")
            .y_label_formatter(&|&seconds| match seconds {
                ..0.999e-3 => format!("{:.0} µs", seconds * 1e6),
                ..0.999 => format!("{:.0} ms", seconds * 1e3),
                _ => format!("{seconds:.0} s"),
            })
            .draw()?;
        for (series, colour) in rows.chunk_by(|a, b| a.depth < b.depth).zip(COLOURS.iter().cycle())
        {
            let style = colour.stroke_width(2);
            chart
                .draw_series(
                    LineSeries::new(series.iter().map(point), style.filled()).point_size(4),
                )?
                .label(format!("threads: {}", series[0].threads))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 15));
        legend.background_style(WHITE).draw()?;
        area.present()?;
    }
    Ok(text)
}
