const JOINS: Record<string, string> = { mfrac: " over ", msup: " to the power ", msub: " " };

/** The text of an element, with its MathML on one line. */
export function spoken(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.ariaHidden === "true") return "";
  const text = [...node.childNodes].map(spoken).join(JOINS[node.localName] ?? "");
  return node.localName === "msqrt" ? `√(${text})` : text;
}
