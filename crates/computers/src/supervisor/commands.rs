//! The supervisor's side of a command: it hands it to a reaper, relays what comes back, and
//! stops it when asked.

use std::collections::HashMap;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::{Path, PathBuf};
use std::process::Child;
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

/// Only a subreaper can be sure that nothing of its last command is left.
const REAPERS_ARE_REUSED: bool = cfg!(target_os = "linux");

pub struct Commands {
    program: PathBuf,
    /// A command is stopped by closing its pipe.
    leashes: Mutex<HashMap<Id, PipeWriter>>,
    /// Held while a reaper is started, so that a sweep cannot take it for a stray.
    reapers: Mutex<Reapers>,
}

#[derive(Default)]
struct Reapers {
    /// Kept from an earlier command, since starting one costs as much as starting the shell.
    spare: Option<Reaper>,
    /// With the CPU time of each one's earlier commands.
    busy: HashMap<Id, (Pid, Duration)>,
    /// The supervisor's other children.
    helpers: Vec<Pid>,
}

struct Reaper {
    process: Child,
    orders: PipeWriter,
    reports: PipeReader,
    output: PipeReader,
    earlier_cpu: Duration,
}

enum Ending {
    TreeGone,
    ReaperKilled { exit_reported: bool },
}

impl Commands {
    pub fn new(program: PathBuf) -> Self {
        Self { program, leashes: Mutex::default(), reapers: Mutex::default() }
    }

    /// Makes a command stoppable, even before it runs.
    pub fn leash(&self, id: Id) -> io::Result<PipeReader> {
        let (leash, held) = io::pipe()?;
        self.leashes.lock().insert(id, held);
        Ok(leash)
    }

    pub fn stop(&self, chosen: impl Fn(Id) -> bool) {
        self.leashes.lock().retain(|id, _| !chosen(*id));
    }

    /// Relays a command's replies until its tree is gone, and returns the CPU time that it used.
    pub fn run(
        &self,
        id: Id,
        command: &Command,
        leash: &PipeReader,
        send: impl Fn(Reply),
    ) -> Result<Duration, Fault> {
        let mut reaper = self.engage(id)?;
        let ending = reaper.relay(command, leash, &send);
        let total_cpu = processes::cpu_of_reaped(reaper.pid());
        let cpu = total_cpu.saturating_sub(reaper.earlier_cpu);
        reaper.earlier_cpu = total_cpu;
        self.release(id, reaper, matches!(ending, Ok(Ending::TreeGone)));

        if let Ending::ReaperKilled { exit_reported: false } = ending? {
            let status = 128 + Signal::KILL.as_raw();
            send(Reply::Exited(Exit { status, left_children: false }));
        }
        Ok(cpu)
    }

    pub fn usage(&self, id: Id) -> Usage {
        let Some((reaper, earlier_cpu)) = self.reapers.lock().busy.get(&id).copied() else {
            return Usage::default();
        };
        let usage = tree::usage(&processes::list(), reaper);
        Usage { cpu: usage.cpu.saturating_sub(earlier_cpu), ..usage }
    }

    /// Whether a process is part of this command.
    #[cfg(target_os = "linux")]
    pub fn runs(&self, id: Id, process: Pid) -> bool {
        let Some((reaper, _)) = self.reapers.lock().busy.get(&id).copied() else { return false };
        tree::members(&processes::list(), reaper).iter().any(|member| member.pid == process)
    }

    /// Starts this program as a child that no sweep takes for a stray.
    pub fn start_helper(
        &self,
        set_up: impl FnOnce(&mut std::process::Command),
    ) -> io::Result<Child> {
        let mut program = std::process::Command::new(&self.program);
        set_up(&mut program);
        let mut reapers = self.reapers.lock();
        program.spawn().inspect(|helper| reapers.helpers.push(Pid::from_child(helper)))
    }

    pub fn end_helper(&self, mut helper: Child) {
        let _ = helper.kill();
        let _ = helper.wait();
        self.reapers.lock().helpers.retain(|pid| *pid != Pid::from_child(&helper));
    }

    fn engage(&self, id: Id) -> io::Result<Reaper> {
        let mut reapers = self.reapers.lock();
        // Another command may have killed or suspended the spare.
        reapers.spare.take_if(|spare| !matches!(spare.process.try_wait(), Ok(None)));
        let reaper = reapers.spare.take().map_or_else(|| Reaper::start(&self.program), Ok)?;
        let _ = kill_process(reaper.pid(), Signal::CONT);
        reapers.busy.insert(id, (reaper.pid(), reaper.earlier_cpu));
        Ok(reaper)
    }

    fn release(&self, id: Id, mut reaper: Reaper, tree_gone: bool) {
        let mut reapers = self.reapers.lock();
        reapers.busy.remove(&id);
        if tree_gone && REAPERS_ARE_REUSED && reapers.spare.is_none() {
            reapers.spare = Some(reaper);
            return;
        }
        let _ = reaper.process.kill();
        let _ = reaper.process.wait();
        if !tree_gone {
            reapers.sweep_strays();
        }
    }
}

impl Reapers {
    /// A killed reaper's tree falls to the supervisor, whose other children are all known.
    fn sweep_strays(&self) {
        let supervisor = getpid();
        let busy =
            self.busy.values().map(|(reaper, _)| *reaper).chain(self.helpers.iter().copied());
        let known: Vec<_> = busy.chain(self.spare.as_ref().map(Reaper::pid)).collect();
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

impl Reaper {
    fn start(program: &Path) -> io::Result<Self> {
        let (stdin, orders) = io::pipe()?;
        let (reports, stdout) = io::pipe()?;
        let (output, stderr) = io::pipe()?;
        let process = std::process::Command::new(program)
            .arg(REAPER_ARGUMENT)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .spawn()?;
        Ok(Self { process, orders, reports, output, earlier_cpu: Duration::ZERO })
    }

    /// Cannot pass to another process, because a reaper is dropped once it has been waited for.
    fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    fn relay(
        &mut self,
        command: &Command,
        leash: &PipeReader,
        send: impl Fn(Reply),
    ) -> Result<Ending, Fault> {
        wire::write(&mut self.orders, command)?;
        let mut exit_reported = false;
        let mut next_kill: Option<Instant> = None;
        loop {
            let [printed, reported, stop] = self.ready(leash, next_kill.is_some())?;
            if stop || next_kill.is_some_and(|at| at <= Instant::now()) {
                tree::kill(|all| tree::members(all, self.pid()));
                let _ = kill_process(self.pid(), Signal::CONT);
                next_kill = Some(Instant::now() + KILL_INTERVAL);
            }
            if printed || reported {
                self.relay_output(&send)?;
            }
            if reported {
                match wire::read(&mut self.reports) {
                    Ok(Reply::Gone { .. }) => return Ok(Ending::TreeGone),
                    Ok(Reply::Failed(fault)) => return Err(fault),
                    Ok(report) => {
                        exit_reported |= matches!(report, Reply::Exited(_));
                        send(report);
                    }
                    Err(_) => return Ok(Ending::ReaperKilled { exit_reported }),
                }
            }
        }
    }

    /// Waits for output, a report or the order to stop. Once stopping, it waits only briefly.
    fn ready(&self, leash: &PipeReader, stopping: bool) -> io::Result<[bool; 3]> {
        let mut pipes =
            [&self.output, &self.reports, leash].map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let brief = Timespec { tv_sec: 0, tv_nsec: KILL_INTERVAL.subsec_nanos().into() };
        let (watched, limit) = if stopping { (2, Some(&brief)) } else { (3, None) };
        retry_on_intr(|| poll(&mut pipes[..watched], limit))?;
        Ok(pipes.map(|pipe| !pipe.revents().is_empty()))
    }

    /// Relays only what is in the pipe now, since a child may go on filling it for ever.
    fn relay_output(&mut self, send: impl Fn(Reply)) -> io::Result<()> {
        let mut waiting = vec![0; ioctl_fionread(&self.output)? as usize];
        self.output.read_exact(&mut waiting)?;
        let mut waiting = Bytes::from(waiting);
        while !waiting.is_empty() {
            send(Reply::Output(waiting.split_to(waiting.len().min(MAX_OUTPUT_PIECE))));
        }
        Ok(())
    }
}
