let notice: HTMLElement | undefined;
let fading: number | undefined;

/** Copies the text, and tells the reader `done`, or that it did not work. */
export async function copyText(text: string, done: string): Promise<void> {
  // The live region goes in before its text, or screen readers would not announce it.
  notice ??= document.body.appendChild(document.createElement("p"));
  notice.className = "bd-notice";
  notice.ariaLive = "polite";
  try {
    await navigator.clipboard.writeText(text);
    notice.textContent = done;
  } catch {
    notice.textContent = "This browser did not allow copying.";
  }
  clearTimeout(fading);
  fading = window.setTimeout(() => notice?.replaceChildren(), 3000);
}
