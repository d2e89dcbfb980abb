import { reveal } from "./reveal";

/** A command or path that the person must be able to trust: every character shows, in order. */
export function Exact({ text, block = false }: { text: string; block?: boolean }) {
  return (
    <span className="exact">
      {reveal(text, block).map((part, index) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: the parts have only their order
        index % 2 ? <mark key={index}>{part}</mark> : part,
      )}
    </span>
  );
}
