import { make, part } from "../figure/dom";

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", className: "bd-button", onclick }, label);
}

export function dataOf<T>(root: Element): T {
  return JSON.parse(part(root, ":scope > script").textContent);
}

const JOINS: Record<string, string> = { mfrac: " over ", msup: " to the power ", msub: " " };

/** The text of an element, with its MathML on one line. */
export function spoken(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.ariaHidden === "true") return "";
  const text = [...node.childNodes].map(spoken).join(JOINS[node.localName] ?? "");
  return node.localName === "msqrt" ? `√(${text})` : text;
}

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;
