// The player as a Streamlit component. Streamlit calls `mount` again whenever the data changes.

import { Player } from "./player.js";

const players = new WeakMap();

/** plotly.js comes from our own server, once, however many players a visit shows. */
function loadPlotly(address) {
  window.kmeansLabPlotly ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.kmeansLabPlotly;
}

/** Tell the style sheet how much of the window is above us, so that we can fill the rest. */
function measureTop(root) {
  const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  if (document.fullscreenElement) return;
  root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrolled}px`);
}

export default function mount({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".km-player");
  if (!players.has(root)) {
    const player = new Player(root, loadPlotly(data.plotly));
    const layout = new ResizeObserver(() => measureTop(root));
    layout.observe(root.closest("[data-testid=stMainBlockContainer]") ?? document.body);
    player.listening.signal.onabort = () => layout.disconnect();
    players.set(root, player);
  }
  measureTop(root);
  players.get(root).receive(data, (actions) => setStateValue("actions", actions));
  return () => {
    players.get(root)?.close();
    players.delete(root);
  };
}
