//! Writing files whole or not at all. Ctrl-C waits for that, so that it leaves no part behind.

use std::io::{self, Write};
use std::path::Path;

use keydoor::message;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::interrupt;

/// A finished temporary file beside `path`.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let builder = &mut tempfile::Builder::new();
    // The default would be private to the user, which a picture or a test is not.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    )?;
    file.write_all(bytes)?;
    Ok(file)
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::in_file(path, message!("unwritable", cause = error.kind().to_string()))
}

/// Writes a file. If that fails, what was there stays as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    // Through a link, it is the linked file that is meant.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let write = || match target.metadata() {
        Ok(old) if !old.is_file() => std::fs::write(&target, bytes),
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        old => {
            let _guard = interrupt::Guard::new();
            let file = staged(&target, bytes)?;
            old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
            file.persist(&target).map(drop).map_err(|failure| failure.error)
        }
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Writes files that must not exist yet, and the folders that they need: all of them, or none.
pub fn create_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<(), Failure> {
    let _guard = interrupt::Guard::new();
    let mut written = Vec::new();
    let mut new_folders = Vec::new();
    for (path, bytes) in files {
        let mut create = || {
            create_parents(path, &mut new_folders)?;
            staged(path, bytes)?.persist_noclobber(path).map_err(|failure| failure.error)
        };
        if let Err(error) = create() {
            written.into_iter().for_each(|path| drop(std::fs::remove_file(path)));
            new_folders.into_iter().rev().for_each(|folder| drop(std::fs::remove_dir(folder)));
            return Err(match path.symlink_metadata() {
                Ok(_) => Failure::in_file(path, "exists already, and is left as it is"),
                Err(_) => unwritable(path, &error),
            });
        }
        written.push(path);
    }
    Ok(())
}

/// Makes the missing folders above `path`, and lists them from the outermost.
fn create_parents<'a>(path: &'a Path, created: &mut Vec<&'a Path>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    let Some(folder) = path.parent().filter(is_missing) else { return Ok(()) };
    create_parents(folder, created)?;
    match std::fs::create_dir(folder) {
        Ok(()) => created.push(folder),
        Err(_) if folder.is_dir() => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
