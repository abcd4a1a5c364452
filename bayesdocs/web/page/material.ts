// Keeps Material's script, under either theme, from doing to the course's parts what it does to prose.
import { parts } from "./dom";

declare global {
  interface Window {
    /** Material's. It gives the document at the start, and again after each instant navigation. */
    document$?: { subscribe(listener: () => void): void };
  }
}

const INTERACTIVE = ".bd-task, .bd-figure, .bd-workbench, .bd-progress, .bd-mixed-test";

/** Material opens every fold for printing, which would print solutions and count them as seen. */
function keepFoldsAsTheyAre(): void {
  for (const fold of parts(document, "details[class*=bd-]")) {
    const toggle = fold.toggleAttribute.bind(fold);
    fold.toggleAttribute = (name, force) =>
      name === "open" ? fold.hasAttribute(name) : toggle(name, force);
  }
}

/** To Material these keys turn the page, so "0.5" typed just outside its box would leave the lesson. */
function ignorePageKeys(): void {
  if (!document.querySelector(INTERACTIVE)) return;
  document.addEventListener("keydown", (event) => {
    if (["n", "p", ".", ","].includes(event.key)) event.stopPropagation();
  });
}

/** `navigation.instant` swaps the text without starting our scripts, so such a page loads afresh. */
function reloadIfSwappedIn(): void {
  const [loaded] = performance.getEntriesByType("navigation");
  const first = document.querySelector(".md-container");
  window.document$?.subscribe(() => {
    const isSwapped =
      new URL(loaded?.name ?? location.href).pathname !== location.pathname ||
      document.querySelector(".md-container") !== first;
    if (isSwapped && document.querySelector(".bd-prose")) location.reload();
  });
}

export function startBesideMaterial(): void {
  // Material wraps a table that has no class in a scrolling box, and these have one already.
  for (const table of parts(document, ".bd-scroll > table:not([class])"))
    table.className = "bd-wrapped";
  keepFoldsAsTheyAre();
  ignorePageKeys();
  reloadIfSwappedIn();
}
