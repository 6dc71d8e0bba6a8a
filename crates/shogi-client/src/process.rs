//! An engine's process, which never outlives its owner.

use std::{
    io,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

pub(crate) struct Streams {
    pub(crate) stdin: ChildStdin,
    pub(crate) stdout: ChildStdout,
    pub(crate) stderr: ChildStderr,
}

#[derive(Debug)]
pub(crate) struct Process {
    /// Gone once the process has ended, so that its number is never signalled again.
    child: Option<Child>,
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> io::Result<(Self, Streams)> {
        // In a group of its own the engine misses Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            use std::os::windows::process::CommandExt;
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let streams = Streams {
            stdin: child.stdin.take().expect("it is piped"),
            stdout: child.stdout.take().expect("it is piped"),
            stderr: child.stderr.take().expect("it is piped"),
        };
        Ok((Self { child: Some(child) }, streams))
    }

    /// Gives the process `patience` to exit, then kills it. Returns its status if it exited itself.
    pub(crate) fn end(&mut self, patience: Duration) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let started = Instant::now();
        let status = loop {
            match child.try_wait() {
                Ok(None) if started.elapsed() < patience => thread::sleep(Duration::from_millis(5)),
                status => break status.ok().flatten(),
            }
        };
        // The real engine may be the child of a wrapper script. Errors mean that nothing is left.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&child), Signal::KILL).ok();
        }
        child.kill().ok();
        child.wait().ok();
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}
