//! Graphs in nauty's formats, read as they come and in constant memory.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use trefoil_formats::{Format, MAX_FILE_BYTES, Notes, ReadError, ReadOptions, Source};
use trefoil_graph_io::graph6_lines;
use trefoil_puzzle::detect;

use super::content::{dialects, graphs};
use super::document::Entry;
use super::reader::Reader;
use crate::erased::Shared;
use crate::error::Error;
use crate::instance::Instance;

const BUFFER_BYTES: usize = 1 << 16;

impl Reader {
    /// Whether an input that begins with `head` is a [`Stream`] of at least so many graphs, with nothing odd about its
    /// text. `None` if the head is too short to tell.
    pub fn begins_stream(&self, head: &[u8], name: &str, graphs: usize) -> Option<bool> {
        let lines = &head[..head.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)];
        let Some(text) = str::from_utf8(lines).ok().filter(|text| text.is_ascii()) else {
            return Some(false);
        };
        (graph6_lines(text).take(graphs).count() == graphs).then(|| {
            let found = detect(text, name, &self.0, &dialects());
            found.is_ok_and(|found| found.format == Format::Graph6 && found.title.is_empty())
        })
    }

    /// Reads graph6, sparse6 or digraph6 as it comes, with no limit on the number of graphs. `name` appears in errors.
    ///
    /// ```
    /// use trefoil::{Reader, Task};
    ///
    /// let graphs = Reader::new().task(Task::Cycle).stream(&b"Bw\nCF\nC~\n"[..], "graphs");
    /// assert_eq!(graphs.instances().collect::<Result<Vec<_>, _>>()?.len(), 3);
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn stream<R: Read>(&self, input: R, name: &str) -> Stream<R> {
        let input = Some(BufReader::with_capacity(BUFFER_BYTES, input));
        Stream { input, reading: Arc::new((self.0.clone(), name.into())), place: Place::default() }
    }
}

/// How many lines and graphs have come before.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    lines: usize,
    graphs: usize,
}

/// Graphs in nauty's formats, from [`Reader::stream`].
#[derive(Debug)]
pub struct Stream<R> {
    /// `None` once it has failed.
    input: Option<BufReader<R>>,
    /// The options, and the input's name.
    reading: Arc<(ReadOptions, String)>,
    place: Place,
}

impl<R: Read> Stream<R> {
    /// Each graph as an instance, or why it makes none.
    pub fn instances(mut self) -> impl Iterator<Item = Result<Instance, Error>> {
        std::iter::from_fn(move || self.next_batch(1))
            .flat_map(Batch::into_entries)
            .map(|entry| entry.instance)
    }

    /// Up to so many lines, without waiting for more than one. They are not yet parsed, so that threads can share that work.
    pub fn next_batch(&mut self, lines: usize) -> Option<Batch> {
        let (input, first) = (self.input.as_mut()?, self.place);
        let (mut bytes, mut fault) = (Vec::new(), None);
        while bytes.is_empty() || self.place.lines - first.lines < lines && input.buffer().contains(&b'\n') {
            match input.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(_) => self.place.lines += 1,
                Err(error) => {
                    (fault, self.input) = (Some(error), None);
                    break;
                }
            }
        }
        self.place.graphs += graph6_lines(&String::from_utf8_lossy(&bytes)).count();
        let is_any = !bytes.is_empty() || fault.is_some();
        is_any.then(|| Batch { bytes, place: first, fault, reading: Arc::clone(&self.reading) })
    }
}

/// Some lines of a [`Stream`].
#[derive(Debug)]
pub struct Batch {
    bytes: Vec<u8>,
    place: Place,
    /// What went wrong, if the input ends here for a fault.
    fault: Option<io::Error>,
    reading: Arc<(ReadOptions, String)>,
}

impl Batch {
    /// Its graphs. A failure to read on is a last entry.
    pub fn into_entries(self) -> Vec<Entry> {
        let entries = self.read(&self.bytes, self.place.lines).unwrap_or_else(|_| {
            // Bytes that are no text spoil only their own line.
            let each = self.bytes.split(|&byte| byte == b'\n').zip(self.place.lines..);
            let failed = |error: ReadError, above: usize| {
                let instance = Err(error.on_line(above + 1));
                vec![trefoil_formats::Entry { label: None, instance, notes: Vec::new(), line: None }]
            };
            each.flat_map(|(line, above)| self.read(line, above).unwrap_or_else(|error| failed(error, above)))
                .collect()
        });
        let entries = (self.place.graphs + 1..).zip(entries).map(|(index, entry)| Entry {
            label: Some(format!("graph {index}")),
            ..Entry::new(entry, Some(index), &[])
        });
        let fault = self.fault.map(|error| Entry::failed(Error::io("read", self.reading.1.as_ref(), error)));
        entries.chain(fault).collect()
    }

    /// The graphs of some lines, above which there are so many others.
    fn read(&self, bytes: &[u8], above: usize) -> Result<Vec<trefoil_formats::Entry<Shared>>, ReadError> {
        let (options, name) = &*self.reading;
        let source = Source::decode(bytes, name)?.below(above);
        if graph6_lines(source.text()).next().is_none() {
            return Ok(Vec::new());
        }
        graphs(&source, source.text(), Format::Graph6, options, &mut Notes::new(&source))
            .map_err(|fault| source.last_error(fault))
    }
}
