import { useCallback, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { closeDialog } from "../app/navigation";
import { LoadFailure } from "../chat/Log";
import type { ItemOf } from "../chat/rows";
import { Dialog } from "../design/Dialog";
import { scrollable } from "../design/scrollable";
import { call } from "../engine/client";
import { usePages } from "../engine/usePages";
import { useWords } from "../i18n/useWords";
import type { BotId, FileChange } from "../protocol";
import { ChangeRow } from "./ChangeRow";

const ROW_PX = 49;
const LOADED_AHEAD = 100;

/** Every file of a card. Pages load as they come near, and only the rows in sight are drawn. */
export function AllChanges({ bot, item }: { bot: BotId; item: ItemOf<"changes"> }) {
  const t = useWords();
  const list = useRef<VirtualizerHandle>(null);
  const [reached, setReached] = useState(0);
  const [expanded, setExpanded] = useState<number | null>(null);
  const pageAfter = useCallback(
    (last?: FileChange) =>
      call("list-changes", { bot, item: item.id, from: last ? last.index + 1 : 0 }),
    [bot, item.id],
  );
  const { entries, failure, retry } = usePages(pageAfter, reached + LOADED_AHEAD);
  const count = item.added + item.changed + item.removed;

  return (
    <Dialog title={t("changes-title", { count })} className="change-list" onClose={closeDialog}>
      <div className="change-scroller" {...scrollable} data-autofocus>
        <Virtualizer
          ref={list}
          as="ul"
          item="li"
          data={entries}
          itemSize={ROW_PX}
          onScroll={(offset) => setReached(list.current?.findItemIndex(offset) ?? 0)}
        >
          {(file) => (
            <div key={file.index} className="change">
              <ChangeRow
                bot={bot}
                item={item.id}
                state={item.state}
                file={file}
                expanded={expanded === file.index}
                onExpand={(open) => setExpanded(open ? file.index : null)}
                inDialog
              />
            </div>
          )}
        </Virtualizer>
        <LoadFailure failure={failure} retry={retry} />
      </div>
    </Dialog>
  );
}
