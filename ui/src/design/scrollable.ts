/** Props for a box that scrolls, since WebKit scrolls by keyboard only what can take the focus. */
export const scrollable = { tabIndex: 0 };
