//! A pseudo-Boolean proof. The input edits a true one. It is checked against its own model, and against a twin that has
//! a solution, for which it must never pass.

#![no_main]

use std::sync::LazyLock;

use trefoil_control::Control;
use trefoil_proof::{Model, Statement, check};

/// Each rule that the checker takes: one of two literals is true, and neither is.
const PROOF: &str = "pseudo-Boolean proof version 3.0
setlvl 1 ;
red 1 x_0 1 x_1 1 ~y0 >= 1 : y0 -> 0 ;
red 1 ~x_0 1 ~x_1 2 y0 >= 2 : y0 -> 1 ;
@true pol 1 -1 + x_0 + ~x_0 + 1 + -1 + 3 * 2 d s ;
rup 1 y0 >= 1 : 1 4 ;
setlvl 0 ;
del id @true ;
rup >= 1 : -1 2 3 ;
wiplvl 1 ;
output NONE ;
conclusion UNSAT : -1 ;
end pseudo-Boolean proof ;
";

fn verify(is_solvable: bool, proof: &[u8]) -> Result<(), String> {
    let mut statement = Statement::new("Is there a solution?", 0).unwrap();
    let lits = ["x_0", "x_1"].map(|name| statement.var(name, false));
    statement.clause(lits);
    statement.at_most(lits.map(|lit| (1, lit)), is_solvable.into());
    let (model, mut stored) =
        (Model { statement: &statement, cuts: Vec::new(), premises: Vec::new() }, Vec::new());
    model.write(&mut stored, "").unwrap();
    check(&model, None, [&mut &stored[..], &mut &proof[..]], &Control::new())
        .map_err(|error| error.to_string())
}

static TRUE_PROOF: LazyLock<&[u8]> = LazyLock::new(|| {
    assert_eq!(verify(false, PROOF.as_bytes()), Ok(()));
    PROOF.as_bytes()
});

// Each edit is where, how many bytes it removes, and what it inserts.
libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, u8, Vec<u8>)>| {
    let mut proof = TRUE_PROOF.to_vec();
    for (at, removed, inserted) in edits {
        let at = usize::from(at) % (proof.len() + 1);
        proof.splice(at..proof.len().min(at + usize::from(removed)), inserted);
    }
    _ = verify(false, &proof);
    trefoil_fuzz::assert_printable(
        &verify(true, &proof).expect_err("a model that has a solution was refuted"),
    );
});
