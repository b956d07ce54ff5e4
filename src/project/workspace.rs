//! The workspace file: a zip of the user's files and a manifest of their choices.
//!
//! The saved types stand apart from the working types. A change to them needs a new [`VERSION`] and a migration.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::{Edit, Origin, Project, Source};
use crate::plan::{Key, Work, Workbench};
use crate::read::path::file_name;
use crate::read::{Decimal, Kind, Limits, ReadOptions, Repeats, Role, Separator};
use crate::request::{OPTIONS, Request};

pub const VERSION: u32 = 1;
const MANIFEST: &str = "netkin-workspace.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// Every option, defaults too, so that a later change of default changes no result.
    settings: BTreeMap<String, String>,
    sources: Vec<SavedSource>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSource {
    origin: SavedOrigin,
    options: SavedOptions,
    members: BTreeMap<String, SavedOptions>,
    edits: Vec<SavedEdit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedOrigin {
    /// `entry` is its name in the zip.
    File {
        path: String,
        entry: String,
    },
    Recipe(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedOptions {
    kind: Option<Kind>,
    separator: Option<Separator>,
    header: Option<bool>,
    roles: Vec<(String, Role)>,
    directed: Option<bool>,
    repeats: Repeats,
    decimal: Option<Decimal>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedEdit {
    path: String,
    network: String,
    name: Option<String>,
    group: Option<String>,
    removed: bool,
}

impl From<&ReadOptions> for SavedOptions {
    fn from(options: &ReadOptions) -> Self {
        let ReadOptions { kind, separator, header, roles, directed, repeats, decimal, slicing: _ } = options.clone();
        SavedOptions { kind, separator, header, roles, directed, repeats, decimal }
    }
}

impl From<&SavedOptions> for ReadOptions {
    fn from(saved: &SavedOptions) -> Self {
        let SavedOptions { kind, separator, header, roles, directed, repeats, decimal } = saved.clone();
        ReadOptions { kind, separator, header, roles, directed, repeats, decimal, slicing: None }
    }
}

/// A manifest, and the contents of each entry that it names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Workspace {
    manifest: Manifest,
    entries: BTreeMap<String, Key>,
}

impl Workspace {
    pub fn new(project: &Project, request: &Request) -> Self {
        let mut entries = BTreeMap::new();
        let mut save = |source: &Source| SavedSource {
            origin: match &source.origin {
                Origin::Made(recipe) => SavedOrigin::Recipe(recipe.to_string()),
                Origin::File { path, bytes } => {
                    let entry = format!("files/{}-{}", entries.len() + 1, file_name(path));
                    entries.insert(entry.clone(), *bytes);
                    SavedOrigin::File { path: path.clone(), entry }
                }
            },
            options: (&source.options).into(),
            members: source.members.iter().map(|(path, options)| (path.clone(), options.into())).collect(),
            edits: (source.edits.clone().into_iter())
                .map(|((path, network), Edit { name, group, removed })| SavedEdit {
                    path,
                    network,
                    name,
                    group,
                    removed,
                })
                .collect(),
        };
        let sources = project.sources.iter().map(&mut save).collect();
        let settings = OPTIONS.iter().map(|setting| (setting.key.into(), request.get(setting.key))).collect();
        Workspace { manifest: Manifest { version: VERSION, settings, sources }, entries }
    }

    pub fn restore(&self) -> Result<(Vec<Source>, Request), String> {
        let mut request = Request::default();
        self.manifest.settings.iter().try_for_each(|(key, text)| request.set(key, text))?;
        let restore = |saved: &SavedSource| {
            let origin = match &saved.origin {
                SavedOrigin::Recipe(recipe) => Origin::Made(recipe.parse()?),
                SavedOrigin::File { path, entry } => Origin::File { path: path.clone(), bytes: self.entries[entry] },
            };
            let members = saved.members.iter().map(|(path, options)| (path.clone(), options.into())).collect();
            let edits = (saved.edits.iter().cloned())
                .map(|SavedEdit { path, network, name, group, removed }| {
                    ((path, network), Edit { name, group, removed })
                })
                .collect();
            Ok(Source { origin, options: (&saved.options).into(), members, edits })
        };
        Ok((self.manifest.sources.iter().map(restore).collect::<Result<_, String>>()?, request))
    }
}

/// Whether a path has a workspace's ending. One that lies among its own files would bring each of them twice.
pub fn is_workspace(path: &str) -> bool {
    path.ends_with(".netkin")
}

/// Opens `bytes` if they are a workspace file.
pub(super) fn open(bytes: &[u8], limits: &Limits, bench: &mut Workbench) -> Option<Result<Workspace, String>> {
    let mut zip = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes)).ok())??;
    zip.index_for_name(MANIFEST)?;
    let mut room = limits.bytes;
    let mut unpack = |name: &str| -> Result<Vec<u8>, String> {
        let entry = zip.by_name(name).map_err(|error| damaged(format!("{name}: {error}")))?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        room = room.checked_sub(size).ok_or_else(|| too_large(limits))?;
        entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged(format!("{name} is not of its stated size"))) }
    };
    Some(unpack(MANIFEST).and_then(|text| {
        let mut workspace = Workspace { manifest: parse(&text)?, entries: BTreeMap::new() };
        for source in &workspace.manifest.sources {
            if let SavedOrigin::File { entry, .. } = &source.origin {
                workspace.entries.insert(entry.clone(), bench.keep_bytes(unpack(entry)?));
            }
        }
        workspace.restore().map_err(damaged).map(|_| workspace)
    }))
}

fn parse(text: &[u8]) -> Result<Manifest, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    match serde_json::from_slice::<Versioned>(text).map_err(damaged)?.version {
        VERSION => serde_json::from_slice(text).map_err(damaged),
        version => Err(format!(
            "this workspace has format version {version}, and this Netkin reads version {VERSION}; open it in a newer Netkin"
        )),
    }
}

fn damaged(cause: impl ToString) -> String {
    format!("the workspace is damaged: {}", cause.to_string())
}

fn too_large(limits: &Limits) -> String {
    format!("the limit for a workspace is {} GiB of files", limits.bytes >> 30)
}

/// The job that writes a workspace file. It refuses one that would be too large to open again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub workspace: Workspace,
    pub limits: Limits,
}

impl Work for Save {
    type Output = Result<Key, String>;
    const KEPT: bool = false;

    fn inputs(&self) -> Vec<Key> {
        self.workspace.entries.values().copied().collect()
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        let manifest = serde_json::to_vec_pretty(&self.workspace.manifest).map_err(|error| error.to_string())?;
        let mut entries = vec![(MANIFEST, manifest.as_slice())];
        entries.extend(self.workspace.entries.iter().map(|(name, &key)| (name.as_str(), bench.bytes(key))));
        if entries.iter().map(|entry| entry.1.len() as u64).sum::<u64>() > self.limits.bytes {
            return Err(too_large(&self.limits));
        }
        // The writer of `zip` would bring a second compressor into the page.
        let write = || -> Result<Vec<u8>, rawzip::Error> {
            let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
            for (name, bytes) in entries {
                let (mut entry, config) =
                    zip.new_file(name).compression_method(rawzip::CompressionMethod::DEFLATE).start()?;
                let mut contents = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
                contents.write_all(bytes)?;
                let (encoder, descriptor) = contents.finish()?;
                encoder.finish()?;
                entry.finish(descriptor)?;
            }
            zip.finish()
        };
        Ok(bench.keep_bytes(write().map_err(|error| error.to_string())?))
    }

    fn label(&self, _: &dyn Fn(Key) -> String) -> String {
        "saving the workspace".into()
    }
}
