// The player as a Streamlit component. Streamlit calls `mount` again whenever the data changes.

import { Player } from "./player.js";

const players = new WeakMap();

/** Tell the style sheet how much of the window is above us, so that we can fill the rest. */
function measureTop(root) {
  const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  if (document.fullscreenElement) return;
  root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrolled}px`);
}

export default function mount({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".km-player");
  if (!players.has(root)) {
    const player = new Player(root);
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
