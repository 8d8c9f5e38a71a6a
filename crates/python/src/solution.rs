//! Solutions as the classes of `trefoil.solutions`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use trefoil::chain::{Step, Vertex};
use trefoil::flips::Flips;
use trefoil::lotus::Turn;
use trefoil::{BigUint, Error, Solution};

use crate::error::Raise;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A count of any size. Python refuses to read one of many digits from text.
pub(crate) fn integer<'py>(py: Python<'py>, count: &BigUint) -> Object<'py> {
    py.get_type::<PyInt>()
        .call_method1(intern!(py, "from_bytes"), (PyBytes::new(py, &count.to_bytes_le()), "little"))
}

/// Turns the solutions of one instance into Python's.
pub(crate) struct Converter<'a, 'py> {
    classes: Bound<'py, PyModule>,
    /// The user's object for each vertex, if the instance has a graph.
    nodes: Option<Bound<'py, PyTuple>>,
    flips: Option<&'a Flips>,
}

impl<'a, 'py> Converter<'a, 'py> {
    pub fn new(
        py: Python<'py>,
        flips: Option<&'a Flips>,
        nodes: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Self> {
        Ok(Self { classes: py.import("trefoil.solutions")?, nodes, flips })
    }

    pub fn solution(&self, solution: Solution) -> Object<'py> {
        let turns = |moves| self.list(moves, |Turn { row, col, to }| self.make("Turn", (row, col, to)));
        let counts = |counts| self.list(counts, |count| integer(self.py(), &count));
        let presses = |moves| self.list(moves, |index| self.press(index));
        let path = |path| self.list(path, |vertex: Vertex| self.node(vertex.index()));
        let edge = |[a, b]: [Vertex; 2]| Ok::<_, PyErr>((self.node(a.index())?, self.node(b.index())?));
        let step = |Step { cut, join }| self.make("Step", (edge(cut)?, edge(join)?));
        match solution {
            Solution::Presses(moves) => self.make("Presses", (presses(moves)?,)),
            Solution::Worst { start, moves, .. } => {
                self.make("Worst", (self.state(&start)?, presses(moves)?))
            }
            Solution::Census { count, histogram, .. } => {
                self.make("Census", (integer(self.py(), &count)?, histogram.map(counts).transpose()?))
            }
            Solution::Measures(own) => self.make("Measures", (own.independent, own.dependents, own.grid)),
            Solution::Layout(layout) => self.make("Layout", (layout,)),
            Solution::Count(count) => self.make("Count", (integer(self.py(), &count)?,)),
            Solution::Plan { moves, layout, .. } => self.make("Plan", (turns(moves)?, layout)),
            Solution::Farthest { moves, layout, histogram, .. } => {
                self.make("Farthest", (turns(moves)?, layout, counts(histogram)?))
            }
            Solution::Pair { start, moves, layout, .. } => self.make("Pair", (start, turns(moves)?, layout)),
            Solution::Steps(steps) => self.make("Steps", (self.list(steps, step)?,)),
            Solution::Paths(paths) => self.make("Paths", (self.list(paths, path)?,)),
            Solution::Cycle(cycle) => self.make("Cycle", (path(cycle)?,)),
            _ => Err(Error::input("this kind of solution has no class; `to_dict` has it")).raise(),
        }
    }

    fn py(&self) -> Python<'py> {
        self.classes.py()
    }

    fn make(&self, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
        self.classes.call_method1(class, fields)
    }

    fn list<T>(&self, items: Vec<T>, convert: impl Fn(T) -> Object<'py>) -> Object<'py> {
        Ok(PyList::new(self.py(), items.into_iter().map(convert).collect::<PyResult<Vec<_>>>()?)?.into_any())
    }

    fn node(&self, index: usize) -> Object<'py> {
        self.nodes.as_ref().map_or_else(|| index.into_bound_py_any(self.py()), |nodes| nodes.get_item(index))
    }

    /// A move as a row and a column, a node, or an index.
    fn press(&self, index: usize) -> Object<'py> {
        let place = self.flips.and_then(|flips| flips.place(index));
        place.map_or_else(|| self.node(index), |place| place.into_bound_py_any(self.py()))
    }

    /// 0 or 1 for each cell: in rows with `None` for a hole, by node, or in a list.
    fn state(&self, state: &[bool]) -> Object<'py> {
        let (py, cells) = (self.py(), state.iter().map(|&is_lit| u32::from(is_lit)));
        if let Some((flips, (rows, cols))) = self.flips.and_then(|flips| Some((flips, flips.size()?))) {
            let row =
                |row| Vec::from_iter((0..cols).map(|col| Some(u32::from(state[flips.cell_at(row, col)?]))));
            Vec::from_iter((0..rows).map(row)).into_bound_py_any(py)
        } else if let Some(nodes) = &self.nodes {
            let by_node = PyDict::new(py);
            nodes.iter().zip(cells).try_for_each(|(node, cell)| by_node.set_item(node, cell))?;
            Ok(by_node.into_any())
        } else {
            Vec::from_iter(cells).into_bound_py_any(py)
        }
    }
}
