// Lists the punctuation that a line break has parted from its formula, box or term.
() => {
  const faults = [];
  for (const thing of document.querySelectorAll(".katex, .bd-unbroken")) {
    const after = thing.nextSibling;
    if (!/^[.,;:?!)]/.test(after?.nodeValue ?? "") || !thing.checkVisibility()) continue;
    const mark = new Range();
    mark.setStart(after, 0);
    mark.setEnd(after, 1);
    const end = [...thing.getClientRects()].at(-1);
    if (mark.getBoundingClientRect().left < end.right - 2) {
      faults.push(`${thing.className || thing.tagName}: ${thing.textContent}${after.nodeValue}`);
    }
  }
  return faults;
}
