//! Reads files whole, within the size limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytes::Bytes;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::limits;

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub(super) fn label(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub(super) fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "it is a directory, not a file");
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("there is no such file"),
        _ => error.into(),
    })
}

/// A file's contents, or standard input's for `-`.
pub(super) fn read(path: &Path) -> Result<Bytes> {
    let read = || {
        if is_stdin(path) {
            return read_stream(io::stdin().lock(), 0);
        }
        let file = open(path)?;
        let length = file.metadata()?.len();
        limits::check_input(length)?;
        #[cfg(unix)]
        if length >= large::FEWEST_BYTES {
            return Ok(large::read(&file, length as usize)?);
        }
        read_stream(file, length as usize)
    };
    read().with_context(|| label(path))
}

fn read_stream(stream: impl Read, expected: usize) -> Result<Bytes> {
    let mut contents = Vec::with_capacity(expected + 1);
    stream.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut contents)?;
    limits::check_input(contents.len() as u64)?;
    Ok(contents.into())
}

/// Most of the time that it takes to read a large file goes on page faults, which huge pages and threads cut down.
/// Mapping the file itself would be quicker still, but kills the process if the file shrinks meanwhile.
#[cfg(unix)]
mod large {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    use super::{Bytes, File, io};

    use crate::grid::{HUGE_PAGE, large_buffer};

    pub const FEWEST_BYTES: u64 = HUGE_PAGE as u64;

    pub fn read(file: &File, length: usize) -> io::Result<Bytes> {
        let mut memory = large_buffer(length)?;
        let pages = memory[..length].par_chunks_mut(HUGE_PAGE).enumerate();
        pages.try_for_each(|(number, page)| file.read_exact_at(page, (number * HUGE_PAGE) as u64))?;
        Ok(Bytes::from_owner(memory).slice(..length))
    }
}

/// Where output goes.
pub(super) enum Destination {
    Stdout(io::StdoutLock<'static>),
    /// A device or a named pipe, which cannot be replaced.
    Special(File),
    /// A file beside the target that takes its place when it is whole, and is deleted otherwise.
    Draft {
        draft: NamedTempFile,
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
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if old.is_dir() => bail!("it is a directory"),
            Some(old) if !old.is_file() => return Ok(Self::Special(File::options().write(true).open(path)?)),
            Some(old) => {
                ensure!(!old.permissions().readonly(), "it is read-only");
                let old = Handle::from_path(path)?;
                let is_same = |input: &&Path| match input {
                    stdin if is_stdin(stdin) => Handle::stdin().is_ok_and(|input| input == old),
                    file => file.is_file() && Handle::from_path(file).is_ok_and(|input| input == old),
                };
                ensure!(!inputs.iter().any(is_same), "it is an input; choose another name");
            }
            None => {}
        }
        // Through a link, the file that it points to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft =
            builder.prefix(".wordsearch-").tempfile_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Draft { draft, target })
    }

    /// Puts a draft in its place.
    pub fn commit(self) -> Result<()> {
        if let Self::Draft { draft, target } = self {
            draft.as_file().sync_all()?;
            draft.persist(&target).with_context(|| format!("cannot write {}", target.display()))?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Special(file) => file,
            Self::Draft { draft, .. } => draft.as_file_mut(),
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
