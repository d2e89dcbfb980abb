/** What draws as nothing or as a mere gap, or reorders its neighbours. U+2800 is blank Braille. */
const UNSEEN = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
const inLine = new RegExp(`((?:(?! )${UNSEEN})+)`, "u");
const inBlock = new RegExp(`((?:(?![ \\n\\t])${UNSEEN})+)`, "u");

const escapes: Partial<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/**
 * Splits text into parts, of which every second one names characters that could not be seen.
 * In a `block`, line feeds and tabs show as themselves.
 */
export function reveal(text: string, block: boolean): string[] {
  return text
    .split(block ? inBlock : inLine)
    .map((part, index) => (index % 2 ? [...part].map(nameOf).join(" ") : part));
}

function nameOf(character: string): string {
  const digits = character.codePointAt(0)?.toString(16).toUpperCase();
  return escapes[character] ?? `U+${digits?.padStart(4, "0")}`;
}
