//! What a sweep works on: a multigraph whose cycles through every node are counted.

use itertools::Itertools;

use crate::Cell;

/// A cell, or an orbit of cells; after those, the *gates*, through which a path is closed into a cycle.
pub(super) type Node = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) nodes: [Node; 2],
    pub(super) required: bool,
    /// What the link adds, by XOR, to the twist of a cycle. See [`super::quotient`].
    pub(super) twist: u8,
}

impl Link {
    pub(super) fn plain(nodes: [Node; 2], required: bool) -> Self {
        Self { nodes, required, twist: 0 }
    }

    pub(super) fn other(&self, node: Node) -> Node {
        self.nodes[0] ^ self.nodes[1] ^ node
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    ByRows,
    ByColumns,
}

impl Order {
    pub(super) const BOTH: [Self; 2] = [Self::ByRows, Self::ByColumns];

    fn key(self, Cell { row, col }: Cell) -> (u32, u32) {
        match self {
            Self::ByRows => (row, col),
            Self::ByColumns => (col, row),
        }
    }
}

/// Which cycles are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Those through every node.
    Tours,
    /// Those of them whose twists do not cancel.
    TwistedTours,
    /// Those through every gate and perhaps one given cell, whichever others they skip.
    Cycles { through: Option<Node> },
}

#[derive(Clone, Debug)]
pub(super) struct Network {
    /// When each cell's turn comes, in each order.
    turns: Vec<[(u32, u32); 2]>,
    links: Vec<Link>,
    links_at: Vec<Vec<usize>>,
    wanted: Wanted,
}

impl Network {
    pub(super) fn new(places: impl Iterator<Item = Cell>, gates: usize, links: Vec<Link>, wanted: Wanted) -> Self {
        let turns = places.map(|place| Order::BOTH.map(|order| order.key(place))).collect();
        Self::with_turns(turns, gates, links, wanted)
    }

    /// A network whose cells are these sets of this one's. A set's turn comes with that of its first cell.
    pub(super) fn of_sets(&self, sets: &[Vec<Node>], gates: usize, links: Vec<Link>, wanted: Wanted) -> Self {
        let first = |set: &[Node], order: usize| set.iter().map(|&cell| self.turns[cell][order]).min();
        let turns = sets.iter().map(|set| [0, 1].map(|order| first(set, order).expect("no set is empty")));
        Self::with_turns(turns.collect(), gates, links, wanted)
    }

    /// The same cells, with other gates and links.
    pub(super) fn relinked(&self, gates: usize, links: Vec<Link>) -> Self {
        Self::with_turns(self.turns.clone(), gates, links, self.wanted)
    }

    fn with_turns(turns: Vec<[(u32, u32); 2]>, gates: usize, links: Vec<Link>, wanted: Wanted) -> Self {
        let mut links_at = vec![Vec::new(); turns.len() + gates];
        for (index, link) in links.iter().enumerate() {
            link.nodes.iter().for_each(|&node| links_at[node].push(index));
        }
        Self { turns, links, links_at, wanted }
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.links_at.len()
    }

    pub(super) fn cell_count(&self) -> usize {
        self.turns.len()
    }

    pub(super) fn is_cell(&self, node: Node) -> bool {
        node < self.cell_count()
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links
    }

    pub(super) fn link(&self, index: usize) -> &Link {
        &self.links[index]
    }

    pub(super) fn links_at(&self, node: Node) -> &[usize] {
        &self.links_at[node]
    }

    /// A link between two nodes.
    pub(super) fn between(&self, [a, b]: [Node; 2]) -> Option<usize> {
        // A gate comes last, and has far more links than a cell.
        self.links_at(a.min(b)).iter().copied().find(|&link| self.link(link).other(a.min(b)) == a.max(b))
    }

    pub(super) fn must_visit(&self, node: Node) -> bool {
        match self.wanted {
            Wanted::Tours | Wanted::TwistedTours => true,
            Wanted::Cycles { through } => !self.is_cell(node) || through == Some(node),
        }
    }

    pub(super) fn needs_twist(&self) -> bool {
        self.wanted == Wanted::TwistedTours
    }

    /// Whether some node has too few links, or too many required ones.
    pub(super) fn is_plainly_impossible(&self) -> bool {
        self.nodes().any(|node| {
            let links = self.links_at(node);
            (self.must_visit(node) && links.len() < 2)
                || links.iter().filter(|&&link| self.link(link).required).count() > 2
        })
    }

    /// How many cells come before each.
    pub(super) fn ranks(&self, order: Order) -> Vec<usize> {
        let mut ranks = vec![0; self.cell_count()];
        let in_turn = (0..self.cell_count()).sorted_by_key(|&cell| self.turns[cell][order as usize]);
        in_turn.enumerate().for_each(|(rank, cell)| ranks[cell] = rank);
        ranks
    }
}
