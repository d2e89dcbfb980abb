import { Component, type ReactNode } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { CopyButton } from "../design/CopyButton";
import { FailureNote } from "../design/FailureNote";
import { type Failure, failureOf } from "../engine/failure";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";

export function SignedOut() {
  const t = useWords();
  return (
    <Standby title={t("signed-out")}>
      <p>{t("signed-out-help")}</p>
      <Command command="anybot url" />
    </Standby>
  );
}

export function NotLoaded() {
  const t = useWords();
  const link = useEngine((state) => state.link);
  const failure = useEngine((state) => state.loadFailure);
  if (failure) return <Broken failure={failure} />;
  if (link === "connecting") return <p className="standby connecting">{t("connecting")}</p>;
  return (
    <Standby title={t("engine-down")}>
      <p>{t("engine-down-help")}</p>
      <Command command="anybot" />
    </Standby>
  );
}

/** Without this, a fault while drawing would leave the window blank. */
export class FaultBoundary extends Component<{ children: ReactNode }> {
  state: { failure: Failure | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: failureOf(error) };
  }

  render() {
    return this.state.failure ? <Broken failure={this.state.failure} /> : this.props.children;
  }
}

function Broken({ failure }: { failure: Failure }) {
  const t = useWords();
  return (
    <Standby title={t("cannot-show")}>
      <FailureNote failure={failure} />
      <button type="button" className="button" onClick={() => location.reload()}>
        {t("retry")}
      </button>
    </Standby>
  );
}

function Standby({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="standby">
      <BotAvatar avatar={{ shape: "cloud", colour: "blue" }} size={80} />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

function Command({ command }: { command: string }) {
  return (
    <div className="command">
      <code>{command}</code>
      <CopyButton text={command} />
    </div>
  );
}
