const HIGHLIGHT = "search-hit";

/** Marks the first place where a row holds these words, and gives its distance from the row's top. */
export function markMatch(row: Element, words: string): number {
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (words && texts.nextNode()) {
    const text = texts.currentNode;
    const start = text.textContent?.indexOf(words) ?? -1;
    if (start < 0 || !text.parentElement?.closest(".bubble")) continue;
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, start + words.length);
    // Safari has had highlights only since 17.2.
    CSS.highlights?.set(HIGHLIGHT, new Highlight(range));
    return range.getBoundingClientRect().top - row.getBoundingClientRect().top;
  }
  return 0;
}

export function unmarkMatch(): void {
  CSS.highlights?.delete(HIGHLIGHT);
}
