// The workbench: a form for each tool, and one place where the chosen form's answer shows.

import { entriesFor } from "../figure/address";
import { offerRetry, Stage, withdrawRetry } from "../figure/stage";
import { loadSpecial } from "../graph/graph";
import { copyLink, copyText } from "../page/clipboard";
import { make, makeTable, onAction, part, parts, setText } from "../page/dom";
import { loadScript } from "../page/load";
import { type Draft, forgetLink, type KeptSheet, keep, recall } from "./draft";
import { ToolForm } from "./form";
import { SheetPanel } from "./panel";
import { type Answer, type Faults, solve } from "./solve";
import { INTAKES } from "./summaries";

const DAMAGED = "This link’s settings are damaged, so the workbench starts with its example.";
const EXTREME = "These numbers are too far apart in size to work with. Check their units.";
const BROKEN = "The workbench has met an error of its own. The browser’s console has the details.";

export function startWorkbench(root: HTMLElement): void {
  const forms = parts<HTMLFormElement>(root, "form").map((form) => new ToolForm(form));
  const pickers = parts<HTMLInputElement>(root, ".bd-picker input");
  const result = part(root, ".bd-result");
  const trouble = part(result, ".bd-trouble");
  const headline = part(root, ".bd-headline a");
  const stage = new Stage(result);
  const chosen = () => forms[pickers.findIndex((picker) => picker.checked)];
  const panels = new Map<ToolForm, SheetPanel>();
  for (const form of forms) if (INTAKES[form.name]) panels.set(form, new SheetPanel(form, edited));
  let [frame, isEdited] = [0, false];
  document.documentElement.classList.add("bd-has-workbench");

  function showFaults(lines: HTMLElement[]): void {
    const list = part(result, ".bd-faults");
    list.replaceChildren(...lines);
    list.hidden = !lines.length;
    root.classList.toggle("bd-faulty", lines.length > 0);
    if (lines.length) setText(headline, lines[0].textContent);
  }

  function showAnswer(answer: Answer): Promise<void> {
    setText(headline, answer.headline);
    setText(part(result, ".bd-warning"), answer.warning);
    setText(part(result, ".bd-paragraph"), answer.report);
    setText(part(result, ".bd-python code"), answer.code);
    part(result, ".bd-tables").replaceChildren(...answer.tables.map((rows) => makeTable(rows)));
    return stage.show([answer.plot]);
  }

  /** Shows the answer, or what stands in its way. */
  async function respond(form: ToolForm): Promise<void> {
    const panel = panels.get(form);
    const outcome = panel?.problem ? new Map() : attempt(form, panel);
    setText(part(result, ".bd-source"), panel?.source ?? "");
    const lines = form.mark(outcome instanceof Map ? outcome : new Map());
    if (panel?.problem) lines.push(leadTo(panel));
    showFaults(outcome ? lines : [make("li", {}, EXTREME)]);
    if (outcome && !(outcome instanceof Map)) await showAnswer(outcome);
  }

  async function update(): Promise<void> {
    for (const form of forms) form.element.hidden = form !== chosen();
    chosen().showFields();
    const arrives = (script: Promise<void>) =>
      script.then(
        () => true,
        () => false,
      );
    const hasPlotly = arrives(loadScript("plotly.js"));
    if (!(await arrives(loadSpecial()))) return offerRetry(trouble, update);
    try {
      await respond(chosen());
      withdrawRetry(trouble);
    } catch (error) {
      if (!(await hasPlotly)) return offerRetry(trouble, update);
      reportError(error);
      showFaults([make("li", {}, BROKEN)]);
    }
  }

  function edited(): void {
    if (!trouble.childElementCount) setText(trouble, "");
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
    const entries = Object.fromEntries(forms.map((form) => [form.name, form.entries]));
    if (keep("draft", { tool: chosen().name, entries })) forgetLink(Object.keys(entries));
    isEdited = true;
  }

  // A sheet can be megabytes long, so it is stored on leaving and not at each key.
  function keepSheets(): void {
    if (!isEdited) return;
    for (const [{ name }, { held }] of panels) if (!keep(name, held)) keep(name, "lost");
  }

  function start(): void {
    const query = new URLSearchParams(location.search);
    const draft = recall<Draft>("draft");
    const isLink = query.has("tool") || forms.some(({ name }) => entriesFor(name, query).length);
    const tool = isLink ? (query.get("tool") ?? chosen().name) : (draft?.tool ?? chosen().name);
    const picker = pickers.find(({ value }) => value === tool);
    if (picker) picker.checked = true;
    if (isLink && !(picker && chosen().open(query))) setText(trouble, DAMAGED);
    for (const form of forms) {
      if (isLink && form === chosen()) continue;
      form.fill(draft?.entries[form.name] ?? {});
      const sheet = recall<KeptSheet>(form.name);
      if (sheet === "lost") panels.get(form)?.sayLost();
      else if (sheet) panels.get(form)?.restore(sheet);
    }
  }

  start();
  root.addEventListener("input", edited);
  root.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pagehide", keepSheets);
  // A phone may discard a hidden tab with no other warning.
  document.addEventListener("visibilitychange", () => document.hidden && keepSheets());
  headline.addEventListener("click", (event) => {
    const panel = panels.get(chosen());
    if (!panel?.problem) return;
    event.preventDefault();
    panel.focus();
  });
  const copy = (selector: string, done: string) => () =>
    copyText(part(result, selector).textContent, done);
  onAction(root, "report", copy(".bd-paragraph", "Paragraph copied"));
  onAction(root, "code", copy(".bd-python code", "Python copied"));
  onAction(root, "link", () => {
    copyLink(root.id, chosen().query, "Link copied. It holds your summaries, but no raw data.");
  });
  onAction(root, "reset", () => {
    chosen().element.reset();
    edited();
  });
  update();
}

function leadTo(panel: SheetPanel): HTMLElement {
  const onclick = (event: Event) => {
    event.preventDefault();
    panel.focus();
  };
  return make(
    "li",
    {},
    make("a", { href: "#calculator", onclick }, "About your sheet"),
    `: ${panel.problem}`,
  );
}

/** Nothing, if the arithmetic gives NaN. */
function attempt(form: ToolForm, panel?: SheetPanel): Answer | Faults | undefined {
  try {
    return solve(form.traced, form.entries, panel?.scatter?.rows);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
