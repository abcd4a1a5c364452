// One drawing. Plotly draws the grid, curves and bars; the text goes on a layer over them.

import { outlines } from "./bars";
import { drawDiagram } from "./diagram";
import { drawFrame } from "./frame";
import { drawLabels } from "./labels";
import { drawMap } from "./maps";
import { isDrawnHere } from "./marks";
import { type Box, type Frame, Pen } from "./pen";
import { paint } from "./redraw";
import { type Axis, darkened, isDiagram, type PlotSpec, type Range, type Rule } from "./spec";
import { neededAcross, neededUp, nextView, type View } from "./view";

export interface Drawing {
  spec: PlotSpec;
  options: { dragging?: boolean; guess?: number };
  canvas: HTMLElement;
  overlay: SVGElement;
  x?: View;
  y?: View;
  labels: Box[];
  frame?: Frame;
  paper?: string;
}

const CLEAR = "rgba(0,0,0,0)";

/** What a plot's look depends on, besides its spec. */
export interface Setting {
  page: Box;
  em: number;
  family: string;
  dark: boolean;
}

export async function render(drawing: Drawing, setting: Setting): Promise<void> {
  const { canvas, overlay, options } = drawing;
  const { page, em, family, dark } = setting;
  const guessed = withGuess(drawing.spec, options.guess);
  const spec = dark ? darkened(guessed) : guessed;
  const { xaxis, yaxis, paper_bgcolor } = spec.layout;
  const held = options.dragging ?? false;
  drawing.x = nextView(drawing.x, xaxis, held, neededAcross(spec));
  drawing.y = nextView(drawing.y, yaxis, held, neededUp(spec));

  const pen = new Pen(em, family, paper_bgcolor);
  const frame = drawFrame(pen, spec, page, drawing.x.range, drawing.y.range);
  drawMap(pen, spec, frame);
  if (isDiagram(spec)) drawDiagram(pen, spec, frame);
  else drawing.labels = drawLabels(pen, spec, frame, held ? drawing.labels : []);
  drawing.frame = frame;
  drawing.paper = paper_bgcolor;

  const floor = yaxis.type === "log" ? 10 ** drawing.y.range[0] : 0;
  // Bars come first, so that a curve lies on them.
  const traces = [
    ...spec.data.filter(({ type }) => type === "bar").flatMap((bars) => outlines(bars, floor)),
    ...spec.data.filter((trace) => trace.type !== "bar" && !isDrawnHere(trace)),
  ];
  const layout = {
    width: page.width,
    height: page.height,
    margin: {
      l: frame.x,
      t: frame.y,
      r: page.width - frame.x - frame.width,
      b: page.height - frame.y - frame.height,
      autoexpand: false,
    },
    xaxis: bare(xaxis, drawing.x.range, frame.xTicks),
    yaxis: bare(yaxis, drawing.y.range, frame.yTicks),
    showlegend: false,
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
  };
  const drawn = paint(canvas, traces, layout);
  // Plotly may measure the page, so a change made before it would be laid out twice.
  pen.showIn(overlay);
  // With a viewBox, both layers shrink together when the paper is narrower than the screen.
  const viewBox = `0 0 ${page.width} ${page.height}`;
  for (const layer of [canvas.querySelector("svg"), overlay]) {
    if (layer?.getAttribute("viewBox") !== viewBox) layer?.setAttribute("viewBox", viewBox);
  }
  await drawn;
}

function bare({ title, ticktext, ...axis }: Axis, range: Range, tickvals: number[]): object {
  return {
    ...axis,
    type: axis.type === "log" ? "log" : "linear",
    range: [...range],
    tickvals,
    ticklen: 4,
    showticklabels: false,
  };
}

function withGuess(spec: PlotSpec, guess: number | undefined): PlotSpec {
  if (guess === undefined) return spec;
  const { xaxis, shapes, font } = spec.layout;
  const line = { color: font.color, width: 1.6, dash: "dash" };
  const rule: Rule = {
    name: "mark",
    x0: guess,
    x1: guess,
    y0: 0,
    label: { text: "your guess" },
    line,
  };
  const [low, high] = xaxis.range;
  const at = xaxis.type === "log" ? Math.log10(guess) : guess;
  const range: Range = xaxis.fixedrange ? [low, high] : [Math.min(low, at), Math.max(high, at)];
  return {
    ...spec,
    layout: { ...spec.layout, xaxis: { ...xaxis, range }, shapes: [...shapes, rule] },
  };
}
