//! How the rows of a board divide into marks: side by side, apart, or between separators.

use std::ops::Range;

use itertools::Itertools;

use super::columns::columns;
use super::whole_number;

pub(super) enum Division {
    Characters,
    Words,
    /// Words with blanks among them. It has each row's columns.
    Aligned(Vec<Vec<usize>>),
    Fields(char),
    /// Words that leave blanks, but are not in columns.
    Unclear,
}

impl Division {
    /// For a board of `.`, `#` and clues.
    pub(super) fn of_plain(rows: &[&str]) -> Self {
        let has = |mark: char| rows.iter().any(|row| row.contains(mark));
        if let Some(separator) = [',', ';', '|'].into_iter().find(|&mark| has(mark)) {
            return Self::Fields(separator);
        }
        if has('\t') && !has('.') {
            return Self::Fields('\t');
        }
        let mut lines = rows.iter().map(|row| row.trim());
        // A board of one column has its marks apart, though there is no space to show it.
        let is_one_mark = |line: &str| line.len() <= 1 || line.bytes().all(|byte| byte.is_ascii_digit());
        let is_column = lines.clone().all(is_one_mark) && lines.clone().any(|line| line.len() == 1);
        let is_joined = |line: &str| ["..", ".#", "#."].iter().any(|pair| line.contains(pair));
        if !is_column && (!lines.clone().any(has_two_words) || lines.any(is_joined)) {
            return Self::Characters;
        }
        match Self::of_words(rows) {
            Self::Aligned(columns) if !columns.iter().all_equal() => Self::Aligned(columns),
            _ => Self::Words,
        }
    }

    /// For a board on which `cell` is the mark of a cell: the division in which that mark stands alone.
    pub(super) fn of_marked(rows: &[&str], cell: &str) -> Self {
        let stands_alone = |division: &Self| {
            let marks = || rows.iter().enumerate().flat_map(|(at, row)| division.marks(at, row));
            let count = marks().count();
            let is_clue =
                |mark: &str| whole_number(mark).is_some_and(|clue| clue as usize <= count && !mark.starts_with('0'));
            let is_apart = |mark: &str| is_same(mark, cell) || !mark.contains(cell) || is_clue(mark);
            let is_whole = |mark: &str| !has_two_words(mark) && is_apart(mark);
            count > rows.len() && marks().any(|mark| is_same(mark, cell)) && marks().all(is_whole)
        };
        let separators = [',', ';', '\t', '|'].into_iter().filter(|&mark| rows.iter().any(|row| row.contains(mark)));
        match separators.map(Self::Fields).find(stands_alone) {
            Some(fields) => fields,
            None if cell.chars().nth(1).is_some() || stands_alone(&Self::Words) => Self::of_words(rows),
            None => Self::Characters,
        }
    }

    /// Words are a mark each, and so is a blank that is as wide as one.
    fn of_words(rows: &[&str]) -> Self {
        let indents = rows.iter().map(|row| row.chars().take_while(|mark| mark.is_whitespace()).count());
        let shift = indents.minmax().into_option().map_or(0, |(least, most)| most - least);
        let has_room = shift > 1 || rows.iter().any(|row| row.trim().contains("   "));
        let is_even = rows.iter().map(|row| row.split_whitespace().count()).all_equal();
        let has_one_width = || rows.iter().flat_map(|row| row.split_whitespace()).map(str::len).all_equal();
        if !has_room && (is_even || shift == 0 || !has_one_width()) {
            return Self::Words;
        }
        match columns(&rows.iter().map(|row| word_spans(row)).collect_vec()) {
            Some(columns) => Self::Aligned(columns),
            None if is_even => Self::Words,
            None => Self::Unclear,
        }
    }

    /// The marks of row number `at`, from 0. A blank is an empty mark.
    pub(super) fn marks<'a>(&'a self, at: usize, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Characters => Box::new(row.split_inclusive(|_| true)),
            Self::Words | Self::Unclear => Box::new(row.split_whitespace()),
            Self::Aligned(columns) => {
                let mut marks = vec![""; columns[at].last().map_or(0, |last| last + 1)];
                columns[at].iter().zip(row.split_whitespace()).for_each(|(&column, word)| marks[column] = word);
                Box::new(marks.into_iter())
            }
            Self::Fields(separator) => {
                Box::new(row.split(*separator).map(|field| field.trim().trim_matches(['"', '\'']).trim()))
            }
        }
    }
}

/// Whether a mark is the one for a cell, which a program may print as `-1.0` for `-1`.
pub(super) fn is_same(mark: &str, cell: &str) -> bool {
    mark == cell
        || mark
            .strip_prefix(cell)
            .is_some_and(|rest| [".", ".0", ".00"].contains(&rest) && cell.ends_with(char::is_numeric))
}

fn has_two_words(text: &str) -> bool {
    text.split_whitespace().nth(1).is_some()
}

/// The characters that each word covers.
fn word_spans(row: &str) -> Vec<Range<usize>> {
    let filled = row.chars().positions(|mark| !mark.is_whitespace()).map(|at| at..at + 1);
    filled
        .coalesce(|word, next| if word.end == next.start { Ok(word.start..next.end) } else { Err((word, next)) })
        .collect()
}
