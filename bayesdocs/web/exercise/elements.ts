import { make, part } from "../figure/dom";

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", className: "bd-button", onclick }, label);
}

export function dataOf<T>(root: Element): T {
  return JSON.parse(part(root, ":scope > script").textContent);
}

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;
