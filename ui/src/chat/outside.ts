/** The engine keeps a page from writing this tag itself. */
const FENCE = /<outside_data\b[^>\n]*>\n?|\n?<\/outside_data>/g;

export function isOnTheWeb(tool: string): boolean {
  return /^(web_|browser_|request_takeover$)/.test(tool);
}

/** An MCP tool is called `server__tool`, and no built-in name has two underscores in a row. */
export function isOnAServer(tool: string): boolean {
  return tool.includes("__");
}

export function isOutside(tool: string): boolean {
  return isOnTheWeb(tool) || isOnAServer(tool);
}

export function isFenced(tool: string): boolean {
  return isOutside(tool) || tool === "search_history" || tool === "find_tools";
}

/** A page's text without the marks that tell the model not to obey it. */
export function unfenced(text: string): string {
  return text.replace(FENCE, "");
}
