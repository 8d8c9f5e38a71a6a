//! `farthest` on classic Ginkgo against a plain breadth-first search, each on one thread.
//!
//! With no overlap, the pieces of a line of pegs block backwards up to some cut and forwards after it. So the plain search
//! numbers a layout by its cuts, and keeps a bit for each number and a list for each level.

use std::time::Instant;

use trefoil_control::Control;
use trefoil_engine::{Portfolio, Route};
use trefoil_lotus::rules::{Board, Design, Lotus, Require, Solution, Task};

const RADIUS: i32 = 3;
const LINES: usize = 2 * RADIUS as usize + 1;

/// The pegs on each line along x, which are as many as along y.
fn length(line: usize) -> u32 {
    (2 * (RADIUS - (line as i32 - RADIUS).abs()) + 1) as u32
}

/// The layouts by their distance from all north, which blocks +x and -y.
fn plain_search() -> Vec<u64> {
    let weights: [u32; LINES] = std::array::from_fn(|line| (0..line).map(|line| length(line) + 1).product());
    let half = weights[LINES - 1] * (length(LINES - 1) + 1);
    let cuts = Vec::from_iter((0..half).map(|code| {
        std::array::from_fn::<_, LINES, _>(|line| (code / weights[line] % (length(line) + 1)) as u8)
    }));
    // For each peg and each axis: its line, and its place along that.
    let points = (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| (x, y)));
    let on_line =
        |along: i32, across: i32| ((across + RADIUS) as usize, (along + RADIUS - across.abs()) as u8);
    let pegs =
        points.filter(|(x, y)| x.abs() + y.abs() <= RADIUS).map(|(x, y)| [on_line(x, y), on_line(y, x)]);
    let pegs = Vec::from_iter(pegs);

    let mut seen = vec![0u64; (half as usize).pow(2).div_ceil(64)];
    let mut is_new = |code: u32| {
        let (word, bit) = (&mut seen[code as usize / 64], 1 << (code % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    let north = (half - 1) * half;
    is_new(north);
    let (mut level, mut histogram) = (vec![north], Vec::new());
    while !level.is_empty() {
        histogram.push(level.len() as u64);
        let mut next = Vec::new();
        for code in level {
            let both = [&cuts[(code % half) as usize], &cuts[(code / half) as usize]];
            // A piece is free along an axis if it is beside the cut, and turning it moves the cut past it.
            let shift = |peg: &[(usize, u8); 2], axis: usize| {
                let ((line, place), unit) = (peg[axis], [1, half][axis] * weights[peg[axis].0]);
                match both[axis][line].wrapping_sub(place) {
                    0 => Some(unit),
                    1 => Some(unit.wrapping_neg()),
                    _ => None,
                }
            };
            for (a, b) in pegs.iter().filter_map(|peg| Some((shift(peg, 0)?, shift(peg, 1)?))) {
                let turned = [a, b, a.wrapping_add(b)].map(|shift| code.wrapping_add(shift));
                next.extend(turned.into_iter().filter(|&code| is_new(code)));
            }
        }
        level = next;
    }
    histogram
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::disc_of(Design::GINKGO, RADIUS as u32)?;
    let lotus = Lotus::new(board, None, None, Require::default(), Task::Farthest)?;
    let started = Instant::now();
    let answer = Portfolio::new(Route::Auto, &Control::new().with_threads(1))
        .solve(&*trefoil_lotus::problem(&lotus))?;
    let own = started.elapsed().as_secs_f64();
    let started = Instant::now();
    let counts = plain_search();
    let plain = started.elapsed().as_secs_f64();
    let Some(Solution::Farthest { histogram, .. }) = answer.solution else {
        return Err("no layout was found".into());
    };
    if !histogram.into_iter().eq(counts.iter().map(|&count| count.into())) {
        return Err("the two searches count different layouts at some distance".into());
    }
    println!("| search | seconds | plain search's time over this |\n| --- | ---: | ---: |");
    println!("| plain breadth-first search | {plain:.1} | |\n| `farthest` | {own:.1} | {:.1} |", plain / own);
    Ok(())
}
