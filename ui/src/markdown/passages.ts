import type { Coloured } from "./highlight";

const PASSAGE_LINES = 30;

/** Some lines of code. As code grows, only its last passage is drawn and laid out again. */
export interface Passage {
  text: string;
  runs: Coloured;
}

/** `coloured` may cover only the start of the code, or an older text, while the worker catches up. */
export function toPassages(code: string, coloured: Coloured): Passage[] {
  let passage: Passage = { text: "", runs: [] };
  const passages = [passage];
  let lines = 0;
  let covered = 0;
  const add = (text: string, kind: string) => {
    for (const piece of text.includes("\n") ? text.split(/(?<=\n)/) : [text]) {
      if (lines === PASSAGE_LINES) {
        passage = { text: "", runs: [] };
        passages.push(passage);
        lines = 0;
      }
      passage.text += piece;
      passage.runs.push([piece, kind]);
      if (piece.endsWith("\n")) lines++;
    }
    covered += text.length;
  };
  for (const [text, kind] of coloured) {
    if (!code.startsWith(text, covered)) break;
    add(text, kind);
  }
  if (covered < code.length) add(code.slice(covered), "");
  return passages;
}
