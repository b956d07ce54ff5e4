//! From paths and flags to a loaded project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::ArgMatches;
use netkin::analysis::Question;
use netkin::project::workspace::is_workspace;
use netkin::project::{Entry, File, Loaded, Origin, Project, Source};
use netkin::read::path::is_clutter;
use netkin::read::{Kind, ReadOptions};
use netkin::request::{Methods, Request, View};
use netkin::words::{count, counted, first_of};

use crate::runner::Runner;
use crate::terminal::warn;
use crate::{LIMITS, flags};

#[derive(Default)]
pub struct Inputs {
    pub project: Project,
    pub request: Request,
    pub loaded: Loaded,
    /// Some file could not be read, and standard error has said why.
    pub faulty: bool,
    /// The canonical path of each file and folder.
    pub paths: HashSet<PathBuf>,
}

impl Inputs {
    pub fn read(command: &str, flags: &ArgMatches, runner: &mut Runner) -> Result<Self, String> {
        let mut inputs = Inputs::default();
        flags::apply(flags, &mut inputs.request)?;
        let chosen = flags::read_options(flags)?;
        let kind = chosen.kind.or((command == "consensus").then_some(Kind::Scores));
        let options = ReadOptions { kind, ..chosen.clone() };

        // Tables go first, so that a folder or a wildcard that holds one does not add it as a network.
        for (flag, kind, _) in flags::TABLES {
            for path in flags::all::<PathBuf>(flags, flag) {
                inputs.add(path, &ReadOptions { kind: Some(kind), ..ReadOptions::default() }, false, runner);
            }
        }
        let (tables, mut is_fatal) = (inputs.project.sources.len(), inputs.faulty);
        let paths: Vec<&PathBuf> = flags::all(flags, "paths").collect();
        let first_leads = command == "rank" && inputs.request.reference.is_none();
        for (index, path) in paths.iter().enumerate() {
            // A wildcard or a folder after the reference names it again, but `compare a a` means what it says.
            let repeat =
                path.is_file() && (paths.len() == 2 || (command == "timeline" && paths[..index].contains(path)));
            match command {
                "generate" => inputs.project.sources.push(Source::new(Origin::Made(path.to_string_lossy().parse()?))),
                _ => inputs.add(path, &options, repeat, runner),
            }
            is_fatal |= first_leads && index == 0 && inputs.faulty;
        }
        inputs.project.sources.rotate_left(tables);

        if inputs.load(flags, runner)? && paths.len() == 1 && chosen != ReadOptions::default() {
            return Err("a workspace says how its files are read, so it takes no flags for reading".into());
        }
        let first_table = inputs.project.sources.len() - tables;
        for file in &inputs.loaded.files {
            if let Some(error) = &file.error {
                warn(error);
                inputs.faulty = true;
                is_fatal |= file.place.source >= first_table || (first_leads && file.place.source == 0);
            }
        }
        let needs_every_file = !matches!(command, "info" | "rank" | "study" | "matrix" | "open");
        if is_fatal || (inputs.faulty && (needs_every_file || inputs.loaded.networks.is_empty())) {
            std::process::exit(1);
        }
        note_tables(&inputs.loaded);
        runner.names = inputs.loaded.networks.iter().map(|entry| (entry.info.id, entry.name.clone())).collect();
        inputs.set_view(command);
        Ok(inputs)
    }

    /// Adds a file, or every file in a folder. One that was added before is left out, unless it is a wanted `repeat`.
    fn add(&mut self, path: &Path, options: &ReadOptions, repeat: bool, runner: &mut Runner) {
        let name = path.to_string_lossy();
        if path.canonicalize().is_ok_and(|path| !self.paths.insert(path)) && !repeat {
            return;
        }
        let mut add = || -> io::Result<()> {
            if path.is_dir() {
                let mut members = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
                members.retain(|member| !is_clutter(&member.file_name().unwrap_or_default().to_string_lossy()));
                members.sort();
                for member in members {
                    if is_workspace(&member.to_string_lossy()) {
                        warn(&format!("{}: a workspace in a folder is left out; name it to open it", member.display()));
                    } else {
                        self.add(&member, options, false, runner);
                    }
                }
            } else {
                LIMITS.check_size(&name, fs::metadata(path)?.len()).map_err(|error| io::Error::other(error.cause))?;
                let source = Source::file(&name, runner.store.add_bytes(fs::read(path)?));
                self.project.sources.push(Source { options: options.clone(), ..source });
            }
            Ok(())
        };
        if let Err(error) = add() {
            warn(&format!("{name}: {error}"));
            self.faulty = true;
        }
    }

    /// Reads every source. Returns whether one was a workspace, whose settings then stand unless a flag is given.
    fn load(&mut self, flags: &ArgMatches, runner: &mut Runner) -> Result<bool, String> {
        let mut unpacked = false;
        loop {
            self.loaded = runner.solve(false, |plan| self.project.load(plan, &self.request.preparation, &LIMITS));
            let Some(saved) = self.project.unpack_workspace(&self.loaded) else { return Ok(unpacked) };
            (self.request, unpacked) = (saved, true);
            flags::apply(flags, &mut self.request)?;
        }
    }

    /// Makes the request say what the command does, for the methods paragraph and the workspace.
    fn set_view(&mut self, command: &str) {
        let request = &mut self.request;
        request.view = match command {
            "open" => request.view,
            "align" => Some(View::Compare),
            _ => Some(command.parse().unwrap_or(View::Profile)),
        };
        request.align |= command == "align";
        if matches!(command, "align" | "signature") {
            let mut measures = request.measures(View::Profile);
            measures.retain(|measure| command == "signature" && !measure.is_labelled());
            request.methods = Some(Methods(measures));
        }
    }

    pub fn question(&self) -> Question<'_> {
        Question { loaded: &self.loaded, request: &self.request, limits: &LIMITS }
    }

    /// The one network that was given, or the one that was named.
    pub fn only(&self) -> Result<&Entry, String> {
        let entry = self.question().reference().ok_or("The files hold no network.")?;
        if self.loaded.networks.len() > 1 && self.request.reference.is_none() {
            return Err(format!("The files hold several networks. {}", choose_with("--reference", &self.loaded)));
        }
        Ok(entry)
    }
}

/// Says what side tables did, since they change the networks and one may have been meant as a network.
fn note_tables(loaded: &Loaded) {
    let is_guess = |file: &&File| {
        file.holds().is_some()
            && !file.has_networks()
            && file.open.as_ref().is_some_and(|open| open.options.kind.is_none())
    };
    let guessed: Vec<_> = loaded.files.iter().filter(is_guess).map(|file| &file.place.path).collect();
    if !guessed.is_empty() {
        warn(&format!("read as side tables, not as networks: {}; --kind overrides that", some_of(guessed)));
    }
    for entry in &loaded.networks {
        if let Some([mapped, all]) = entry.mapped {
            warn(&format!("the mapping covers {} of the {} of {}", count(mapped), counted(all, "label"), entry.name));
        }
    }
}

/// Asks the user to say which networks they mean.
pub fn choose_with(flags: &str, loaded: &Loaded) -> String {
    format!("Choose with {flags} from {}.", some_of(loaded.networks.iter().map(|entry| &entry.name).collect()))
}

/// The first names of a list, in quotes.
pub fn some_of(names: Vec<&String>) -> String {
    first_of(names.iter().map(|name| format!("\"{name}\"")), 20)
}
