//! Finds the tours on a page, by one principle: any block of like records may be a tour, in any of several
//! readings, and the readings in which the piece moves best are the tours. All else is titles and logs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::fit::{Fit, Setting};
use super::readings::{self, Reading};
use super::records::{Cut, Record};
use super::tokens::{Kind, Page};

/// So many other records may interrupt a block, and so many paragraphs be cut from each of its ends.
const SLACK: usize = 2;

/// A block, and what it says.
pub(super) struct Block {
    /// The tokens of each record.
    pub(super) records: Vec<Range<usize>>,
    /// How many entries its first record has.
    pub(super) width: usize,
    pub(super) reading: Reading,
    fit: Fit,
}

impl Block {
    pub(super) fn span(&self) -> Range<usize> {
        self.records[0].start..self.records[self.records.len() - 1].end
    }
}

/// The blocks that are tours, right or wrong, in the file's order.
pub(super) fn tours(page: &Page, setting: &Setting) -> Vec<Block> {
    let entry_count = page.tokens.iter().filter(|token| token.kind.is_entry()).count();
    let has_prose = page.tokens.iter().any(|token| token.kind == Kind::Word);
    // One number is the tour of a single cell only if nothing stands beside it.
    if entry_count == 1 && page.tokens.iter().any(|token| token.kind == Kind::Scrap) {
        return Vec::new();
    }
    let mut blocks = Vec::new();
    for cut in Cut::ALL {
        for run in runs(cut.records(page), cut) {
            for records in stretches(page, &run, cut).into_iter().map(|stretch| &run[stretch]) {
                let entries = records.iter().flat_map(|record| &record.entries);
                let is_all = entries.filter(|&&at| page.tokens[at].kind.is_entry()).count() == entry_count;
                let readings = readings::of(page, records, cut, setting).into_iter();
                let fits = readings.map(|reading| (reading.fit(setting), reading));
                let best = fits
                    .filter(|(fit, _)| fit.can_be_tour() || (is_all && fit.will_do(has_prose, setting)))
                    .min_by_key(|(fit, _)| Reverse((is_all && fit.is_perfect(setting), fit.rank())));
                if let Some((fit, reading)) = best {
                    let width = records[0].entries.len();
                    let block = Block { records: records.iter().map(Record::span).collect(), width, reading, fit };
                    if is_all && fit.is_perfect(setting) {
                        return vec![block];
                    }
                    blocks.push(block);
                }
            }
        }
    }
    choose(blocks)
}

/// The best block, and those beside it that are plainly tours too.
fn choose(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.sort_by_key(|block| Reverse(block.fit.rank()));
    let mut chosen = BTreeMap::<usize, Block>::new();
    let mut sizes = HashSet::new();
    for block in blocks {
        let span = block.span();
        let is_free = chosen.range(..span.end).next_back().is_none_or(|(_, other)| other.span().end <= span.start);
        // What is written as a tour beside it is meant as one, however wrong it is.
        let size = (block.fit.shape, block.fit.cells);
        let is_alike = sizes.contains(&size) && !block.fit.is_sorted;
        if is_free && (chosen.is_empty() || block.fit.is_convincing() || is_alike) {
            sizes.insert(size);
            chosen.insert(span.start, block);
        }
    }
    chosen.into_values().collect()
}

/// The runs of records that have equally many entries.
fn runs(records: Vec<Record>, cut: Cut) -> Vec<Vec<Record>> {
    let mut runs: Vec<Vec<Record>> = Vec::new();
    // For each width, its latest run and the place of that run's last record.
    let mut latest = HashMap::new();
    for (place, record) in records.into_iter().enumerate() {
        let width = if cut == Cut::AlignedLines { 0 } else { record.entries.len() };
        let run = match latest.get(&width) {
            Some(&(run, last)) if place - last <= SLACK + 1 => run,
            _ => {
                runs.push(Vec::new());
                runs.len() - 1
            }
        };
        latest.insert(width, (run, place));
        runs[run].push(record);
    }
    runs
}

/// The parts of a run that may be one tour, longest first: nearly all of it, a few paragraphs, or an even share of one.
fn stretches(page: &Page, run: &[Record], cut: Cut) -> Vec<Range<usize>> {
    let borders = borders(page, run, cut);
    let last = borders.len() - 1;
    let nearly_all = iproduct!(0..=SLACK, last.saturating_sub(SLACK)..=last);
    let few = iproduct!(0..last, 1..=SLACK + 1).map(|(from, count)| (from, last.min(from + count)));
    let whole = nearly_all.chain(few).filter(|(from, to)| from < to).map(|(from, to)| borders[from]..borders[to]);
    let shares = borders.iter().tuple_windows().flat_map(|(&from, &to)| {
        let lengths = rounds(page, &run[from..to]).map(move |rounds| (to - from) / rounds);
        lengths.flat_map(move |length| (from..to).step_by(length).map(move |start| start..start + length))
    });
    // In a title that names a closed tour's start and end, the end is a move from the first cell.
    let is_end_in_title =
        |at: usize| (1..run.len() - 1).contains(&at) && kinds(page, &run[at - 1]).eq(kinds(page, &run[at + 1]));
    whole
        .filter(|stretch| !is_end_in_title(stretch.start))
        .chain(shares)
        .unique()
        .sorted_by_key(|stretch| Reverse(stretch.len()))
        .collect()
}

/// Where the run's paragraphs start, and where the last ends. A break or a word that most records have parts nothing.
fn borders(page: &Page, run: &[Record], cut: Cut) -> Vec<usize> {
    let line = |at: usize| page.tokens[at].line;
    let skips = run.iter().tuple_windows().map(|(a, b)| line(b.span().start) - line(a.span().end - 1)).collect_vec();
    let (skip_counts, lead_counts) = (skips.iter().counts(), run.iter().counts_by(|record| record.lead));
    let is_usual = |count: usize| count >= 2 && 3 * count >= run.len();
    // A program may echo the board's size and the start, just as it writes cells.
    let area = run[0]
        .entries
        .iter()
        .filter_map(|&at| page.tokens[at].kind.number())
        .collect_tuple()
        .map(|(rows, cols)| rows as usize * cols as usize);
    let is_border = |&at: &usize| {
        let (skip, leads) = (skips[at - 1], [run[at - 1].lead, run[at].lead]);
        let is_break = skip > 1 && !is_usual(skip_counts[&skip]);
        let is_new_lead =
            leads[0] != leads[1] && !leads.iter().all(|lead| lead.is_some() && is_usual(lead_counts[lead]));
        // Aligned rows have any length, so only their sense tells them from the lines around.
        let is_after_echo = at <= SLACK && area == Some(run.len() - at);
        is_break || is_new_lead || is_after_echo || (cut == Cut::AlignedLines && (at == 1 || at == run.len() - 1))
    };
    [vec![0], (1..run.len()).filter(is_border).collect(), vec![run.len()]].concat()
}

/// How many times the records may go round one board, to judge by how often a grid's 1 or a list's first cell recurs.
fn rounds(page: &Page, records: &[Record]) -> impl Iterator<Item = usize> + use<> {
    let ones = records.iter().flat_map(|record| kinds(page, record)).filter(|&kind| kind == Kind::Number(1)).count();
    let visits = records.iter().filter(|record| kinds(page, record).eq(kinds(page, &records[0]))).count();
    let length = records.len();
    let divides = move |&rounds: &usize| rounds > 1 && length.is_multiple_of(rounds) && length / rounds > 2;
    [ones, visits].into_iter().filter(divides)
}

fn kinds(page: &Page, record: &Record) -> impl Iterator<Item = Kind> {
    record.entries.iter().map(|&at| page.tokens[at].kind)
}
