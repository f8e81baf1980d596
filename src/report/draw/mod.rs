//! The kinds of chart, as SVG. Nothing here knows a game or a table.

mod axis;
mod canvas;
pub(super) mod heat;
pub(super) mod intervals;
pub(super) mod lines;

pub(super) use axis::Unit;
pub(super) use canvas::Pen;

/// A level to judge figures by, such as the fair share.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub(super) name: &'a str,
    pub(super) value: f64,
}

/// At most `most` characters. The middle goes, since a strategy's parameters come last.
pub(super) fn shorten(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.into();
    }
    let (head, tail) = (most / 2, most.saturating_sub(1) / 2);
    text.chars().take(head).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// The least and the greatest; the wrong way round if there are none.
pub(super) fn bounds(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(least, most): (f64, f64), value| (least.min(value), most.max(value));
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

/// A value, and the ends of its interval.
pub(super) fn reach(estimate: crate::Estimate) -> [f64; 3] {
    let (low, high) = estimate.interval.unwrap_or((estimate.value, estimate.value));
    [low, estimate.value, high]
}
