//! The dual simplex method, for small programs with far more constraints than variables.
//!
//! It holds only the constraints that are tight at its vertex, one for each free variable, and the dense inverse of
//! their matrix. The caller finds a constraint that the vertex breaks, and has it enter. Every variable has a range, so
//! any multipliers give a bound: callers work that out in integers, and no rounding error here can make it wrong.

use crate::isa::Isa;

/// A constraint that is broken by less than this counts as met.
pub const TOLERANCE: f64 = 1e-6;
/// A smaller entry is taken for rounding error, and is no pivot.
const LEAST_PIVOT: f64 = 1e-6;
/// How far a multiplier may fall below zero for the sake of a larger pivot, as in Harris's ratio test.
const DUAL_SLACK: f64 = 1e-9;
/// An entry of the inverse that is smaller than this is zero.
const NEGLIGIBLE: f64 = 1e-11;
/// How far the objective is raised along a ray that has no end.
const RAY_LENGTH: f64 = 1e4;
/// A multiplier of 1, as an integer.
pub const UNIT: i64 = 1 << 20;
/// Larger multipliers are cut down to this, so that no sum of them overflows.
const MAX_MULTIPLIER: f64 = 1e6;

/// A minimisation at one vertex. `C` names the caller's constraints.
#[derive(Clone)]
pub struct Simplex<C> {
    /// The vertex.
    pub point: Vec<f64>,
    /// The least and the greatest value of each variable.
    pub ranges: Vec<[i32; 2]>,
    /// The objective at the vertex.
    pub objective: f64,
    /// The variables that have more than one value.
    pub free: Vec<usize>,
    /// The multiplications so far, as a measure of work.
    pub work: u64,
    /// The place of each free variable in `free`.
    places: Vec<Option<u32>>,
    /// For each free variable, how it moves as each tight constraint gets slack. These rows lie `stride` apart.
    inverse: Vec<f64>,
    stride: usize,
    /// The tight constraints, with `None` for the end of a range. After them comes any that could not enter.
    tight: Vec<Option<C>>,
    multipliers: Vec<f64>,
    /// The entering constraint as a sum of the tight ones.
    entering: Vec<f64>,
}

impl<C> Simplex<C> {
    /// The cheapest corner of the ranges.
    pub fn new(costs: &[f64], ranges: Vec<[i32; 2]>) -> Self {
        let free: Vec<usize> = (0..costs.len()).filter(|&var| ranges[var][0] < ranges[var][1]).collect();
        let corner = costs.iter().zip(&ranges).map(|(&cost, range)| range[usize::from(cost < 0.0)].into());
        let (point, stride): (Vec<f64>, _) = (corner.collect(), free.len());
        let (mut inverse, mut places) = (vec![0.0; stride * stride], vec![None; costs.len()]);
        for (place, &var) in free.iter().enumerate() {
            inverse[place * (stride + 1)] = if costs[var] < 0.0 { -1.0 } else { 1.0 };
            places[var] = Some(place as u32);
        }
        Self {
            objective: costs.iter().zip(&point).map(|(cost, value)| cost * value).sum(),
            tight: free.iter().map(|_| None).collect(),
            multipliers: free.iter().map(|&var| costs[var].abs()).collect(),
            entering: Vec::new(),
            work: inverse.len() as u64,
            point,
            ranges,
            free,
            places,
            inverse,
            stride,
        }
    }

    /// Whether some constraint could not enter. The program then seems infeasible, and nothing more can enter.
    pub fn is_stuck(&self) -> bool {
        self.tight.len() > self.free.len()
    }

    /// The bytes of a copy.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.inverse)
    }

    /// The caller's tight constraints, each with its positive multiplier in [`UNIT`]s.
    pub fn multipliers(&self) -> impl Iterator<Item = (&C, i64)> {
        let whole = self.multipliers.iter().map(|&value| (value.min(MAX_MULTIPLIER) * UNIT as f64) as i64);
        self.tight
            .iter()
            .zip(whole)
            .filter_map(|(name, value)| Some((name.as_ref().filter(|_| value > 0)?, value)))
    }

    /// Makes a sum of `terms` tight, which the vertex leaves `shortfall` below its least value.
    pub fn enter(&mut self, name: C, terms: impl Iterator<Item = (usize, f64)>, shortfall: f64) {
        self.exchange(Some(name), terms, shortfall);
    }

    /// The variable that lies furthest outside its range, and how far, if any does.
    pub fn outlier(&self) -> Option<(usize, f64)> {
        let mut worst = (0, TOLERANCE);
        for &var in &self.free {
            let ([low, high], value) = (self.ranges[var].map(f64::from), self.point[var]);
            let excess = (low - value).max(value - high);
            if excess > worst.1 {
                worst = (var, excess);
            }
        }
        (worst.1 > TOLERANCE).then_some(worst)
    }

    /// Makes the nearer end of a variable's range tight, and returns its place among the tight constraints.
    pub fn clamp(&mut self, var: usize) -> Option<usize> {
        let ([low, high], value) = (self.ranges[var].map(f64::from), self.point[var]);
        let (mut sign, shortfall) =
            if low - value > value - high { (1.0, low - value) } else { (-1.0, value - high) };
        let row = self.row(self.places[var]? as usize);
        // A variable that is at its only value can be held there from either side.
        if low == high && shortfall < TOLERANCE && row.iter().all(|entry| sign * entry <= LEAST_PIVOT) {
            sign = -sign;
        }
        self.exchange(None, [(var, sign)].into_iter(), shortfall)
    }

    /// Narrows a range. A variable with one value left is taken out of the matrix.
    pub fn restrict(&mut self, var: usize, range: [i32; 2]) {
        self.ranges[var] = range;
        let Some(place) = self.places[var].filter(|_| range[0] == range[1]) else { return };
        let column = self.clamp(var);
        self.point[var] = range[0].into();
        let Some(column) = column else { return };
        let (place, last, stride) = (place as usize, self.free.len() - 1, self.stride);
        self.inverse.copy_within(last * stride..(last + 1) * stride, place * stride);
        self.inverse.truncate(last * stride);
        self.inverse.chunks_exact_mut(stride).for_each(|row| row[column] = row[last]);
        self.places[self.free[last]] = Some(place as u32);
        self.places[var] = None;
        self.free.swap_remove(place);
        self.tight.swap_remove(column);
        self.multipliers.swap_remove(column);
        if 4 * last < 3 * stride && last > 0 {
            self.inverse = self.inverse.chunks_exact(stride).flat_map(|row| &row[..last]).copied().collect();
            self.stride = last;
        }
    }

    fn row(&self, place: usize) -> &[f64] {
        &self.inverse[place * self.stride..][..self.free.len()]
    }

    fn exchange(
        &mut self,
        name: Option<C>,
        terms: impl Iterator<Item = (usize, f64)>,
        shortfall: f64,
    ) -> Option<usize> {
        if self.is_stuck() {
            return None;
        }
        let mut entering = std::mem::take(&mut self.entering);
        entering.clear();
        entering.resize(self.free.len(), 0.0);
        let leaving = Isa::best().run(
            #[inline(always)]
            || {
                for (var, factor) in terms {
                    if let Some(place) = self.places[var] {
                        add_multiple(&mut entering, factor, self.row(place as usize));
                        self.work += entering.len() as u64;
                    }
                }
                let leaving = self.ratio_test(&entering);
                let step = match leaving {
                    Some(column) => self.multipliers[column].max(0.0) / entering[column],
                    None => RAY_LENGTH / shortfall.max(TOLERANCE),
                };
                add_multiple(&mut self.multipliers, -step, &entering);
                self.objective += step * shortfall;
                self.multipliers.push(step);
                self.tight.push(name);
                let column = leaving?;
                self.multipliers.swap_remove(column);
                self.tight.swap_remove(column);
                self.pivot(column, &entering, shortfall);
                leaving
            },
        );
        self.entering = entering;
        leaving
    }

    /// The tight constraint whose multiplier is the first to reach zero.
    #[inline(always)]
    fn ratio_test(&self, entering: &[f64]) -> Option<usize> {
        let (mut longest, mut best) = (f64::INFINITY, (None, LEAST_PIVOT));
        for (&entry, &multiplier) in entering.iter().zip(&self.multipliers) {
            let room = multiplier.max(0.0) + DUAL_SLACK;
            if (entry > LEAST_PIVOT) & (room < longest * entry) {
                longest = room / entry;
            }
        }
        for (column, (&entry, &multiplier)) in entering.iter().zip(&self.multipliers).enumerate() {
            if (entry > best.1) & (multiplier <= longest * entry) {
                best = (Some(column), entry);
            }
        }
        best.0
    }

    #[inline(always)]
    fn pivot(&mut self, column: usize, entering: &[f64], shortfall: f64) {
        let reciprocal = 1.0 / entering[column];
        for (row, &var) in self.inverse.chunks_exact_mut(self.stride).zip(&self.free) {
            let factor = row[column] * reciprocal;
            if factor.abs() > NEGLIGIBLE {
                add_multiple(row, -factor, entering);
                row[column] = factor;
                self.point[var] += factor * shortfall;
                self.work += entering.len() as u64;
            }
        }
        self.work += 16 * entering.len() as u64;
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [f64], factor: f64, other: &[f64]) {
    for (sum, other) in sums.iter_mut().zip(other) {
        *sum += factor * other;
    }
}
