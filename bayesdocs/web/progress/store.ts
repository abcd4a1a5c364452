// Keeps one item of storage for each exercise, so that two tabs cannot undo each other's work
// and damage to one item costs only that item.
import type { Entries } from "../exercise/marking";
import { type History, isObject, merge, parseJson, readRecord, toRecord, VERSION } from "./record";

export type Trouble = "blocked" | "full" | "damaged" | "newer";

const FORMAT = "bayesdocs-progress";
const ASIDE = " damaged ";

export class Store {
  /** What has gone wrong since the page loaded. The reader is told of each. */
  readonly troubles = new Set<Trouble>();
  /** Work that storage would not take. It lasts as long as the page, and is exported. */
  private readonly unsaved = new Map<string, History>();
  private readonly prefix: string;

  /** `storage` is a function since, where storage is blocked, even naming it throws. */
  constructor(
    course: string,
    private readonly storage: () => Storage,
  ) {
    this.prefix = `bayesdocs ${course} `;
  }

  history(id: string): History {
    const { history, fault } = this.stored(id);
    if (fault) this.troubles.add(fault);
    return merge(history, this.unsaved.get(id) ?? {});
  }

  /** `right` is given when the entries use an attempt. */
  save(id: string, variant: string, entries: Entries, checked: boolean, right?: boolean): void {
    // Later than all earlier work, even if that came from a device whose clock runs ahead.
    const times = Object.values(this.history(id)).map((work) => work.at + 1);
    const at = Math.max(Date.now(), ...times);
    const attempts: [number, boolean][] = right === undefined ? [] : [[at, right]];
    this.add(id, { [variant]: { at, entries, checked, attempts } });
  }

  /** The exercise that a key of storage belongs to, if it is one of this course's. */
  idOf(key: string): string | undefined {
    return key.startsWith(this.prefix) ? key.slice(this.prefix.length) : undefined;
  }

  export(): string {
    const exercises = new Map<string, unknown>();
    const unread = new Map<string, string>();
    for (const id of new Set([...this.ids(), ...this.unsaved.keys()])) {
      const { text, fault } = this.stored(id);
      if (text !== null && (fault || id.includes(ASIDE))) unread.set(id, text);
      const history = id.includes(ASIDE) ? {} : this.history(id);
      if (Object.keys(history).length) exercises.set(id, toRecord(history));
    }
    return JSON.stringify({
      format: FORMAT,
      version: VERSION,
      exercises: Object.fromEntries(exercises),
      unread: Object.fromEntries(unread),
    });
  }

  /** Merges an exported file into what is here. */
  import(text: string): { added: number; skipped: number } | { problem: string } {
    const file = parseJson(text);
    if (isObject(file) && file.format === FORMAT && Number(file.version) > VERSION) {
      return { problem: "That file is from a newer version of this site." };
    }
    if (!isObject(file) || file.format !== FORMAT || !isObject(file.exercises)) {
      return { problem: "That is not a progress file from this site, or it is damaged." };
    }
    const count = { added: 0, skipped: 0 };
    for (const [id, record] of Object.entries(file.exercises)) {
      const { history, fault } = readRecord(record);
      if (fault) count.skipped++;
      if (!Object.keys(history).length) continue;
      this.add(id, history);
      count.added++;
    }
    return count;
  }

  clear(): void {
    for (const id of this.ids()) this.storage().removeItem(this.prefix + id);
    this.unsaved.clear();
    for (const trouble of ["full", "damaged", "newer"] as const) this.troubles.delete(trouble);
  }

  private add(id: string, work: History): void {
    const history = merge(this.history(id), work);
    const { text, fault } = this.stored(id);
    this.unsaved.set(id, history);
    if (fault === "newer" || this.troubles.has("blocked")) return;
    try {
      if (fault) this.storage().setItem(this.prefix + id + ASIDE + Date.now(), String(text));
      this.storage().setItem(this.prefix + id, JSON.stringify(toRecord(history)));
      this.unsaved.delete(id);
    } catch {
      this.troubles.add("full");
    }
  }

  private stored(id: string) {
    const text = this.ask((storage) => storage.getItem(this.prefix + id)) ?? null;
    return { text, ...(text === null ? { history: {} } : readRecord(parseJson(text))) };
  }

  private ids(): string[] {
    const keys = this.ask((storage) =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index) as string),
    );
    return (keys ?? []).flatMap((key) => this.idOf(key) ?? []);
  }

  private ask<T>(question: (storage: Storage) => T): T | undefined {
    try {
      return question(this.storage());
    } catch {
      this.troubles.add("blocked");
    }
  }
}
