//! System calls that no command needs, and that are the usual ways out of a sandbox.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

use crate::wire::Walls;

/// The rest of a socket's type is flags.
const SOCKET_TYPE_BITS: u64 = 0xf;

const REFUSED: &[libc::c_long] = &[
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_io_uring_setup,
    libc::SYS_io_uring_enter,
    libc::SYS_io_uring_register,
    // The person's keyrings belong to no namespace.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    libc::SYS_setns,
    libc::SYS_mount,
    libc::SYS_umount2,
    libc::SYS_pivot_root,
    libc::SYS_open_tree,
    libc::SYS_move_mount,
    libc::SYS_fsopen,
    libc::SYS_fsconfig,
    libc::SYS_fsmount,
    libc::SYS_fspick,
    libc::SYS_mount_setattr,
];

/// Applies to this thread and to all that it goes on to start.
pub fn install(walls: Walls) -> Result<(), Error> {
    apply_filter(&unsupported())?;
    apply_filter(&refused(walls)?)
}

fn refused(walls: Walls) -> Result<BpfProgram, Error> {
    let when = |argument, comparison, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition?])
    };
    let new_user = libc::CLONE_NEWUSER as u64;
    let new_user = when(0, SeccompCmpOp::MaskedEq(new_user), new_user)?;
    let typing = [libc::TIOCSTI, libc::TIOCLINUX].map(|code| when(1, SeccompCmpOp::Eq, code as _));

    let mut rules: BTreeMap<_, _> = REFUSED.iter().map(|call| (*call, Vec::new())).collect();
    rules.insert(libc::SYS_clone, vec![new_user.clone()]);
    rules.insert(libc::SYS_unshare, vec![new_user]);
    // Sockets to a virtual machine's host ignore network namespaces.
    let mut sockets = vec![when(0, SeccompCmpOp::Eq, libc::AF_VSOCK as u64)?];
    if walls == Walls::Host {
        // A read-only mount does not keep a program from connecting to a socket in it.
        sockets.push(when(0, SeccompCmpOp::Eq, libc::AF_UNIX as u64)?);
        // Unlike a stream, either end of such a pair can send to any path.
        let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW]
            .map(|kind| when(1, SeccompCmpOp::MaskedEq(SOCKET_TYPE_BITS), kind as u64));
        rules.insert(libc::SYS_socketpair, datagrams.into_iter().collect::<Result<_, _>>()?);
    }
    rules.insert(libc::SYS_socket, sockets);
    rules.insert(libc::SYS_ioctl, typing.into_iter().collect::<Result<_, _>>()?);

    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, refuse, architecture)?.try_into()?)
}

/// Makes two things look absent. A filter cannot see the flags of `clone3`, and without it the
/// C library uses `clone`. The x32 calls repeat the refused ones under other numbers, and
/// `seccompiler` has no rule for a range.
fn unsupported() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    const CALL_NUMBER_OFFSET: u32 = 0;
    const FIRST_X32_CALL: u32 = 0x4000_0000;

    let step = |code: u32, k, skip| sock_filter { code: code as u16, jt: skip, jf: 0, k };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, CALL_NUMBER_OFFSET, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 2),
        step(BPF_JMP | BPF_JEQ | BPF_K, libc::SYS_clone3 as u32, 1),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ]
}
