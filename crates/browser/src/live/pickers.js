(() => {
  globalThis.restorePickers?.();
  const sheet = new CSSStyleSheet();
  // A date is typed into its field, so its calendar button is only taken away.
  sheet.replaceSync(`
    select:not([multiple], [size]):focus-within, select[size="1"]:focus-within, ::picker(select) {
      appearance: base-select !important;
    }
    ::picker(select) { color-scheme: light; color: black; background: white; }
    ::-webkit-calendar-picker-indicator { display: none !important; }
  `);
  const roots = new Set();
  const adopt = (root) => {
    if (root.adoptedStyleSheets.includes(sheet)) return;
    root.adoptedStyleSheets.push(sheet);
    roots.add(root);
  };
  const prepare = (event) => {
    const field = event.composedPath()[0];
    if (!field.matches?.("select, input")) return;
    adopt(field.getRootNode());
    if (event.type === "mousedown" && field.matches("select")) field.focus();
    // The style has to be in force before the browser handles the press.
    field.getBoundingClientRect();
  };
  const listening = new AbortController();
  for (const type of ["pointerover", "mousedown", "keydown"]) {
    addEventListener(type, prepare, { capture: true, signal: listening.signal });
  }
  globalThis.restorePickers = () => {
    listening.abort();
    for (const root of roots) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    }
  };
})();
