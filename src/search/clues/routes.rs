//! Short paths from each anchor to the next that share no cell.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Anchors;
use crate::problem::{Problem, Vertex};
use crate::search::Work;

/// The problem with the routes' links required, if every gap that needs a route can have one.
pub(super) fn required_in(problem: &Problem, anchors: &Anchors, work: &mut Work) -> Option<Problem> {
    let mut routed = problem.clone();
    let mut taken: FxHashSet<Vertex> = anchors.all.iter().map(|anchor| anchor.vertex).collect();
    for gap in gaps_to_route(problem, anchors) {
        let path = shortest(problem, anchors.ends_of(gap), &taken, work)
            .filter(|path| path.len() <= anchors.wanted(gap) + 1)?;
        for link @ (a, b) in path.into_iter().tuple_windows().flat_map(|link| problem.orbit(link)) {
            routed.require(link);
            taken.extend([a, b]);
        }
    }
    Some(routed)
}

/// The shortest first. The longest needs no route, since the order of the others settles it. With a symmetry, nor do
/// those that are their own images, or the images of others.
fn gaps_to_route(problem: &Problem, anchors: &Anchors) -> Vec<usize> {
    let orbit = |gap| problem.orbit(anchors.ends_of(gap).into()).map(|(a, b)| (a.min(b), a.max(b))).min();
    let loose = anchors.gaps().filter(|&gap| anchors.wanted(gap) > 1).sorted_by_key(|&gap| anchors.wanted(gap));
    let is_own_image = |&gap: &usize| {
        let [a, b] = anchors.ends_of(gap);
        problem.symmetry().is_some_and(|images| images.link_image((a, b)) == (b, a))
    };
    let (own_images, mut gaps): (Vec<_>, Vec<_>) = loose.unique_by(|&gap| orbit(gap)).partition(is_own_image);
    if own_images.is_empty() {
        gaps.pop();
    }
    gaps
}

/// One of the shortest paths, by chance, that keep to the required links that they meet.
fn shortest(problem: &Problem, [a, b]: [Vertex; 2], taken: &FxHashSet<Vertex>, work: &mut Work) -> Option<Vec<Vertex>> {
    // The start and the end have half the board for neighbours, so the search goes toward them.
    let (from, to) = (a.min(b), a.max(b));
    let (mut came_from, mut queue) = (FxHashMap::from_iter([(from, from)]), VecDeque::from([from]));
    while !came_from.contains_key(&to) {
        let vertex = queue.pop_front()?;
        let before = came_from[&vertex];
        let is_open = |&next: &Vertex| next != before && (next == to || !taken.contains(&next));
        let mut onward = problem.neighbours(vertex).filter(is_open).collect_vec();
        if vertex != from && onward.iter().any(|&next| problem.is_required((vertex, next))) {
            onward.retain(|&next| problem.is_required((vertex, next)));
        }
        work.random.shuffle(&mut onward);
        for next in onward {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                vertex
            });
        }
    }
    Some(std::iter::successors(Some(to), |&vertex| (vertex != from).then(|| came_from[&vertex])).collect())
}
