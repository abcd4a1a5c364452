// What can be read off a plot: for each series, its points in pixels and in words.
import { formatNumber } from "../numbers/format";
import { dateText } from "./dates";
import { isMargin } from "./maps";
import type { Frame } from "./pen";
import { holds } from "./pen";
import { type Axis, numbers, type PlotSpec, shiftOf, type Trace, xsOf } from "./spec";
import { mayBeYears } from "./ticks";

export interface Reading {
  x: number;
  y: number;
  /** Worked out only for the one that is shown. */
  lines(): string[];
}

/** A value on an axis, with enough digits to tell it from its neighbours. */
export function valueText(axis: Axis, value: number): string {
  const name = axis.ticktext?.[numbers(axis.tickvals ?? []).indexOf(value)];
  if (name) return name;
  if (axis.type === "date") return dateText(value);
  if (Number.isInteger(value)) return mayBeYears(axis.range) ? `${value}` : formatNumber(value);
  const spans = axis.type === "log" ? 1 : Math.abs(value) / (axis.range[1] - axis.range[0]);
  const digits = 3 + Math.max(0, Math.min(Math.ceil(Math.log10(spans)), 8));
  const whole = Math.ceil(Math.log10(Math.abs(value)));
  return formatNumber(value, "digits", Math.max(digits, whole)).replace(/(\.\d+?)0+$/, "$1");
}

/** Shading, margins and the lines that only tie points together have nothing of their own to say. */
export function hasValues(trace: Trace): boolean {
  return trace.mode !== "none" && trace.meta !== "tie" && !isMargin(trace);
}

export function readings({ data, layout }: PlotSpec, frame: Frame): Reading[][] {
  const { xaxis, yaxis } = layout;
  const titled = ({ title }: Axis, text: string) => (title.text ? `${title.text}: ${text}` : text);

  function words(trace: Trace, index: number, x: number, y: number): string[] {
    const { meta, name = "", error_x } = trace;
    if (meta === "crowd" || meta === "interval") return [name];
    const arm = error_x?.array[index] ?? 0;
    const across = (arm ? [x - arm, x + arm] : [x]).map((end) => valueText(xaxis, end));
    // A bar's own label is used, since before a guess that may be "?".
    const up = trace.text?.[index] ?? valueText(yaxis, yaxis.ticktext ? Math.round(y) + 0 : y);
    const title = meta === "map" ? regionAt(trace, index) : name;
    return [
      title,
      titled(xaxis, across.join(" to ")),
      yaxis.visible === false ? "" : titled(yaxis, up),
    ];
  }

  function read(trace: Trace): Reading[] {
    const [xs, ys] = [xsOf(trace), numbers(trace.y)];
    const places = trace.z
      ? xs.flatMap((x) => ys.map((y) => [x, y]))
      : xs.map((x, index) => [x, ys[index]]);
    return places
      .map(([x, y], index) => ({
        x: frame.toX(x + shiftOf(trace)),
        y: frame.toY(y),
        lines: () => words(trace, index, x, y).filter(Boolean),
      }))
      .filter(({ x, y }) => holds(frame, x, y))
      .sort((a, b) => a.x - b.x);
  }

  return data
    .filter(hasValues)
    .map(read)
    .filter((series) => series.length);
}

function regionAt({ z = [], levels = [], regions = [] }: Trace, index: number): string {
  const inside = regions[levels.findIndex((level) => z[index] > level)];
  return inside ? `In the ${inside} region` : `Outside the ${regions.at(-1)} region`;
}
