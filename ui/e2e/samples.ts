export const ONE_PIXEL_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** A file as Playwright hands it to a picker. */
export function sample(name: string, content: string | Buffer = "hello\n") {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}
