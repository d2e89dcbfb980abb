import { useWords } from "../i18n/useWords";
import type { Server } from "../protocol";

const tones = {
  idle: undefined,
  starting: undefined,
  ready: "running",
  "signing-in": "needs-you",
  failed: "failing",
};

export function needsSignIn({ state }: Server): boolean {
  const code = state.type === "failed" && state.problem.code;
  return code === "server-needs-sign-in" || code === "server-sign-in-failed";
}

export function ServerTag({ server }: { server: Server }) {
  const t = useWords();
  const { type } = server.state;
  const unsigned = needsSignIn(server);
  return (
    <span className="tag state" data-state={unsigned ? "needs-you" : tones[type]}>
      {unsigned ? t("sign-in-needed") : t(`server-${type}`)}
    </span>
  );
}
