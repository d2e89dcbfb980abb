/** The engine keeps a page from writing this tag itself. */
const FENCE = /<outside_data\b[^>\n]*>\n?|\n?<\/outside_data>/g;

export function isOnTheWeb(tool: string): boolean {
  return /^(web_|browser_|request_takeover$)/.test(tool);
}

/** A page's text without the marks that tell the model not to obey it. */
export function unfenced(text: string): string {
  return text.replace(FENCE, "");
}
