//! The supervisor's side of a command: it hands it to a reaper, relays what comes back, and
//! stops it when asked.

use std::collections::HashMap;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

use super::{REAPER_ARGUMENT, processes, tree};
use crate::wire::{self, Id, MAX_OUTPUT_PIECE, Reply};
use crate::{Command, Exit, Fault, Usage};

/// How long killed processes are given to disappear before the tree is looked at again.
const KILL_INTERVAL: Duration = Duration::from_millis(10);

pub struct Commands {
    program: PathBuf,
    /// Held while a reaper is started, so that a sweep cannot take it for a stray.
    reapers: Mutex<Reapers>,
}

#[derive(Default)]
struct Reapers {
    /// Started ahead of need, which takes loading this program off each command's path.
    spare: Option<Reaper>,
    busy: HashMap<Id, Busy>,
}

struct Busy {
    reaper: Pid,
    /// Closed to stop the command.
    go_on: Option<PipeWriter>,
}

struct Reaper {
    process: Child,
    orders: PipeWriter,
    reports: PipeReader,
    output: PipeReader,
}

pub struct Job<'a> {
    commands: &'a Commands,
    id: Id,
    reaper: Reaper,
    go_on: PipeReader,
}

impl Commands {
    pub fn new(program: PathBuf) -> Self {
        Self { program, reapers: Mutex::default() }
    }

    pub fn admit(&self, id: Id) -> io::Result<Job<'_>> {
        let (go_on, keep_going) = io::pipe()?;
        let mut reapers = self.reapers.lock();
        // An earlier command may have killed or suspended the spare.
        reapers.spare.take_if(|spare| !matches!(spare.process.try_wait(), Ok(None)));
        let reaper = reapers.spare.take().map_or_else(|| self.start_reaper(), Ok)?;
        let pid = Pid::from_child(&reaper.process);
        let _ = kill_process(pid, Signal::CONT);
        reapers.busy.insert(id, Busy { reaper: pid, go_on: Some(keep_going) });
        Ok(Job { commands: self, id, reaper, go_on })
    }

    pub fn prepare_spare(&self) {
        let mut reapers = self.reapers.lock();
        reapers.spare = self.start_reaper().ok();
    }

    pub fn stop(&self, chosen: impl Fn(Id) -> bool) {
        for (_, busy) in self.reapers.lock().busy.iter_mut().filter(|(id, _)| chosen(**id)) {
            busy.go_on = None;
        }
    }

    pub fn usage(&self, id: Id) -> Usage {
        let reaper = self.reapers.lock().busy.get(&id).map(|busy| busy.reaper);
        reaper.map(|reaper| tree::usage(&processes::list(), reaper)).unwrap_or_default()
    }

    fn start_reaper(&self) -> io::Result<Reaper> {
        let (stdin, orders) = io::pipe()?;
        let (reports, stdout) = io::pipe()?;
        let (output, stderr) = io::pipe()?;
        let process = std::process::Command::new(&self.program)
            .arg(REAPER_ARGUMENT)
            .stdin(Stdio::from(stdin))
            .stdout(stdout)
            .stderr(stderr)
            .spawn()?;
        Ok(Reaper { process, orders, reports, output })
    }

    /// A killed reaper's tree falls to the first process of the sandbox, whose only other
    /// children are reapers.
    fn sweep_strays(&self) {
        let supervisor = getpid();
        if !supervisor.is_init() {
            return;
        }
        let reapers = self.reapers.lock();
        let spare = reapers.spare.iter().map(|spare| Pid::from_child(&spare.process));
        let known: Vec<_> = reapers.busy.values().map(|busy| busy.reaper).chain(spare).collect();
        loop {
            let strays = tree::kill(|all| tree::strays(all, supervisor, &known));
            if strays.is_empty() {
                return;
            }
            std::thread::sleep(KILL_INTERVAL);
            for stray in strays {
                let _ = waitpid(Some(stray), WaitOptions::NOHANG);
            }
        }
    }
}

impl Job<'_> {
    /// Relays the command's replies until its tree is gone, and returns the last one.
    pub fn run(mut self, command: &Command, send: impl Fn(Reply)) -> Reply {
        let exit_reported = match self.relay(command, &send) {
            Ok(reported) => reported,
            Err(fault) => return Reply::Failed(fault),
        };
        let cpu = processes::cpu_of_reaped(self.pid());
        drop(self);
        if !exit_reported {
            // The reaper was killed, and by now so is its tree.
            let status = 128 + Signal::KILL.as_raw();
            send(Reply::Exited(Exit { status, left_children: false }));
        }
        Reply::Gone { cpu }
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.reaper.process)
    }

    /// Runs until the reaper ends, and returns whether it reported the shell's exit.
    fn relay(&mut self, command: &Command, send: impl Fn(Reply)) -> Result<bool, Fault> {
        wire::write(&mut self.reaper.orders, command)?;
        let mut exited = false;
        let mut next_kill: Option<Instant> = None;
        loop {
            let [printed, reported, stop] = self.ready(next_kill.is_some())?;
            if stop && next_kill.is_none() || next_kill.is_some_and(|at| at <= Instant::now()) {
                self.kill_tree();
                next_kill = Some(Instant::now() + KILL_INTERVAL);
            }
            // The reaper holds the output pipe too, so it hangs up only as the reports do.
            if printed || reported {
                self.relay_output(&send)?;
            }
            if !reported {
                continue;
            }
            match wire::read(&mut self.reaper.reports) {
                Ok(Reply::Failed(fault)) => return Err(fault),
                Ok(report) => {
                    exited |= matches!(report, Reply::Exited(_));
                    send(report);
                }
                Err(_) => return Ok(exited),
            }
        }
    }

    /// Waits for output, a report or the order to stop. Once stopping, it waits only briefly.
    fn ready(&self, stopping: bool) -> io::Result<[bool; 3]> {
        let mut pipes = [&self.reaper.output, &self.reaper.reports, &self.go_on]
            .map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let brief = Timespec { tv_sec: 0, tv_nsec: KILL_INTERVAL.subsec_nanos().into() };
        let (watched, limit) = if stopping { (2, Some(&brief)) } else { (3, None) };
        retry_on_intr(|| poll(&mut pipes[..watched], limit))?;
        Ok(pipes.map(|pipe| !pipe.revents().is_empty()))
    }

    /// Relays only what is in the pipe now, since a child may go on filling it for ever.
    fn relay_output(&mut self, send: impl Fn(Reply)) -> io::Result<()> {
        let mut waiting = vec![0; ioctl_fionread(&self.reaper.output)? as usize];
        self.reaper.output.read_exact(&mut waiting)?;
        let mut waiting = Bytes::from(waiting);
        while !waiting.is_empty() {
            send(Reply::Output(waiting.split_to(waiting.len().min(MAX_OUTPUT_PIECE))));
        }
        Ok(())
    }

    /// The reaper has not been waited for, so its id cannot have passed to another process.
    fn kill_tree(&self) {
        tree::kill(|all| tree::members(all, self.pid()));
        let _ = kill_process(self.pid(), Signal::CONT);
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        // A reaper that has closed its reports is exiting, and keeps its status. This is for one
        // that was left in the middle.
        let _ = self.reaper.process.kill();
        let finished = self.reaper.process.wait().is_ok_and(|status| status.success());
        self.commands.reapers.lock().busy.remove(&self.id);
        if !finished {
            self.commands.sweep_strays();
        }
    }
}
