// The part of Plotly's figure format that bayesdocs.present.plots writes.
export type Row = ArrayLike<number | null>;
export type Range = [number, number];

type Markers = "pile" | "crowd" | "points";
type Lines = "interval" | "band" | "faint" | "tie" | "trail" | "arrow";
/** A map of regions, and the curves along its edges. */
type MapPart = "map" | "top" | "side";
type Kind = Markers | Lines | MapPart;

export interface Trace {
  type: "scatter" | "bar";
  mode?: string;
  name?: string;
  showlegend?: boolean;
  /** What it is, where that changes how it is drawn, labelled or read. */
  meta?: Kind;
  x?: Row;
  x0?: number;
  dx?: number;
  y: Row;
  /** A map's heights, a run of ys for each x, and the height and name of each region's edge. */
  z?: number[];
  levels?: number[];
  regions?: string[];
  fill?: string;
  fillcolor?: string;
  fillpattern?: object;
  opacity?: number;
  text?: string[];
  width?: number;
  offset?: number;
  line?: { color?: string; dash?: string; width?: number; simplify?: boolean };
  marker?: {
    color?: string;
    symbol?: string;
    size?: number;
    opacity?: number | Row;
    pattern?: { shape: string };
  };
  error_x?: { array: Row; thickness: number };
}

export interface Axis {
  title: { text: string };
  range: Range;
  fixedrange: boolean;
  color: string;
  type?: "log" | "date";
  visible?: boolean;
  tickvals?: Row;
  ticktext?: string[];
}

export interface Rule {
  name: "mark" | "level" | "span";
  x0: number;
  x1: number;
  y0: number;
  label: { text: string };
  line: { color: string; width: number; dash?: string };
}

interface Note {
  name: "point" | "area" | "variable";
  bordercolor?: string;
  x: number;
  y: number;
  text: string;
}

export interface PlotSpec {
  data: Trace[];
  layout: {
    xaxis: Axis;
    yaxis: Axis;
    shapes: Rule[];
    annotations: Note[];
    font: { color: string };
    paper_bgcolor: string;
    meta: { dark: Record<string, string> };
  };
  height: number;
  description: string;
}

/** A plain array, with NaN for each value that cannot be drawn. */
export function numbers(row: Row): number[] {
  return Array.from(row).map((value) => (Number.isFinite(value) ? (value as number) : Number.NaN));
}

export function xsOf({ x, x0 = 0, dx = 1, y }: Trace): number[] {
  return x ? numbers(x) : Array.from(y).map((_, index) => x0 + index * dx);
}

/** How far a bar's middle stands from its x, where several sets share a place. Otherwise 0. */
export function shiftOf({ width = 0, offset = -width / 2 }: Trace): number {
  return offset + width / 2;
}

export function isLine(trace: Trace): boolean {
  return trace.mode?.includes("lines") ?? false;
}

export function isDiagram(spec: PlotSpec): boolean {
  return spec.layout.annotations.some(({ name }) => name === "variable");
}

/** The spec in its dark colours. */
export function darkened(spec: PlotSpec): PlotSpec {
  const { dark } = spec.layout.meta;
  const visit = (value: unknown, key: string): unknown => {
    if (typeof value === "string") return key.endsWith("color") ? (dark[value] ?? value) : value;
    if (typeof value !== "object" || !value || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value) && typeof value[0] === "number") return value;
    if (Array.isArray(value)) return value.map((item) => visit(item, key));
    return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, visit(item, k)]));
  };
  return visit(spec, "") as PlotSpec;
}
