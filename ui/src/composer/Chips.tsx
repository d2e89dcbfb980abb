import { X } from "lucide-react";
import { useMemo } from "react";
import { IconButton } from "../design/IconButton";
import { BlobImage } from "../files/BlobImage";
import { FileIcon } from "../files/FileIcon";
import { asPicture } from "../files/kinds";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { changeHeld, type Held } from "./attachments";
import { focusMessageBox } from "./focus";

export function Chips({ bot, held }: { bot: BotId; held: Held[] }) {
  const t = useWords();
  function remove(key: number) {
    changeHeld(bot, (all) => all.filter((one) => one.key !== key));
    focusMessageBox();
  }
  return (
    <ul className="file-list chips" aria-label={t("attachments")}>
      {held.map((one) => (
        <Chip key={one.key} held={one} onRemove={() => remove(one.key)} />
      ))}
    </ul>
  );
}

function Chip({ held: { file, progress }, onRemove }: { held: Held; onRemove(): void }) {
  const t = useWords();
  const formats = useFormats();
  const { name, size } = file;
  const picture = useMemo(() => asPicture(file.name, file), [file]);
  const icon = <FileIcon path={name} />;
  return (
    <li className="chip" title={name}>
      {picture ? <BlobImage picture={picture} alt="" fallback={icon} /> : icon}
      <span className="file-text">
        <span className="ellipsis">{name}</span>
        {progress === undefined ? (
          <span className="hint">{formats.bytes(size)}</span>
        ) : (
          <progress value={progress} aria-label={t("uploading", { name })} />
        )}
      </span>
      <IconButton
        label={t("remove-entry", { name })}
        className="small"
        disabled={progress !== undefined}
        onClick={onRemove}
      >
        <X />
      </IconButton>
    </li>
  );
}
