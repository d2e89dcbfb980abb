import { TriangleAlert } from "lucide-react";
import { Exact } from "../design/Exact";
import { scrollable } from "../design/scrollable";
import { useWords } from "../i18n/useWords";
import type { Restored } from "../protocol";

/** Names the files that an undo, a redo or a recovery did not touch. */
export function LeftAlone({ restored: { left_alone, left_alone_paths } }: { restored: Restored }) {
  const t = useWords();
  const unnamed = left_alone - left_alone_paths.length;
  if (left_alone === 0) return null;
  return (
    <div className="note warning left-alone">
      <TriangleAlert />
      <div>
        <p>{t("left-alone", { count: left_alone })}</p>
        <ul {...scrollable}>
          {left_alone_paths.map((path) => (
            <li key={path}>
              <Exact text={path} />
            </li>
          ))}
        </ul>
        {unnamed > 0 && <p>{t("and-more", { count: unnamed })}</p>}
      </div>
    </div>
  );
}
