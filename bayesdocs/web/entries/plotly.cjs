// Plotly's src/core.js, with only the parts that we draw with. Its registry skips a missing
// component, so each one left out shortens the download, the start and every redraw.
require("plotly.js/build/plotcss");
const { register } = require("plotly.js/src/registry");
const api = require("plotly.js/src/plot_api/plot_api");
const { drawData } = require("plotly.js/src/plot_api/subroutines");
const { doCalcdata } = require("plotly.js/src/plots/plots");

for (const [name, fn] of Object.entries(api)) register({ moduleType: "apiMethod", name, fn });
register([
  require("plotly.js/src/traces/scatter"),
  require("plotly.js/src/components/modebar"), // never shown, but its settings are read
  require("plotly.js/src/locale-en"),
  require("plotly.js/src/locale-en-us"),
]);

// The last two are for plot/redraw.ts.
globalThis.Plotly = { react: api.react, doCalcdata, drawData };
