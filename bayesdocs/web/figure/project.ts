// Fills the screen with a figure, for a class. A modal dialog keeps the focus inside it.
import { make } from "./dom";

export function project(figure: HTMLElement): void {
  const opener = document.activeElement as HTMLElement;
  const fold = figure.querySelector(".bd-more") as HTMLDetailsElement;
  const leave = make("button", { className: "bd-button", type: "button" }, "Leave full screen");
  const screen = make("dialog", { className: "bd-projector bd-prose", ariaLabel: "Figure" }, leave);
  const gap = make("div", {});
  gap.style.height = `${figure.offsetHeight}px`;
  fold.open = false;
  figure.replaceWith(gap);
  screen.append(figure);
  document.body.append(screen);

  const followBrowser = () => document.fullscreenElement || screen.close();
  leave.addEventListener("click", () => screen.close());
  document.addEventListener("fullscreenchange", followBrowser);
  screen.addEventListener("close", () => {
    document.removeEventListener("fullscreenchange", followBrowser);
    if (document.fullscreenElement) document.exitFullscreen();
    gap.replaceWith(figure);
    screen.remove();
    fold.open = true;
    opener.focus();
  });

  // An iPhone has no full screen and a frame may refuse it. The dialog fills the window anyway.
  Promise.resolve(document.documentElement.requestFullscreen?.())
    .catch(() => {})
    .then(() => screen.showModal());
}
