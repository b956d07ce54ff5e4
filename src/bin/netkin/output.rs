//! Where a result goes: standard output, a folder of figures and tables, or a workspace file.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use netkin::analysis::Report;
use netkin::export::paragraph::paragraph;
use netkin::export::{self, Document};
use netkin::project::workspace::{Save, Workspace, is_workspace};
use serde::Serialize;

use crate::inputs::Inputs;
use crate::runner::Runner;
use crate::{LIMITS, flags, raster, terminal};

pub struct Output<'a> {
    flags: &'a ArgMatches,
    inputs: &'a Inputs,
}

impl<'a> Output<'a> {
    /// Refuses a place that cannot be written to before any long work is done.
    pub fn new(flags: &'a ArgMatches, inputs: &'a Inputs) -> Result<Self, String> {
        let output = Output { flags, inputs };
        if let Some(folder) = output.path("out") {
            fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        }
        output.path("save").map_or(Ok(()), |path| output.check(path))?;
        Ok(output)
    }

    fn path(&self, flag: &str) -> Option<&'a PathBuf> {
        flags::all(self.flags, flag).next()
    }

    pub fn is_full(&self) -> bool {
        flags::is_on(self.flags, "full") || self.path("out").is_some() || flags::text(self.flags, "slice").is_some()
    }

    /// `analysis` is `report` again, if that is the report of a view.
    pub fn show(
        &self,
        report: &impl Serialize,
        analysis: Option<&Report>,
        document: &Document,
        runner: &mut Runner,
    ) -> Result<(), String> {
        let json = flags::is_on(self.flags, "json");
        terminal::print(&if json { export::json(report) } else { terminal::document(document) })?;
        let Some(folder) = self.path("out") else { return Ok(()) };
        let methods = paragraph(&self.inputs.question(), analysis, self.inputs.project.recipes());
        self.write(&folder.join("report.json"), export::json(report).as_bytes())?;
        self.write(&folder.join("methods.txt"), methods.as_bytes())?;
        for section in &document.sections {
            let named = |ending: &str| folder.join(format!("{}.{ending}", section.id));
            if let Some(figure) = section.to_figure() {
                self.write(&named("svg"), figure.svg.as_bytes())?;
                self.write(&named("png"), &raster::png(&figure)?)?;
            }
            if let Some(table) = section.whole_table() {
                self.write(&named("csv"), table.csv().as_bytes())?;
            }
            for file in &section.files {
                let key = runner.solve(false, |plan| plan.ask(file.job.clone()));
                self.write(
                    &folder.join(&file.file_name),
                    key.and_then(|key| runner.store.bytes(*key)).unwrap_or_default(),
                )?;
            }
        }
        Ok(())
    }

    pub fn save_workspace(&self, runner: &mut Runner) -> Result<(), String> {
        let Some(path) = self.path("save") else { return Ok(()) };
        let job = Save { workspace: Workspace::new(&self.inputs.project, &self.inputs.request), limits: LIMITS };
        let saved = runner.solve(false, |plan| plan.ask(job.clone())).ok_or("the workspace was not saved")?;
        self.write(path, runner.store.bytes((*saved).clone()?).unwrap_or_default())
    }

    /// Refuses a file that was read as input, unless it is a workspace, whose contents are saved again.
    fn check(&self, path: &Path) -> Result<(), String> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path
            .canonicalize()
            .is_ok_and(|path| self.inputs.paths.contains(&path) && !is_workspace(&path.to_string_lossy()))
        {
            Err(format!("{}: this is one of the input files, so it was not overwritten", path.display()))
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            Err(format!("{}: its folder does not exist", path.display()))
        } else {
            Ok(())
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.check(path)?;
        fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
    }
}
