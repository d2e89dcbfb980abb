import { ExternalLink, LogIn, LogOut, Pencil, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Dialog } from "../design/Dialog";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { Switch } from "../design/fields";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Server } from "../protocol";
import { BotSwitches } from "./BotSwitches";
import { EditServer } from "./EditServer";
import { needsSignIn, ServerTag } from "./ServerTag";
import { ServerTools } from "./ServerTools";

export function ServerDialog({ server, onClose }: { server: Server; onClose(): void }) {
  const t = useWords();
  const { id, name, state } = server;
  const [open, setOpen] = useState<"editor" | "removal" | null>(null);
  const [signInAddress, setSignInAddress] = useState<string | null>(null);
  const { run, failure } = useAction();
  const problem = state.type === "failed" ? state.problem : null;
  const signingIn = state.type === "signing-in";
  const pill = (icon: ReactNode, label: string, onClick: () => void, look = "") => (
    <button type="button" className={`button pill ${look}`} onClick={onClick}>
      {icon}
      {label}
    </button>
  );

  async function signIn() {
    const address = await call("sign-in-server", { server: id });
    setSignInAddress(address);
    window.open(address, "_blank", "noreferrer");
  }

  return (
    <Dialog title={name} className="connection-dialog" onClose={onClose}>
      <div className="dialog-body fields">
        <div className="connection-actions">
          {needsSignIn(server) && pill(<LogIn />, t("sign-in"), () => run(signIn), "primary")}
          {(server.signed_in || signingIn) &&
            pill(<LogOut />, signingIn ? t("cancel-sign-in") : t("sign-out"), () =>
              run(() => call("sign-out-server", { server: id })),
            )}
          {pill(<RotateCw />, t("test"), () => run(() => call("test-server", { server: id })))}
          {pill(<Pencil />, t("edit"), () => setOpen("editor"))}
          {pill(<Trash2 />, t("remove"), () => setOpen("removal"), "quiet danger")}
        </div>
        {/* A failed test is also the server's state, which is shown just below. */}
        <FailureNote failure={failure?.code === problem?.code ? null : failure} />
        <FailureNote failure={problem?.code === "server-needs-sign-in" ? null : problem} past />
        {signingIn && signInAddress && (
          <div className="note">
            <ExternalLink />
            <p>
              {t("sign-in-waiting")}{" "}
              <a href={signInAddress} target="_blank" rel="noreferrer">
                {t("sign-in-link")}
              </a>
            </p>
          </div>
        )}
        <Facts server={server} />
        <BotSwitches
          chosen={server.bots}
          onSwitch={(bot, on) => run(() => call("switch-server", { server: id, bot, on }))}
        />
        <div className="setting-group">
          <Switch
            label={t("trust-read-only")}
            hint={t("trust-read-only-hint")}
            value={server.trusts_read_only}
            onChange={(read_only) => run(() => call("trust-server", { server: id, read_only }))}
          />
        </div>
        <ServerTools server={server} />
      </div>
      {open === "editor" && <EditServer server={server} onClose={() => setOpen(null)} />}
      {open === "removal" && (
        <ConfirmRemoval
          name={name}
          remove={() => call("remove-server", { server: id }).then(onClose)}
          onClose={() => setOpen(null)}
        >
          <p>{t("remove-server-effect")}</p>
        </ConfirmRemoval>
      )}
    </Dialog>
  );
}

function Facts({ server }: { server: Server }) {
  const t = useWords();
  const isProgram = server.transport === "stdio";
  return (
    <dl className="setting-group facts connection-facts">
      <dt>{t("server-state")}</dt>
      <dd aria-live="polite">
        <ServerTag server={server} />
      </dd>
      <dt>{isProgram ? t("server-command") : t("server-address")}</dt>
      <dd>
        <code>
          <Exact text={server.summary} />
        </code>
        {isProgram && <p className="hint">{t("server-rights-short")}</p>}
      </dd>
      {server.value_names.length > 0 && (
        <>
          <dt>{isProgram ? t("server-variables") : t("server-headers")}</dt>
          <dd>
            <code>{server.value_names.join(", ")}</code>
          </dd>
        </>
      )}
    </dl>
  );
}
