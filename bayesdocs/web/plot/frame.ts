// Lays out and writes everything around the plotting area, and returns the area that is left.
import { isMargin, LAYER, MARGIN } from "./maps";
import { symbolOf } from "./marks";
import type { Block, Box, Frame, Pen } from "./pen";
import { type Axis, isLine, numbers, type PlotSpec, type Range, type Trace, xsOf } from "./spec";
import { type Tick, ticks } from "./ticks";

export const LANE = 2.1;
const SMALL = { scale: 0.92 };
const HATCHES: Record<string, string> = {
  "/": "m0 6l6-6m-5 11l10-10m-4 10l4-4",
  "\\": "m0 5l6 6m-5-11l10 10m-4-10l4 4",
  x: "l11 11m0-11l-11 11",
  "-": "m0 3.5h11m0 4h-11",
  ".": "m2 3h2m3 0h2m-7 5h2m3 0h2",
};

export function drawFrame(pen: Pen, spec: PlotSpec, page: Box, xs: Range, ys: Range): Frame {
  const { xaxis, yaxis, shapes } = spec.layout;
  const { em } = pen;
  let top = 2 + drawKey(pen, spec, page.width);

  const yTitle = pen.block(yaxis.visible === false ? "" : yaxis.title.text, page.width, SMALL);
  pen.write(yTitle, 0, top, yaxis.color);
  top += yTitle.height;
  const lanesTop = top;
  top += shapes.filter((shape) => shape.name === "span").length * LANE * em;
  const margin = spec.data.some(isMargin) ? MARGIN * em : 0;
  top += margin;
  const labelsTop = top;
  top += margin ? 0 : 0.7 * em;

  const xTitle = pen.block(xaxis.title.text, page.width - 4, { most: 2 });
  const rows = (page.height - top - 3 * em) / (2.9 * em);
  const yTicks = ticksOf(
    yaxis,
    ys,
    rows,
    spec.data.flatMap((trace) => numbers(trace.y)),
  );
  const yLabels = yTicks.map(({ text }) =>
    pen.block(text, page.width / 2.6, { ...SMALL, most: 1 }),
  );
  const left = Math.max(0.5 * em, ...yLabels.map(({ width }) => width)) + 0.5 * em;
  const width = page.width - left - (margin || em);
  const toX = scale(xaxis, xs, left, left + width);

  const { placed, upright, depth } = xaxis.ticktext
    ? nameTicks(pen, xaxis, toX, page.height)
    : numberTicks(pen, spec, xs, width);
  const below = xaxis.visible === false ? 2 : depth + 9 + xTitle.height + (xTitle.height && 3);
  const height = Math.max(page.height - top - below, em);
  const toY = scale(yaxis, ys, top + height, top);
  const centred = (middle: number, size: number) =>
    Math.max(0, Math.min(middle - size / 2, page.width - size));

  yLabels.forEach((label, index) => {
    const y = toY(yTicks[index].value) - label.height / 2;
    pen.write(label, left - label.width - 0.45 * em, y, yaxis.color);
  });
  for (const { value, label } of placed) {
    const x = centred(toX(value), upright ? label.height : label.width);
    pen.write(label, x, top + height + 7, xaxis.color, upright ? "upright" : "");
  }
  const titleX = centred(left + width / 2, xTitle.width);
  pen.write(xTitle, titleX, page.height - xTitle.height - 2, spec.layout.font.color);
  const area = { x: left, y: top, width, height, toX, toY, lanesTop, labelsTop };
  const valuesOf = (list: { value: number }[]) => list.map(({ value }) => value);
  return { ...area, xTicks: valuesOf(placed), yTicks: valuesOf(yTicks) };
}

function scale(axis: Axis, [low, high]: Range, from: number, to: number) {
  return (value: number) =>
    from + (((axis.type === "log" ? Math.log10(value) : value) - low) / (high - low)) * (to - from);
}

function ticksOf(axis: Axis, range: Range, most: number, data: number[]): Tick[] {
  if (axis.visible === false) return [];
  if (axis.ticktext)
    return axis.ticktext.map((text, i) => ({ text, value: axis.tickvals?.[i] ?? 0 }));
  const whole = range[1] - range[0] > 2 && data.every((value) => !(value % 1));
  return ticks(axis, range, most, whole);
}

interface TickLabels {
  placed: { value: number; label: Block }[];
  upright: boolean;
  depth: number;
}

function numberTicks(pen: Pen, spec: PlotSpec, range: Range, width: number): TickLabels {
  const data = spec.data.flatMap(xsOf);
  for (let most = Math.min(12, width / (3 * pen.em)); ; most *= 0.7) {
    const placed = ticksOf(spec.layout.xaxis, range, most, data).map(({ value, text }) => ({
      value,
      label: pen.block(text, Infinity, SMALL),
    }));
    const widest = Math.max(0, ...placed.map(({ label }) => label.width));
    const isCrowded = most >= 2 && (widest + pen.em) * placed.length > width;
    if (!isCrowded) {
      return { placed, upright: false, depth: 1.1 * pen.em };
    }
  }
}

/** Names under bars: wrapped if that fits, or else upright, and thinned out if they still touch. */
function nameTicks(pen: Pen, axis: Axis, toX: (x: number) => number, height: number): TickLabels {
  const values = numbers(axis.tickvals ?? []);
  const slot = Math.min(
    ...values.slice(1).map((value) => Math.abs(toX(value) - toX(values[0]))),
    14 * pen.em,
  );
  const set = (room: number, most: number) =>
    (axis.ticktext ?? []).map((text, index) => ({
      value: values[index],
      label: pen.block(text, room, { ...SMALL, most }),
    }));
  const flat = set(slot - 4, 3);
  if (!flat.some(({ label }) => label.lines.some((line) => line.endsWith("…")))) {
    const depth = Math.max(...flat.map(({ label }) => label.height));
    return { placed: flat, upright: false, depth };
  }
  const every = Math.ceil((1.05 * pen.em) / slot);
  const placed = set(height / 3.5, slot > 2.4 * pen.em ? 2 : 1).filter((_, i) => i % every === 0);
  return { placed, upright: true, depth: Math.max(...placed.map(({ label }) => label.width)) };
}

/** A patch for the key, as dark as a region looks with `layers` of them on each other. */
function patch(name: string, color: string | undefined, layers: number): Trace {
  const marker = { color, opacity: 1 - (1 - LAYER) ** layers };
  return { type: "bar", meta: "map", name, y: [], marker };
}

function regionsOf({ regions = [], marker }: Trace): Trace[] {
  return regions.map((name, index) => patch(name, marker?.color, regions.length - index));
}

/** A band is taken to lie on each wider one of its colour. Its ys go out along the top, and back. */
function bandKey(band: Trace, { data }: PlotSpec): Trace {
  const depth = ({ y }: Trace) => (y[0] ?? 0) - (y[y.length - 1] ?? 0);
  const under = data.filter((t) => t.fillcolor === band.fillcolor && depth(t) >= depth(band));
  return patch(band.name ?? "", band.line?.color, under.length);
}

/** A key for bars and markers, which have no line to carry a label. Returns its height. */
function drawKey(pen: Pen, spec: PlotSpec, width: number): number {
  const listed = spec.data
    .flatMap((trace) =>
      trace.meta === "band" ? bandKey(trace, spec) : trace.regions ? regionsOf(trace) : trace,
    )
    .filter((t) => t.name && t.showlegend !== false && !isLine(t));
  if (!listed.length) return 0;
  const { em } = pen;
  const indent = Math.max(1.3 * em, 16); // the patch does not shrink with the type on paper
  // Any count is given the same room, so that the key stays still while its numbers change.
  const roomFor = ({ name = "" }: Trace) =>
    pen.block(name.replace(/: [\d,?]+$/, ": 0,000")).width + indent + 0.9 * em;
  let [x, y, rowHeight] = [0, 0, 0];
  const isOneRow = listed.reduce((sum, trace) => sum + roomFor(trace), 0) <= width;
  const column = Math.max(...listed.map(roomFor));
  for (const trace of listed) {
    const room = isOneRow ? roomFor(trace) : column;
    if (x && x + room > width + em) [x, y, rowHeight] = [0, y + rowHeight, 0];
    const label = pen.block(trace.name ?? "", width - indent - 1, { most: 2 });
    const { color = "", pattern, opacity } = trace.marker ?? {};
    const middle = y + 2 + 0.62 * em;
    const [radius, shade] = [
      trace.type === "bar" ? 5.5 : 4.5,
      trace.meta === "map" ? Number(opacity) : 1,
    ];
    pen.markers([[x + 6.5, middle]], symbolOf(trace), radius, color, shade);
    if (pattern?.shape) pen.stroke(`M${x + 1} ${middle - 5.5}${HATCHES[pattern.shape]}`, pen.paper);
    pen.write(label, x + indent, y + 2, spec.layout.font.color);
    x += room;
    rowHeight = Math.max(rowHeight, label.height + 0.2 * em);
  }
  return y + rowHeight + 0.3 * em;
}
