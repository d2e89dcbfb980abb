//! Tells the model where the sandbox on `host` makes a command's output misleading.

const READ_ONLY: &str = "A command here can change only the folders in `writes`, or else cwd.";

/// Programs that describe the machine, and in a Linux sandbox describe the sandbox instead.
const MISLED: [(&[&str], &str); 3] = [
    (&["du"], "What is hidden from you, such as the home folder's dot-folders, is not counted."),
    (
        &["df"],
        "Here / and the home folder itself show the sandbox's sizes. For the person's disk, give \
         df a folder inside their home.",
    ),
    (
        &["ps", "pgrep", "pidof", "top", "lsof", "ss", "netstat", "ip", "ifconfig"],
        "This shows only the sandbox's processes and network. The person's need outside_sandbox.",
    ),
];

pub fn on_host(command: &str, output: &str) -> impl Iterator<Item = &'static str> {
    // A wrong guess costs only a note, so the command is not parsed.
    let parts = command.split([';', '&', '|', '(', '`', '\n']);
    let programs = parts.filter_map(|part| part.split_whitespace().next()?.rsplit('/').next());
    let misled = MISLED.into_iter().filter(move |(names, _)| {
        cfg!(target_os = "linux") && programs.clone().any(|program| names.contains(&program))
    });
    let read_only = output.contains("Read-only file system").then_some(READ_ONLY);
    read_only.into_iter().chain(misled.map(|(_, note)| note))
}
