//! Reads the tours in a text, a page at a time. A tour that is longer than a page is streamed, and must be bare.

use itertools::Itertools;

use super::blocks::{self, Block};
use super::damage::Surroundings;
use super::fit::Setting;
use super::readings::Reading;
use super::source::Stream;
use super::tokens::{Kind, Page};
use super::{Reader, long_tour};
use crate::format::report::Report;
use crate::{Error, Question, QuestionBuilder, Result};

const PAGE_TOKENS: usize = 1_000_000;
const PAGE_BYTES: usize = 64_000_000;

/// What a tour in the text is checked against.
pub(super) struct Ask<'a> {
    reader: &'a Reader,
    /// The arguments in the file's comments.
    args: &'a [String],
    pub(super) setting: Setting,
    /// Whether the tour is expected to be unfinished.
    pub(super) is_beginning: bool,
}

impl<'a> Ask<'a> {
    fn new(reader: &'a Reader, args: &'a [String], is_beginning: bool) -> Result<Self> {
        Ok(Self { reader, args, setting: Setting::new(reader, args)?, is_beginning })
    }

    /// The question, if the file's own is `own`.
    pub(super) fn question(&self, own: QuestionBuilder) -> Result<Question> {
        self.reader.builder(own.args(self.args)?)?.build()
    }

    fn check(&self, reading: Reading) -> Result<Report> {
        match reading {
            Reading::Grid(grid) => grid.check(self),
            Reading::List(list) => list.check(self),
        }
    }
}

pub(super) fn read(
    text: Stream,
    reader: &Reader,
    is_beginning: bool,
    take: &mut dyn FnMut(Report) -> Result<()>,
) -> Result<()> {
    let (mut page, mut more, mut is_first) = (Page::new(text), true, true);
    while more {
        while more && page.tokens.len() <= PAGE_TOKENS && page.text.len() <= PAGE_BYTES {
            more = page.read_more()?;
        }
        if more && is_first && !long_tour::repeats(&page, reader.format) {
            let reading = long_tour::read(&mut page, reader.format)?;
            return take(Ask::new(reader, &page.args, is_beginning)?.check(reading)?);
        }
        let ask = Ask::new(reader, &page.args, is_beginning)?;
        let mut blocks = blocks::tours(&page, &ask.setting);
        let mut end = page.tokens.len();
        if more {
            // The last tour may go on overleaf, so it is read again from the line after the one before.
            blocks.pop();
            let too_long = || Error::Input("this long file repeats itself, but is not a series of tours".into());
            let done = blocks.last().ok_or_else(too_long)?.span().end;
            end = done + page.tokens[done..].iter().take(8).position(|token| token.kind == Kind::Newline).unwrap_or(0);
        } else if blocks.is_empty() && is_first {
            return Err(Error::Input(
                "the file holds no tour: neither a grid of numbers with rows of one length, nor a list of cells; \
                 a board goes after --board"
                    .into(),
            ));
        }
        check_all(&page, blocks, end, &ask)?.into_iter().try_for_each(&mut *take)?;
        page.turn(end);
        is_first = false;
    }
    Ok(())
}

/// Checks the blocks, which stand before token `end`.
fn check_all(page: &Page, blocks: Vec<Block>, end: usize, ask: &Ask) -> Result<Vec<Report>> {
    let spans = blocks.iter().map(Block::span).collect_vec();
    let mut reports: Vec<Report> = Vec::new();
    for (place, block) in blocks.into_iter().enumerate() {
        let room_start = place.checked_sub(1).map_or(0, |before| spans[before].end);
        let room_end = spans.get(place + 1).map_or(end, |next| next.start);
        let surroundings = Surroundings::new(page, &block, room_start..room_end);
        let report = ask.check(block.reading)?;
        surroundings.refuse_damage(&report)?;
        // A beginning that the next tour continues is echoed input, or a step on the way.
        reports.pop_if(|before| before.is_unfinished() && report.cells().starts_with(&before.cells()));
        reports.push(report);
    }
    Ok(reports)
}
