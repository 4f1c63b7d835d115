//! Before a tour is called wrong: was a part of it passed over, because it could not be read?

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::blocks::Block;
use super::readings::Reading;
use super::tokens::{Kind, Page, Token};
use super::{at_line, quoted};
use crate::format::report::Report;
use crate::{Error, Result};

/// What stands in and around a block that is no valid tour.
pub(super) struct Surroundings<'a> {
    page: &'a Page<'a>,
    records: Vec<Range<usize>>,
    width: usize,
    /// The tokens that belong to no other tour.
    room: Range<usize>,
    /// A grid's numbers.
    numbers: Option<Vec<u32>>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(page: &'a Page, block: &Block, room: Range<usize>) -> Self {
        let numbers = if let Reading::Grid(grid) = &block.reading {
            Some(grid.numbers().map(|(number, _)| number).collect())
        } else {
            None
        };
        Self { page, records: block.records.clone(), width: block.width, room, numbers }
    }

    pub(super) fn refuse_damage(&self, report: &Report) -> Result<()> {
        let damage = match &self.numbers {
            _ if report.is_valid() => None,
            Some(numbers) => self.lost_row(numbers),
            None => self.lost_cell(report),
        };
        damage.map_or(Ok(()), Err)
    }

    /// The tokens before the first record, between each two, and after the last.
    fn gaps(&self) -> Vec<&'a [Token]> {
        let ends = self.records.iter().flat_map(|record| [record.start, record.end]);
        let ends = [self.room.start].into_iter().chain(ends).chain([self.room.end]);
        ends.tuples().map(|(start, end)| &self.page.tokens[start..end]).collect()
    }

    /// A line that has the numbers which the grid lacks, or is all but a row of unvisited cells.
    fn lost_row(&self, numbers: &[u32]) -> Option<Error> {
        let (largest, known) = (*numbers.iter().max()?, numbers.iter().collect::<HashSet<_>>());
        let is_row = |line: &&[Token]| {
            let entries = line.iter().map(|token| token.kind).filter(|kind| kind.is_entry()).collect_vec();
            let is_lacking = |kind: &&Kind| matches!(kind, Kind::Number(number @ 1..) if *number < largest && !known.contains(number));
            let lacking = entries.iter().filter(is_lacking).count();
            let vacant = entries.iter().filter(|kind| matches!(kind, Kind::Number(0) | Kind::Mark(_))).count();
            let is_most = 2 * (lacking + vacant) > entries.len();
            is_most && (lacking > 1 || (vacant > 1 && entries.len().abs_diff(self.width) <= 1))
        };
        let lines = self.gaps().into_iter().flat_map(|gap| gap.split(|token| token.kind == Kind::Newline));
        let line = lines.into_iter().find(is_row)?;
        let found = line.iter().filter(|token| matches!(token.kind, Kind::Number(_) | Kind::Mark(_))).count();
        let stray = line.iter().rfind(|token| matches!(token.kind, Kind::Word | Kind::Scrap | Kind::Square { .. }));
        let stray = stray.map(|token| format!(" ({} is not a number)", quoted(self.page.spelling(token))));
        let (width, other) = (self.width, self.page.tokens[self.records[0].start].line);
        Some(at_line(
            line[0].line as usize,
            format!(
                "this row has {found} numbers, but the one on line {other} has {width}{}; write a number for each \
                 cell, . for one that is unvisited and # for a hole",
                stray.unwrap_or_default()
            ),
        ))
    }

    /// A gap that holds more than the list's gaps usually do, where that could explain what is wrong.
    fn lost_cell(&self, report: &Report) -> Option<Error> {
        let is_text = |token: &&Token| token.kind.is_entry() || matches!(token.kind, Kind::Word | Kind::Scrap);
        let gaps = self.gaps().into_iter().map(|gap| gap.iter().filter(is_text).collect_vec()).collect_vec();
        let [before, inner @ .., after] = &gaps[..] else { return None };
        let sizes = inner.iter().counts_by(Vec::len);
        let is_usual = |&(_, &count): &(&usize, &usize)| count > 2 || 2 * count > inner.len();
        let usual = sizes.iter().filter(is_usual).map(|(&size, _)| size).max().unwrap_or(0);
        let words = inner.iter().flatten().map(|token| self.page.spelling(token)).collect::<HashSet<_>>();

        let lacking = report.question().cell_count().saturating_sub(report.cells().len());
        let line = |at: usize| self.page.tokens[at].line;
        let beside = |gap: &[&'a Token], line: u32| {
            let near = gap.iter().copied().filter(|token| token.line.abs_diff(line) <= 1).collect_vec();
            // Prose is a title, and a bare number may be one.
            let is_prose = |token: &&Token| token.kind == Kind::Word && !words.contains(self.page.spelling(token));
            let is_pair =
                |line: &[&Token]| matches!(line, [a, b] if &self.page.text[a.bytes().end..b.bytes().start] == ",");
            let near = near
                .chunk_by(|a, b| a.line == b.line)
                .filter(|line| !line.iter().any(is_prose) || is_pair(line))
                .collect_vec()
                .concat();
            let is_misprint =
                near.iter().any(|token| token.kind == Kind::Scrap && !self.page.spelling(token).contains(['x', '×']));
            let is_inline = !report.is_unfinished() && near.iter().any(|token| token.line == line) && usual == 0;
            if (is_misprint && lacking > 0) || (1..=2).contains(&lacking) || is_inline { near } else { Vec::new() }
        };
        let edges = [beside(before, line(self.records[0].start)), beside(after, line(self.records.last()?.end - 1))];
        // A cell lost from within leaves a step that is no move.
        let within = if report.is_unfinished() { &[] } else { inner };
        let gap = within.iter().chain(&edges).find(|gap| gap.len() > usual)?;
        let stray = gap.iter().find(|token| token.kind == Kind::Scrap).unwrap_or(&gap[gap.len() / 2]);
        let stray_text = quoted(self.page.spelling(stray));
        Some(at_line(stray.line as usize, format!("no cell can be read at {stray_text}; mend it, or take it out")))
    }
}
