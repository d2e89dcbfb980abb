import { ListCollapse, ListX, SquareTerminal } from "lucide-react";
import { useEffect, useState } from "react";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { wordFailure } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { NoteLine } from "../memory/NoteLine";
import type { Notice } from "../protocol";
import { LeftAlone } from "../undo/LeftAlone";
import { RunStarted } from "./RunLines";
import type { ItemOf } from "./rows";
import { Step } from "./Step";
import { Tail } from "./Tail";

/** `pending` says that the turn has not moved on from it. */
export function NoticeLine({ item, pending }: { item: ItemOf<"notice">; pending: boolean }) {
  const t = useWords();
  const { notice } = item;
  switch (notice.code) {
    case "failed":
      return <FailureNote failure={notice.problem} past />;
    case "retrying":
      return <Retry notice={notice} pending={pending} />;
    case "new-topic":
      return <p className="notice divider">{t("notice-new-topic")}</p>;
    case "summarised":
      return (
        <Step
          item={item.id}
          line={
            <>
              <ListCollapse />
              <span className="ellipsis">{t("notice-summarised")}</span>
            </>
          }
        >
          <Tail className="prose" live={false} text={item.text} />
        </Step>
      );
    case "run-started":
      return <RunStarted notice={notice} />;
    case "run-ended":
      return (
        <p className="notice">
          {t("notice-run-ended", { name: notice.name })} ·{" "}
          {t(`run-${notice.outcome}`, { count: 1 })}
        </p>
      );
    case "check-failed":
      return (
        <Step
          item={item.id}
          line={
            <>
              <ListX className="failed" />
              <span className="verdict">{t("notice-check-failed")}</span>
              <code className="ellipsis">
                <Exact text={notice.command} />
              </code>
            </>
          }
        >
          <Tail className="request" live={false} text={`$ ${notice.command}`} />
          <Tail live={false} text={notice.output.trimEnd() || t("no-output")} />
        </Step>
      );
    case "command-ended":
      return (
        <p className="notice divider">
          <SquareTerminal />
          <span className="ellipsis" title={notice.title}>
            {t("notice-command-ended", { title: notice.title })}
          </span>
          {notice.exit_status !== 0 && (
            <span className="tag state" data-state="failing">
              {notice.exit_status === null
                ? t("call-interrupted")
                : t("exit-status", { status: String(notice.exit_status) })}
            </span>
          )}
        </p>
      );
    case "remembered":
    case "forgot":
      return <NoteLine item={item.id} notice={notice} />;
    case "helper-started":
      return null;
    case "undone":
    case "redone":
      return (
        <>
          <p className="notice">{t(`notice-${notice.code}`)}</p>
          <LeftAlone restored={notice.restored} />
        </>
      );
    default:
      return <p className="notice">{t(`notice-${notice.code}`, notice)}</p>;
  }
}

function Retry({ notice, pending }: { notice: Notice & { code: "retrying" }; pending: boolean }) {
  const t = useWords();
  const { attempt, of, cause } = notice;
  const seconds = useSecondsUntil(pending ? notice.at_ms : 0);
  return (
    <div className="notice">
      <p className={seconds > 0 ? "countdown" : undefined}>
        {seconds > 0
          ? t("notice-retrying", { seconds, attempt, of })
          : t("retry-count", { attempt, of })}
      </p>
      <p>{wordFailure(t, cause)}</p>
      {pending && "detail" in cause && <p className="detail">{cause.detail}</p>}
    </div>
  );
}

/** Wakes once for each second that is left, and never afterwards. */
function useSecondsUntil(deadline: number): number {
  const [, setTicks] = useState(0);
  const left = deadline - Date.now();
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return Math.max(0, Math.ceil(left / 1000));
}
