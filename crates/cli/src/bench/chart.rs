//! The benchmark as a picture: time for a cube against the depth limit, with a line for each series.

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

use super::row::{Row, time};
use crate::plot::{Chart, FONT};

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Each series has its measured rows, and then any estimated ones.
pub struct Times(pub Vec<Vec<Row>>);

impl Chart for Times {
    fn draw<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        area: &DrawingArea<B, Shift>,
    ) -> Result<()> {
        let all = &self.0;
        let point = |row: &Row| (i32::from(row.depth), row.cubes_per_second.recip());
        let (depths, times): (Vec<i32>, Vec<f64>) = all.iter().flatten().map(point).unzip();
        let depths = depths.iter().min().unwrap_or(&1) - 1..depths.iter().max().unwrap_or(&1) + 1;
        let decade = |time: f64, round: fn(f64) -> f64| 10f64.powf(round(time.log10()));
        let times = decade(times.iter().copied().fold(f64::MAX, f64::min), f64::floor)
            ..decade(times.iter().copied().fold(0.0, f64::max) * 1.01, f64::ceil);
        let has_estimates = all.iter().flatten().any(|row| row.is_estimate);

        let mut chart = ChartBuilder::on(area)
            .caption(format!("Solving {}", all[0][0].question()), (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(80)
            .build_cartesian_2d(depths.clone(), times.log_scale())?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .label_style((FONT, 15))
            .x_labels(depths.len() + 1)
            .x_desc(if has_estimates {
                "depth limit (dashes are estimates)"
            } else {
                "depth limit"
            })
            .y_desc("time for a cube")
            .y_label_formatter(&|&seconds| time(seconds))
            .draw()?;
        for (series, colour) in all.iter().zip(COLOURS.iter().cycle()) {
            let (style, measured) =
                (colour.stroke_width(2), series.partition_point(|it| !it.is_estimate));
            let estimated = series[measured - 1..].iter().map(point);
            chart.draw_series(DashedLineSeries::new(estimated, 6, 5, style))?;
            chart
                .draw_series(
                    LineSeries::new(series[..measured].iter().map(point), style.filled())
                        .point_size(4),
                )?
                .label(series[0].label())
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 15));
        Ok(legend.background_style(WHITE.mix(0.8)).draw()?)
    }
}
