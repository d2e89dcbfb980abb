import { Exact } from "../design/Exact";
import { scrollable } from "../design/scrollable";
import { useWords } from "../i18n/useWords";

const kinds: Partial<Record<string, string>> = {
  "+": "added",
  "-": "removed",
  "@": "hunk",
  "\\": "hunk",
};

export function Diff({ diff }: { diff: string }) {
  const t = useWords();
  // The file's name stands above it, so the two header lines are left out.
  const lines = diff
    .replace(/^--- .*\n\+\+\+ .*\n/, "")
    .replace(/\n$/, "")
    .split("\n");
  return (
    <div className="output diff" {...scrollable}>
      {lines.map((line, number) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a diff never changes
        <div key={number} className={kinds[line.charAt(0)]}>
          <Exact text={line} block />
        </div>
      ))}
      {/* A whole diff ends with a line feed. */}
      {diff.endsWith("…") && <div className="cut">{t("diff-cut")}</div>}
    </div>
  );
}
