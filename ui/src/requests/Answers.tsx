import { create } from "zustand";
import { FailureNote } from "../design/FailureNote";
import { Input } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { useLocks } from "../permissions/useLocks";
import type { Answer, Ask, ItemId } from "../protocol";
import { type Answering, StepIn } from "./StepIn";
import { useGuard } from "./useGuard";

/** Shared by a request's card and its pop-up, and kept while neither is drawn. */
const useReasons = create<Partial<Record<ItemId, string>>>(() => ({}));

type Props = Answering & { ask: Ask };

export function Answers(props: Props) {
  const { subject } = props.ask;
  if (subject.type === "take-over") return <StepIn {...props} surface={subject.surface} />;
  return <AllowOrDeny {...props} />;
}

function AllowOrDeny({ request, ask, onAnswered, onLater }: Props) {
  const t = useWords();
  const reason = useReasons((reasons) => reasons[request] ?? "");
  const direct = useEngine((state) => state.settings.direct_mode);
  const { subject } = ask;
  // These ask in direct mode too.
  const alwaysAsks =
    subject.type === "server-tool" || (subject.type === "app" && subject.tool === "save_skill");
  const offersDirect = useLocks()?.direct_mode === null && !direct && !alwaysAsks;
  const { ready, guard } = useGuard();
  const { run, busy, failure } = useAction();
  const inert = !ready || busy;

  function give(answer: Answer) {
    if (!inert) void run(() => call("answer-request", { request, answer }).then(onAnswered));
  }

  const button = (answer: Answer, className: string) => ({
    className,
    "aria-disabled": inert,
    onClick: () => give(answer),
  });
  const always =
    subject.type === "computer-tools"
      ? t("always-computer-tools")
      : subject.type === "local-execution"
        ? t("always-local-execution")
        : t("level-always");

  return (
    <div className="answers" {...guard}>
      {/* One that was answered elsewhere is about to close. */}
      <FailureNote failure={failure?.code === "request-closed" ? null : failure} />
      <Input
        aria-label={t("denial-reason")}
        placeholder={t("denial-reason")}
        value={reason}
        onChange={(typed) => useReasons.setState({ [request]: typed })}
      />
      <div className="answer-row">
        <button type="button" {...button({ type: "deny", reason: reason.trim() }, "button")}>
          {t("deny")}
        </button>
        {ask.always && (
          <button type="button" {...button({ type: "always" }, "button")}>
            {always}
          </button>
        )}
        <button type="button" {...button({ type: "once" }, "button primary")}>
          {t("allow-once")}
        </button>
      </div>
      <div className="answer-links">
        {offersDirect && (
          <button
            type="button"
            title={t("direct-mode-hint")}
            {...button({ type: "direct-mode" }, "text-button")}
          >
            {t("allow-direct")}
          </button>
        )}
        {onLater && (
          <button
            type="button"
            className="text-button later"
            aria-disabled={!ready}
            onClick={onLater}
          >
            {t("decide-later")}
          </button>
        )}
      </div>
    </div>
  );
}
