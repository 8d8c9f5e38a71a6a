//! An instance that is built in code is the one that its file gives.

use std::ops::ControlFlow;

use trefoil::ErrorKind::{Input, Refused, Stopped};
use trefoil::chain::petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use trefoil::chain::petgraph::stable_graph::StableUnGraph;
use trefoil::chain::{Chain, Graph};
use trefoil::flips::{Flips, Grid, Neighbours};
use trefoil::generate::{self, Pair};
use trefoil::lotus::{Goal, Lattice, Lotus, Piece, Symmetry, Turn};
use trefoil::{Control, Error, Options, Rule, Solution, Task};

use crate::{assert_fails, parsed, solved};

#[test]
fn flip_puzzles() -> Result<(), Error> {
    let holed =
        Grid::new(2, 2).shape([true, false, true, true]).neighbours(Neighbours::King).wrap(true, false);
    for (flips, text) in [
        (
            Flips::wheel(4, 3)?.with_lit([1])?.with_goal([true; 4])?,
            "'wheel'\nspan = 3\nstart = '0100'\ngoal = 'all'",
        ),
        (
            Flips::lights(Grid::new(3, 3).wrap(true, true))?.all_lit(),
            "'lights'\nsize = 3\nwrap = true\nstart = 'all'",
        ),
        (
            Flips::lights(holed)?.with_lit([1])?,
            "'lights'\nshape = '10/11'\nneighbours = 'king'\nwrap = 'rows'\nstart = '00/10'",
        ),
        (
            Flips::general(2, [vec![0], vec![0, 1]])?.with_state([false, true])?,
            "'lights'\nflips = [[1], [1, 2]]\nstart = '01'",
        ),
        (
            Flips::on_graph(&Graph::from_arcs([("a", "b")])?)?.all_lit(),
            "'lights'\nlinks = [['a', 'b']]\ndirected = true",
        ),
    ] {
        let instance = parsed(&format!("puzzle = {text}"));
        assert_eq!((flips.instance(Task::Solve)?, Flips::of(&instance)), (instance.clone(), Some(flips)));
        assert!(Lotus::of(&instance).is_none() && Chain::of(&instance).is_none());
    }
    Ok(())
}

#[test]
fn rotating_pieces() -> Result<(), Error> {
    let (classic, wedge) = (Lotus::classic()?, Piece::new(Lattice::Triangular, &[0, 120, 240], &[30, 330])?);
    let pin = Turn { row: 2, col: 3, to: 0 };
    let conditions =
        classic.clone().require_independent(2..=9).require_symmetry(Symmetry::Mirror).require_pinned(pin)?;
    let open = vec![vec![None, None, Some(60)]];
    for (lotus, task, text) in [
        (
            classic.clone().with_goal(Goal::Mirror)?.with_locked([(2, 3)])?,
            Task::Transform,
            "goal = 'mirror'\nlocked = [[3, 4]]",
        ),
        (classic.clone().with_named_layout("Reverse")?, Task::Measure, "start = 'reverse'"),
        (
            Lotus::disc(wedge, 1)?,
            Task::Count,
            "radius = 1\nlattice = 'triangular'\npiece = { positions = [0, 120, 240], blocks = [30, 330] }",
        ),
        (
            conditions,
            Task::MinDependents,
            "require = { independent = [2, 9], symmetry = 'mirror', pinned = [[3, 4, 0]] }",
        ),
        (
            classic.clone().with_goal(Goal::Layout(open))?,
            Task::Transform,
            "goal = ['. . 60 ? ? . .', '? ? ? ? ? ? ?', '? ? ? ? ? ? ?', '? ? ? ? ? ? ?', '. . . ? . . .']",
        ),
    ] {
        let instance = parsed(&format!("puzzle = 'lotus'\ntask = '{task}'\n{text}"));
        assert_eq!((lotus.instance(task)?, Lotus::of(&instance)), (instance.clone(), Some(lotus)));
    }
    for board in [
        classic,
        Lotus::disc(Piece::GINKGO, 3)?,
        Lotus::disc(wedge, 2)?,
        Lotus::rectangle(Piece::LOTUS, 2, 5)?,
    ] {
        for drawn in generate::random_layouts(&board, &Control::new()).take(5) {
            let drawn = Lotus::of(&drawn?).unwrap();
            assert_eq!(Lotus::from_layout(board.piece(), &drawn.layout())?, drawn);
        }
    }
    Ok(())
}

#[test]
fn chains() -> Result<(), Error> {
    let looped = Chain::new(Graph::from_pairs([(3, 1), (2, 3), (2, 2)])?)
        .with_rule(Rule::Free)
        .instance(Task::Straighten)?;
    assert_eq!(looped, parsed("puzzle = 'chain'\nrule = 'free'\nlinks = [[1, 3], [2, 3]]"));
    assert_eq!(Vec::from_iter(looped.notes()), ["dropped 1 self-loop"]);

    let ring = Graph::from_petgraph(&DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]))?;
    let path = Chain::new(ring.clone()).with_ends(Some("1"), None)?.instance(Task::Path)?;
    assert_eq!(path, parsed("puzzle = 'chain'\ndirected = true\nfrom = 1\nlinks = [[0, 1], [1, 2], [2, 0]]"));
    assert_eq!(
        solved(&path).solution(),
        Some(Solution::Paths(vec![[1, 2, 0].map(|at| ring.find(at).unwrap()).into()]))
    );

    let mut holed = StableUnGraph::from(UnGraph::<(), ()>::from_edges([(0, 1), (0, 3), (3, 2)]));
    holed.remove_node(NodeIndex::new(1));
    let edges = Vec::from_iter(Graph::from_petgraph(&holed)?.edges().map(|[a, b]| format!("{a}-{b}")));
    assert_eq!(edges, ["0-3", "2-3"]);
    Ok(())
}

#[test]
fn what_makes_no_sense_is_refused() -> Result<(), Error> {
    let (wheel, lotus) = (Flips::wheel(4, 2)?, Lotus::classic()?);
    assert_fails(Flips::wheel(4, 5), Input, "span");
    assert_fails(Flips::lights(Grid::new(usize::MAX, 2)), Input, "1 to 100000000");
    assert_fails(Flips::lights(Grid::new(2, 2).shape([true])), Input, "1 places, not 2 by 2");
    assert_fails(Flips::general(2, [[usize::MAX]]), Input, "only 2 cells");
    assert_fails(wheel.clone().with_lit([4]), Input, "no cell of index 4");
    assert_fails(wheel.clone().with_state(std::iter::repeat(true)), Input, "4 cells, and the state has more");
    assert_fails(wheel.instance(Task::Cover), Input, "cover");
    assert_fails(lotus.instance(Task::Transform), Input, "needs a `goal`");
    assert_fails(lotus.clone().with_locked([(0, 0)]), Input, "no peg at the indices (0, 0)");
    assert_fails(lotus.clone().with_layout(&vec![]), Input, "the layout lacks");
    assert_fails(lotus.clone().with_goal(Goal::Extremal(Task::Count)), Input, "count");
    assert_fails(Lotus::from_layout(Piece::LOTUS, &vec![vec![Some(240), Some(60)]]), Input, "overlap");
    assert_fails(Lotus::from_layout(Piece::LOTUS, &vec![vec![Some(7)]]), Input, "7");
    assert_fails(Chain::new(Graph::from_pairs([(1, 2)])?).with_ends(None, Some("3")), Input, "no vertex `3`");
    assert_fails(
        generate::random_layouts(&lotus.require_independent(2..=2), &Control::new()).next().unwrap(),
        Input,
        "conditions",
    );
    assert_fails(Graph::new(["a", "a"], [], false), Input, "two vertices have the name `a`");
    assert_fails(Graph::new(0..2, [(0, usize::MAX)], false), Input, "outside");
    assert_fails(Graph::new(0..usize::MAX, [], false), Input, "at most");
    assert_fails(Graph::from_pairs::<u8>([]), Input, "no vertices");
    assert_fails(
        Chain::new(Graph::from_pairs([(1, 2), (2, 3), (3, 1)])?).instance(Task::Straighten),
        Input,
        "cover",
    );
    Ok(())
}

#[test]
fn generators_keep_their_word() -> Result<(), Error> {
    let (control, wheel, lotus) =
        (Control::new().with_seed(3), Flips::wheel(9, 2)?, Lotus::disc(Piece::LOTUS, 2)?);
    let locked = lotus.clone().with_locked([(0, 1)])?;
    for (draws, value) in [
        (generate::starts_with_moves(&wheel, 3, &control), 3),
        (generate::worst_starts(&wheel, &control), 4),
        (generate::pairs(&lotus, Pair::new().moves(9), &control), 9),
        (generate::pairs(&locked, Pair::new().moves(4), &control), 4),
        (generate::trees_with_steps(12, 5, Rule::Free, &control), 5),
        (generate::planted_covers(30, 4, 10, &control), 4),
    ] {
        for instance in draws.take(3) {
            assert_eq!(solved(&instance?).value(), Some(value));
        }
    }
    let mut impossible = generate::starts_with_moves(&wheel, 8, &control);
    assert_fails(impossible.next().unwrap(), Refused, "4");
    assert!(impossible.next().is_none());

    let mut layouts = Vec::new();
    let is_all = generate::each_layout(&locked, &control, |layout| {
        layouts.push(layout.measure().independent);
        ControlFlow::Continue(())
    })?;
    assert_eq!((is_all, Some(layouts.len().into())), (true, solved(&locked.instance(Task::Count)?).count()));
    let (most, mut optimal) = (*layouts.iter().max().unwrap(), 0);
    let (answer, _) = generate::each_extremal_layout(&locked, Task::MaxIndependent, &Options::new(), |_| {
        optimal += 1;
        ControlFlow::Continue(())
    })?;
    assert_eq!(
        (answer.value(), optimal),
        (Some(most.into()), layouts.iter().filter(|&&own| own == most).count())
    );

    control.stop();
    assert_fails(generate::random_trees(5, Rule::Free, &control).next().unwrap(), Stopped, "stopped");
    Ok(())
}
