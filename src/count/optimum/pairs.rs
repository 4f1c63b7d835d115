//! Pairs of moves that cross, or that go straight on, and the marks by which a state remembers the earlier of them.

use itertools::Itertools;

use super::Aim;
use crate::Cell;
use crate::count::frontier::Route;
use crate::count::network::Network;

/// Choosing a link sets some marks, and costs something for each of certain others that is set.
///
/// Where crossings are forbidden, a mark stands for a later link that is now ruled out, so that states which rule out
/// the same links are one. Otherwise it stands for an earlier link that was chosen.
pub(super) struct Pairs {
    pub(super) aim: Aim,
    /// The marks that each link sets, and those that it heeds.
    pub(super) sets: Vec<u64>,
    pub(super) heeds: Vec<u64>,
    /// For each step, the marks that some link is still to heed after it.
    pub(super) kept: Vec<u64>,
    /// The first step that can rule out each link. Until then its mark may serve another.
    first_barred: Vec<usize>,
}

impl Pairs {
    /// `None` if more than 64 marks would be needed at once.
    pub(super) fn new(network: &Network, places: &[Cell], route: &Route, aim: Aim) -> Option<Self> {
        let links = network.links().len();
        let mut turn_of = vec![0; links];
        for (turn, step) in route.steps.iter().enumerate() {
            step.iter().for_each(|&link| turn_of[link] = turn);
        }
        // The two links of a pair never lie in one step, whose moves all lead onward from one cell.
        let mut later = vec![Vec::new(); links];
        for [a, b] in pairs(network, places, aim) {
            let (first, second) = if turn_of[a] < turn_of[b] { (a, b) } else { (b, a) };
            later[first].push(second);
        }
        let mut pairs = Self {
            aim,
            sets: vec![0; links],
            heeds: vec![0; links],
            kept: Vec::new(),
            first_barred: vec![usize::MAX; links],
        };
        let (mut in_use, mut expiring) = (0_u64, vec![0; route.steps.len()]);
        for (turn, step) in route.steps.iter().enumerate() {
            let mut new_mark = |until: usize| {
                let mark = 1_u64.checked_shl(in_use.trailing_ones())?;
                in_use |= mark;
                expiring[until] |= mark;
                Some(mark)
            };
            for &link in step {
                if aim == Aim::Uncrossed {
                    for &other in &later[link] {
                        if pairs.heeds[other] == 0 {
                            pairs.heeds[other] = new_mark(turn_of[other])?;
                            pairs.first_barred[other] = turn;
                        }
                        pairs.sets[link] |= pairs.heeds[other];
                    }
                } else if let Some(until) = later[link].iter().map(|&other| turn_of[other]).max() {
                    pairs.sets[link] = new_mark(until)?;
                    later[link].iter().for_each(|&other| pairs.heeds[other] |= pairs.sets[link]);
                }
            }
            in_use &= !expiring[turn];
            pairs.kept.push(in_use);
        }
        Some(pairs)
    }

    /// The mark that rules out an undecided link after this step, or 0.
    pub(super) fn bar(&self, link: usize, turn: usize) -> u64 {
        if self.first_barred[link] <= turn { self.heeds[link] } else { 0 }
    }
}

/// The pairs of links that matter to the aim.
fn pairs(network: &Network, places: &[Cell], aim: Aim) -> Vec<[usize; 2]> {
    let point = |node: usize| places.get(node).map(|cell| (i64::from(cell.row), i64::from(cell.col)));
    let line = |link: usize| Some([point(network.link(link).nodes[0])?, point(network.link(link).nodes[1])?]);
    let matters = match aim {
        Aim::Longest => return Vec::new(),
        Aim::Uncrossed | Aim::Crossings => cross,
        Aim::Turns => go_straight_on,
    };
    // Only lines that overlap along the board's longer side are compared.
    let is_tall = places.iter().map(|cell| cell.row).max() > places.iter().map(|cell| cell.col).max();
    let along = |line: Line| line.map(|(row, col)| if is_tall { row } else { col });
    let spans = (0..network.links().len()).filter_map(|link| {
        let [a, b] = along(line(link)?);
        Some((a.min(b), a.max(b), link, line(link)?))
    });
    let spans = spans.sorted_unstable().collect_vec();
    let mut pairs = Vec::new();
    for (index, &(_, end, link, line)) in spans.iter().enumerate() {
        let overlapping = spans[index + 1..].iter().take_while(|&&(begin, ..)| begin <= end);
        pairs.extend(overlapping.filter(|&&(.., other)| matters(line, other)).map(|&(_, _, other, _)| [link, other]));
    }
    pairs
}

type Point = (i64, i64);
type Line = [Point; 2];

/// On which side of the line a point lies, or 0.
fn side([(row, col), (to_row, to_col)]: Line, (point_row, point_col): Point) -> i64 {
    ((to_row - row) * (point_col - col) - (to_col - col) * (point_row - row)).signum()
}

fn cross(one: Line, other: Line) -> bool {
    side(one, other[0]) * side(one, other[1]) < 0 && side(other, one[0]) * side(other, one[1]) < 0
}

/// Whether one line begins where the other ends, and has its direction.
fn go_straight_on(one: Line, other: Line) -> bool {
    let [one, other] = [one, other].map(|[a, b]| [a.min(b), a.max(b)]);
    (one[1] == other[0] || other[1] == one[0]) && other.iter().all(|&point| side(one, point) == 0)
}
