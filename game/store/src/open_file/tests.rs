use std::fs;
use std::path::PathBuf;

use engine::Cell;
use rules::Thing;

use super::*;
use crate::disk::backups;

const TEXT: &str = "\u{feff}# mine\r\nname = 'A'\r\ngrid = '..'\r\n";

fn opened() -> (tempfile::TempDir, PathBuf, OpenFile, Floor) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("étage un.floor");
    fs::write(&path, TEXT).unwrap();
    let (file, floor) = OpenFile::open(Location::disk(&path)).unwrap();
    (folder, path, file, floor)
}

#[test]
fn saves_keep_five_backups_and_undoing_them_all_restores_the_bytes() {
    let (_folder, path, mut file, original) = opened();
    for par in 1..=7 {
        let par = Some(par);
        file.save(&Floor {
            par,
            ..original.clone()
        })
        .unwrap();
    }
    let par_of = |path| Location::disk(path).floor().unwrap().par.unwrap();
    let pars: Vec<_> = backups(&path).into_iter().map(par_of).collect();
    assert_eq!(pars, [6, 5, 4, 3, 2]);
    file.save(&original).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
}

#[test]
fn a_change_on_disk_is_noticed_and_kept_as_a_backup_when_overwritten() {
    let (_folder, path, mut file, floor) = opened();
    fs::write(&path, "theirs").unwrap();
    assert_eq!(file.save(&floor), Err(SaveError::ChangedOnDisk));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
    file.overwrite(&floor).unwrap();
    assert_eq!(fs::read(&backups(&path)[0]).unwrap(), b"theirs");
    assert!(!file.changed_on_disk());
}

#[test]
fn a_floor_that_would_not_read_back_leaves_the_file_as_it_was() {
    let (folder, path, mut file, mut floor) = opened();
    floor.things.push(Thing::new("base:fish", Cell::new(9, 9)));
    let error = file.save(&floor).unwrap_err();
    assert!(error.to_string().contains("would not read back"), "{error}");
    assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
    assert_eq!(
        folder.path().read_dir().unwrap().count(),
        2,
        "no temporary file stays"
    );
}

#[test]
fn a_read_only_file_says_so_and_is_not_replaced() {
    let (_folder, path, mut file, mut floor) = opened();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    floor.name = "B".into();
    assert!(
        file.save(&floor)
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
}

#[test]
fn a_save_that_cannot_make_its_backups_changes_nothing_and_can_be_tried_again() {
    let (folder, path, mut file, mut floor) = opened();
    floor.name = "B".into();
    let [.., older, oldest] = &backups(&path)[..] else {
        panic!("there are several backups")
    };
    let mut fails = || {
        let error = file.save(&floor).unwrap_err().to_string();
        assert!(error.contains("cannot be written"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), TEXT);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    };
    // Permissions would not stop root, but a file where a folder belongs does, and the reverse.
    let backups = oldest.parent().unwrap();
    fs::write(backups, "").unwrap();
    fails();
    fs::remove_file(backups).unwrap();
    fs::create_dir_all(oldest).unwrap();
    fs::write(older, "").unwrap();
    fails();

    fs::remove_dir(oldest).unwrap();
    file.save(&floor).unwrap();
    assert_eq!(Location::disk(path).floor().unwrap().name, "B");
}

/// The test runs itself again under a limit on the size of files, which acts like a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file_and_no_other() {
    const IS_LIMITED: &str = "SHOALSHIFT_TEST_FILES_ARE_LIMITED";
    if std::env::var_os(IS_LIMITED).is_none() {
        let again = std::process::Command::new("sh")
            .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" fails_midway"])
            .arg(std::env::current_exe().unwrap())
            .env(IS_LIMITED, "1")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&again.stdout);
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let (folder, path, mut file, mut floor) = opened();
    floor.name = "long ".repeat(1000);
    let error = file.save(&floor).unwrap_err().to_string();
    assert!(error.contains("cannot be written"), "{error}");
    assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
