// Lets test_live_figures.py work a figure's controls, and read back every digit behind the page.
import { type FigureData, isListed, momentAt } from "../../bayesdocs/web/figure/moment";
import { resolve } from "../../bayesdocs/web/graph/graph";

const frame = () => new Promise(requestAnimationFrame);
const spell = (_: string, x: unknown) => (typeof x === "number" && !Number.isFinite(x) ? `${x}` : x);

/** "low" and "high" drag a slider to an end. A number is typed in, or picks an option. */
function move(row: Element, value: number | string, listed: boolean): void {
  const find = (selector: string) => row.querySelector(selector) as HTMLInputElement;
  const [range, box, tick] = ["[type=range]", "[type=text]", "[type=checkbox]"].map(find);
  const menu = row.querySelector("select");
  let moved: Element;
  if (typeof value === "string")
    moved = Object.assign(range, { value: value === "low" ? range.min : range.max });
  else if (!listed) moved = Object.assign(box, { value });
  else if (menu) moved = Object.assign(menu, { selectedIndex: value });
  else if (tick) moved = Object.assign(tick, { checked: value === 1 });
  else moved = Object.assign(row.querySelectorAll("input")[value], { checked: true });
  for (const type of ["input", "change"]) moved.dispatchEvent(new Event(type));
}

/** The live numbers of a wording, unrounded, in reading order. */
function numbersIn(tree: unknown, get: (node: number) => unknown): unknown[] {
  if (typeof tree !== "object" || !tree) return [];
  const { $number, $if, yes, no } = tree as Record<string, number>;
  if ($number !== undefined) return [get($number)];
  const inside = $if === undefined ? Object.values(tree) : [get($if) ? yes : no];
  return inside.flatMap((item) => numbersIn(item, get));
}

type Drawn = { x: number[]; y: number[]; fillcolor?: string; line?: { simplify?: boolean } };

/** Of each curve, and of each colour of bars. A bar is four corners of an outline. */
function heights(traces: Drawn[] = []): number[][] {
  const isOutline = ({ line }: Drawn) => line?.simplify === false;
  const outlines = traces.filter(isOutline);
  const bars = [...new Set(outlines.map(({ fillcolor }) => fillcolor))].map((colour) =>
    outlines
      .filter(({ fillcolor }) => fillcolor === colour)
      .flatMap(({ x, y }) => x.map((left, i) => [left, y[i]]).filter((_, i) => i % 4 === 1))
      .sort(([one], [other]) => one - other)
      .map(([, top]) => top),
  );
  return [...traces.filter((trace) => !isOutline(trace)).map(({ y }) => y), ...bars];
}

type Trial = { moves: Record<string, number | string>; settings: Record<string, number> };

async function probe(id: string, trials: Trial[]): Promise<string> {
  const figure = document.getElementById(id) as HTMLElement;
  const all = (selector: string) => [...figure.querySelectorAll<HTMLElement>(selector)];
  const data: FigureData = JSON.parse(all(":scope > script")[0].textContent as string);
  const isChained = Object.values(data.cases).some(
    ({ bounds }, _, [first]) =>
      JSON.stringify(bounds).includes("$") || JSON.stringify(bounds) !== JSON.stringify(first.bounds),
  );
  all("[data-action=skip]")[0]?.click();
  await frame();
  const results = [];
  for (const { moves, settings } of trials) {
    for (const [index, row] of all(".bd-controls > .bd-control").entries()) {
      const control = data.controls[index];
      move(row, moves[control.id], isListed(control));
      // The next slider's bounds follow when this one has been drawn.
      if (isChained || index === data.controls.length - 1) await frame();
    }
    const { plots, slots, get } = momentAt(data, settings);
    results.push({
      stored: plots,
      plots: resolve(plots, get),
      numbers: slots.map((slot) => numbersIn(slot, get)),
      texts: all("[data-slot]").map((slot) => [Number(slot.dataset.slot), slot.textContent]),
      descriptions: all(".bd-description").map((words) => words.textContent),
      drawn: all(".bd-plot__canvas").map((canvas) => heights((canvas as { data?: Drawn[] }).data)),
      trouble: all(".bd-trouble, .bd-problem").flatMap((note) => note.textContent || []),
    });
  }
  return JSON.stringify(results, spell);
}

Object.assign(globalThis, { probe });
