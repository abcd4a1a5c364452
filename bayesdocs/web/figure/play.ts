// The play button moves a range from end to end, as a reader's hand would.
const WHOLE_RUN_MS = 12_000;

/** Returns the way to pause. */
export function bindPlay(button: HTMLElement, range: HTMLInputElement): () => void {
  let timer: number | undefined;

  function pause(): void {
    if (timer === undefined) return;
    clearInterval(timer);
    timer = undefined;
    button.textContent = "Play";
    range.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function moveTo(place: number): void {
    range.valueAsNumber = place;
    range.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function play(): void {
    const [low, high, step] = [Number(range.min), Number(range.max), Number(range.step) || 1];
    const steps = (high - low) / step;
    const delay = Math.min(Math.max(WHOLE_RUN_MS / steps, 40), 700);
    const stride = step * Math.max(Math.round((steps * delay) / WHOLE_RUN_MS), 1);
    const isAtEnd = () => range.valueAsNumber + step * 0.999 > Number(range.max);
    const advance = () => {
      moveTo(range.valueAsNumber + stride);
      if (isAtEnd()) pause();
    };
    button.textContent = "Pause";
    timer = window.setInterval(advance, delay);
    if (isAtEnd()) moveTo(low);
    else advance();
  }

  button.addEventListener("click", () => (timer === undefined ? play() : pause()));
  range.addEventListener("input", (event) => event.isTrusted && pause());
  return pause;
}
