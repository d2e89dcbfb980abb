import { Redo2, Undo2 } from "lucide-react";
import { type MouseEvent, useId, useState } from "react";
import { openDialog } from "../app/navigation";
import { useExpansion } from "../chat/expansion";
import type { ItemOf } from "../chat/rows";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { BotId, Restored } from "../protocol";
import { ChangeRow } from "./ChangeRow";
import { LeftAlone } from "./LeftAlone";
import { shortlist } from "./shortlist";
import "./undo.css";

interface Props {
  bot: BotId;
  item: ItemOf<"changes">;
  /** Nothing has been said since, so the notice of an undo lands right below. */
  atEnd: boolean;
}

/** What a turn or a recovery did to files, and the way back. */
export function ChangesCard({ bot, item, atEnd }: Props) {
  const t = useWords();
  const titleId = useId();
  const { id, state } = item;
  const { files, count } = shortlist(item);
  const [expanded, expand] = useExpansion(id);
  const [restored, setRestored] = useState<Restored | null>(null);
  const { run, busy, failure } = useAction();
  const redo = state === "undone";
  const tally = (["added", "changed", "removed"] as const)
    .filter((kind) => item[kind] > 0)
    .map((kind) => t(`count-${kind}`, { count: item[kind] }));

  function restore({ detail: clicks }: MouseEvent) {
    // The second half of a double click would redo what the first undid.
    if (busy || clicks > 1) return;
    setRestored(null);
    void run(() => call("undo", { bot, item: id, redo }).then(setRestored));
  }

  return (
    <section className="changes" aria-labelledby={titleId}>
      <div className="changes-head">
        <p>
          <strong id={titleId}>
            {item.turn_id === null ? t("recovered") : t("changes-title", { count })}
          </strong>
          {count > files.length && <span className="hint">{tally.join(" · ")}</span>}
        </p>
        {redo && <span className="tag">{t("changes-undone")}</span>}
        {state === "expired" ? (
          <span className="tag" title={t("problem-undo-expired")}>
            {t("changes-expired")}
          </span>
        ) : (
          <button type="button" className="button pill" aria-disabled={busy} onClick={restore}>
            {busy ? <span className="spinner" /> : redo ? <Redo2 /> : <Undo2 />}
            {redo ? t("redo") : t("undo")}
          </button>
        )}
      </div>
      <FailureNote failure={failure} />
      {restored && !atEnd && <LeftAlone restored={restored} />}
      <ul aria-label={t("changed-files")}>
        {files.map((file, position) => (
          <li key={file.index} className="change">
            <ChangeRow
              bot={bot}
              item={id}
              state={state}
              file={file}
              expanded={expanded === position + 1}
              onExpand={(open) => expand(open ? position + 1 : 0)}
            />
          </li>
        ))}
      </ul>
      {count > files.length && state !== "expired" && (
        <button
          type="button"
          className="all-changes"
          aria-haspopup="dialog"
          onClick={() => openDialog({ name: "changes", bot, item })}
        >
          {t("show-all", { count })}
        </button>
      )}
    </section>
  );
}
