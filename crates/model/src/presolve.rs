//! Presolve: merges the variables that XORs tie together, and splits the model into independent parts.

use std::collections::BTreeMap;

use trefoil_control::{Control, Stopped};

use crate::constraint::Xor;
use crate::degrees::shifted_cost;
use crate::parity::{Equalities, truth};
use crate::relaxation::EASY_DIMENSION;
use crate::tables::{Expansion, Tabulated};
use crate::union_find::UnionFind;
use crate::{Assignment, Edge, GraphConstraint, GraphKind, Linear, Lit, LowerError, Model, Objective, Sum};

/// A model as independent parts, each of which minimises its own cost.
#[derive(Debug)]
pub struct Presolved {
    /// The parts. The first holds the variables that no constraint binds. Variable 0 of each is true.
    pub parts: Vec<Model>,
    /// The model's cost is this plus the costs of the parts.
    pub constant: i64,
    /// For each variable of the model, its part and its literal there.
    images: Vec<(u32, Lit)>,
    /// The parts that have been tabulated since.
    expansions: BTreeMap<usize, Expansion>,
}

impl Presolved {
    /// Presolves a model. With `split` off, everything goes into the first part.
    pub fn new(model: &Model, split: bool, control: &Control) -> Result<Self, Stopped> {
        let equalities = Equalities::of(model, control)?;
        control.check()?;
        Ok(Self::under(equalities, model, split))
    }

    /// The model as one part, with no variable merged or fixed.
    pub fn verbatim(model: &Model) -> Self {
        Self::under(Equalities::none(model), model, false)
    }

    fn under(mut equalities: Equalities, model: &Model, split: bool) -> Self {
        let images: Vec<Lit> =
            (0..model.variables).map(|index| equalities.image(Lit::new(index, true))).collect();
        let image = |lit: Lit| images[lit.index()].is(lit.is_positive());
        let mut merged = substitute(model, image);
        merged.xors = equalities.xors;
        if equalities.contradiction {
            merged.clause([]);
        }

        let mut part_of = if split { assign_parts(&merged) } else { vec![0; merged.variables] };
        part_of[0] = 0;
        merged.implied_xors = keep_shorter(&mut merged.xors, equalities.stated, &part_of);
        let mut parts = vec![Model::new(); part_of.iter().max().map_or(1, |&last| last as usize + 1)];
        parts.iter_mut().for_each(|part| _ = part.truth());
        let mut local = vec![truth(); merged.variables];
        for index in (1..merged.variables).filter(|&index| images[index - 1].index() == index) {
            local[index] = parts[part_of[index] as usize].var();
        }
        let place = |lit: Lit| (part_of[lit.index()], local[lit.index()].is(lit.is_positive()));
        let constant = merged.objective.cost.constant;
        distribute(merged, place, &mut parts);
        Self { parts, constant, images: images.into_iter().map(place).collect(), expansions: BTreeMap::new() }
    }

    /// Restates by [tables](crate::tables) the parts that allow it. Their literals then have no [`place`](Self::place).
    pub fn tabulate(&mut self, control: &Control) -> Result<(), Stopped> {
        for (number, part) in self.parts.iter_mut().enumerate() {
            if let Some(Tabulated { model, constant, expansion }) = Tabulated::of(part, control)? {
                (*part, self.constant) = (model, self.constant.saturating_add(constant));
                self.expansions.insert(number, expansion);
            }
        }
        Ok(())
    }

    /// Moves Hall's bound on each part's degree equations out of its cost and into the constant. Returns whether any
    /// part had one.
    pub fn shift_costs(&mut self, control: &Control) -> Result<bool, LowerError> {
        let mut shifted = false;
        for part in &mut self.parts {
            if let Some(mut cost) = shifted_cost(part, control)? {
                self.constant = self.constant.saturating_add(std::mem::take(&mut cost.constant));
                (part.objective.cost, shifted) = (cost, true);
            }
        }
        Ok(shifted)
    }

    /// The part that holds a literal of the model, and the literal there.
    pub fn place(&self, lit: Lit) -> (usize, Lit) {
        let (part, image) = self.images[lit.index()];
        (part as usize, image.is(lit.is_positive()))
    }

    /// The model's assignment, from one for each part.
    pub fn assemble<'a>(&self, of_part: impl Fn(usize) -> &'a Assignment) -> Assignment {
        let expanded: BTreeMap<usize, Assignment> = self
            .expansions
            .iter()
            .map(|(&part, expansion)| (part, expansion.expand(of_part(part))))
            .collect();
        let of_part = |part| expanded.get(&part).unwrap_or_else(|| of_part(part));
        let value = |&(part, lit): &(u32, Lit)| {
            if lit.index() == 0 { lit.is_positive() } else { of_part(part as usize)[lit] }
        };
        self.images.iter().map(value).collect::<Vec<_>>().into()
    }

    /// One part's share of an assignment of the model, unless the part is tabulated.
    pub fn restrict(&self, assignment: &Assignment, part: usize) -> Option<Assignment> {
        let here = self.images.iter().enumerate().filter(|(_, image)| image.0 as usize == part);
        let share = here.map(|(index, image)| image.1.is(assignment[Lit::new(index, true)])).chain([truth()]);
        (!self.expansions.contains_key(&part)).then(|| share.collect())
    }
}

/// The model without its XORs, over the representatives, and without what their constants satisfy.
fn substitute(model: &Model, image: impl Fn(Lit) -> Lit) -> Model {
    let sum = |sum: &Sum| {
        let mut sum = Sum::new(sum.terms.iter().map(|&(weight, lit)| (weight, image(lit))), sum.constant);
        if let Some(&(weight, lit)) = sum.terms.first().filter(|(_, lit)| lit.index() == 0) {
            sum.constant = sum.constant.saturating_add(if lit == truth() { weight } else { 0 });
            sum.terms.remove(0);
        }
        sum
    };
    let linears = |linears: &[Linear]| {
        let mapped = linears.iter().map(|linear| Linear::new(sum(&linear.sum), linear.low, linear.high));
        mapped.filter(|linear| linear.low > 0 || linear.high < linear.sum.total_weight()).collect()
    };
    let mut merged = Model::new();
    merged.variables = model.variables + 1;
    for clause in model.clauses.iter().filter(|clause| clause.iter().all(|&lit| image(lit) != truth())) {
        merged.clause(clause.iter().map(|&lit| image(lit)).filter(|&lit| lit != !truth()));
    }
    (merged.linears, merged.implied) = (linears(&model.linears), linears(&model.implied));
    for graph in &model.graphs {
        let edges = graph.edges.iter().map(|edge| Edge { lit: image(edge.lit), ..*edge });
        match graph.kind {
            GraphKind::Acyclic => {
                merged.graphs.extend(pieces(graph.nodes, edges.filter(|edge| edge.lit != !truth()).collect()))
            }
            kind => merged.graphs.push(GraphConstraint::new(kind, edges.collect())),
        }
    }
    merged.objective = Objective { cost: sum(&model.objective.cost), maximize: false };
    merged.hint = model.hint.iter().map(|&lit| image(lit)).filter(|lit| lit.index() != 0).collect();
    merged.classes = model.classes.iter().map(|&(lit, class)| (image(lit), class)).collect();
    merged
}

/// Gives each part its XORs as they were stated, if they lie within it and are shorter than the eliminated ones, and
/// those leave many variables free. Returns the other stated ones that lie within a part.
fn keep_shorter(eliminated: &mut Vec<Xor>, stated: Vec<Xor>, part_of: &[u32]) -> Vec<Xor> {
    let part = |xor: &Xor| xor.vars.first().map_or(0, |var| part_of[var.index()] as usize);
    // For each part, the lengths of both, with no end to that of the stated ones if some reach outside it.
    let mut lengths = vec![[0usize; 2]; part_of.iter().max().map_or(1, |&last| last as usize + 1)];
    eliminated.iter().for_each(|xor| lengths[part(xor)][0] += xor.vars.len());
    let is_within = |xor: &Xor| xor.vars.iter().all(|var| part_of[var.index()] as usize == part(xor));
    for xor in &stated {
        let length = if is_within(xor) { 1 } else { usize::MAX };
        for touched in xor.vars.iter().map(|var| part_of[var.index()] as usize) {
            lengths[touched][1] = lengths[touched][1].saturating_add(length);
        }
    }
    let mut free = vec![0usize; lengths.len()];
    part_of.iter().for_each(|&part| free[part as usize] += 1);
    eliminated.iter().for_each(|xor| free[part(xor)] = free[part(xor)].saturating_sub(1));
    let is_shorter = |xor: &Xor| {
        free[part(xor)] > EASY_DIMENSION && (1..lengths[part(xor)][0]).contains(&lengths[part(xor)][1])
    };
    eliminated.retain(|xor| !is_shorter(xor));
    let (kept, others): (Vec<_>, _) = stated.into_iter().filter(is_within).partition(is_shorter);
    eliminated.extend(kept);
    others
}

/// One acyclicity constraint for each connected piece of the arcs.
fn pieces(nodes: usize, mut arcs: Vec<Edge>) -> Vec<GraphConstraint> {
    let mut sets = UnionFind::new(nodes);
    arcs.iter().for_each(|arc| sets.join(arc.from as usize, arc.to as usize));
    let piece: Vec<usize> = (0..nodes).map(|node| sets.find(node)).collect();
    arcs.sort_by_key(|arc| piece[arc.from as usize]);
    let pieces = arcs.chunk_by(|a, b| piece[a.from as usize] == piece[b.from as usize]);
    pieces.map(|arcs| GraphConstraint::new(GraphKind::Acyclic, arcs.to_vec())).collect()
}

fn lits_of(linear: &Linear) -> impl Iterator<Item = Lit> {
    linear.sum.terms.iter().map(|term| term.1)
}

/// Numbers the groups of variables that constraints tie together from 1, and the unbound variables 0.
fn assign_parts(model: &Model) -> Vec<u32> {
    let (mut sets, mut bound) = (UnionFind::new(model.variables), vec![false; model.variables]);
    let mut tie = |lits: &mut dyn Iterator<Item = Lit>| {
        let mut first = None;
        for index in lits.map(Lit::index).filter(|&index| index != 0) {
            bound[index] = true;
            sets.join(*first.get_or_insert(index), index);
        }
    };
    model.clauses.iter().for_each(|clause| tie(&mut clause.iter().copied()));
    model.linears.iter().for_each(|linear| tie(&mut lits_of(linear)));
    model.xors.iter().for_each(|xor| tie(&mut xor.vars.iter().copied()));
    model.graphs.iter().for_each(|graph| tie(&mut graph.edges.iter().map(|edge| edge.lit)));
    let (mut part_of, mut parts) = (vec![0; model.variables], 0);
    for index in (0..model.variables).filter(|&index| bound[index]) {
        let first = sets.find(index);
        parts += u32::from(first == index);
        part_of[index] = if first == index { parts } else { part_of[first] };
    }
    part_of
}

/// Hands each constraint, cost and hint to the part that holds its variables.
fn distribute(model: Model, place: impl Fn(Lit) -> (u32, Lit), parts: &mut [Model]) {
    let home = |lits: &mut dyn Iterator<Item = Lit>| lits.map(|lit| place(lit).0 as usize).max().unwrap_or(0);
    let local = |lit: Lit| place(lit).1;
    let localise = |mut linear: Linear| {
        linear.sum.terms.iter_mut().for_each(|term| term.1 = local(term.1));
        linear
    };
    for clause in model.clauses.iter() {
        parts[home(&mut clause.iter().copied())].clause(clause.iter().map(|&lit| local(lit)));
    }
    for linear in model.linears {
        let part = home(&mut lits_of(&linear));
        parts[part].linears.push(localise(linear));
    }
    for linear in model.implied {
        // One that spans several parts is dropped, which loses no solution and admits none.
        let part = home(&mut lits_of(&linear));
        if lits_of(&linear).all(|lit| place(lit).0 as usize == part) {
            parts[part].implied.push(localise(linear));
        }
    }
    let local_xor = |xor: &Xor| Xor::new(xor.vars.iter().map(|&lit| local(lit)), xor.odd);
    for xor in &model.xors {
        parts[home(&mut xor.vars.iter().copied())].xors.push(local_xor(xor));
    }
    for xor in &model.implied_xors {
        parts[home(&mut xor.vars.iter().copied())].implied_xors.push(local_xor(xor));
    }
    for mut graph in model.graphs {
        let part = home(&mut graph.edges.iter().map(|edge| edge.lit));
        graph.edges.iter_mut().for_each(|edge| edge.lit = local(edge.lit));
        parts[part].graphs.push(graph);
    }
    for (weight, lit) in model.objective.cost.terms {
        parts[place(lit).0 as usize].objective.cost.terms.push((weight, local(lit)));
    }
    for (lit, class) in model.classes {
        parts[place(lit).0 as usize].classify(local(lit), class);
    }
    for lit in model.hint {
        parts[place(lit).0 as usize].hint.push(local(lit));
    }
}
