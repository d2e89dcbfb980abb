import { ListCollapse } from "lucide-react";
import { useEffect, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { wordFailure } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import type { Notice } from "../protocol";
import type { ItemOf, Row } from "./rows";
import { Step } from "./Step";
import { Tail } from "./Tail";

export function NoticeLine({ item, live, latest }: Row & { item: ItemOf<"notice"> }) {
  const t = useWords();
  const { notice } = item;
  switch (notice.code) {
    case "failed":
      return <FailureNote failure={notice.problem} past />;
    case "retrying":
      return <Retry notice={notice} pending={live && latest} />;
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
