export const MESSAGE_BOX = "message-box";

export function focusMessageBox(): void {
  // On a phone, focus would raise the keyboard over the chat.
  if (!matchMedia("(pointer: coarse)").matches) document.getElementById(MESSAGE_BOX)?.focus();
}
