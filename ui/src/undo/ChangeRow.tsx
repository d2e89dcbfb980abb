import { ExternalLink, FileDiff, FolderOpen } from "lucide-react";
import { useCallback } from "react";
import { openDialog } from "../app/navigation";
import { Diff } from "../chat/Diff";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { FileIcon } from "../files/FileIcon";
import { nameOf } from "../files/kinds";
import { useWords } from "../i18n/useWords";
import type { BotId, ChangesState, FileChange, ItemId } from "../protocol";

interface Props {
  bot: BotId;
  item: ItemId;
  state: ChangesState;
  file: FileChange;
  expanded: boolean;
  onExpand(expanded: boolean): void;
  /** A preview would take the place of the dialog that this row is in. */
  inDialog?: boolean;
}

export function ChangeRow({ bot, item, state, file, expanded, onExpand, inDialog }: Props) {
  const t = useWords();
  const { run, failure } = useAction();
  const { path, kind, computer, is_folder } = file;
  const gone = kind === (state === "undone" ? "added" : "removed");
  // The engine serves and opens files from the bot's own folder only.
  const atHand = computer === "bot" && !gone && !is_folder;
  const previews = atHand && !inDialog;
  const hasDiff = !is_folder && state !== "expired";
  const name = nameOf(path);
  const where = [computer !== "bot" && wordComputer(t, computer), path.slice(0, -name.length)];
  const toggle = { "aria-expanded": expanded, onClick: () => onExpand(!expanded) };
  const label = (
    <>
      <FileIcon path={path} folder={is_folder} />
      <span className="file-text">
        {previews && <span className="unseen">{t("preview")}</span>}
        <span className="ellipsis" data-gone={gone && kind === "removed"}>
          <Exact text={name} />
        </span>
        <span className="hint ellipsis">
          <span data-kind={state === "undone" ? undefined : kind}>{t(`change-${kind}`)}</span>
          <Exact text={where.map((part) => (part ? ` · ${part}` : "")).join("")} />
        </span>
      </span>
    </>
  );

  return (
    <>
      <div className="file-card">
        {previews ? (
          <button
            type="button"
            title={path}
            onClick={() => openDialog({ name: "file", bot, path })}
          >
            {label}
          </button>
        ) : hasDiff ? (
          <button type="button" title={path} {...toggle}>
            {label}
          </button>
        ) : (
          <div title={path}>{label}</div>
        )}
        {atHand && (
          <>
            <IconButton
              label={t("open-file")}
              onClick={() => run(() => call("open-file", { bot, path }))}
            >
              <ExternalLink />
            </IconButton>
            <IconButton
              label={t("show-file")}
              onClick={() => run(() => call("show-file", { bot, path }))}
            >
              <FolderOpen />
            </IconButton>
          </>
        )}
        {hasDiff && (
          <IconButton label={t("show-diff")} {...toggle}>
            <FileDiff />
          </IconButton>
        )}
      </div>
      <FailureNote failure={failure} />
      {expanded && hasDiff && <Difference bot={bot} item={item} index={file.index} />}
    </>
  );
}

function Difference({ bot, item, index }: { bot: BotId; item: ItemId; index: number }) {
  const t = useWords();
  const { value: diff, failure } = useLoaded(
    useCallback(() => call("show-change", { bot, item, index }), [bot, item, index]),
  );
  if (failure) return <FailureNote failure={failure} />;
  if (diff) return <Diff diff={diff} />;
  const nothing = diff === null ? t("no-diff") : t("empty-diff");
  return <p className="output prose">{diff === undefined ? t("loading") : nothing}</p>;
}
