// Finds a free place for each label: near what it names, off the curves, never on another label.
import type { Block, Box } from "./pen";

/** A point that a label may stand beside. A dearer one is used only if it is clearer. */
export interface Anchor {
  x: number;
  y: number;
  cost: number;
}

/** Where a label may stand, as shares of its size from the anchor, and the cost of each. */
export type Sides = [across: number, down: number, cost: number][];

export const AROUND: Sides = [
  [0, -1, 0],
  [1, -1, 1],
  [-1, -1, 1.5],
  [1, 0, 3],
  [-1, 0, 3.5],
  [1, 1, 9],
  [-1, 1, 9],
  [0, 1, 10],
];

/** Over the anchor itself, which is the only way to stand on a shaded area. */
export const INSIDE: Sides = [[0, 0, 0]];

const CELL = 3;
const GAP = 4;
const INK_COST = 7;
const LEADER_COST = 24;
const SHADE_COST = 40;
const CROSSING_COST = 200;
// A label stays where it was unless another place is clearly better, so it does not flicker.
const STAYING = 5;

export class Placer {
  private readonly columns: number;
  private readonly rows: number;
  private readonly ink: Float32Array;
  /** For each column, how high the shading reaches. */
  private readonly roofs: Float32Array;
  private sums?: Float32Array;
  private readonly taken: Box[] = [];
  private readonly labels: Box[] = [];

  constructor(private readonly bounds: Box) {
    this.columns = Math.ceil((bounds.x + bounds.width) / CELL) + 2;
    this.rows = Math.ceil((bounds.y + bounds.height) / CELL) + 2;
    this.ink = new Float32Array(this.columns * this.rows);
    this.roofs = new Float32Array(this.columns).fill(Infinity);
  }

  /** Notes a line to keep clear of, and returns points along the part of it that is in view. */
  avoidLine(points: number[][], weight = 1): number[][] {
    const seen: number[][] = [];
    const { x: left, y: top, width, height } = this.bounds;
    const near = (y: number) => Math.max(-height, Math.min(y, 2 * (top + height)));
    let last = -1;
    for (let index = 1; index < points.length; index++) {
      const [x0, x1] = [points[index - 1][0], points[index][0]];
      const [y0, y1] = [near(points[index - 1][1]), near(points[index][1])];
      const steps = Math.min(Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 2) || 1, 2000);
      for (let step = 0; step <= steps; step++) {
        const [x, y] = [x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps];
        if (!(x >= left - 1 && x <= left + width && y >= top && y <= top + height + 1)) continue;
        const cell = Math.floor(y / CELL) * this.columns + Math.floor(x / CELL);
        if (cell === last) continue;
        this.ink[cell] += weight;
        seen.push([x, y]);
        last = cell;
      }
    }
    return seen;
  }

  /** Notes the area under a line, so that no other area's label is taken for its own. */
  avoidArea(points: number[][]): void {
    const floor = this.bounds.y + this.bounds.height;
    for (const [x, y] of [points[0], points[points.length - 1]]) {
      this.avoidLine([
        [x, y],
        [x, floor],
      ]);
    }
    for (const [x, y] of this.avoidLine(points, 0)) {
      this.roofs[Math.floor(x / CELL)] = y;
    }
  }

  reserve(box: Box): void {
    this.taken.push(box);
  }

  /** The best box for a label. `far` says that it needs a line back to its anchor. */
  place(label: Block, anchors: Anchor[], sides: Sides, before?: Box) {
    const { width, height } = label;
    const { x: left, y: top } = this.bounds;
    const [right, bottom] = [left + this.bounds.width - width, top + this.bounds.height - height];
    let best = { box: { x: left, y: top, width, height }, anchor: anchors[0], far: false };
    let least = Infinity;
    const consider = (wantX: number, wantY: number, anchor: Anchor, price: number, far = false) => {
      const x = Math.max(left, Math.min(wantX, right));
      const y = Math.max(top, Math.min(wantY, bottom - 1));
      const stays = before && Math.hypot(x - before.x, y - before.y) < 14;
      let cost = price + Math.hypot(x - wantX, y - wantY) * 0.3 - (stays ? STAYING : 0);
      if (cost >= least) return;
      const box = { x, y, width, height };
      cost += INK_COST * this.inkIn(box, 0) + 0.15 * this.inkIn(box, 8);
      const isOnShade = y + height / 2 > this.roofs[Math.floor((x + width / 2) / CELL)];
      if (isOnShade && (far || sides !== INSIDE)) cost += SHADE_COST;
      if (this.taken.some((other) => touch(box, other))) cost += 1e6;
      if (far && cost < least && this.labels.some((other) => crosses(box, anchor, other))) {
        cost += CROSSING_COST;
      }
      if (cost < least) [least, best] = [cost, { box, anchor, far }];
    };
    for (const anchor of anchors) {
      for (const [across, down, cost] of sides) {
        for (const gap of [GAP, 2 * GAP]) {
          const x = anchor.x - width / 2 + across * (width / 2 + gap);
          const y = anchor.y - height / 2 + down * (height / 2 + gap - 1);
          consider(x, y, anchor, anchor.cost + cost + (gap - GAP) / 2);
        }
      }
    }
    const anchor = anchors.reduce((a, b) => (b.cost < a.cost ? b : a));
    for (let y = top; least > LEADER_COST && y <= bottom; y += 6) {
      for (let x = left; x <= right + 8; x += 8) {
        const [nearX, nearY] = nearest({ x, y, width, height }, anchor);
        const length = Math.hypot(nearX - anchor.x, nearY - anchor.y);
        consider(x, y, anchor, LEADER_COST + 0.35 * Math.abs(length - 16), true);
      }
    }
    this.reserve(best.box);
    this.labels.push(best.box);
    return best;
  }

  /** How much line lies in a padded box, from a table of running sums. */
  private inkIn({ x, y, width, height }: Box, pad: number): number {
    const { columns, rows } = this;
    this.sums ??= this.summed();
    const cell = (pixel: number, most: number) =>
      Math.max(0, Math.min(Math.round(pixel / CELL), most));
    const [x0, x1] = [cell(x - pad - 1, columns), cell(x + width + pad + 1, columns)];
    const [y0, y1] = [
      cell(y - pad, rows) * (columns + 1),
      cell(y + height + pad, rows) * (columns + 1),
    ];
    return this.sums[y1 + x1] - this.sums[y1 + x0] - this.sums[y0 + x1] + this.sums[y0 + x0];
  }

  private summed(): Float32Array {
    const stride = this.columns + 1;
    const sums = new Float32Array(stride * (this.rows + 1));
    for (let row = 0; row < this.rows; row++) {
      let run = 0;
      for (let column = 0; column < this.columns; column++) {
        run += this.ink[row * this.columns + column];
        sums[(row + 1) * stride + column + 1] = sums[row * stride + column + 1] + run;
      }
    }
    return sums;
  }
}

export function nearest(box: Box, { x, y }: Anchor): [number, number] {
  return [
    Math.max(box.x, Math.min(x, box.x + box.width)),
    Math.max(box.y, Math.min(y, box.y + box.height)),
  ];
}

/** Whether the line from a label back to its anchor runs through another box. */
function crosses(label: Box, anchor: Anchor, { x, y, width, height }: Box): boolean {
  const [fromX, fromY] = nearest(label, anchor);
  const length = Math.hypot(anchor.x - fromX, anchor.y - fromY);
  for (let along = 0; along < length; along += CELL) {
    const across = fromX + ((anchor.x - fromX) * along) / length - x;
    const down = fromY + ((anchor.y - fromY) * along) / length - y;
    if (across >= 0 && across <= width && down >= 0 && down <= height) return true;
  }
  return false;
}

function touch(a: Box, b: Box): boolean {
  const across = a.x < b.x + b.width + 6 && b.x < a.x + a.width + 6;
  return across && a.y < b.y + b.height + 1 && b.y < a.y + a.height + 1;
}
