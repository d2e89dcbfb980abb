import type { Avatar } from "../protocol";
import { defaultAvatar, drawings, faces } from "./drawings";

/** Decoration: the bot's name is always beside it. */
export function BotAvatar({ avatar, size }: { avatar: Avatar | null; size: number }) {
  const { shape, colour } = avatar ?? defaultAvatar;
  const { body, face, faceAt, marks } = drawings[shape];
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 48 48"
      width={size}
      height={size}
      style={{ flex: "none", color: `var(--${colour})` }}
      fill="none"
      stroke="#fff"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={body} fill="currentColor" stroke="currentColor" strokeWidth={5} />
      {marks && <path d={marks} strokeWidth={2} opacity={0.35} />}
      <g transform={`translate(${faceAt.join(" ")})`}>
        <path d={faces[face].eyes} strokeWidth={3.8} />
        <path d={faces[face].lines} strokeWidth={1.9} />
      </g>
    </svg>
  );
}
