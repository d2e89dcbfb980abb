// WebKitGTK's drag and paste events carry no files. This sends them again as a browser would.
(() => {
  let draggingFiles = false;
  let hovered = null;

  const carrying = (files) => {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    return transfer;
  };

  const bubbling = { bubbles: true, cancelable: true, composed: true };

  const sendDrag = (type, { target, relatedTarget, clientX, clientY }, files) => {
    const details = { relatedTarget, clientX, clientY, dataTransfer: carrying(files) };
    target.dispatchEvent(new DragEvent(type, { ...bubbling, ...details }));
  };

  for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
    const replace = (event) => {
      if (!draggingFiles || !event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (type !== "dragleave") hovered = event;
      // Until the drop, a page may know only that there are files.
      if (type !== "drop") sendDrag(type, event, [new File([], "")]);
    };
    addEventListener(type, replace, true);
  }

  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.addEventListener("change", () => {
    const { clientX = 0, clientY = 0 } = hovered ?? {};
    const target = document.elementFromPoint(clientX, clientY) ?? document.body;
    sendDrag("drop", { target, clientX, clientY }, picker.files);
    // Otherwise dropping the same files again would be no change.
    picker.value = "";
  });

  addEventListener("anybot-drag", ({ detail }) => {
    draggingFiles = detail !== "other";
    if (detail === "dropped") picker.click();
  });

  const pastePicture = async (event) => {
    const { isTrusted, clipboardData, target } = event;
    if (!isTrusted || clipboardData.files.length > 0 || clipboardData.getData("text/plain")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const item = (await navigator.clipboard.read()).find(({ types }) =>
      types.includes("image/png"),
    );
    if (!item) return;
    const picture = new File([await item.getType("image/png")], "image.png", { type: "image/png" });
    target.dispatchEvent(
      new ClipboardEvent("paste", { ...bubbling, clipboardData: carrying([picture]) }),
    );
  };
  addEventListener("paste", pastePicture, true);
})();
