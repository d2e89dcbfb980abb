import { Shield, ShieldCheck, ShieldX } from "lucide-react";
import { useId } from "react";
import type { ItemOf } from "../chat/rows";
import { Step } from "../chat/Step";
import { wordTool } from "../chat/ToolLine";
import { focusMessageBox } from "../composer/focus";
import { Exact } from "../design/Exact";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { Answers } from "./Answers";
import { Particulars } from "./Particulars";
import { Question } from "./Question";

/** A request in its chat: a card while it is open, and then one quiet line. */
export function RequestCard({ bot, item }: { bot: BotId; item: ItemOf<"request"> }) {
  const id = useId();
  if (item.state.type !== "open") return <Closed item={item} />;
  return (
    <section className="ask ask-card" aria-labelledby={id}>
      <Question id={id} bot={bot} ask={item} />
      <div className="particulars">
        <Particulars ask={item} />
      </div>
      <Answers request={item.id} ask={item} onAnswered={focusMessageBox} />
    </section>
  );
}

function Closed({ item }: { item: ItemOf<"request"> }) {
  const t = useWords();
  const answer = item.state.type === "answered" ? item.state.answer : null;
  const reason = answer?.type === "deny" ? answer.reason : "";
  const Icon = !answer ? Shield : answer.type === "deny" ? ShieldX : ShieldCheck;
  const about =
    item.subject.type === "computer-tools"
      ? t("computer-tools")
      : item.subject.type === "local-execution"
        ? t("local-execution")
        : item.subject.type === "app"
          ? item.text.replace(item.subject.tool, wordTool(t, item.subject.tool))
          : item.text;
  return (
    <Step
      item={item.id}
      line={
        <>
          <Icon />
          <span className="verdict">{answer ? t(`answered-${answer.type}`) : t("withdrawn")}</span>
          <span className="ellipsis">{reason || <Exact text={about} />}</span>
        </>
      }
    >
      <div className="particulars">
        {reason && <p>{t("denied-because", { reason })}</p>}
        <Particulars ask={answer?.type === "always" ? item : { ...item, always: null }} />
      </div>
    </Step>
  );
}
