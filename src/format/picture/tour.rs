//! Draws a tour: its path shaded from the first move to the last, its ends, and its numbers while they are legible.

use itertools::Itertools;

use super::sheet::{INK, PAPER, PENCIL, Pen, Point, Sheet, centre, disc, rectangle, stroke};
use super::{font, moves};
use crate::Tour;

/// The longest side on which the numbers can be read on a printed page.
const MAX_NUMBERED_SIDE: u32 = 32;
/// More shades than these the eye cannot tell apart.
const MAX_SHADES: usize = 256;
/// From dark to light, so that the order survives printing in grey.
const SHADES: [[f32; 3]; 5] =
    [[16.0, 52.0, 112.0], [84.0, 48.0, 160.0], [172.0, 40.0, 132.0], [222.0, 74.0, 62.0], [230.0, 138.0, 16.0]];

pub(super) fn path(sheet: &mut Sheet, tour: &Tour) {
    let (question, count) = (tour.question(), tour.question().cell_count());

    let width = (0.29 * sheet.small).clamp(4.5, 28.0);
    let shade_of = |step: usize| shade(step as f32 / (count - 1).max(1) as f32);

    let run = count.div_ceil(MAX_SHADES);
    let runs = tour.cells().tuple_windows().chunks(run);
    let runs = runs.into_iter().enumerate();
    sheet.add_lines(runs.map(|(at, made)| stroke(moves::lines(question, made), &shade_of(at * run), width)));
    if question.is_closed() {
        let closing = moves::lines(question, [(tour.end(), tour.start())].into_iter());
        sheet.add_lines([stroke(closing, INK, 0.8 * width).set("stroke-dasharray", vec![0.1, 2.0 * width])]);
    }

    if question.rows().max(question.cols()) > MAX_NUMBERED_SIDE {
        let radius = (0.75 * sheet.small).min(sheet.extent.0.min(sheet.extent.1) / 6.0).max(28.0);
        return ends(sheet, [tour.start(), tour.end()].map(centre), radius);
    }
    let widest = font::width(&count.to_string(), 1.0);
    let radius = (15.0 + 7.0 * widest).clamp(23.0, 36.0);
    for (step, cell) in tour.cells().enumerate() {
        sheet.add(disc(centre(cell), radius, &shade_of(step)));
    }
    ends(sheet, [tour.start(), tour.end()].map(centre), radius);
    let pen = Pen { size: (1.42 * radius / widest).min(0.78 * radius), weight: 0.14, colour: PAPER };
    for (cell, number) in tour.cells().zip(1_u32..) {
        sheet.text(&number.to_string(), centre(cell), pen);
    }
}

/// The first cell in a ring, and the last in a square frame.
fn ends(sheet: &mut Sheet, [first, (x, y)]: [Point; 2], radius: f32) {
    let layers = |colour| [(1.36 * radius, colour), (1.2 * radius, None), (radius, colour)];
    let fill = |place: Option<f32>| place.map_or(PAPER.to_owned(), shade);
    for (radius, place) in layers(Some(1.0)) {
        let half = 0.94 * radius;
        sheet.add(rectangle((x - half, y - half), (2.0 * half, 2.0 * half), &fill(place)).set("rx", half / 4.0));
    }
    for (radius, place) in layers(Some(0.0)) {
        sheet.add(disc(first, radius, &fill(place)));
    }
}

/// The shades in a bar, between the marks of the two ends and their numbers.
pub(super) fn key(sheet: &mut Sheet, tour: &Tour) {
    const STEPS: u8 = 48;
    let small = sheet.small;
    let (x, y) = sheet.next_line(3.2 * small);
    let half = 7.0 * small;
    for step in 0..STEPS {
        let place = f32::from(step) / f32::from(STEPS);
        let rest = format!("M{:.1} {y}H{}", x - half + 2.0 * half * place, x + half);
        sheet.add(stroke(rest, &shade(place), 0.35 * small));
    }
    ends(sheet, [(x - half, y), (x + half, y)], 0.5 * small);
    let pen = Pen { size: 0.95 * small, weight: 0.105, colour: PENCIL };
    for (side, number) in [(-1.0, 1), (1.0, tour.question().cell_count())] {
        let number = number.to_string();
        sheet.text(&number, (x + side * (half + 1.5 * small + font::width(&number, pen.size) / 2.0), y), pen);
    }
}

/// The colour at a place from 0, the start, to 1, the end.
fn shade(place: f32) -> String {
    let place = place * (SHADES.len() - 1) as f32;
    let below = (place as usize).min(SHADES.len() - 2);
    let mix = |channel: usize| {
        let (from, to) = (SHADES[below][channel], SHADES[below + 1][channel]);
        (from + (to - from) * (place - below as f32)) as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}
