/** SVG is left out on purpose: it can hold script, so it is only ever shown as text. */
const rasters = new Map([
  ["avif", "image/avif"],
  ["bmp", "image/bmp"],
  ["gif", "image/gif"],
  ["jpeg", "image/jpeg"],
  ["jpg", "image/jpeg"],
  ["png", "image/png"],
  ["webp", "image/webp"],
]);

export const PICTURE_BYTES = 20_000_000;

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function extensionOf(path: string): string {
  return /.\.(\w{1,10})$/.exec(nameOf(path))?.[1]?.toLowerCase() ?? "";
}

export function isPicture(path: string): boolean {
  return rasters.has(extensionOf(path));
}

/** The type comes from the list above and never from the file, so its address cannot be a page. */
export function asPicture(path: string, content: Blob): Blob | null {
  const type = rasters.get(extensionOf(path));
  return type && content.size <= PICTURE_BYTES ? content.slice(0, content.size, type) : null;
}

const byteOrders = new Map([
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);

/** Null unless it is UTF-8 or marked UTF-16. `cut` says that the last character may be incomplete. */
export function asText(bytes: ArrayBuffer, cut: boolean): string | null {
  const encoding = byteOrders.get(new Uint8Array(bytes.slice(0, 2)).join()) ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: cut });
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** A path as a bot wrote it, in its one plain form. Null if it leads out of the bot's folder. */
export function insideFolder(path: string, folder: string): string | null {
  const root = [`${folder}/`, "~/"].find((start) => path.startsWith(start)) ?? "";
  if (!root && path.startsWith("/")) return null;
  const names: string[] = [];
  for (const name of path.slice(root.length).split("/")) {
    if (name === ".." && names.pop() === undefined) return null;
    if (!["", ".", ".."].includes(name)) names.push(name);
  }
  return names.join("/");
}
