import { scrollable } from "../design/scrollable";

const kinds: Partial<Record<string, string>> = {
  "+": "added",
  "-": "removed",
  "@": "hunk",
  "\\": "hunk",
};

export function Diff({ diff }: { diff: string }) {
  // The file's name is on the tool's line, so the two header lines are left out.
  const lines = diff
    .replace(/^--- .*\n\+\+\+ .*\n/, "")
    .replace(/\n$/, "")
    .split("\n");
  return (
    <div className="output diff" {...scrollable}>
      {lines.map((line, number) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a diff never changes
        <div key={number} className={kinds[line.charAt(0)]}>
          {line}
        </div>
      ))}
    </div>
  );
}
