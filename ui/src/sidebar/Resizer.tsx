import { useWords } from "../i18n/useWords";
import { afterKey, draggedTo, RAIL, useSidebarSize, WIDEST } from "./size";

/** The sidebar's edge, which the pointer and the arrow keys move. */
export function Resizer() {
  const t = useWords();
  const size = useSidebarSize();
  return (
    <hr
      className="resizer"
      tabIndex={0}
      aria-label={t("sidebar-width")}
      aria-orientation="vertical"
      aria-valuemin={RAIL}
      aria-valuemax={WIDEST}
      aria-valuenow={size.folded ? RAIL : size.width}
      // Otherwise a drag would select text and take the focus from the message box.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        useSidebarSize.setState((now) => draggedTo(now, clientX, innerWidth));
      }}
      onDoubleClick={() => useSidebarSize.setState({ folded: !size.folded })}
      onKeyDown={(event) => {
        const changed = afterKey(size, event.key, innerWidth);
        if (!changed) return;
        event.preventDefault();
        useSidebarSize.setState(changed);
      }}
    />
  );
}
