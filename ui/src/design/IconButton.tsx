import type { ComponentProps } from "react";

type Props = ComponentProps<"button"> & { label: string };

/** A button that shows only an icon, and gives its label as a tooltip. */
export function IconButton({ label, className = "", ...button }: Props) {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...button}
    />
  );
}
