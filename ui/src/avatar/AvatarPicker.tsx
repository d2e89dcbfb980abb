import { useId } from "react";
import { useWords } from "../i18n/useWords";
import type { Avatar } from "../protocol";
import { BotAvatar } from "./BotAvatar";
import { colours, shapes } from "./drawings";
import "./avatar.css";

export function AvatarPicker({
  value,
  onChange,
}: {
  value: Avatar;
  onChange(value: Avatar): void;
}) {
  const t = useWords();
  const id = useId();
  return (
    <div className="avatar-picker">
      <div className="avatar-preview">
        <BotAvatar avatar={value} size={64} />
        <div className="avatar-colours" role="radiogroup" aria-label={t("avatar-colour")}>
          {colours.map((colour) => (
            <input
              key={colour}
              type="radio"
              name={`${id}-colour`}
              data-colour={colour}
              aria-label={t(`colour-${colour}`)}
              title={t(`colour-${colour}`)}
              checked={colour === value.colour}
              onChange={() => onChange({ ...value, colour })}
            />
          ))}
        </div>
      </div>
      <div className="avatar-shapes" role="radiogroup" aria-label={t("avatar-shape")}>
        {shapes.map((shape) => (
          <label key={shape} className="choice" title={t(`shape-${shape}`)}>
            <input
              type="radio"
              name={`${id}-shape`}
              aria-label={t(`shape-${shape}`)}
              checked={shape === value.shape}
              onChange={() => onChange({ ...value, shape })}
            />
            <BotAvatar avatar={{ ...value, shape }} size={26} />
          </label>
        ))}
      </div>
    </div>
  );
}
