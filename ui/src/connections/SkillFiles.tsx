import { useFormats, useWords } from "../i18n/useWords";
import type { SkillFile } from "../protocol";
import { Exhibit } from "../requests/Exhibit";
import { Disclosure } from "./Disclosure";

/** Every file as it is written. The first is `SKILL.md`, which starts out open. */
export function SkillFiles({ files }: { files: SkillFile[] }) {
  const t = useWords();
  const formats = useFormats();
  return (
    <ul className="setting-group" aria-label={t("skill-files")}>
      {files.map(({ path, bytes, executable, text }, index) => (
        <Disclosure
          key={path}
          name={path}
          tag={executable && t("executable")}
          size={formats.bytes(bytes)}
          startsOpen={index === 0}
        >
          {text ? (
            <Exhibit text={text.replaceAll("\r\n", "\n")} block />
          ) : (
            <p className="hint">{text === null ? t("not-text") : t("file-empty")}</p>
          )}
        </Disclosure>
      ))}
    </ul>
  );
}
