import { numbers, type PlotSpec, type Trace, xsOf } from "./spec";

const MOST_POINTS = 25;
const SAMPLED_POINTS = 13;

/** A short table of what is plotted. A long series gives evenly spaced points. */
export function plotValues(spec: PlotSpec): { headers: string[]; rows: (number | string)[][] } {
  const { xaxis, yaxis } = spec.layout;
  const [across, up] = [xaxis.title.text || "Value", yaxis.title.text || "Height"];
  const traces = spec.data.filter((trace) => !trace.fill);
  const [first] = traces;
  if (!first) return { headers: [across, up], rows: [] };
  if (first.meta === "crowd") {
    const group = ({ name = "" }: Trace) => name.slice(0, name.lastIndexOf(":"));
    return { headers: ["Group", "Count"], rows: traces.map((t) => [group(t), t.y.length]) };
  }
  if (first.meta === "pile") {
    const values = xsOf(first).map((x, index) => [index + 1, x]);
    return { headers: ["Number", across], rows: sampled(values) };
  }
  if (first.meta === "interval") {
    const rows = traces.map((trace) => [trace.name ?? "", ...xsOf(trace)]);
    return { headers: ["Interval", "From", "To"], rows };
  }
  if (first.error_x) {
    const arms = numbers(first.error_x.array);
    const rows = xsOf(first).map((x, index) => [index + 1, x - arms[index], x + arms[index]]);
    return { headers: [up, "From", "To"], rows: sampled(rows) };
  }
  const [low, high] = xaxis.range.map((end) => (xaxis.type === "log" ? 10 ** end : end));
  const spare = (high - low) * 1e-9;
  const pointsOf = (trace: Trace) => {
    const ys = numbers(trace.y);
    const all = xsOf(trace).map((x, index) => [x, ys[index]]);
    return sampled(all.filter(([x]) => x >= low - spare && x <= high + spare));
  };
  const named = (x: number) => xaxis.ticktext?.[numbers(xaxis.tickvals ?? []).indexOf(x)] ?? x;
  const shown = (y: number) => (Number.isNaN(y) ? "not drawn" : y);
  const series = traces.map(pointsOf);
  const places = series.map((points) => points.map(([x]) => x).join());
  if (new Set(places).size === 1) {
    const rows = series[0].map(([x], i) => [named(x), ...series.map((all) => shown(all[i][1]))]);
    return { headers: [across, ...traces.map(({ name }) => name || up)], rows };
  }
  const rows = series.flatMap((points, index) =>
    points.map(([x, y]) => [traces[index].name || up, named(x), shown(y)]),
  );
  return { headers: ["Series", across, up], rows };
}

function sampled<T>(rows: T[]): T[] {
  if (rows.length <= MOST_POINTS) return rows;
  const step = (rows.length - 1) / (SAMPLED_POINTS - 1);
  return Array.from({ length: SAMPLED_POINTS }, (_, index) => rows[Math.round(index * step)]);
}
