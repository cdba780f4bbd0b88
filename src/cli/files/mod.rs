//! Reads files whole, within the size limit, and writes them whole or not at all.

mod destination;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use bytes::Bytes;

use crate::grid::{HUGE_PAGE, large_buffer};
use crate::limits;
pub(super) use destination::Destination;

/// Enough for a typed worksheet to be read at one go.
const FIRST_READ_BYTES: usize = 8 << 10;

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
    let contents = if is_stdin(path) { read_stdin() } else { open(path).and_then(read_file) };
    contents.with_context(|| label(path))
}

#[cfg(unix)]
fn read_stdin() -> Result<Bytes> {
    read_file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
fn read_stdin() -> Result<Bytes> {
    read_stream(io::stdin().lock(), || ())
}

fn read_file(file: File) -> Result<Bytes> {
    let metadata = file.metadata()?;
    if metadata.is_file() {
        // Standard input may have been read in part.
        let start = io::Seek::stream_position(&mut &file)?;
        let length = metadata.len().saturating_sub(start);
        limits::check_input(length)?;
        #[cfg(unix)]
        if length >= HUGE_PAGE as u64 {
            return Ok(read_on_threads(&file, start, length as usize)?);
        }
    }
    read_stream(&file, || widen_pipe(&file))
}

/// Mapping the file itself would be quicker still, but kills the process if the file shrinks meanwhile.
#[cfg(unix)]
fn read_on_threads(mut file: &File, start: u64, length: usize) -> io::Result<Bytes> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    let mut memory = large_buffer(length)?;
    let pages = memory[..length].par_chunks_mut(HUGE_PAGE).enumerate();
    pages.try_for_each(|(number, page)| file.read_exact_at(page, start + (number * HUGE_PAGE) as u64))?;
    io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
    Ok(Bytes::from_owner(memory).slice(..length))
}

/// Reads to the end. Once a stream proves large, `prepare` is called and the rest goes into a buffer of huge pages.
fn read_stream(stream: impl Read, prepare: impl FnOnce()) -> Result<Bytes> {
    let mut stream = stream.take(limits::INPUT_BYTES as u64 + 1);
    let mut opening = Vec::with_capacity(FIRST_READ_BYTES);
    if stream.by_ref().take(HUGE_PAGE as u64).read_to_end(&mut opening)? < HUGE_PAGE {
        return Ok(opening.into());
    }
    prepare();
    let contents = match large_buffer(limits::INPUT_BYTES + 1) {
        Ok(mut memory) => {
            let length = fill(&mut memory, opening.as_slice().chain(stream))?;
            Bytes::from_owner(memory).slice(..length)
        }
        // There is a cap on the address space.
        Err(_) => stream.read_to_end(&mut opening).map(|_| opening.into())?,
    };
    limits::check_input(contents.len() as u64)?;
    Ok(contents)
}

/// Reads a stream that fits into the buffer, and gives its length.
///
/// A page is cleared when it is first touched. Reading straight into it would keep a pipe's writer waiting meanwhile.
fn fill(mut buffer: &mut [u8], stream: impl Read) -> io::Result<usize> {
    /// Small enough to stay in the cache. Half as much and twice as much were both slower.
    const RELAY_BYTES: usize = 256 << 10;
    Ok(io::copy(&mut BufReader::with_capacity(RELAY_BYTES, stream), &mut buffer)? as usize)
}

/// A wider pipe lets its writer go on while a page is cleared here. What is no pipe refuses, and loses nothing.
fn widen_pipe(_file: &File) {
    /// The most that Linux allows by default.
    #[cfg(target_os = "linux")]
    const PIPE_BYTES: usize = 1 << 20;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_file, PIPE_BYTES);
}
