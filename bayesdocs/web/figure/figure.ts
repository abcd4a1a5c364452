// One figure: its settings, and everything that follows them.

import { loadSpecial, NeedsSpecial, resolve } from "../graph/graph";
import { copyLink, copyText } from "../page/clipboard";
import { dataOf, make, onAction, part, parts, setText } from "../page/dom";
import { embedSnippet } from "../page/embed";
import type { PlotSpec } from "../plot/plot";
import { ANSWER, entriesFor, readSettings, remember, toQuery } from "./address";
import { bindControls } from "./controls";
import { bindGuess, type Guess } from "./guess";
import {
  type Control,
  defaults,
  type FigureData,
  type Moment,
  momentAt,
  type Settings,
} from "./moment";
import { project } from "./project";
import { Stage, withdrawRetry } from "./stage";
import { showTrouble } from "./trouble";

/** After the last change, how long until the axes refit and the result is announced. */
const REST_MS = 400;
const DAMAGED = "This link’s settings are damaged or out of range, so the figure starts as usual.";
const UNDEFINED = "This figure has no answer at these settings. Move a control, or reset it.";

export class Figure {
  private readonly data: FigureData;
  private readonly stage: Stage;
  private readonly slots: HTMLElement[];
  private readonly trouble: HTMLElement;
  private readonly showControls: (moment: Moment) => void;
  private readonly guess?: Guess;
  private wanted: Settings;
  /** What the address asks for, until the functions that can check it have arrived. */
  private linked: [string, string][] = [];
  /** This figure's part of the address, as it was last read or written. */
  private address = "";
  private moment?: Moment;
  private isDragging = false;
  private height = 0;
  private frame = 0;
  private rest = 0;

  constructor(private readonly root: HTMLElement) {
    this.data = dataOf(root);
    this.stage = new Stage(root);
    this.slots = parts(root, "[data-slot]");
    this.trouble = root.querySelector(".bd-trouble") ?? make("p", {});
    this.wanted = defaults(this.data);
    this.showControls = bindControls(root, this.data.controls, (id, value) => {
      this.change({ ...this.wanted, [id]: value });
    });
    if (this.data.guess)
      this.guess = bindGuess(
        root,
        this.data.guess,
        () => this.answer(),
        () => this.redraw(),
        () => this.restSoon(0),
      );
    root.querySelector(".bd-controls")?.addEventListener("change", () => this.restSoon());
    // A drag that ends where it began sends no change, nor does one that the phone interrupts.
    for (const range of parts(root, ".bd-controls [type=range]"))
      for (const end of ["pointerup", "touchcancel"])
        range.addEventListener(end, () => this.isDragging && this.restSoon());
    this.bindTools();
    new ResizeObserver(([{ contentRect }]) => {
      this.height = contentRect.height;
    }).observe(root);
    root.addEventListener("toggle", () => this.releaseHeight(), { capture: true });
    addEventListener("resize", () => this.releaseHeight());
    this.open(this.entries());
    addEventListener("popstate", () => {
      // A link within the page also comes here, and must not undo a change not yet written.
      if (String(this.entries()) === this.address) return;
      this.restart(this.entries());
    });
  }

  private entries(): [string, string][] {
    return entriesFor(this.root.id, new URLSearchParams(location.search));
  }

  private open(entries: [string, string][]): void {
    [this.linked, this.address] = [entries, String(entries)];
    this.guess?.restart(!entries.some(([id]) => id === ANSWER));
  }

  private restart(entries: [string, string][]): void {
    this.root.dispatchEvent(new Event("bd-restart"));
    this.change(defaults(this.data));
    this.isDragging = false;
    this.open(entries);
  }

  /** Resolves to whether the figure is now drawn. Its words do not wait for Plotly. */
  async draw(): Promise<boolean> {
    this.holdHeight();
    try {
      if (this.data.special && !globalThis.bayesdocsSpecial) {
        this.writeEarly();
        await loadSpecial();
      }
      const options = { dragging: this.isDragging, guess: this.guess?.place };
      const { plots, get } = this.writeWords();
      const specs = resolve<PlotSpec[]>(plots, get, { hide: this.guess?.isAsking });
      await this.stage.show(specs, options);
    } catch (error) {
      this.fail(error);
      return false;
    }
    withdrawRetry(this.trouble);
    return true;
  }

  /** In a drag the figure may grow but not shrink, or the lesson below would jump with each line. */
  private holdHeight(): void {
    const isHeld = this.isDragging && !this.root.closest(".bd-slide, .bd-projector");
    this.root.style.minHeight = isHeld ? `${this.height}px` : "";
  }

  /** While a figure plays, the reader may shut a fold in it, or turn the phone. */
  private releaseHeight(): void {
    if (this.root.style.minHeight) [this.height, this.root.style.minHeight] = [0, ""];
  }

  private fail(error: unknown): void {
    const isUndefined = error instanceof RangeError && error.message.startsWith("NaN");
    if (isUndefined) setText(this.trouble, UNDEFINED);
    else showTrouble(this.trouble, error, () => this.draw());
  }

  /** A sentence often needs only arithmetic, though its curves need more. */
  private writeEarly(): void {
    try {
      this.writeWords();
    } catch (error) {
      if (!(error instanceof NeedsSpecial)) throw error;
    }
  }

  private writeWords(): Moment {
    if (this.linked.length) {
      const settings = readSettings(this.data, this.linked);
      if (settings) this.wanted = settings;
      else setText(this.trouble, DAMAGED);
      this.linked = [];
    }
    this.moment = momentAt(this.data, this.wanted);
    this.showControls(this.moment);
    const { slots, get } = this.moment;
    const hide = this.guess?.isAsking ?? false;
    const texts = resolve<string[]>(slots, get, { hide });
    for (const slot of this.slots) {
      const isSecret = hide && slot.closest("figcaption");
      setText(slot, isSecret ? "?" : texts[Number(slot.dataset.slot)]);
    }
    return this.moment;
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  private change(settings: Settings): void {
    clearTimeout(this.rest);
    [this.wanted, this.linked, this.isDragging] = [settings, [], true];
    this.root.classList.add("bd-changed");
    if (!this.trouble.childElementCount) setText(this.trouble, "");
    this.guess?.expire();
    this.redraw();
  }

  private restSoon(delay = REST_MS): void {
    clearTimeout(this.rest);
    this.rest = window.setTimeout(() => {
      // A slider that another one pushed along now stays where it was left.
      if (this.moment && !this.frame) this.wanted = this.moment.settings;
      this.isDragging = false;
      const moved = this.data.controls.filter(({ id, start }) => this.wanted[id] !== start);
      // No link could bring back a figure that the reader's own code made.
      if (!this.root.closest(".bd-editing")) remember(this.root.id, this.query(moved, this.wanted));
      this.address = String(this.entries());
      this.draw();
      this.announce();
    }, delay);
  }

  private query(controls: Control[], settings: Settings): URLSearchParams {
    const query = toQuery(this.root.id, controls, settings);
    if (this.guess?.isAsking === false) query.set(`${this.root.id}.${ANSWER}`, "shown");
    return query;
  }

  private announce(): void {
    const choices = [".bd-sentence", "figcaption:has([data-slot])", ".bd-stage"];
    const found = choices.map((selector) => this.root.querySelector(selector)).find(Boolean);
    const copy = found?.cloneNode(true) as HTMLElement;
    for (const twin of parts(copy, ".katex-html, .bd-plot > :not(.bd-description)")) twin.remove();
    for (const cell of parts(copy, "th, td")) cell.append(" ");
    const said = this.guess?.isAsking ? "" : copy.textContent;
    setText(part(this.root, ".bd-spoken"), said.replace(/\s+/g, " ").trim());
  }

  private async answer(): Promise<number | undefined> {
    try {
      if (this.data.special) await loadSpecial();
      const { answer, get } = momentAt(this.data, this.wanted);
      return resolve(answer, get);
    } catch (error) {
      this.fail(error);
    }
  }

  private bindTools(): void {
    const { root } = this;
    // Every control is named, so the link keeps its meaning if the starting values change.
    const query = () => this.query(this.data.controls, this.moment?.settings ?? this.wanted);
    onAction(root, "reset", () => {
      this.restart([]);
      this.restSoon(0);
    });
    onAction(root, "link", () => copyLink(root.id, query()));
    onAction(root, "project", () => project(root));
    onAction(root, "embed", () => {
      const box = part<HTMLTextAreaElement>(root, ".bd-snippet");
      Object.assign(box, { value: embedSnippet(root.id, query()), hidden: false });
      box.select();
      copyText(box.value, "Copied. Paste it into your page’s HTML.");
    });
  }
}
