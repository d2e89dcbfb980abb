import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Sets up a real sshd, known as `far`, in a new folder. `ssh` starts it for each connection and
 * talks to it through a pipe, so nothing listens on a port.
 */
export function setUpSshd(folder: string): { config: string; fingerprint: string } {
  const file = (name: string) => join(folder, name);
  const keygen = (...args: string[]) => execFileSync("ssh-keygen", args, { encoding: "utf8" });
  mkdirSync(folder);
  // Run by root, sshd insists on this folder.
  if (process.getuid?.() === 0) mkdirSync("/run/sshd", { recursive: true });
  for (const key of ["host", "user"]) keygen("-q", "-t", "ed25519", "-N", "", "-f", file(key));
  writeFileSync(
    file("sshd_config"),
    `HostKey ${file("host")}
     AuthorizedKeysFile ${file("user.pub")}
     StrictModes no
     UsePAM no`,
  );
  writeFileSync(
    file("config"),
    `Host far
       ProxyCommand /usr/sbin/sshd -i -f ${file("sshd_config")}
       IdentityFile ${file("user")}
       IdentityAgent none
       UserKnownHostsFile ${file("known_hosts")}`,
  );
  return { config: file("config"), fingerprint: keygen("-lf", file("host")).split(" ")[1] ?? "" };
}
