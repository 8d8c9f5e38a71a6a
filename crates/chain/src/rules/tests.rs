use trefoil_answer::{InvalidInstance, Rules};
use trefoil_graph_io::{Graph, Names};

use super::chain::{Chain, Rule};
use super::solution::{Solution, Step};
use super::task::Task;

const H_TREE: [[u32; 2]; 5] = [[0, 2], [2, 1], [2, 3], [3, 4], [3, 5]];

fn chain(links: usize, edges: &[[u32; 2]], rule: Rule, task: Task) -> Result<Chain, InvalidInstance> {
    Chain::new(Graph::new(Names::numbered(1, links), edges)?.0, rule, task)
}

fn replay(rule: Rule, steps: &[[u32; 4]]) -> Result<Option<i64>, String> {
    let steps = steps.iter().map(|&[a, b, c, d]| Step { cut: [a, b], join: [c, d] }).collect();
    let chain = chain(6, &H_TREE, rule, Task::Straighten).unwrap();
    chain.replay(&Solution::Steps(steps)).map_err(|violation| violation.to_string())
}

#[test]
fn straighten_names_the_cycle_or_the_pieces() {
    let cases: [(&[[u32; 2]], _); 3] = [
        (&[[0, 1], [1, 2], [2, 0]], "the cycle 1 - 2 - 3 - 1"),
        (&[[0, 1], [1, 2], [2, 3], [3, 1]], "the cycle 2 - 3 - 4 - 2"),
        (&[[0, 1], [2, 3]], "2 separate pieces, those that hold 1, 3"),
    ];
    for (edges, defect) in cases {
        let message = chain(4, edges, Rule::KeepEnd, Task::Straighten).unwrap_err().to_string();
        assert!(message.contains(defect) && message.contains("--task cover"), "{message}");
        assert!(chain(4, edges, Rule::KeepEnd, Task::Cover).is_ok());
    }
}

#[test]
fn legal_steps_are_counted() {
    assert_eq!(replay(Rule::Free, &[[2, 3, 1, 4]]), Ok(Some(1)));
    assert_eq!(replay(Rule::KeepEnd, &[[2, 3, 2, 4], [4, 2, 4, 0]]), Ok(Some(2)));
    assert_eq!(replay(Rule::Free, &[[2, 3, 3, 2], [2, 3, 1, 4]]), Ok(Some(2)));
}

#[test]
fn the_first_illegal_step_is_named() {
    let cases: [(Rule, &[[u32; 4]], &str); 8] = [
        (Rule::KeepEnd, &[[2, 3, 1, 4]], "step 1 moves both ends"),
        (Rule::Free, &[[2, 3, 1, 6]], "step 1 names a link that the chain lacks"),
        (Rule::Free, &[[2, 3, 1, 1]], "step 1 hooks 2 to itself"),
        (Rule::Free, &[[4, 5, 1, 4], [0, 1, 0, 5]], "step 1: 5 is not hooked to 6"),
        (Rule::Free, &[[2, 3, 1, 4], [3, 2, 0, 5]], "step 2: 4 is not hooked to 3"),
        (Rule::Free, &[[2, 3, 1, 4], [0, 2, 4, 1]], "step 2: 5 is already hooked to 2"),
        (Rule::Free, &[], "3 still has 3 neighbours"),
        (Rule::Free, &[[2, 3, 0, 1]], "more than one piece"),
    ];
    for (rule, steps, fault) in cases {
        let message = replay(rule, steps).unwrap_err();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn a_cover_takes_each_vertex_once_along_edges() {
    let chain = chain(6, &H_TREE, Rule::KeepEnd, Task::Cover).unwrap();
    let replay = |second: &[u32]| chain.replay(&Solution::Paths(vec![vec![0, 2, 1], second.to_vec()]));
    assert_eq!(replay(&[4, 3, 5]), Ok(Some(2)));
    let cases: [(&[u32], _); 5] = [
        (&[], "path 2 is empty"),
        (&[6], "a vertex that the graph lacks"),
        (&[3, 2], "3 is covered twice"),
        (&[3, 4, 5], "from 5 to 6, which are not neighbours"),
        (&[3, 4], "no path covers 6"),
    ];
    for (second, fault) in cases {
        let message = replay(second).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
    assert!(chain.replay(&Solution::Steps(Vec::new())).is_err());
}
