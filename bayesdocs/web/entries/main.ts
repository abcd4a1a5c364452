// Runs on every page, deferred. Each feature has one import and one call.
import { startTheme } from "../theme";

startTheme();
