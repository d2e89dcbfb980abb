import { CircleCheck, ExternalLink, LogIn, LogOut, Pencil, RotateCw } from "lucide-react";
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
import { RemoveButton } from "./RemoveButton";
import { needsSignIn, ServerTag } from "./ServerTag";
import { ServerTools } from "./ServerTools";

export function ServerDialog({ server, onClose }: { server: Server; onClose(): void }) {
  const t = useWords();
  const { id, name, state } = server;
  const [open, setOpen] = useState<"editor" | "removal" | null>(null);
  const [signInAddress, setSignInAddress] = useState<string | null>(null);
  const [toolsFound, setToolsFound] = useState<number | null>(null);
  const { run, busy, failure } = useAction();
  const problem = state.type === "failed" ? state.problem : null;
  const unsigned = needsSignIn(server);
  const signingIn = state.type === "signing-in";
  // Until it is next used, nothing says that a server which was signed out of wants a sign-in.
  const maySignIn = server.transport === "http" && state.type === "idle" && !server.signed_in;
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

  async function test() {
    setToolsFound(null);
    setToolsFound((await call("test-server", { server: id })).length);
  }

  function edit() {
    setToolsFound(null);
    setOpen("editor");
  }

  return (
    <Dialog
      title={name}
      className="connection-dialog"
      action={<RemoveButton onClick={() => setOpen("removal")} />}
      onClose={onClose}
    >
      <div className="dialog-body fields">
        <div className="connection-actions">
          {(unsigned || maySignIn) &&
            pill(<LogIn />, t("sign-in"), () => busy || run(signIn), unsigned ? "primary" : "")}
          {(server.signed_in || signingIn) &&
            pill(<LogOut />, signingIn ? t("cancel-sign-in") : t("sign-out"), () =>
              run(() => call("sign-out-server", { server: id })),
            )}
          {pill(<RotateCw />, t("test"), () => busy || run(test))}
          {pill(<Pencil />, t("edit"), edit)}
          {busy && <span className="spinner" />}
        </div>
        {toolsFound !== null && state.type === "ready" && (
          <p className="note success" role="status">
            <CircleCheck />
            {t("server-test-passed", { count: toolsFound })}
          </p>
        )}
        {/* A failed test is also the server's state, which is shown just below. */}
        <FailureNote failure={failure?.code === problem?.code ? null : failure} />
        <FailureNote failure={problem?.code === "server-needs-sign-in" ? null : problem} past />
        {signingIn && (
          <div className="note">
            <ExternalLink />
            <p>
              {t("sign-in-waiting")}{" "}
              {signInAddress && (
                <a href={signInAddress} target="_blank" rel="noreferrer">
                  {t("sign-in-link")}
                </a>
              )}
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
