// Keeps the keyboard's place when a redraw takes away the element that had the focus.

/** Runs `change`. If the focus is lost in it, that goes to the next row, or else to the nearest thing around. @param {() => void} change */
export function keepingFocus(change) {
  /** @type {(Element | null)[]} */
  const heirs = [];
  for (let element = document.activeElement; element?.closest('#app'); element = element.parentElement) {
    heirs.push(element);
    if (element.tagName === 'LI') heirs.push(element.nextElementSibling, element.previousElementSibling);
  }
  change();
  for (const heir of heirs) {
    if (document.activeElement !== document.body) return;
    if (!(heir instanceof HTMLElement) || !heir.isConnected) continue;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}
