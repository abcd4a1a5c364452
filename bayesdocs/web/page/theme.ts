// What `theme: bayesdocs` adds to Material's frame: every control works by keyboard and says what it is.
import { make, part, parts } from "./dom";

const toggleOf = (control: Element) =>
  document.getElementById(control.getAttribute("for") ?? "") as HTMLInputElement;

/** Material's controls are labels of hidden inputs. Its styles and script go by the attributes. */
function asButton(label: HTMLElement, name?: string): HTMLButtonElement {
  const button = make("button", { type: "button" }, ...label.childNodes);
  for (const { name, value } of label.attributes) button.setAttribute(name, value);
  if (name) button.ariaLabel = name;
  button.addEventListener("click", () => toggleOf(button).click());
  // Material would act on Enter a second time.
  button.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
  label.replaceWith(button);
  return button;
}

function asDisclosure(label: HTMLElement, name?: string): HTMLButtonElement {
  const button = asButton(label, name);
  const toggle = toggleOf(button);
  const say = () => {
    button.ariaExpanded = String(toggle.matches(":checked, .md-toggle--indeterminate"));
  };
  say();
  // Later than Material's own listener, which may change the toggle again.
  toggle.addEventListener("change", () => setTimeout(say));
  return button;
}

function startSchemes(): void {
  for (const label of parts(document, "[data-md-component=palette] > label")) {
    (label.previousElementSibling as HTMLElement).hidden = true;
    asButton(label, label.title).addEventListener("click", () => {
      part(document, "[data-md-component=palette] > button:not([hidden])").focus();
    });
  }
  // A light and a dark scheme follow the system when it changes, as at dusk.
  const schemes = parts(document, "[data-md-component=palette] > [data-md-color-media^='(']");
  const follow = () =>
    schemes
      .find(({ dataset }) => matchMedia(dataset.mdColorMedia as string).matches)
      ?.dispatchEvent(new Event("change"));
  if (schemes.length === 2)
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => setTimeout(follow));
}

/** What Material's script adds to the page, put right for a screen reader. */
function mendRoles(): void {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  for (const buttons of parts(document, ".md-code__nav")) buttons.setAttribute("role", "none");
}

/** The phone menu covers the text, so it takes the focus, and closes when the focus leaves. */
function startMenu(): void {
  const label = document.querySelector<HTMLElement>(".md-header label[for=__drawer]");
  const menu = document.querySelector(".md-sidebar--primary");
  if (!label || !menu) return;
  for (const section of parts(menu, "label.md-nav__link[tabindex='0']"))
    asDisclosure(section, section.textContent.trim() ? undefined : "Pages of this section");
  const current = menu.querySelector<HTMLElement>("a.md-nav__link--active");
  current?.setAttribute("aria-current", "page");

  const button = asDisclosure(label, "Contents");
  const drawer = toggleOf(button);
  button.addEventListener("click", () => {
    if (drawer.checked) (current ?? part(menu, ".md-nav__link")).focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && drawer.checked) button.focus();
  });
  document.addEventListener("focusin", ({ target }) => {
    if (drawer.checked && !menu.contains(target as Node)) drawer.click();
  });
}

/** A reader who reaches the link to the next lesson will probably follow it. No one else pays. */
function fetchNextLessonAtTheEnd(): void {
  const next = document.querySelector<HTMLAnchorElement>(".md-footer__link--next");
  const { connection } = navigator as { connection?: { saveData: boolean } };
  if (!next?.href.match(/^http.*\/lessons\//) || connection?.saveData) return;
  new IntersectionObserver((entries, watcher) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    document.head.append(make("link", { rel: "prefetch", href: next.href }));
  }).observe(next);
}

export function startTheme(): void {
  // Handouts, and sites with another theme, have their own frame.
  if (!document.querySelector("meta[name=bd-scope]")) return;
  startSchemes();
  startMenu();
  fetchNextLessonAtTheEnd();
  window.document$?.subscribe(mendRoles);
}
