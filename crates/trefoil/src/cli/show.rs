//! `trefoil show`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use trefoil::draw::{Booklet, Paper, Sheet, Sketch, View, png};
use trefoil::system::printable;
use trefoil::{Answer, Error, Options, files};

use super::args::{Solving, name_of};
use super::console::Console;
use super::input::{Loaded, Reading, display_name, unless_set};
use super::paths;
use super::play::solve_in_time;
use super::printing::counted;

const EXAMPLES: &str = "\
Examples:
  trefoil show board.toml
  trefoil show board.toml -o board.svg
  trefoil show board.toml --view animation -o moves.svg
  trefoil show board.toml --task min-independent --all -o sheet.png
  trefoil show puzzles/*.toml --view puzzle -o sheet.svg
  trefoil show cards/*.toml --view cards -o booklet.pdf";

/// Draw instances and their solutions, in the terminal as SVG or PNG, or as a booklet of cards
///
/// Solving stops after a minute for each instance unless --time-limit says otherwise.
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("files", unless_set))]
pub(super) struct Show {
    /// Instance or graph files; - is standard input. Several instances make a contact sheet
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The picture to write, ending in .svg or .png, or in .pdf for cards; - is SVG on standard output [default: draw as text]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to draw
    #[arg(long, value_enum, ignore_case = true, default_value = "solution")]
    view: ViewName,
    /// With --view cards, the size of the pages [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<PaperName>,
    /// Draw the optimal solutions, as a contact sheet
    #[arg(long)]
    all: bool,
    /// With --all, stop after this many
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "all")]
    max_solutions: usize,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ViewName {
    /// The instance and its solution
    Solution,
    /// The instance alone, without solving it
    Puzzle,
    /// A frame after each move
    Strip,
    /// The moves played in a loop, as SVG
    Animation,
    /// The chart of `census` or `farthest`
    Histogram,
    /// Pages to print, as PDF: each puzzle on a card, and the solutions at the back
    Cards,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

/// Something to draw.
enum Subject {
    Instance(Loaded),
    /// A position that breaks the rules, and its file.
    Invalid(String, Sketch),
}

impl Subject {
    fn name(&self) -> &str {
        match self {
            Self::Instance(Loaded { name, .. }) | Self::Invalid(name, ..) => name,
        }
    }

    /// Its title, or else the name of its file without the folder.
    fn caption(&self) -> &str {
        match self {
            Self::Instance(loaded) if let Some(title) = loaded.instance.title() => title,
            _ => self.name().rsplit(std::path::is_separator).next().unwrap_or_default(),
        }
    }
}

impl Show {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let options = self.solving.options()?;
        let options = if self.all { options.all(self.max_solutions) } else { options };
        let is_png = self.check_flags()?;
        if self.view == ViewName::Cards {
            return self.booklet(console, &options);
        }
        let subjects: Vec<Subject> = (self.files.iter())
            .flat_map(|path| console.tolerate(self.load(console, path)).unwrap_or_default())
            .collect();
        let picture = match (&self.output, subjects.as_slice()) {
            (None, _) => return self.print(console, &subjects, &options),
            (_, []) => None,
            (_, [subject]) => Some(self.picture(console, subject, &options)?),
            _ => self.sheet(console, &subjects, &options)?,
        };
        let Some(picture) = picture else { return Ok(()) };
        let bytes = if is_png { png(&picture)? } else { picture.into_bytes() };
        console.write_to(self.output.as_deref(), |out| out.write_all(&bytes))
    }

    /// Refuses what cannot be drawn or written, before any work. Says whether the output is a PNG.
    fn check_flags(&self) -> Result<bool, Error> {
        let view = name_of(self.view);
        if self.all && self.view != ViewName::Solution {
            return Err(Error::input(format!(
                "`--all` draws a contact sheet, so it does not go with `--view {view}`"
            )));
        }
        let is_pdf = |path: &Path| {
            path == Path::new(paths::STANDARD)
                || path.extension().is_some_and(|own| own.eq_ignore_ascii_case("pdf"))
        };
        if self.view == ViewName::Cards {
            let output = self.output.as_deref().filter(|path| is_pdf(path));
            let output = output.ok_or_else(|| Error::input("`--view cards` needs `-o OUT.pdf`"))?;
            return files::require_writable(output).map(|()| false);
        } else if self.paper.is_some() {
            return Err(Error::input("`--paper` goes with `--view cards`"));
        }
        let Some(output) = &self.output else {
            return match self.view {
                ViewName::Strip | ViewName::Animation => {
                    Err(Error::input(format!("`--view {view}` needs `-o OUT.svg`")))
                }
                _ => Ok(false),
            };
        };
        files::require_writable(output)?;
        match is_png(output)? {
            true if self.view == ViewName::Animation => {
                Err(Error::input("a PNG cannot move; write the animation as SVG, or use `--view strip`"))
            }
            png => Ok(png),
        }
    }

    fn load(&self, console: &Console, path: &Path) -> Result<Vec<Subject>, Error> {
        let (bytes, name) = (paths::read(path)?, display_name(path));
        let entries = self.reading.parse(console, &bytes, &name).unwrap_or_else(|error| vec![Err(error)]);
        if let [Err(error)] = entries.as_slice()
            && let Some(sketch) = Sketch::parse(&self.reading.reader()?, &bytes, &name)
        {
            console.note(format_args!("warning: {error}"));
            return Ok(vec![Subject::Invalid(name, sketch)]);
        }
        Ok(entries.into_iter().filter_map(|entry| console.tolerate(entry)).map(Subject::Instance).collect())
    }

    /// The answer, unless the view needs none.
    fn answer(&self, console: &Console, loaded: &Loaded, options: &Options) -> Result<Option<Answer>, Error> {
        if self.output.is_some() {
            loaded.instance.require_drawable().map_err(at(&loaded.name))?;
        }
        (self.view != ViewName::Puzzle)
            .then(|| solve_in_time(&self.solving, console, loaded, options.clone()))
            .transpose()
    }

    fn print(&self, console: &Console, subjects: &[Subject], options: &Options) -> Result<(), Error> {
        let style = console.style();
        for (index, subject) in subjects.iter().enumerate().take_while(|_| !console.interrupted()) {
            let answer = match subject {
                Subject::Instance(loaded) => console.tolerate(self.answer(console, loaded, options)),
                Subject::Invalid(..) => Some(None),
            };
            let Some(answer) = answer else { continue };
            console.print(|out| {
                if subjects.len() > 1 {
                    writeln!(
                        out,
                        "{}== {} ==",
                        if index == 0 { "" } else { "\n" },
                        printable(subject.name())
                    )?;
                }
                match (subject, answer) {
                    (_, Some(answer)) => answer.write_text(out, &style),
                    (Subject::Instance(loaded), None) => loaded.instance.write_text(out, &style),
                    (Subject::Invalid(_, sketch), None) => sketch.write_text(out, &style),
                }
            })?;
        }
        Ok(())
    }

    fn picture(&self, console: &Console, subject: &Subject, options: &Options) -> Result<String, Error> {
        let view = match self.view {
            ViewName::Solution | ViewName::Puzzle | ViewName::Cards => View::Solution,
            ViewName::Strip => View::Strip,
            ViewName::Animation => View::Animation,
            ViewName::Histogram => View::Histogram,
        };
        match subject {
            Subject::Invalid(_, sketch) => sketch.svg(),
            Subject::Instance(loaded) => match self.answer(console, loaded, options)? {
                Some(answer) => answer.svg(view),
                None => loaded.instance.svg(),
            },
        }
        .map_err(at(subject.name()))
    }

    /// Writes the booklet. Its cards are numbered, so it has them all or is not written.
    fn booklet(&self, console: &Console, options: &Options) -> Result<(), Error> {
        let mut cards = Vec::new();
        for path in &self.files {
            for loaded in self.reading.load(console, path)? {
                let loaded = loaded?;
                Booklet::require_card(&loaded.instance, cards.len() + 1).map_err(at(&loaded.name))?;
                cards.push(Subject::Instance(loaded));
            }
        }
        let mut booklet = Booklet::default();
        for subject in &cards {
            let Subject::Instance(loaded) = subject else { continue };
            let answer = solve_in_time(&self.solving, console, loaded, options.clone())?;
            if console.interrupted() {
                return Ok(());
            }
            booklet.add(&answer, &subject.caption().replacen(".toml", "", 1)).map_err(at(&loaded.name))?;
        }
        let paper = if self.paper == Some(PaperName::Letter) { Paper::Letter } else { Paper::A4 };
        let bytes = booklet.pdf(paper)?;
        console.write_to(self.output.as_deref(), |out| out.write_all(&bytes))
    }

    /// The contact sheet, unless nothing could be drawn.
    fn sheet(
        &self,
        console: &Console,
        subjects: &[Subject],
        options: &Options,
    ) -> Result<Option<String>, Error> {
        if !matches!(self.view, ViewName::Solution | ViewName::Puzzle) {
            let (view, count) = (name_of(self.view), subjects.len());
            return Err(Error::input(format!(
                "`--view {view}` draws one instance, not {count}; give one file, and `--index N` if it holds several"
            )));
        }
        let (mut sheet, mut added) = (Sheet::default(), 0);
        for subject in subjects.iter().take_while(|_| !console.interrupted()) {
            let name = subject.caption();
            let drawn = match subject {
                Subject::Invalid(_, sketch) => sheet.add_sketch(sketch, name).map_err(at(subject.name())),
                Subject::Instance(loaded) => {
                    let answer =
                        if sheet.is_full() { Ok(None) } else { self.answer(console, loaded, options) };
                    answer.and_then(|answer| {
                        match answer {
                            Some(answer) => sheet.add_answer(&answer, name),
                            None => sheet.add_instance(&loaded.instance, name),
                        }
                        .map_err(at(&loaded.name))
                    })
                }
            };
            added += console.tolerate(drawn).map_or(0, |()| 1);
        }
        Ok((added > 0).then(|| sheet.finish(&counted(added, "puzzle"))))
    }
}

fn at(name: &str) -> impl Fn(Error) -> Error {
    move |error| error.at(name)
}

/// Whether a picture's name asks for PNG, and not SVG.
pub(super) fn is_png(output: &Path) -> Result<bool, Error> {
    match output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("svg") => Ok(false),
        Some("png") => Ok(true),
        Some(_) => {
            Err(Error::input("a picture's name ends in .svg or .png; only `--view cards` makes a PDF")
                .at(output.display()))
        }
    }
}
