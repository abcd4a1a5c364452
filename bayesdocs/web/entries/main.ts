// Runs on every page, deferred. Each feature has one import and one call.
import { startCode } from "../code";
import { startLinks } from "../links";
import { startSearch } from "../search/dialog";
import { startTerms } from "../terms";
import { startTheme } from "../theme";

startTheme();
startSearch();
startTerms();
startCode();
startLinks();
