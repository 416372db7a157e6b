//! Reading and writing a save's file.
//!
//! Files are opened through Godot, which knows `user://`, the files inside an export, and when a
//! browser must store its files for good.

use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::{Error, error_string};
use godot::prelude::*;
use tactical_move_core::{Refusal, Result, limits};

/// The suffix of a save's temporary file, which is renamed once fully written.
const UNFINISHED: &str = ".saving";

/// Two threads that save to one path would share the unfinished file, so they take turns.
static SAVING: Mutex<()> = Mutex::new(());

/// Replaces a file, or fails and leaves the file as it was.
pub fn write(path: &str, text: &str) -> Result<()> {
    let _turn = SAVING.lock().unwrap_or_else(PoisonError::into_inner);
    let failure = |error| refusal(path, "written", error);
    if path.is_empty() {
        return Err(failure(Error::ERR_FILE_BAD_PATH));
    }
    let mut file = FileAccess::open(&format!("{path}{UNFINISHED}"), ModeFlags::WRITE)
        .ok_or_else(|| failure(FileAccess::get_open_error()))?;
    let unfinished = file.get_path_absolute().to_string();
    file.close();
    // Godot does not report every failed write, and on Windows Godot's rename first removes the old
    // file. So `std::fs` does the writing and the renaming.
    replace(&unfinished, text).map_err(|error| {
        drop(std::fs::remove_file(&unfinished));
        let code = match error.kind() {
            ErrorKind::PermissionDenied => Error::ERR_FILE_NO_PERMISSION,
            _ => Error::ERR_FILE_CANT_WRITE,
        };
        Refusal::FileError {
            message: format!("The file {path} could not be written: {error}"),
            error: code.ord().into(),
        }
    })
}

fn replace(unfinished: &str, text: &str) -> std::io::Result<()> {
    let mut file = std::fs::File::create(unfinished)?;
    std::io::Write::write_all(&mut file, text.as_bytes())?;
    // A browser has no disk to wait for, and Godot stores its files when the frame ends.
    if !cfg!(target_family = "wasm") {
        file.sync_all()?;
    }
    drop(file);
    std::fs::rename(
        unfinished,
        unfinished.strip_suffix(UNFINISHED).unwrap_or(unfinished),
    )
}

/// The text of a save's file.
pub fn read(path: &str) -> Result<String> {
    let mut file = FileAccess::open(path, ModeFlags::READ)
        .ok_or_else(|| refusal(path, "read", FileAccess::get_open_error()))?;
    let length = file.get_length();
    limits::SAVE_BYTES.check(length)?;
    let bytes = file.get_buffer(length as i64);
    if (bytes.len() as u64) < length {
        return Err(refusal(path, "read", Error::ERR_FILE_CANT_READ));
    }
    String::from_utf8(bytes.to_vec())
        .map_err(|_| Refusal::InvalidSave(format!("{path} is not text in UTF-8")))
}

fn refusal(path: &str, verb: &str, error: Error) -> Refusal {
    let error = error.ord().into();
    Refusal::FileError {
        message: format!(
            "The file {path:.200} could not be {verb}: {}",
            error_string(error)
        ),
        error,
    }
}
