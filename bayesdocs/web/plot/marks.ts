// What depends on pixel sizes: piles of dots, crowds, and the values over bars.
// Points and stacks of intervals are here too, since Plotly would make an element for each.

import { isMargin } from "./maps";
import type { Frame } from "./pen";
import { holds, type Pen, pathThrough } from "./pen";
import type { Anchor, Placer } from "./placer";
import { numbers, type PlotSpec, shiftOf, type Trace, xsOf } from "./spec";

export function symbolOf({ meta, marker }: Trace): string {
  const { symbol = "square" } = marker ?? {};
  return meta === "crowd" && symbol === "circle-open" ? "circle-fine" : symbol;
}

export function isDrawnHere(trace: Trace): boolean {
  const kinds = ["pile", "crowd", "points", "trail", "map", "arrow"];
  return kinds.includes(trace.meta ?? "") || isMargin(trace) || trace.error_x !== undefined;
}

/** Draws a pile, a crowd, points or a stack, and has labels keep clear of any other markers and bars. */
export function drawMarkers(pen: Pen, trace: Trace, at: number[][], frame: Frame, placer: Placer) {
  const { color = "", symbol = "circle" } = trace.marker ?? {};
  if (trace.meta === "crowd") {
    const [across, down] = [frame.toX(1) - frame.toX(0), frame.toY(0) - frame.toY(1)];
    const pitch = Math.min(across, down);
    const middle = frame.x + frame.width / 2;
    const square = at.map(([x, y]) => [
      middle + ((x - middle) * pitch) / across,
      frame.y + ((y - frame.y) * Math.min(down, 1.2 * pitch)) / down,
    ]);
    pen.markers(square, symbolOf(trace), pitch * 0.36, color);
  } else if (trace.meta === "pile") {
    const { points, radius } = pile(
      at.map(([x]) => x),
      frame,
      0.45 * pen.em,
    );
    pen.markers(points, symbol, radius, color);
    for (const [x, y] of points) placer.avoidLine(level(x - radius, x + radius, y));
  } else if (trace.meta === "points" || trace.meta === "trail") {
    const { size = 0, opacity } = trace.marker ?? {};
    const seen = at.filter(([x, y]) => holds(frame, x, y));
    // Many points on a small plot would merge into a blot.
    const room = Math.sqrt((frame.width * frame.height) / at.length) / 7;
    const radius = Math.min(size / 2, Math.max(room, 1.5));
    if (trace.line) pen.stroke(pathThrough(at), color, trace.line.width, "none", frame);
    pen.markers(seen, symbol, radius, color, Number(opacity));
    for (const [x, y] of seen) placer.avoidLine(level(x - radius, x + radius, y), 0.5);
  } else if (trace.error_x) {
    drawStack(pen, trace, at, frame, placer);
  } else if (trace.type === "bar") {
    for (const { x, y, width } of barsOf(trace, frame)) {
      for (let row = Math.max(y, frame.y); row < frame.y + frame.height; row += 8) {
        placer.avoidLine(level(x - width / 2, x + width / 2, row), 0.5);
      }
    }
  }
}

/** Intervals, cut at the sides of the frame, each with a marker at its middle. */
function drawStack(pen: Pen, trace: Trace, at: number[][], frame: Frame, placer: Placer): void {
  const { color = "", symbol = "circle", size = 0 } = trace.marker ?? {};
  const [xs, arms] = [xsOf(trace), numbers(trace.error_x?.array ?? [])];
  const inView = (x: number) => Math.max(frame.x, Math.min(x, frame.x + frame.width));
  const isShown = ([x, y]: number[]) =>
    !Number.isNaN(x) && y >= frame.y && y <= frame.y + frame.height;
  let path = "";
  at.forEach((point, i) => {
    if (!isShown(point)) return;
    const [from, to] = [-1, 1].map((side) => inView(frame.toX(xs[i] + side * arms[i])));
    path += `M${from.toFixed(1)} ${point[1].toFixed(1)}H${to.toFixed(1)}`;
    placer.avoidLine(level(from, to, point[1]), 0.5);
  });
  pen.stroke(path, color, trace.error_x?.thickness);
  const middles = at.filter((point) => isShown(point) && inView(point[0]) === point[0]);
  pen.markers(middles, symbol, size / 2, color);
}

function level(from: number, to: number, y: number): number[][] {
  return [from, to].map((x) => [x, y]);
}

/** Each dot keeps its own x, and sits in the lowest row where it touches no other. */
function pile(xs: number[], frame: Frame, radius: number): { points: number[][]; radius: number } {
  const pitch = 2.2 * radius;
  const rowEnds: number[] = [];
  const inView = xs.filter((x) => x >= frame.x && x <= frame.x + frame.width);
  const points = inView
    .sort((a, b) => a - b)
    .map((x) => {
      const free = rowEnds.findIndex((end) => x - end >= pitch);
      const row = free < 0 ? rowEnds.length : free;
      rowEnds[row] = x;
      return [x, frame.y + frame.height - 2 - (row + 0.5) * pitch];
    });
  const fits = rowEnds.length * pitch <= frame.height * 0.85;
  return fits || radius < 0.3 ? { points, radius } : pile(xs, frame, radius * 0.85);
}

function barsOf(trace: Trace, frame: Frame) {
  const { width = 0, text = [], marker } = trace;
  const heights = numbers(trace.y);
  const opacities = typeof marker?.opacity === "object" ? marker.opacity : [];
  return xsOf(trace).map((x, index) => ({
    x: frame.toX(x + shiftOf(trace)),
    y: Math.min(frame.toY(Math.max(heights[index], 0)), frame.y + frame.height),
    width: frame.toX(width) - frame.toX(0),
    text: text[index] ?? "",
    isHighlighted: opacities[index] === 1,
  }));
}

/** Writes every bar's value if they all fit. If not, returns labels for a few highlighted bars. */
export function drawBarValues(pen: Pen, spec: PlotSpec, frame: Frame, placer: Placer) {
  const traces = spec.data.filter((trace) => trace.text);
  const bars = traces
    .flatMap((trace) => barsOf(trace, frame))
    .filter(({ x }) => x > frame.x && x < frame.x + frame.width);
  const { color } = spec.layout.font;
  const room = Math.min(...bars.map(({ width }) => (traces.length > 1 ? width : width / 0.85)));
  const blocks = bars.map(({ text }) => pen.block(text, Infinity, { scale: 0.85, most: 1 }));
  const widest = Math.max(...blocks.map(({ width }) => width));
  const isFlat = widest <= room - 1;
  if (isFlat || (room >= 1.5 * pen.em && widest < 4 * pen.em)) {
    bars.forEach((bar, index) => {
      const block = blocks[index];
      const [width, height] = isFlat ? [block.width, block.height] : [block.height, block.width];
      const x = bar.x - width / 2;
      const y = Math.max(bar.y - height - (isFlat ? 1 : 4), frame.labelsTop);
      pen.write(block, x, y, color, isFlat ? "halo" : "upright");
      placer.reserve({ x, y, width, height });
    });
    return [];
  }
  const highlighted = bars.filter(({ isHighlighted }) => isHighlighted);
  return (highlighted.length > 3 ? [] : highlighted).map(({ text, x, y }) => {
    const anchors: Anchor[] = [{ x, y: Math.max(y, frame.y), cost: 0 }];
    return { text, color, anchors };
  });
}
