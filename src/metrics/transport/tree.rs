//! The spanning tree of a basic transport plan.
//!
//! Nodes are the rows and then the columns. The masses are perturbed so that no basic flow is
//! ever 0: each pivot then lowers the cost, and the method cannot cycle.

/// A node, with the arc to its parent.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    /// The nodes in the subtree.
    size: u32,
    flow: i64,
}

pub struct Tree {
    rows: usize,
    nodes: Vec<Node>,
    /// The reduced cost of an arc is `cost - potentials[row] + potentials[column]`.
    potentials: Vec<f64>,
    /// The nodes in preorder, so that each subtree is a run, and where each node stands in it.
    order: Vec<u32>,
    places: Vec<u32>,
    /// The flow that stands for one unit of mass, and the total mass.
    unit: i64,
    mass: f64,
    /// Working space: the two sides of a cycle, and a subtree on the move.
    sides: [Vec<u32>; 2],
    moving: Vec<u32>,
}

impl Tree {
    /// Lets each row in turn fill the columns that `cheapest` picks. It is given a penalty for
    /// each column, infinite once the column is full.
    pub fn greedy(
        row_weights: &[u32],
        column_weights: &[u32],
        mut cheapest: impl FnMut(usize, &[f64]) -> usize,
    ) -> Self {
        let (rows, count) = (row_weights.len(), row_weights.len() + column_weights.len());
        let total = |weights: &[u32]| weights.iter().map(|&weight| i64::from(weight)).sum::<i64>();
        let (row_total, column_total) = (total(row_weights), total(column_weights));
        let unit = 2 * rows as i64 + 1;
        let mut room: Vec<i64> =
            column_weights.iter().map(|&weight| i64::from(weight) * row_total * unit).collect();
        *room.last_mut().expect("at least one column") += rows as i64;
        let mut penalties = vec![0.0; room.len()];
        let mut neighbours = vec![Vec::new(); count];
        for (row, &weight) in row_weights.iter().enumerate() {
            let mut supply = i64::from(weight) * column_total * unit + 1;
            while supply > 0 {
                let column = cheapest(row, &penalties);
                let flow = supply.min(room[column]);
                (supply, room[column]) = (supply - flow, room[column] - flow);
                if room[column] == 0 {
                    penalties[column] = f64::INFINITY;
                }
                neighbours[row].push((rows + column, flow));
                neighbours[rows + column].push((row, flow));
            }
        }
        let mut tree = Self {
            rows,
            nodes: vec![Node { size: 1, ..Node::default() }; count],
            potentials: vec![0.0; count],
            order: Vec::with_capacity(count),
            places: vec![0; count],
            unit,
            mass: row_total as f64 * column_total as f64,
            sides: Default::default(),
            moving: Vec::new(),
        };
        tree.hang(&neighbours);
        tree
    }

    /// Roots the arcs at node 0.
    fn hang(&mut self, neighbours: &[Vec<(usize, i64)>]) {
        let mut waiting = vec![0];
        while let Some(node) = waiting.pop() {
            self.places[node] = self.order.len() as u32;
            self.order.push(node as u32);
            for &(child, flow) in &neighbours[node] {
                if child != self.nodes[node].parent as usize {
                    self.nodes[child] = Node { parent: node as u32, size: 1, flow };
                    waiting.push(child);
                }
            }
        }
        for &node in self.order[1..].iter().rev() {
            let Node { parent, size, .. } = self.nodes[node as usize];
            self.nodes[parent as usize].size += size;
        }
    }

    pub fn potential(&self, row: usize) -> f64 {
        self.potentials[row]
    }

    pub fn column_potentials(&self) -> &[f64] {
        &self.potentials[self.rows..]
    }

    /// The cost of the arc from `node` to its parent.
    fn cost(&self, costs: &[f64], node: usize) -> f64 {
        let parent = self.nodes[node].parent as usize;
        costs[node.min(parent) * (self.nodes.len() - self.rows) + node.max(parent) - self.rows]
    }

    /// Works the potentials out anew, so that rounding does not gather. Returns the largest.
    pub fn refresh(&mut self, costs: &[f64]) -> f64 {
        self.potentials[0] = 0.0;
        let mut largest = 0f64;
        for place in 1..self.order.len() {
            let node = self.order[place] as usize;
            let step =
                if node < self.rows { self.cost(costs, node) } else { -self.cost(costs, node) };
            self.potentials[node] = self.potentials[self.nodes[node].parent as usize] + step;
            largest = largest.max(self.potentials[node].abs());
        }
        largest
    }

    /// The cost of the plan for each unit of mass, with the perturbation rounded away.
    pub fn mean_cost(&self, costs: &[f64]) -> f64 {
        let share =
            |node: usize| ((self.nodes[node].flow + self.unit / 2) / self.unit) as f64 / self.mass;
        (1..self.nodes.len()).map(|node| share(node) * self.cost(costs, node)).sum()
    }

    /// Brings in an arc whose reduced cost is negative.
    pub fn pivot(&mut self, row: usize, column: usize, reduced: f64) {
        let mut sides = std::mem::take(&mut self.sides);
        let ends = [row as u32, (self.rows + column) as u32];
        self.trace_cycle(ends, &mut sides);
        // Going up either side, the flow falls on every other arc, starting with the first.
        let (mut flow, mut side, mut last) = (i64::MAX, 0, 0);
        for (this_side, path) in sides.iter().enumerate() {
            for (step, &node) in path.iter().enumerate().step_by(2) {
                if self.nodes[node as usize].flow < flow {
                    (flow, side, last) = (self.nodes[node as usize].flow, this_side, step);
                }
            }
        }
        let (stem, above) = sides[side].split_at(last + 1);
        let moved = self.nodes[stem[last] as usize].size;
        self.move_subtree(stem, ends[1 - side], if side == 0 { reduced } else { -reduced });
        for path in &sides {
            for (step, &node) in path.iter().enumerate() {
                self.nodes[node as usize].flow += if step % 2 == 0 { -flow } else { flow };
            }
        }
        above.iter().for_each(|&node| self.nodes[node as usize].size -= moved);
        sides[1 - side].iter().for_each(|&node| self.nodes[node as usize].size += moved);
        let mut turned = Node { parent: ends[1 - side], size: moved, flow };
        for &node in stem {
            let old = std::mem::replace(&mut self.nodes[node as usize], turned);
            turned = Node { parent: node, size: moved - old.size, flow: old.flow };
        }
        self.sides = sides;
    }

    /// Lists the nodes from each end up to, but without, their common ancestor.
    fn trace_cycle(&self, [mut left, mut right]: [u32; 2], sides: &mut [Vec<u32>; 2]) {
        sides.iter_mut().for_each(Vec::clear);
        let target = self.places[right as usize];
        while target.wrapping_sub(self.places[left as usize]) >= self.nodes[left as usize].size {
            sides[0].push(left);
            left = self.nodes[left as usize].parent;
        }
        while right != left {
            sides[1].push(right);
            right = self.nodes[right as usize].parent;
        }
    }

    fn run(&self, node: u32) -> std::ops::Range<usize> {
        let start = self.places[node as usize] as usize;
        start..start + self.nodes[node as usize].size as usize
    }

    /// Hangs the subtree at the top of `stem` under `parent`, by the bottom of `stem`.
    fn move_subtree(&mut self, stem: &[u32], parent: u32, shift: f64) {
        self.moving.clear();
        let mut inner = self.run(stem[0]).start..self.run(stem[0]).start;
        for &node in stem {
            let outer = self.run(node);
            self.moving.extend_from_slice(&self.order[outer.start..inner.start]);
            self.moving.extend_from_slice(&self.order[inner.end..outer.end]);
            inner = outer;
        }
        for &node in &self.moving {
            self.potentials[node as usize] += shift;
        }
        let (after_parent, len) = (self.places[parent as usize] as usize + 1, inner.len());
        let (start, changed) = if after_parent <= inner.start {
            let last_child = self.run(parent).end;
            let place = if last_child <= inner.start { last_child } else { after_parent };
            self.order.copy_within(place..inner.start, place + len);
            (place, place..inner.end)
        } else {
            self.order.copy_within(inner.end..after_parent, inner.start);
            (after_parent - len, inner.start..after_parent)
        };
        self.order[start..start + len].copy_from_slice(&self.moving);
        for (place, &node) in changed.clone().zip(&self.order[changed]) {
            self.places[node as usize] = place as u32;
        }
    }
}
