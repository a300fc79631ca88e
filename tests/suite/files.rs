//! Output never costs the user a file.
#![cfg(unix)]

use std::{
    fs::{self, File},
    io::Write,
    os::unix::{
        fs::{MetadataExt, PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    process::{Child, Command, Stdio},
};

use crate::support::{PROGRAM, PUZZLE, SOLUTION, Scratch, command, run};

#[test]
fn an_open_descriptor_is_written_to_and_never_replaced() {
    let scratch = Scratch::new();
    let log = scratch.write("log", "earlier\n");
    for name in ["/dev/stdout", "/dev/fd/1"] {
        let appending = File::options().append(true).open(&log).unwrap();
        assert!(
            command(&["solve", PUZZLE, "-f", "line", "-o", name])
                .stdout(appending)
                .status()
                .unwrap()
                .success()
        );
    }
    assert_eq!(scratch.read("log"), format!("earlier\n{SOLUTION}\n{SOLUTION}\n"));
}

#[test]
fn results_are_not_appended_to_the_file_being_read() {
    let scratch = Scratch::new();
    let list = scratch.write("list", PUZZLE);
    let appending = File::options().append(true).open(&list).unwrap();
    assert_eq!(
        command(&["solve", &list]).stdout(appending).output().unwrap().status.code(),
        Some(2)
    );
    assert_eq!(scratch.read("list"), PUZZLE);
}

#[test]
fn a_timeout_leaves_the_earlier_file() {
    let scratch = Scratch::new();
    let earlier = scratch.write("out", "earlier");
    for name in ["solve", "minimize", "encode"] {
        run(&[name, "puzzles/killer.txt", "--timeout", "0.000000001", "-o", &earlier]).exits(3);
        assert_eq!(
            (scratch.read("out"), scratch.names()),
            ("earlier".to_owned(), vec!["out".to_owned()]),
            "{name}"
        );
    }
}

#[test]
fn no_input_is_replaced_by_something_less() {
    let scratch = Scratch::new();
    let grid = &scratch.write("grid", SOLUTION);
    for arguments in [
        &["show", grid, "-f", "svg"][..],
        &["diagnose", PUZZLE, "--attempt", grid],
        &["encode", PUZZLE, "--exclude", grid],
    ] {
        run(&[arguments, &["-o", grid]].concat()).exits(2).says("it is an input");
        assert_eq!(scratch.read("grid"), SOLUTION);
    }
    run(&["prove", PUZZLE, "-o", &scratch.path("proof")]).exits(0);
    run(&["verify", &scratch.path("proof"), "-o", &scratch.path("proof/certificate.json")])
        .exits(2);
    run(&["verify", &scratch.path("proof")]).exits(0);
}

#[test]
fn a_link_to_nowhere_stays_and_its_target_appears() {
    let scratch = Scratch::new();
    for (name, target) in [("solve", "file"), ("prove", "folder")] {
        symlink(target, scratch.path(name)).unwrap();
        run(&[name, PUZZLE, "-o", &scratch.path(name)]).exits(0);
        assert!(fs::symlink_metadata(scratch.path(name)).unwrap().is_symlink());
    }
    assert_eq!(scratch.names(), ["file", "folder", "prove", "solve"]);
    run(&["verify", &scratch.path("folder")]).exits(0);
}

#[test]
fn a_certificate_goes_into_the_folder_that_is_there() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    fs::create_dir(&folder).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o750)).unwrap();
    let identity = || fs::metadata(&folder).map(|folder| (folder.ino(), folder.mode())).unwrap();
    let before = identity();
    for (puzzle, files) in [(PUZZLE, 4), (&".".repeat(16), 1)] {
        command(&["prove", puzzle, "-o", "."]).current_dir(&folder).output().unwrap();
        assert_eq!((identity(), fs::read_dir(&folder).unwrap().count()), (before, files));
        run(&["verify", &folder]).exits(0);
    }
}

/// Starts `solve` with these words of the shell, and returns once it has a draft and waits for the
/// rest of its input.
fn waiting_with_draft(scratch: &Scratch, launch: &str) -> Child {
    let script = format!("{launch} \"$0\" solve -o \"$1\"");
    let mut shell = Command::new("sh");
    let mut child = shell
        .args(["-c", &script, PROGRAM, &scratch.path("out")])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    write!(child.stdin.as_ref().unwrap(), "{PUZZLE}\n{PUZZLE}\n").unwrap();
    while scratch.names().is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[cfg(target_os = "linux")]
fn termination_leaves_no_temporary_file() {
    for (name, number) in [("TERM", 15), ("HUP", 1)] {
        let scratch = Scratch::new();
        // The tests may themselves run under `nohup`.
        let mut child = waiting_with_draft(&scratch, "exec env --default-signal=HUP");
        let _open = child.stdin.take();
        signal(&child, name);
        assert_eq!((child.wait().unwrap().signal(), scratch.names()), (Some(number), Vec::new()));
    }
}

#[test]
fn a_signal_that_the_caller_ignores_stays_ignored() {
    let scratch = Scratch::new();
    let mut child = waiting_with_draft(&scratch, "trap '' INT HUP; exec");
    signal(&child, "INT");
    signal(&child, "HUP");
    assert!(child.wait().unwrap().success());
    assert_eq!(scratch.read("out"), format!("{SOLUTION}\n{SOLUTION}\n"));
}
