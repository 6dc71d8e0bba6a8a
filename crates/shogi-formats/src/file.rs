//! Writing a file so that a failure never leaves half of it.

use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
};

/// Makes `bytes` the content of `path`. After a full disk or a kill, the old content is still whole.
///
/// An existing file keeps its permissions, and a link keeps pointing to it. What is no regular
/// file, such as `/dev/stdout`, is simply written to. A kill may leave a file `.partial-*` behind.
///
/// # Errors
/// If the file is read-only, or its folder cannot take a new file of this size.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) => {
            // Renaming asks only the folder for leave, and would replace a protected file.
            OpenOptions::new().write(true).open(path)?;
            (path.canonicalize()?, Some(old.permissions()))
        }
        Err(_) => (path.to_owned(), None),
    };
    // Made by `File`, it has the permissions of any new file, and not a temporary one's.
    let mut partial = tempfile::Builder::new()
        .prefix(".partial-")
        .make_in(path.parent().unwrap_or(&path), |name| fs::File::create_new(name))?;
    let file = partial.as_file_mut();
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        file.set_permissions(permissions).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(partial.persist(path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_content_is_never_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let [path, old] = ["game.kif", "old"].map(|name| folder.path().join(name));
        replace_file(&path, b"a long game").unwrap();
        fs::hard_link(&path, &old).unwrap();
        replace_file(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read(&old).unwrap(), b"a long game");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn permissions_and_links_are_as_after_a_plain_write() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [plain, path, link] = ["plain", "game", "link"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        replace_file(&path, b"old").unwrap();
        assert_eq!(mode(&path), mode(&plain));

        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&path, &link).unwrap();
        replace_file(&link, b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"new".to_vec(), 0o640));
    }
}
