// A figure on a slide: its layout, and its guess as a step.
import { make, part, parts } from "../page/dom";
import { overflows } from "./fit";

/** Where the controls go: beside the plots, below them, or in a column with the words. */
const LAYOUTS = ["beside", "below", "column"];
/** Heights in pixels: of a plot with many rows, in its lesson; and of plots too low for a caption. */
const [TALL, SQUAT] = [400, 340];

export function arrangeFigure(figure: HTMLElement): void {
  // A plot is drawn small and enlarged, so that its lines and dots grow with its text.
  for (const plot of parts(figure, ".bd-plot, .bd-plotly, .bd-image > img")) {
    const frame = make("div", { className: "bd-enlarged" });
    (plot.closest(".bd-scroll") ?? plot).replaceWith(frame);
    frame.append(plot);
  }
  const controls = parts(figure, ":scope > :is(.bd-guess, .bd-verdict, .bd-controls, .bd-tools)");
  const panel = make("div", { className: "bd-panel" }, ...controls);
  panel.dataset.preventSwipe = "";
  part(figure, ".bd-stage").after(panel);
}

/** Takes the layout that leaves the plots most room. */
export function fitFigure(slide: HTMLElement): void {
  const isTall = parts(slide, ".bd-plot").some(
    ({ style }) => Number.parseInt(style.height, 10) > TALL,
  );
  const boxes = parts(slide, ".bd-slide__body, .bd-stage, .bd-panel");
  const rooms = LAYOUTS.map((layout) => {
    slide.dataset.layout = layout;
    const { clientWidth, clientHeight } = slide.querySelector(".bd-enlarged") ?? slide;
    return boxes.some(overflows) ? 0 : Math.min(clientWidth, clientHeight * (isTall ? 1 : 1.9));
  });
  slide.dataset.layout = LAYOUTS[rooms.indexOf(Math.max(...rooms))];
  const isSquat = part(slide, ".bd-stage").clientHeight < SQUAT;
  slide.classList.toggle("bd-slide--crowded", isSquat || boxes.some(overflows));
}

/** The figure's own buttons may have got there first. */
export function showAnswer(slide: HTMLElement, isShown: boolean): void {
  const isAsking = slide.querySelector(".bd-asking") !== null;
  const guess = part<HTMLInputElement>(slide, ".bd-guess [type=range]");
  const press = (action: string) => part(slide, `[data-action=${action}]`).click();
  if (isShown && isAsking) press("moved" in guess.dataset ? "guess" : "skip");
  if (!isShown && !isAsking) press("reset");
  part(slide, ".bd-guess").oninput = () => (guess.dataset.moved = "");
}

/** Draws every figure. One that asks for a guess gets two pages: before its answer, and after. */
export async function drawForPrint(): Promise<void> {
  await drawAll();
  const asking = parts(document, ".bd-slide:has(.bd-asking)");
  for (const slide of asking) {
    const copy = slide.outerHTML.replace(/( id="| for="|url\((?:&quot;)?#)/g, "$1asked-");
    slide.insertAdjacentHTML("beforebegin", copy);
    const said = changed(part(slide, ".bd-verdict"), { childList: true });
    showAnswer(slide, true);
    await said;
  }
  if (asking.length) await drawAll();
}

function drawAll(): Promise<unknown> {
  const drawn = changed(document.documentElement, { attributeFilter: ["data-drawn"] });
  document.dispatchEvent(new Event("bd-draw-all"));
  return drawn;
}

function changed(element: Element, what: MutationObserverInit): Promise<unknown> {
  return new Promise((resolve) => new MutationObserver(resolve).observe(element, what));
}
