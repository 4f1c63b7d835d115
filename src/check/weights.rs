//! Counting with weights. A link weighs as much as its two vertices together. A tour has two links at each cell and
//! one at each end, so its links weigh a known total, and no choice of links outweighs all those of positive weight.

use super::Region;
use super::certificate::{Finding, Weights};
use super::links::Links;
use crate::watch::Watch;
use crate::{Error, Question, Result};

pub(super) struct Weighing {
    weights: Vec<i32>,
    /// The heaviest choice of links, less the total that a tour must reach.
    slack: i128,
}

impl Weighing {
    pub(super) fn new(links: &Links, given: &Weights, watch: &Watch) -> Result<Self> {
        let question = links.board.question;
        let mut weights = vec![0; question.area() + 2];
        for part in &given.cells {
            if part.weight == 0 {
                return Err(Error::fault("cells of weight 0 must be left out"));
            }
            part.cells.paint(question, &mut weights, part.weight)?;
        }
        weights[question.area()..].copy_from_slice(&[given.start, given.end]);
        let mut weighing = Self { weights, slack: 0 };

        let ends = &weighing.weights[links.ends()];
        let mut slack = -ends.iter().map(|&weight| i128::from(weight)).sum::<i128>();
        for cell in question.cells() {
            let from = question.index(cell);
            watch.tick(from)?;
            let heavy: i64 = links.from(cell).filter(|&to| to > from).map(|to| weighing.link(from, to).max(0)).sum();
            slack += i128::from(heavy - 2 * i64::from(weighing.weights[from]));
        }
        slack += links.required.iter().map(|&(a, b)| i128::from(weighing.link(a, b).min(0))).sum::<i128>();
        weighing.slack = slack;
        Ok(weighing)
    }

    fn link(&self, a: usize, b: usize) -> i64 {
        i64::from(self.weights[a]) + i64::from(self.weights[b])
    }

    /// Whether every tour has the link, or none has: the other choice would cost more than the slack.
    pub(super) fn settles(&self, links: &Links, a: usize, b: usize) -> Option<bool> {
        let weight = self.link(a, b);
        (i128::from(weight.abs()) > self.slack.max(0)).then(|| weight > 0 || links.is_required(a, b))
    }
}

pub(super) fn check_no_cover<'a>(question: &Question, weights: &'a Weights, watch: &Watch) -> Result<Finding<'a>> {
    let shortfall = -Weighing::new(&Links::new(question, false), weights, watch)?.slack;
    if shortfall <= 0 {
        return Err(Error::fault("the weights do not rule out a cover"));
    }
    Ok(Finding::NoCover { weights, shortfall })
}

pub(super) fn check_island<'a>(
    question: &Question,
    cells: &'a Region,
    weights: &Weights,
    watch: &Watch,
) -> Result<Finding<'a>> {
    let inside = cells.members(question)?;
    if !(1..question.cell_count()).contains(&cells.cells(question).count()) {
        return Err(Error::fault("an island must hold some of the cells, and not all"));
    }
    let links = Links::new(question, false);
    let weighing = Weighing::new(&links, weights, watch)?;
    for from in cells.cells(question) {
        for to in links.board.neighbours(from).filter(|&to| !inside[question.index(to)]) {
            if weighing.settles(&links, question.index(from), question.index(to)) != Some(false) {
                return Err(Error::fault(format!("the move from {from} to {to} may leave the island")));
            }
        }
    }
    Ok(Finding::Island { cells })
}
