//! Answers in JSON, read against an instance of each task, checked by the rules, and written back.

#![no_main]

use std::sync::LazyLock;

use trefoil::internal::asked_by;
use trefoil_answer::check;
use trefoil_chain::rules::Chain;
use trefoil_flips::rules::Flip;
use trefoil_formats::Source;
use trefoil_formats::answers::{About, AnswerError, Answers};
use trefoil_fuzz::{assert_printable, typed};
use trefoil_lotus::rules::Lotus;
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::{read_answer, write_answer};

static FLIPS: LazyLock<Vec<Flip>> = LazyLock::new(|| {
    with_each_task(&[
        "puzzle = 'wheel'\nspan = 3\nstart = '1000000'",
        "puzzle = 'lights'\nstart = ['011', '001']",
    ])
});
static BOARDS: LazyLock<Vec<Lotus>> = LazyLock::new(|| {
    with_each_task(&["puzzle = 'lotus'\nstart = ['300 0 300', '0 300 0']\ngoal = 'mirror'"])
});
static CHAINS: LazyLock<Vec<Chain>> = LazyLock::new(|| {
    with_each_task(&[
        "puzzle = 'chain'\nlinks = [[1, 2], [1, 3], [1, 4]]",
        "puzzle = 'chain'\nrule = 'free'\nlinks = [[1, 2], [1, 3], [1, 'a']]",
    ])
});

fn with_each_task<P: Puzzle>(texts: &[&str]) -> Vec<P> {
    let tasks =
        |text| P::task_names().into_iter().map(move |task| typed(&format!("{text}\ntask = '{task}'")));
    texts.iter().flat_map(tasks).collect()
}

fn read_and_write_back<P: Puzzle>(data: &[u8], instances: &[P]) {
    for instance in instances {
        let answers_in = |bytes: &[u8]| {
            let source = Source::decode(bytes, "fuzz").map_err(AnswerError::Malformed)?;
            let mut answers = Answers::read(&source, true)?;
            asked_by(&answers);
            answers.keep_last(1, None);
            answers.to(&[instance], |&instance, envelope| read_answer(instance, envelope))
        };
        match answers_in(data) {
            Ok(answers) if check(instance, &answers[0]).is_ok() => {
                let mut line = Vec::new();
                write_answer(&mut line, instance, &answers[0], About::default()).unwrap();
                let again = answers_in(&line).unwrap().remove(0);
                assert_eq!((&again.solution, again.value), (&answers[0].solution, answers[0].value));
            }
            Ok(_) => {}
            Err(error) => assert_printable(&error.to_string()),
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_and_write_back(data, &FLIPS);
    read_and_write_back(data, &BOARDS);
    read_and_write_back(data, &CHAINS);
});
