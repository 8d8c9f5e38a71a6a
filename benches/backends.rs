//! The backends on each puzzle at growing sizes. A backend leaves a series once it fails to prove a size.
//!
//! `TREFOIL_LIMIT` sets the seconds for each run.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil::internal::{Shared, erase};
use trefoil::{Backend, Control, ErrorKind, Options, Route};
use trefoil_benches::Fallible;
use trefoil_chain::generate::{planted_cover, random_tree};
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_flips::generate::random_start;
use trefoil_flips::rules::{Flip, Shape, Task as FlipTask};
use trefoil_lotus::generate::Pairs;
use trefoil_lotus::rules::{Board, Goal, Lotus, Require, Task as LotusTask};

const DEFAULT_LIMIT: f64 = 2.0;

type Make = fn(usize, &mut ChaCha8Rng, &Control) -> Fallible<Shared>;

const SERIES: [(&str, [usize; 3], Make); 8] = [
    ("wheel, span 10, slices", [100, 10_000, 1_000_000], |slices, rng, control| {
        Ok(erase(random_start(&Shape::Wheel { slices, span: 10 }, rng, control)?))
    }),
    ("all-lit lights, side", [9, 19, 30], |side, _, _| {
        let shape = Shape::Grid { rows: side, cols: side, wrap: false };
        Ok(erase(Flip::new(shape, Some(vec![true; side * side]), None, FlipTask::Solve)?))
    }),
    ("max-independent, radius", [3, 6, 9], |radius, _, _| disc(radius, LotusTask::MaxIndependent)),
    ("min-dependents, radius", [3, 9, 20], |radius, _, _| disc(radius, LotusTask::MinDependents)),
    ("transform, moves apart", [10, 20, 30], |moves, rng, control| {
        let board = Board::disc(Board::CLASSIC_RADIUS)?;
        let (start, goal) = Pairs::new(&board, moves as u32).next(rng, control)?;
        Ok(erase(Lotus::new(
            board,
            Some(start),
            Some(Goal::Layout(goal)),
            Require::default(),
            LotusTask::Transform,
        )?))
    }),
    ("keep-end, links", [100, 3_000, 100_000], |links, rng, control| {
        tree(links, Rule::KeepEnd, rng, control)
    }),
    ("free, links", [100, 3_000, 100_000], |links, rng, control| tree(links, Rule::Free, rng, control)),
    ("planted cover, vertices", [50, 500, 5_000], |vertices, rng, control| {
        Ok(erase(Chain::new(
            planted_cover(vertices, 5, vertices, rng, control)?,
            Rule::default(),
            ChainTask::Cover,
        )?))
    }),
];

fn disc(radius: usize, task: LotusTask) -> Fallible<Shared> {
    Ok(erase(Lotus::new(Board::disc(radius as u32)?, None, None, Require::default(), task)?))
}

fn tree(links: usize, rule: Rule, rng: &mut ChaCha8Rng, control: &Control) -> Fallible<Shared> {
    Ok(erase(Chain::new(random_tree(links, rng, control)?, rule, ChainTask::Straighten)?))
}

fn main() -> Fallible<()> {
    let limit = Duration::try_from_secs_f64(
        std::env::var("TREFOIL_LIMIT").map_or(Ok(DEFAULT_LIMIT), |text| text.parse())?,
    )?;
    let routes: Vec<Route> = [Route::Auto, Route::Direct]
        .into_iter()
        .chain(Backend::built_in().into_iter().map(Route::Backend))
        .collect();
    println!("Milliseconds to a proven and checked answer, on one thread; - is none within {limit:?}.\n");
    println!("| instance | value | {} |", routes.iter().map(Route::name).collect::<Vec<_>>().join(" | "));
    println!("| --- |{}", " ---: |".repeat(routes.len() + 1));
    for (name, sizes, make) in SERIES {
        let mut running = vec![true; routes.len()];
        for size in sizes {
            let mut text = Vec::new();
            make(size, &mut ChaCha8Rng::seed_from_u64(1), &Control::new())?.write_toml(&mut text, "")?;
            let instance = String::from_utf8(text)?.parse()?;
            let (mut value, mut cells) = (None, Vec::new());
            for (route, running) in routes.iter().zip(&mut running) {
                let proof = if *running { prove(&instance, route, limit)? } else { None };
                if proof.is_some_and(|(found, _)| *value.get_or_insert(found) != found) {
                    return Err(format!("{name} {size}: {} disagrees", route.name()).into());
                }
                *running = proof.is_some();
                cells.push(proof.map_or("-".into(), |(_, time)| format!("{:.1}", time.as_secs_f64() * 1e3)));
            }
            println!(
                "| {name} {size} | {} | {} |",
                value.map_or("-".into(), |value| value.to_string()),
                cells.join(" | ")
            );
        }
    }
    Ok(())
}

/// The optimum and the time to prove it, unless the route refuses or reaches the limit.
fn prove(instance: &trefoil::Instance, route: &Route, limit: Duration) -> Fallible<Option<(i64, Duration)>> {
    let started = Instant::now();
    match trefoil::solve(
        instance,
        &Options::new().route(route.clone()).control(Control::new().with_time_limit(limit)),
    ) {
        Ok(answer) => {
            Ok(answer.value().filter(|_| answer.status().is_proven()).map(|value| (value, started.elapsed())))
        }
        Err(error) if error.kind() == ErrorKind::Refused => Ok(None),
        Err(error) => Err(error.into()),
    }
}
