// Loaded when the reader first opens search: lists the results as they type.
import { finder, type Hit, type Section } from "../search/rank";

declare const bdSearchIndex: { docs: Section[] };

const MOST = 20;
const dialog = document.getElementById("bd-search") as HTMLDialogElement;
const input = dialog.querySelector("input") as HTMLInputElement;
const status = dialog.querySelector("p") as HTMLElement;
const list = dialog.querySelector("ol") as HTMLElement;
const titles = new Map<string, string>();
let find: ReturnType<typeof finder> | undefined;

/** The index holds escaped text with a few bare tags. */
function plain(html: string): string {
  const parted = html.replace(/<\/?(p|li|pre)>/g, " $&");
  return new DOMParser().parseFromString(parted, "text/html").body.textContent;
}

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...content: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

function item({ location, title, excerpt }: Hit): HTMLElement {
  const [page, anchor] = location.split("#");
  const link = element(
    "a",
    element("small", anchor ? (titles.get(page) ?? "") : ""),
    element("strong", title),
    element("span", ...excerpt.map((run, place) => (place % 2 ? element("mark", run) : run))),
  );
  link.href = dialog.dataset.root + location;
  return element("li", link);
}

function show(): void {
  if (!find) return;
  const query = input.value.trim();
  const hits = find(query, MOST);
  list.replaceChildren(...hits.map(item));
  if (!query) status.textContent = "Type a word or a phrase.";
  else if (hits.length === MOST) status.textContent = `The best ${MOST} results`;
  else status.textContent = `${hits.length || "No"} result${hits.length === 1 ? "" : "s"}`;
}

input.addEventListener("input", show);
dialog.addEventListener("bd-ready", () => {
  find ??= finder(
    bdSearchIndex.docs.map(({ location, title, text }) => {
      const section = { location, title: plain(title), text: plain(text) };
      titles.set(location, section.title);
      return section;
    }),
  );
  show();
});
