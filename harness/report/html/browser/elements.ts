/** An element that the page is known to have. */
export function find<Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const element = within.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not announce it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function fromTemplate(selector: string): HTMLElement {
  return find<HTMLTemplateElement>(selector).content.firstElementChild?.cloneNode(true) as HTMLElement;
}

/** It serves elements that are added later too. The second click of a double click is no new command. */
export function onClick(
  selector: string,
  act: (element: HTMLElement) => void,
  within: HTMLElement = document.body,
): void {
  within.addEventListener('click', (event) => {
    const element = (event.target as Element).closest<HTMLElement>(selector);
    if (!element) return;
    event.preventDefault();
    if (event.detail < 2) act(element);
  });
}

/** Takes a decimal comma too. */
export function numberIn({ value }: HTMLInputElement): number | undefined {
  const text = value.trim().replace(',', '.');
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined;
}
