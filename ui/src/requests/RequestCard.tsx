import { Hand, Shield, ShieldCheck, ShieldX } from "lucide-react";
import { useId } from "react";
import type { ItemOf } from "../chat/rows";
import { Step } from "../chat/Step";
import { wordTool } from "../chat/ToolLine";
import { focusMessageBox } from "../composer/focus";
import { Exact } from "../design/Exact";
import type { Words } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { siteOf } from "../live/address";
import { wordProfile } from "../permissions/words";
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
      <Answers request={item.id} bot={bot} ask={item} onAnswered={focusMessageBox} />
    </section>
  );
}

function Closed({ item }: { item: ItemOf<"request"> }) {
  const t = useWords();
  const answer = item.state.type === "answered" ? item.state.answer : null;
  const reason = answer?.type === "deny" ? answer.reason : "";
  const stepIn = item.subject.type === "take-over";
  const Icon = stepIn ? Hand : !answer ? Shield : answer.type === "deny" ? ShieldX : ShieldCheck;
  const verdict = !answer
    ? t("withdrawn")
    : stepIn
      ? t("take-over-answered", { answer: answer.type })
      : t(`answered-${answer.type}`);
  return (
    <Step
      item={item.id}
      line={
        <>
          <Icon />
          <span className="verdict">{verdict}</span>
          <span className="ellipsis">{reason || <Exact text={about(t, item)} />}</span>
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

function about(t: Words, { subject, text }: ItemOf<"request">): string {
  switch (subject.type) {
    case "computer-tools":
      return t("computer-tools");
    case "local-execution":
      return t("local-execution");
    case "app":
      return text.replace(subject.tool, wordTool(t, subject.tool));
    case "profile":
      return wordProfile(t, subject.name);
    case "see-screen":
    case "control-screen":
    case "read-browser":
      return t(`right-${subject.type}`);
    case "submit":
      return `${subject.submission.control} · ${siteOf(subject.submission.url)}`;
    default:
      return text;
  }
}
