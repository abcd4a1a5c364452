// Runs on every page, deferred. Each feature has one import and one call.
import { startCode } from "../code";
import { startEmbed } from "../embed";
import { startExercises } from "../exercise/start";
import { startFigures } from "../figure/start";
import { startLinks } from "../links";
import { startPaper } from "../paper";
import { startSearch } from "../search/dialog";
import { startTerms } from "../terms";
import { startTheme } from "../theme";

startTheme();
startSearch();
startTerms();
startCode();
startExercises();
startPaper();
startLinks();
startFigures();
startEmbed();
