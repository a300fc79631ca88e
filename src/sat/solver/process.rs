//! Runs an outside program so that neither it nor its children outlive the call.
//!
//! On Unix the program leads a process group of its own, which can be killed as a whole. The
//! terminal's Ctrl-C does not reach such a group, so a second process, the *guard*, waits on a pipe
//! from us and kills the group when that pipe closes. The system closes it however we end, even
//! by a signal that no handler could catch.

use std::{
    io,
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use crate::sat::{Deadline, Stop};

/// Runs the command to its end, or kills it at the deadline.
pub fn run_until(
    mut command: Command,
    deadline: &Deadline,
) -> io::Result<Result<ExitStatus, Stop>> {
    if deadline.is_set() {
        return run_watched(command, || deadline.check());
    }
    let (mut child, _guard) = spawn_guarded(&mut command)?;
    child.wait().map(Ok)
}

/// Runs the command to its end, or kills it as soon as `watch` gives a reason.
pub fn run_watched<Reason>(
    mut command: Command,
    watch: impl Fn() -> Result<(), Reason>,
) -> io::Result<Result<ExitStatus, Reason>> {
    let (mut child, _guard) = spawn_guarded(&mut command)?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Ok(status));
        }
        if let Err(reason) = watch() {
            child.kill()?;
            child.wait()?;
            return Ok(Err(reason));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Kills the program's process group when it is dropped.
struct Guard(Child);

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
fn spawn_guarded(command: &mut Command) -> io::Result<(Child, Option<Guard>)> {
    use std::{io::Write, os::unix::process::CommandExt, process::Stdio};

    const SCRIPT: &str = r#"read -r group || exit; read -r closed; kill -s KILL -- "-$group""#;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // The guard has a group of its own too, so that it survives a signal to ours.
    let Ok(mut guard) = shell.process_group(0).spawn().map(Guard) else {
        // On a system without a shell the program stays in our group, where Ctrl-C reaches it.
        return Ok((command.spawn()?, None));
    };
    let child = command.process_group(0).spawn()?;
    let pipe = guard.0.stdin.as_mut().expect("the guard reads from a pipe");
    pipe.write_all(format!("{}\n", child.id()).as_bytes())?;
    Ok((child, Some(guard)))
}

#[cfg(not(unix))]
fn spawn_guarded(command: &mut Command) -> io::Result<(Child, Option<Guard>)> {
    Ok((command.spawn()?, None))
}
