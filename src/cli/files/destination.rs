//! Where output goes. A file is written whole or not at all, and nothing else is touched.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::is_stdin;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(in crate::cli) enum Destination {
    Stdout(io::StdoutLock<'static>),
    /// What cannot be replaced: a device, a named pipe, or a file that this process was handed open.
    Stream(File),
    /// A file with no name, so that however the process ends, nothing is left. Once whole, it replaces the target.
    Draft {
        draft: File,
        target: PathBuf,
    },
}

impl Destination {
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        match path.filter(|path| !is_stdin(path)) {
            None => Ok(Self::Stdout(io::stdout().lock())),
            Some(path) => Self::file(path, inputs).with_context(|| format!("cannot write {}", path.display())),
        }
    }

    fn file(path: &Path, inputs: &[&Path]) -> Result<Self> {
        if let Ok(old) = fs::metadata(path) {
            ensure!(!old.is_dir(), "it is a directory");
            ensure!(!(old.is_file() && is_among(path, inputs)), "it is an input; choose another name");
            if let Some(stream) = standard_stream(&old) {
                return Ok(Self::Stream(stream));
            }
            if !old.is_file() {
                return Ok(Self::Stream(File::options().write(true).open(path)?));
            }
            ensure!(!old.permissions().readonly(), "it is read-only");
        }
        let target = follow_links(path)?;
        if names_descriptor(&target) {
            return Ok(Self::Stream(File::options().append(true).open(path)?));
        }
        let draft = tempfile::tempfile_in(folder_of(&target)?).map_err(without_path)?;
        Ok(Self::Draft { draft, target })
    }

    /// Puts a draft in its place. This is the program's last act, so from here on it is not interrupted.
    pub fn commit(self) -> Result<()> {
        let Self::Draft { draft, target } = self else { return Ok(()) };
        replace(&target, draft).with_context(|| format!("cannot write {}", target.display()))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) | Self::Draft { draft: file, .. } => file,
        }
    }

    fn explain(&self, error: io::Error) -> io::Error {
        match self {
            _ if error.kind() == io::ErrorKind::Interrupted => error,
            Self::Draft { target, .. } => {
                io::Error::new(error.kind(), format!("cannot write {}: {error}", target.display()))
            }
            _ => io::Error::new(error.kind(), format!("cannot write the output: {error}")),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(|error| self.explain(error))
    }
}

/// Whether a file is one of the inputs, under any name.
fn is_among(file: &Path, inputs: &[&Path]) -> bool {
    let Ok(file) = Handle::from_path(file) else { return false };
    inputs.iter().any(|input| match input {
        stdin if is_stdin(stdin) => Handle::stdin().is_ok_and(|input| input == file),
        // Opening a named pipe would wait for its writer.
        path => path.is_file() && Handle::from_path(path).is_ok_and(|input| input == file),
    })
}

/// Standard output or standard error, if it is open on this file. Writing there keeps the shell's `>>`.
#[cfg(unix)]
fn standard_stream(file: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let is_same = |stream: &File| stream.metadata().is_ok_and(|it| (it.dev(), it.ino()) == (file.dev(), file.ino()));
    streams.into_iter().flatten().map(File::from).find(is_same)
}

#[cfg(not(unix))]
fn standard_stream(_: &Metadata) -> Option<File> {
    None
}

/// The name at the end of a chain of links, which need not exist yet. An open file's descriptor ends the chain.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !names_descriptor(&path) => path = folder_of(&path)?.join(next),
            _ => return Ok(path),
        }
    }
    bail!("its links lead round in a circle")
}

/// Whether a path is such as `/dev/fd/3`.
fn names_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .is_some_and(|folder| folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")))
}

fn folder_of(path: &Path) -> Result<&Path> {
    path.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")
}

/// Copies a draft to a name beside the target, and renames it.
fn replace(target: &Path, mut draft: File) -> Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register(signal, std::sync::Arc::default())?;
        }
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut named = builder.prefix(".wordsearch-").tempfile_in(folder_of(target)?).map_err(without_path)?;
    if let Ok(old) = fs::metadata(target) {
        named.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    named.as_file().sync_all()?;
    named.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// A temporary file's name would only puzzle the user.
fn without_path(error: io::Error) -> io::Error {
    error.kind().into()
}
