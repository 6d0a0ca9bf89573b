export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** A string among the children is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Text that is unchanged is left alone, so that it stays selected and is not read out again. */
export function setText(target: HTMLElement, text = ''): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The same for elements. */
export function setChildren(target: HTMLElement, children: readonly HTMLElement[]): void {
  const isSame =
    target.children.length === children.length &&
    children.every((child, at) => child.isEqualNode(target.children.item(at)));
  if (!isSame) target.replaceChildren(...children);
}

/** Unlike `disabled`, this does not take the keyboard's place away from the button. */
export const setUnavailable = (button: HTMLElement, unavailable: boolean): void =>
  button.setAttribute('aria-disabled', String(unavailable));

export const onPress = (button: HTMLElement, act: (event: MouseEvent) => void): void =>
  button.addEventListener('click', event => {
    if (button.getAttribute('aria-disabled') !== 'true') act(event);
  });
