// Hands traces to Plotly, by the quickest call that covers what has changed.
import { numbers, type Trace, xsOf } from "./spec";

/** From entries/plotly.cjs. */
declare const Plotly: {
  react(el: HTMLElement, data: object[], layout: object, config?: object): Promise<unknown>;
  move(el: HTMLElement, places: object[]): void;
};

const CONFIG = { staticPlot: true, displayModeBar: false, showSendToCloud: false };
const given = new WeakMap<HTMLElement, { look: string; places: Place[] }>();
type Place = { x: number[]; y: number[] };

export async function paint(canvas: HTMLElement, traces: Trace[], layout: object): Promise<void> {
  const places = traces.map((trace) => ({ x: xsOf(trace), y: numbers(trace.y) }));
  const styles = traces.map(({ name, text, x, x0, dx, y, ...style }) => style);
  // Plotly sets an empty trace aside altogether, so that is a change of look.
  const look = JSON.stringify([styles, layout, places.map(({ y }) => !y.length)]);
  const last = given.get(canvas);
  given.set(canvas, { look, places });
  if (look !== last?.look) {
    const data = styles.map((style, index) => ({ ...style, ...places[index] }));
    // Plotly compares a config afresh whenever it gets one.
    await Plotly.react(canvas, data, layout, last ? undefined : CONFIG);
  } else if (!places.every((place, index) => isSame(place, last.places[index]))) {
    Plotly.move(canvas, places);
  }
}

function isSame(one: Place, other: Place): boolean {
  const same = (a: number[], b: number[]) =>
    a.length === b.length && a.every((value, index) => Object.is(value, b[index]));
  return same(one.x, other.x) && same(one.y, other.y);
}
