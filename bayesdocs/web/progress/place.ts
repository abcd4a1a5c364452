// The section of a lesson that was last being read. It is no work, so it is not exported.
import { parts } from "../page/dom";
import { course } from "./local";
import { isObject, parseJson } from "./record";

const KEY = `bayesdocs-place ${course}`;

export interface Place {
  at: number;
  address: string;
}

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined; // A bookmark is not worth a warning.
  }
}

export function lastPlace(): Place | undefined {
  const place = parseJson(withStorage((storage) => storage.getItem(KEY)) ?? "");
  if (!isObject(place)) return;
  const { at, address } = place;
  return typeof at === "number" && typeof address === "string" ? { at, address } : undefined;
}

export const forgetPlace = () => withStorage((storage) => storage.removeItem(KEY));

export function notePlace(): void {
  const task = document.querySelector<HTMLElement>("[data-address^='lessons/']");
  if (!task || new URLSearchParams(location.search).has("embed")) return;
  const lesson = task.dataset.address?.split("#")[0];
  // Watched, since measuring them as the reader leaves would hold up the next page.
  const [headings, passed] = [parts(document, "article h2[id]"), new Map<Element, boolean>()];
  const aboveTheMiddle = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) passed.set(target, isIntersecting);
    },
    { rootMargin: "1000000px 0px -50%" },
  );
  for (const heading of headings) aboveTheMiddle.observe(heading);
  const note = () => {
    const id = headings.findLast((heading) => passed.get(heading))?.id ?? "";
    const place: Place = { at: Date.now(), address: `${lesson}#${id}` };
    withStorage((storage) => storage.setItem(KEY, JSON.stringify(place)));
  };
  // A phone may drop a hidden page without a word, so this cannot wait for it to close.
  document.addEventListener("visibilitychange", () => document.hidden && note());
}
