//! What a build has works, and what it lacks is refused with the way to get it.

use trefoil::ErrorKind::Refused;
use trefoil::draw::{self, Booklet, Paper};
use trefoil::{Backend, Claim, Error, Options, Status};

use crate::{assert_fails, on, parsed, solved};

const WHEEL: &str = "puzzle = 'wheel'\nspan = 3\nstart = '1000000'";

#[test]
fn cadical() {
    let result = trefoil::solve(&parsed(WHEEL), &on(Backend::Cadical));
    assert_eq!(Backend::built_in().contains(&Backend::Cadical), cfg!(feature = "cadical"));
    if cfg!(feature = "cadical") {
        assert_eq!(result.unwrap().status(), Status::Optimal);
    } else {
        assert_fails(result, Refused, "--features cadical");
    }
}

#[test]
fn png_and_pdf() -> Result<(), Error> {
    let (wheel, mut booklet) = (parsed(WHEEL), Booklet::new());
    booklet.add(&solved(&wheel), "A wheel")?;
    for (file, magic) in [(draw::png(&wheel.svg()?), &b"\x89PNG"[..]), (booklet.pdf(Paper::A4), b"%PDF")] {
        if cfg!(feature = "render") {
            assert!(file?.starts_with(magic));
        } else {
            assert_fails(file, Refused, "--features render");
        }
    }
    Ok(())
}

#[test]
fn every_build_checks_a_stored_proof_of_cadical() -> Result<(), Error> {
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/max-independent");
    assert!(stored.join("proof.lrat").exists());
    let instance = trefoil::Reader::new().read(stored.join("instance.toml"))?.remove(0);
    let json = std::fs::read_to_string(stored.join("answer.json")).unwrap();
    assert_eq!(
        trefoil::check(&instance, &json, &Options::new().certificate(stored))?.claim(),
        Some(Claim::Confirmed)
    );
    Ok(())
}
