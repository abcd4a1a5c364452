// Loaded only by the page that holds the workbench.
import { startWorkbench } from "../workbench/page";

startWorkbench(document.querySelector(".bd-workbench") as HTMLElement);
