//! Lists of edges and CSV, with and without the flags for a header.

#![no_main]

use trefoil_formats::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (format, header) in
        [(Format::Edges, None), (Format::Csv, None), (Format::Csv, Some(false)), (Format::Edges, Some(true))]
    {
        trefoil_fuzz::read(data, Some(format), header);
    }
});
