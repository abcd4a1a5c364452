import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { merge, readRecord, standing } from "../../bayesdocs/web/progress/record";
import { Store } from "../../bayesdocs/web/progress/store";

const seeded = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
const ID = "lessons/coins/#first";
const ITEM = `bayesdocs /course/ ${ID}`;
const WORK = { at: 5, entries: { x: ["1/4"] }, checked: true, attempts: [[5, true]] };

function browser(start: Record<string, string> = {}) {
  const items = new Map(Object.entries(start));
  const storage: Storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => void items.set(key, text),
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
  };
  return { items, storage, tab: (course = "/course/") => new Store(course, () => storage) };
}

function refuse(): never {
  throw new Error("refused");
}

test("the documented format is read", () => {
  const store = browser({ [ITEM]: JSON.stringify({ version: 1, variants: { k: WORK } }) }).tab();
  assert.deepEqual(store.history(ID), { k: WORK });
  assert.equal(store.troubles.size, 0);
});

test("two tabs keep each other's work, and the latest attempt decides the standing", () => {
  const { tab } = browser();
  const [left, right] = [tab(), tab()];
  left.save(ID, "a", { x: ["draft"] }, false);
  assert.equal(standing(right.history(ID)), "new");
  right.save(ID, "b", { x: ["2"] }, true, false);
  assert.equal(standing(left.history(ID)), "review");
  left.save(ID, "a", { x: ["1"] }, true, true);
  right.save(ID, "b", { x: ["3"] }, false);
  const { a, b } = tab().history(ID);
  assert.deepEqual([a.entries, b.entries, b.attempts.length], [{ x: ["1"] }, { x: ["3"] }, 1]);
  assert.equal(standing({ a, b }), "done");
});

test("new work outranks work from a clock that runs ahead", () => {
  const future = { ...WORK, at: 9e12, attempts: [[9e12, true]] };
  const store = browser({ [ITEM]: JSON.stringify({ version: 1, variants: { k: future } }) }).tab();
  store.save(ID, "k", { x: ["new"] }, true, false);
  assert.deepEqual(store.history(ID).k.entries, { x: ["new"] });
  assert.deepEqual(
    store.history(ID).k.attempts.map(([, right]) => right),
    [true, false],
  );
  assert.equal(standing(store.history(ID)), "review");
});

test("courses on one host neither see nor clear each other, even when one is inside the other", () => {
  const { tab, items } = browser({ theme: "dark" });
  tab("/course/").save(ID, "k", {}, true, true);
  tab("/course/two/").save(ID, "other", {}, true, true);
  assert.deepEqual(Object.keys(tab().history(ID)), ["k"]);
  tab().clear();
  assert.deepEqual([...items.keys()], ["theme", `bayesdocs /course/two/ ${ID}`]);
});

test("blocked or full storage keeps the work for this page and its export", () => {
  const full = browser();
  full.storage.setItem = refuse;
  for (const [trouble, store] of [
    ["blocked", new Store("/course/", refuse)],
    ["full", full.tab()],
  ] as const) {
    store.save(ID, "k", { x: ["1"] }, true, true);
    assert.deepEqual([...store.troubles], [trouble]);
    const elsewhere = browser().tab();
    assert.deepEqual(elsewhere.import(store.export()), { added: 1, skipped: 0 });
    assert.equal(standing(elsewhere.history(ID)), "done");
    store.clear();
    assert.deepEqual(store.history(ID), {});
  }
});

test("a damaged item gives up what is readable, and is set aside before it is replaced", () => {
  const faults = [
    { at: "5" },
    { checked: 1 },
    { attempts: [[5, true, 0]] },
    { entries: { x: [1] } },
  ];
  for (const fault of faults) {
    const text = JSON.stringify({ version: 1, variants: { k: WORK, bad: { ...WORK, ...fault } } });
    const { tab } = browser({ [ITEM]: text });
    const store = tab();
    store.save(ID, "next", {}, false);
    assert.deepEqual([...store.troubles], ["damaged"]);
    const later = tab();
    assert.deepEqual(Object.keys(later.history(ID)), ["k", "next"]);
    assert.deepEqual(Object.values(JSON.parse(later.export()).unread), [text]);
    assert.equal(later.troubles.size, 0);
  }
});

test("an item with no version or no variants is damaged, and is exported as it is", () => {
  for (const record of [{ variants: { k: WORK } }, { version: 1, variants: [] }]) {
    const text = JSON.stringify(record);
    const { exercises, unread } = JSON.parse(
      browser({ [ITEM]: text })
        .tab()
        .export(),
    );
    assert.deepEqual([exercises, unread], [{}, { [ID]: text }]);
  }
});

test("an item from a newer version is never written over", () => {
  const text = '{"version":2,"shape":"unknown"}';
  const { tab, items } = browser({ [ITEM]: text });
  const store = tab();
  store.save(ID, "k", {}, true, true);
  assert.deepEqual([[...items.values()], [...store.troubles]], [[text], ["newer"]]);
  assert.equal(standing(store.history(ID)), "done");
});

test("an import merges, counts what it cannot read, and refuses other files", () => {
  const store = browser().tab();
  store.save(ID, "mine", {}, true, false);
  const exercises = { [ID]: { version: 1, variants: { k: WORK } }, broken: 7 };
  const file = { format: "bayesdocs-progress", version: 1, exercises };
  assert.deepEqual(store.import(JSON.stringify(file)), { added: 1, skipped: 1 });
  assert.deepEqual(Object.keys(store.history(ID)), ["mine", "k"]);
  assert.match(JSON.stringify(store.import(JSON.stringify({ ...file, version: 2 }))), /newer/);
  for (const text of ["", "[]", "null", JSON.stringify({ ...file, format: "other" })]) {
    assert.match(JSON.stringify(store.import(text)), /not a progress file/);
  }
});

const keys = fc.constantFrom("a", "b", "__proto__", "constructor");
const saves = fc.array(fc.tuple(keys, keys, fc.string(), fc.boolean()), { maxLength: 6 });

test("an export imports as it was, and importing it again changes nothing", () => {
  fc.assert(
    fc.property(saves, (saves) => {
      const [home, away] = [browser().tab(), browser().tab()];
      for (const [id, key, text, right] of saves) home.save(id, key, { x: [text] }, true, right);
      away.import(home.export());
      away.import(home.export());
      assert.equal(away.export(), home.export());
    }),
    seeded,
  );
});

test("whatever is stored or imported, exercises go on and the old text is not lost", () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const work = fc.tuple(fc.constantFrom(...Object.keys(WORK), "more"), junk);
  const variants = fc.dictionary(
    keys,
    work.map(([field, value]) => ({ ...WORK, [field]: value })),
  );
  const record = fc.record({ version: fc.oneof(fc.constant(1), junk), variants });
  const json = fc.oneof(record, junk).map((value) => JSON.stringify(value));
  const cut = fc.tuple(json, fc.nat(200)).map(([text, end]) => text.slice(0, end));
  fc.assert(
    fc.property(fc.oneof(json, cut), (text) => {
      const { tab, items } = browser({ [ITEM]: text });
      const store = tab();
      const before = store.history(ID);
      store.import(`{"format":"bayesdocs-progress","version":1,"exercises":{"other":${text}}}`);
      store.save(ID, "new", {}, true, true);
      const after = store.history(ID);
      assert.deepEqual(merge(after, before), after);
      assert.equal(readRecord({ version: 1, variants: after }).fault, undefined);
      assert.equal(after.new.attempts.length, 1);
      assert.ok(!store.troubles.size || [...items.values()].includes(text));
    }),
    seeded,
  );
});
