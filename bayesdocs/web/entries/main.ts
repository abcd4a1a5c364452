// Runs on every page, deferred. Each feature has one import and one call.
import { startCode } from "../code";
import { startEmbed } from "../embed";
import { startExercises } from "../exercise/start";
import { startFigures } from "../figure/start";
import { startLinks } from "../links";
import { startPaper } from "../paper";
import { plotImage } from "../plot";
import { startScrolling } from "../scrolling";
import { startSearch } from "../search/dialog";
import { startTerms } from "../terms";
import { startTheme } from "../theme";

startTheme();
startSearch();
startTerms();
startCode();
startScrolling();
startExercises();
startPaper();
startLinks();
startFigures();
startEmbed();

// For `bayesdocs dist`, which saves a picture of each plot.
Object.assign(globalThis, { bayesdocsPlotImage: plotImage });
