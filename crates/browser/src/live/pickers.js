(() => {
  globalThis.restorePickers?.();
  const sheet = new CSSStyleSheet();
  // A date is typed into its field, so its calendar button is only taken away.
  sheet.replaceSync(`
    select:not([multiple], [size]), select[size="1"], ::picker(select) {
      appearance: base-select !important;
    }
    ::picker(select) { color-scheme: light; color: black; background: white; }
    ::-webkit-calendar-picker-indicator { display: none !important; }
  `);
  const roots = new Set();
  const adopt = (root) => {
    if (root.adoptedStyleSheets?.includes(sheet) !== false) return;
    root.adoptedStyleSheets.push(sheet);
    roots.add(root);
  };
  adopt(document);
  // A shadow tree takes no style from the document.
  const approach = (event) => adopt(event.composedPath()[0].getRootNode());
  const listening = new AbortController();
  for (const type of ["pointermove", "keyup"]) {
    addEventListener(type, approach, { capture: true, signal: listening.signal });
  }
  globalThis.restorePickers = () => {
    listening.abort();
    for (const root of roots) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    }
  };
})();
