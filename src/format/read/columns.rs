//! Finds the columns of a table whose entries are aligned, and whose blanks are places too.

use std::ops::Range;

use itertools::Itertools;

/// For each row, the column of each entry, given the characters that it covers. `None` if they do not line up.
pub(super) fn columns(rows: &[Vec<Range<usize>>]) -> Option<Vec<Vec<usize>>> {
    let spans = rows.iter().flatten().cloned().unique().sorted_by_key(|span| span.start);
    let overlap = |a: Range<usize>, b: Range<usize>| {
        if b.start < a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) }
    };
    let filled = spans.coalesce(overlap).collect_vec();
    if filled.iter().tuple_windows().any(|(left, right)| left.end == right.start) {
        return None;
    }
    // Where columns are evenly spaced, a wider step passes columns that are blank from top to bottom.
    let steps = filled.iter().tuple_windows().map(|(left, right)| right.end - left.end).collect_vec();
    let pitch = steps.iter().copied().min().filter(|&pitch| steps.iter().all(|step| step.is_multiple_of(pitch)));
    let column = |span: &Range<usize>| {
        let at = filled.partition_point(|column| column.end < span.end);
        pitch.map_or(at, |pitch| (filled[at].end - filled[0].end) / pitch)
    };
    let placed = rows.iter().map(|row| row.iter().map(column).collect_vec());
    placed.map(|row| row.is_sorted_by(|left, right| left < right).then_some(row)).collect()
}
