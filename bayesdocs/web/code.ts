import { copyText } from "./clipboard";

/** Lets the reader copy each block as a script that runs alone, with the blocks that it builds on. */
export function startCode(): void {
  const shared = ["from bayesdocs import *"];
  for (const block of document.querySelectorAll(".bd-code")) {
    const code = block.querySelector("code")?.textContent.trimEnd() ?? "";
    const script = `${[...shared, code].join("\n\n")}\n`;
    if (block.hasAttribute("data-shared")) shared.push(code);

    const button = document.createElement("button");
    button.type = "button";
    button.className = "bd-button bd-button--quiet";
    button.textContent = "Copy as a script";
    button.addEventListener("click", () => copyText(script, "Script copied"));
    block.append(button);
  }
}
