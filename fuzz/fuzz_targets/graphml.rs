//! GraphML.

#![no_main]

use trefoil_formats::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| trefoil_fuzz::read(data, Some(Format::Graphml), None));
