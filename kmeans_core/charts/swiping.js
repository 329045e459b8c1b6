// @ts-check
// Plotly claims every touch on a chart, so a swipe would not scroll the page. Kept from touches,
// it still gets the mouse events that follow a tap, and shows its labels.

/** @param {TouchEvent} event */
function keepFromPlotly(event) {
  if (event.target instanceof Element && event.target.closest(".js-plotly-plot")) {
    event.stopPropagation();
  }
}

export default function mount() {
  document.addEventListener("touchstart", keepFromPlotly, { capture: true, passive: true });
}
